//! Rebuilds a dungeon from JSON that may be damaged, without running the generator.

use super::{CellJson, DoorJson, DungeonJson, RoomJson, SpawnJson};
use crate::json::Whole;
use dungeon_core::grid::{Components, Grid, Run};
use dungeon_core::map::{DoorCells, Gate, Ids, Map, Role};
use dungeon_core::play::{HandTile, History};
use dungeon_core::settings::{MAX_MAP_SIDE, SettingType, TableEntry, Value};
use dungeon_core::spawns::{Spawn, SpawnEntry, Spawns, Surface};
use dungeon_core::templates::{Orientation, PlacedTemplate};
use dungeon_core::tiles::{Slot, TileId};
use dungeon_core::verify::Step;
use dungeon_core::{Cell, CellKind, Dungeon, Rect};
use std::collections::BTreeMap;
use std::sync::Arc;

type Result<T> = std::result::Result<T, String>;

pub(super) fn rebuild(json: DungeonJson) -> Result<Dungeon> {
    let seed = json
        .seed
        .parse()
        .map_err(|_| format!("seed is {:?}, but must be a 64-bit whole number", json.seed))?;
    let mut cells = cells(&json)?;
    let shapes = claim_rooms(&json.rooms, &mut cells)?;
    let doors = claim_doors(&json.doors, &mut cells)?;
    let mut map = Map::assemble(cells, &shapes, doors);
    let room_count = json.rooms.len();
    for (room, stored) in map.rooms.iter_mut().zip(&json.rooms) {
        replace_room_ids(&mut room.neighbors, &stored.neighbors, room_count)?;
        room.doors.clear();
        room.role = Role::named(&stored.role);
        room.is_on_main_path = stored.main_path;
        room.distance = stored.distance.map_or(0, |distance| distance.0);
        room.center = stored
            .center
            .map_or(Ok(room.center), |center| cell_on(&map.cells, center, "a room's center"))?;
        room.template = stored.template.as_ref().map(|template| {
            let orientation = Orientation {
                quarter_turns: template.quarter_turns.0 % 4,
                is_mirrored: template.mirrored,
            };
            Arc::new(PlacedTemplate {
                name: template.name.to_string(),
                tags: template.tags.to_vec(),
                orientation,
            })
        });
    }

    for (door, stored) in map.doors.iter_mut().zip(&json.doors) {
        replace_room_ids(&mut door.rooms, &stored.rooms, room_count)?;
        door.rooms.iter().for_each(|&room| map.rooms[room as usize].doors.push(door.id));
        let side = stored.opens_from.map(|side| cell_on(&map.cells, side, "a door's opens_from"));
        door.gate = (stored.lock.as_ref().map(|name| Gate::Lock(name.to_string())))
            .or(stored.secret.then_some(Gate::Secret))
            .or(side.transpose()?.map(Gate::OneWay));
        door.state = stored.state.as_ref().map_or(door.first_state(), |state| state.0);
    }
    let walkthrough = json.walkthrough.iter().map(|step| {
        let cell = cell_on(&map.cells, step.cell, "a step of the walkthrough")?;
        Ok(Step { action: step.action.0, id: step.id.to_string(), cell })
    });
    let walkthrough = walkthrough.collect::<Result<_>>()?;

    let mut surfaces = Grid::like(&map.cells, Surface::Plain);
    for (name, cells) in &json.special_floor {
        let surface = choice("a key of special_floor", name)?;
        for &cell in cells {
            surfaces[cell_on(&map.cells, cell, "special floor")?] = surface;
        }
    }
    let mut dungeon = Dungeon {
        generator_version: json.generator_version.0,
        seed,
        start: cell_on(&map.cells, json.start, "start")?,
        exit: cell_on(&map.cells, json.exit, "exit")?,
        spawns: spawns(json.spawns, &map)?,
        settings: json.settings.0,
        map,
        surfaces,
        walkthrough,
        shortfalls: json.shortfalls.into_owned(),
        history: History::default(),
    };
    dungeon.history.draws = json.draws.map_or(0, |draws| draws.0);
    for [y, left, length] in json.explored.iter().map(|run| run.map(|number| number.0.into())) {
        dungeon.explore(Rect::new(left, y, length, 1));
    }
    for stored in json.hand_tiles {
        let unknown = || {
            format!("a hand tile's layer is {:?}, which is none of the generator's", stored.layer)
        };
        let slot = Slot::from_role(&stored.layer).ok_or_else(unknown)?;
        let tile = stored.tile.map(|fields| fields.map(|field| field.0));
        let tile = tile.map(|[source, x, y, alternative]| TileId { source, x, y, alternative });
        let cell = Cell::new(stored.cell[0].0, stored.cell[1].0);
        dungeon
            .history
            .hand_tiles
            .insert((cell, slot), HandTile { tile, is_leftover: stored.leftover });
    }
    Ok(dungeon)
}

fn replace_room_ids(
    ids: &mut Ids,
    stored: &Option<Vec<Whole<u32>>>,
    room_count: usize,
) -> Result<()> {
    if let Some(stored) = stored {
        *ids = stored.iter().map(|id| id.0).collect();
    }
    let missing = ids.iter().find(|&&id| id as usize >= room_count);
    missing.map_or(Ok(()), |id| {
        Err(format!("room {id} is referred to, but there are only {room_count} rooms"))
    })
}

/// Every walkable cell starts as corridor; rooms and doors then claim theirs.
fn cells(json: &DungeonJson) -> Result<Grid<CellKind>> {
    let (width, height) = (json.width.0, json.height.0);
    if ![width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side)) {
        return Err(format!(
            "the map is {width}x{height}, but each side must be from 1 to {MAX_MAP_SIDE}"
        ));
    }
    if json.cells.len() != height as usize
        || json.cells.iter().any(|row| row.len() != width as usize)
    {
        return Err(format!(
            "cells must be {height} rows of {width} characters, as height and width say"
        ));
    }
    let mut cells = Grid::new(width, height, CellKind::Rock);
    let interior = cells.bounds().grown(-1);
    for (cell, symbol) in cells.bounds().cells().zip(json.cells.iter().flat_map(|row| row.bytes()))
    {
        cells[cell] = match symbol {
            b' ' => CellKind::Rock,
            b'#' => CellKind::Wall,
            b'~' => CellKind::Liquid,
            b'.' if interior.contains(cell) => CellKind::Corridor,
            b'.' => return Err(format!("cell {cell} is floor, but lies on the map's border")),
            _ => return Err(format!("cell {cell} must be '.', '#', '~' or a space")),
        };
    }
    Ok(cells)
}

fn claim_rooms(rooms: &[RoomJson], cells: &mut Grid<CellKind>) -> Result<Components> {
    let mut shapes = Components { runs: Vec::new(), count: rooms.len() };
    for (room, id) in rooms.iter().zip(0..) {
        check_id("room", room.id.0, id)?;
        let [left, top, width, height] =
            room.rect.map(|number| number.0.clamp(-1, MAX_MAP_SIDE + 1));
        let rect = Rect::new(left, top, width, height);
        let fits = |rows: &Vec<String>| {
            rows.len() == height as usize && rows.iter().all(|row| row.len() == width as usize)
        };
        if rect.is_empty() || !room.shape.as_ref().is_none_or(fits) {
            return Err(format!(
                "room {id} must have a rect that is not empty, and a shape of the same size"
            ));
        }
        let is_in_room = |cell: &Cell| {
            room.shape.as_ref().is_none_or(|rows| {
                rows[(cell.y - top) as usize].as_bytes()[(cell.x - left) as usize] == b'.'
            })
        };
        for cell in rect.cells().filter(is_in_room) {
            claim(cells, cell, CellKind::Room, id)?;
            match shapes.runs.last_mut() {
                Some((run, owner)) if (*owner, run.y, run.right) == (id, cell.y, cell.x) => {
                    run.right += 1
                }
                _ => shapes.runs.push((Run { y: cell.y, left: cell.x, right: cell.x + 1 }, id)),
            }
        }
        if shapes.runs.last().is_none_or(|run| run.1 != id) {
            return Err(format!("room {id} has no cells"));
        }
    }
    Ok(shapes)
}

fn claim_doors(doors: &[DoorJson], cells: &mut Grid<CellKind>) -> Result<Vec<DoorCells>> {
    let claim_door = |(door, id): (&DoorJson, u32)| {
        check_id("door", door.id.0, id)?;
        if door.cells.is_empty() {
            return Err(format!("door {id} has no cells"));
        }
        door.cells
            .iter()
            .map(|&[x, y]| claim(cells, Cell::new(x.0, y.0), CellKind::Door, id))
            .collect()
    };
    doors.iter().zip(0..).map(claim_door).collect()
}

fn claim(cells: &mut Grid<CellKind>, cell: Cell, kind: CellKind, id: u32) -> Result<Cell> {
    if cells.get(cell) != Some(CellKind::Corridor) {
        return Err(format!(
            "{} {id} covers {cell}, which is not floor or belongs to something else",
            kind.name()
        ));
    }
    cells[cell] = kind;
    Ok(cell)
}

fn spawns(stored: Vec<SpawnJson>, map: &Map) -> Result<Spawns> {
    let mut spawns = Spawns::default();
    let mut known = BTreeMap::new();
    for spawn in stored {
        let tier = spawn.tier.map_or(TableEntry::DEFAULT_TIER, |tier| tier.0);
        let entry = SpawnEntry {
            kind: choice("a spawn's kind", &spawn.kind)?,
            id: spawn.id.into_owned(),
            tier,
        };
        let entry = *known.entry(entry).or_insert_with_key(|entry| {
            spawns.entries.push(entry.clone());
            spawns.entries.len() as u32 - 1
        });
        let room = spawn.room.map(|room| room.0);
        if let Some(room) = room.filter(|&room| room as usize >= map.rooms.len()) {
            return Err(format!(
                "a spawn is in room {room}, but there are only {} rooms",
                map.rooms.len()
            ));
        }
        let cell = cell_on(&map.cells, spawn.cell, "a spawn")?;
        spawns.list.push(Spawn { entry, cell, room, is_taken: spawn.taken });
    }
    Ok(spawns)
}

fn check_id(what: &str, id: u32, place: u32) -> Result<()> {
    if id == place {
        Ok(())
    } else {
        Err(format!("{what} {place} has the id {id}, but ids must count up from 0"))
    }
}

fn cell_on(cells: &Grid<CellKind>, [x, y]: CellJson, what: &str) -> Result<Cell> {
    let cell = Cell::new(x.0, y.0);
    cells.get(cell).map(|_| cell).ok_or_else(|| format!("{what} is at {cell}, outside the map"))
}

fn choice<T: SettingType>(what: &str, name: &str) -> Result<T> {
    T::from_value(&Value::Text(name.into()))
        .ok_or_else(|| format!("{what} is {name:?}, but must be {}", T::ALLOWED))
}
