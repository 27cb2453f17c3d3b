//! Everything that a skin draws on top of the terrain, each named by an id such as `loot/gold`.

use super::{Slot, Variation};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Rect};
use crate::map::{CellKind, Door, DoorState, Gate, Map};
use crate::settings::Feature;
use crate::spawns::{SpawnKind, Surface};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropKind {
    /// An index into the dungeon's spawns.
    Spawn(u32),
    /// A cell of the door with this id.
    Door(u32),
    Stairs,
    Surface,
    /// Only a scene can draw it.
    Light,
}

#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub kind: PropKind,
    /// An index into [`Props::ids`].
    pub id: u32,
    pub cell: Cell,
}

pub struct Props {
    pub ids: PropIds,
    pub list: Vec<Prop>,
}

pub const LIQUID_ID: &str = "liquid";
pub const LIGHT_ID: &str = "light";

/// `id` and each shorter form of it that a skin may define instead: `a/b/c`, `a/b`, `a`.
pub fn fallback_ids(id: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(id), |id| id.rsplit_once('/').map(|(shorter, _)| shorter))
}

/// The sides on which a wall can face floor. The first is the one seen in a three-quarter view.
const FACINGS: [(Cell, &str); 4] =
    [(Cell::DOWN, "down"), (Cell::LEFT, "left"), (Cell::RIGHT, "right"), (Cell::UP, "up")];

const WAYS: [&str; 2] = ["horizontal", "vertical"];

impl Props {
    pub fn of(dungeon: &Dungeon) -> Self {
        let (ids, mut list) = (PropIds::of(dungeon), Vec::new());
        let spawns = 0..dungeon.spawns.list.len() as u32;
        ids.visit(dungeon, dungeon.map.cells.bounds(), spawns, |prop| list.push(prop));
        Self { ids, list }
    }
}

impl Prop {
    /// The index of its table entry, if it has one.
    pub fn entry(self, dungeon: &Dungeon) -> Option<usize> {
        let PropKind::Spawn(index) = self.kind else { return None };
        Some(dungeon.spawns.list[index as usize].entry as usize)
    }

    /// The first and last cell of the thing that it is a part of.
    pub fn ends(self, dungeon: &Dungeon) -> (Cell, Cell) {
        let PropKind::Door(door) = self.kind else { return (self.cell, self.cell) };
        let cells = &dungeon.map.doors[door as usize].cells;
        (cells[0], cells[cells.len() - 1])
    }

    /// All cells of a door get the same variant.
    pub fn variant<'a, T>(self, variants: &'a [T], variation: Variation, of: &Dungeon) -> &'a T {
        &variants[variation.pick(self.ends(of).0, variants.len())]
    }
}

/// Every id that a dungeon can need, whatever is done to it. Each number is the first of a group in `names`.
#[derive(Default)]
pub struct PropIds {
    pub names: Vec<String>,
    surfaces: u32,
    liquid: u32,
    light: u32,
    stairs: u32,
    doorways: u32,
    closed: u32,
    shortcut: u32,
    secret: u32,
    locks: BTreeMap<String, u32>,
    /// By entry.
    entries: Vec<u32>,
}

impl PropIds {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut ids = Self::default();
        ids.surfaces = ids.add(Surface::ALL.iter().flat_map(|surface| match surface {
            Surface::HorizontalBridge => ["bridge/horizontal"; 2].map(String::from),
            Surface::VerticalBridge => ["bridge/vertical"; 2].map(String::from),
            _ => ["", "/edge"].map(|rim| format!("floor/{}{rim}", surface.name())),
        }));
        ids.liquid = ids.add([LIQUID_ID.into()]);
        ids.light = ids.add([LIGHT_ID.into()]);
        ids.stairs = ids.add(["stairs/up", "stairs/down"].map(String::from));
        let pieces =
            |way| ["single", "first", "middle", "last"].map(|piece| format!("door/{way}/{piece}"));
        ids.doorways = ids.add(WAYS.into_iter().flat_map(pieces));
        let both_ways = |id: &str| WAYS.map(|way| format!("{id}/{way}"));
        [ids.closed, ids.shortcut, ids.secret] =
            ["closed", "shortcut", "secret"].map(|id| ids.add(both_ways(id)));
        for name in dungeon.map.doors.iter().filter_map(Door::lock) {
            let first = ids.add(both_ways(&format!("lock/{name}")));
            ids.locks.insert(name.into(), first);
        }
        for entry in &dungeon.spawns.entries {
            let id = format!("{}/{}", entry.kind.name(), entry.id);
            let first = match entry.kind {
                SpawnKind::Decor => ids.add(FACINGS.map(|(_, facing)| format!("{id}/{facing}"))),
                _ => ids.add([id]),
            };
            ids.entries.push(first);
        }
        ids
    }

    /// Calls `put` for each prop in `window`. Of two on one cell and layer, the later shows.
    /// `spawns` must include the indices of those in it and next to it.
    pub fn visit(
        &self,
        dungeon: &Dungeon,
        window: Rect,
        spawns: impl Iterator<Item = u32>,
        mut put: impl FnMut(Prop),
    ) {
        let window = window.intersection(dungeon.map.cells.bounds());
        if window.is_empty() {
            return;
        }
        let is_dark = dungeon.settings.has(Feature::Dark);
        let mut put = |kind, id, cell| {
            if window.contains(cell) && (is_dark || kind != PropKind::Light) {
                put(Prop { kind, id, cell });
            }
        };
        self.visit_surfaces(dungeon, window, &mut put);
        dungeon
            .map
            .doors_within(window)
            .for_each(|door| self.visit_door(door, &dungeon.map, &mut put));
        for (cell, id) in [dungeon.start, dungeon.exit].into_iter().zip(self.stairs..) {
            put(PropKind::Stairs, id, cell);
            put(PropKind::Light, self.light, cell);
        }
        spawns.for_each(|index| self.visit_spawn(index, dungeon, &mut put));
    }

    /// The layer for the tiles of this id.
    pub fn slot(&self, id: u32) -> Slot {
        let is_decor = id < self.light || self.names[id as usize].starts_with("decor/");
        if is_decor { Slot::Decor } else { Slot::Items }
    }

    fn add(&mut self, ids: impl IntoIterator<Item = String>) -> u32 {
        let first = self.names.len() as u32;
        self.names.extend(ids);
        first
    }

    fn visit_surfaces(
        &self,
        dungeon: &Dungeon,
        window: Rect,
        put: &mut impl FnMut(PropKind, u32, Cell),
    ) {
        let surfaces = &dungeon.surfaces;
        for y in window.top..window.bottom {
            let kinds = dungeon.map.cells.span(y, window.left, window.right);
            let row = surfaces.span(y, window.left, window.right).iter().zip(kinds);
            for ((&surface, &kind), x) in row.zip(window.left..) {
                let cell = Cell::new(x, y);
                if kind == CellKind::Liquid {
                    put(PropKind::Surface, self.liquid, cell);
                } else if surface != Surface::Plain {
                    let alike = cell
                        .sides()
                        .into_iter()
                        .filter(|&side| surfaces.get(side) == Some(surface));
                    let id = self.surfaces + 2 * surface as u32 + u32::from(alike.count() < 3);
                    put(PropKind::Surface, id, cell);
                }
            }
        }
    }

    fn visit_door(&self, door: &Door, map: &Map, put: &mut impl FnMut(PropKind, u32, Cell)) {
        let along = direction_in_wall(door, map);
        let way = u32::from(along.map_or(door.bounds().height() > 1, |along| along == Cell::DOWN));
        // Two rooms with nothing but their walls between them get one doorway, not two back to back.
        let is_first = |along: Cell| map.door_at(door.cells[0] - along.transposed()).is_none();
        if along.is_some_and(is_first) && !door.is_hidden() {
            for (place, &cell) in door.cells.iter().enumerate() {
                let piece = match (place == 0, place + 1 == door.cells.len()) {
                    (true, true) => 0,
                    (true, false) => 1,
                    (false, false) => 2,
                    (false, true) => 3,
                };
                put(PropKind::Door(door.id), self.doorways + 4 * way + piece, cell);
            }
        }
        let barrier = match (door.state, &door.gate) {
            (DoorState::Open, _) => return,
            (DoorState::Locked, Some(Gate::Lock(name))) => self.locks[name],
            (DoorState::Locked, Some(Gate::OneWay(_))) => self.shortcut,
            (DoorState::Locked, Some(Gate::Secret)) => self.secret,
            _ => self.closed,
        };
        door.cells.iter().for_each(|&cell| put(PropKind::Door(door.id), barrier + way, cell));
    }

    fn visit_spawn(
        &self,
        index: u32,
        dungeon: &Dungeon,
        put: &mut impl FnMut(PropKind, u32, Cell),
    ) {
        let (spawn, map) = (dungeon.spawns.list[index as usize], &dungeon.map);
        let (entry, id) =
            (&dungeon.spawns.entries[spawn.entry as usize], self.entries[spawn.entry as usize]);
        if spawn.is_taken {
            return;
        }
        if entry.kind != SpawnKind::Decor {
            return put(PropKind::Spawn(index), id, spawn.cell);
        }
        // Digging may have taken its wall, and filling the floor that it faced.
        let faces_floor = |&(side, _): &(Cell, _)| map.kind(spawn.cell + side).is_walkable();
        let facing = FACINGS.iter().position(faces_floor);
        if let Some(facing) = facing.filter(|_| map.kind(spawn.cell) == CellKind::Wall) {
            put(PropKind::Spawn(index), id + facing as u32, spawn.cell);
            if entry.id == "torch" {
                // Inside the wall, it would be in its own shadow.
                put(PropKind::Light, self.light, spawn.cell + FACINGS[facing].0);
            }
        }
    }
}

/// The direction of a door that is a straight gap in a wall. A cave's ragged narrows have none, and are not drawn.
fn direction_in_wall(door: &Door, map: &Map) -> Option<Cell> {
    let (first, last) = (*door.cells.first()?, *door.cells.last()?);
    [Cell::RIGHT, Cell::DOWN].into_iter().find(|&along| {
        door.cells.windows(2).all(|pair| pair[0] + along == pair[1])
            && [first - along, last + along].iter().all(|&post| map.kind(post) == CellKind::Wall)
    })
}
