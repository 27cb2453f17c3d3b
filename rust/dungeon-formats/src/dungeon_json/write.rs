use super::{
    CellJson, DoorJson, DungeonJson, HandTileJson, PlacedTemplateJson, RoomJson, SpawnJson,
    StepJson,
};
use crate::json::{Named, Version, Whole};
use crate::settings_json::SettingsJson;
use crate::text::cell_symbol;
use dungeon_core::map::{Gate, Map, Room};
use dungeon_core::spawns::Surface;
use dungeon_core::{Cell, Dungeon};
use std::collections::BTreeMap;

pub(super) fn describe(dungeon: &Dungeon) -> DungeonJson<'_> {
    let map = &dungeon.map;
    let doors = map.doors.iter().map(|door| DoorJson {
        id: Whole(door.id),
        cells: door.cells.iter().copied().map(cell).collect(),
        lock: door.lock().map(Into::into),
        secret: door.gate == Some(Gate::Secret),
        opens_from: if let Some(Gate::OneWay(side)) = door.gate { Some(cell(side)) } else { None },
        state: (door.state != door.first_state()).then_some(Named(door.state)),
        rooms: ids(&door.rooms),
    });
    let spawns = dungeon.spawns.iter().map(|(spawn, entry)| SpawnJson {
        kind: entry.kind.name().into(),
        id: entry.id.as_str().into(),
        cell: cell(spawn.cell),
        room: spawn.room.map(Whole),
        tier: Some(Whole(entry.tier)),
        taken: spawn.is_taken,
    });
    let walkthrough = dungeon.walkthrough.iter().map(|step| StepJson {
        action: Named(step.action),
        id: step.id.as_str().into(),
        cell: cell(step.cell),
    });
    let mut special_floor: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (row, y) in dungeon.surfaces.rows().zip(0..) {
        for (surface, x) in row.iter().zip(0..).filter(|(surface, _)| **surface != Surface::Plain) {
            special_floor.entry(surface.name().into()).or_default().push(cell(Cell::new(x, y)));
        }
    }
    let history = &dungeon.history;
    let explored = history
        .explored_runs()
        .into_iter()
        .map(|run| [run.y, run.left, run.length()].map(|number| Whole(number as u16)));
    let hand_tiles = history.hand_tiles.iter().map(|(&(at, slot), own)| HandTileJson {
        layer: slot.role().into(),
        cell: cell(at),
        tile: own.tile.map(|tile| [tile.source, tile.x, tile.y, tile.alternative].map(Whole)),
        leftover: own.is_leftover,
    });
    DungeonJson {
        explored: explored.collect(),
        hand_tiles: hand_tiles.collect(),
        draws: (history.draws > 0).then_some(Whole(history.draws)),
        format: Version,
        generator_version: Whole(dungeon.generator_version),
        seed: dungeon.seed.to_string(),
        settings: SettingsJson(dungeon.settings.clone()),
        width: Whole(map.cells.width()),
        height: Whole(map.cells.height()),
        cells: map
            .cells
            .rows()
            .map(|row| row.iter().map(|&kind| char::from(cell_symbol(kind))).collect())
            .collect(),
        start: cell(dungeon.start),
        exit: cell(dungeon.exit),
        rooms: map.rooms.iter().map(|each| room(each, map)).collect(),
        doors: doors.collect(),
        spawns: spawns.collect(),
        special_floor,
        walkthrough: walkthrough.collect(),
        shortfalls: dungeon.shortfalls.as_slice().into(),
    }
}

fn ids(ids: &[u32]) -> Option<Vec<Whole<u32>>> {
    Some(ids.iter().copied().map(Whole).collect())
}

fn cell(cell: Cell) -> CellJson {
    [cell.x, cell.y].map(Whole)
}

fn room<'a>(room: &'a Room, map: &Map) -> RoomJson<'a> {
    let bounds = room.bounds;
    let symbol = |x, y| if map.room_at(Cell::new(x, y)) == Some(room.id) { '.' } else { ' ' };
    let rows = (bounds.top..bounds.bottom)
        .map(|y| (bounds.left..bounds.right).map(|x| symbol(x, y)).collect());
    RoomJson {
        id: Whole(room.id),
        rect: [bounds.left, bounds.top, bounds.width(), bounds.height()].map(Whole),
        role: room.role.name().into(),
        center: Some(cell(room.center)),
        distance: Some(Whole(room.distance)),
        main_path: room.is_on_main_path,
        neighbors: ids(&room.neighbors),
        shape: (room.area < bounds.area()).then(|| rows.collect()),
        template: room.template.as_ref().map(|template| PlacedTemplateJson {
            name: template.name.as_str().into(),
            tags: template.tags.as_slice().into(),
            quarter_turns: Whole(template.orientation.quarter_turns),
            mirrored: template.orientation.is_mirrored,
        }),
    }
}
