//! Changes that a player or a designer makes. Each returns the cells whose look may have changed, or None if it did nothing.

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Rect};
use crate::map::{CellKind, DoorState};
use crate::spawns::{SpawnKind, Surface};

impl Dungeon {
    /// Turns wall or rock into floor, and walls it in. Digging at a secret door opens it.
    pub fn dig(&mut self, cell: Cell) -> Option<Rect> {
        if let Some(door) =
            self.map.door_at(cell).filter(|&id| self.map.doors[id as usize].is_hidden())
        {
            return self.set_door_state(door as usize, DoorState::Open);
        }
        let is_solid = self.map.cells.bounds().grown(-1).contains(cell)
            && self.map.kind(cell) <= CellKind::Wall;
        is_solid.then(|| self.reshape(cell, CellKind::Corridor))
    }

    /// Turns floor into wall, unless that would bury a door, the stairs, a spawn or the last of a room.
    pub fn fill(&mut self, cell: Cell) -> Option<Rect> {
        let is_decor = |spawn: u32| self.spawns.entry_of(spawn).kind == SpawnKind::Decor;
        let is_bare =
            ![self.start, self.exit].contains(&cell) && self.spawns.at(cell).is_none_or(is_decor);
        (is_bare && self.can_become_wall(cell)).then(|| self.reshape(cell, CellKind::Wall))
    }

    /// Follows a cell that was repainted by hand, and leaves those around it alone.
    pub fn repaint(&mut self, cell: Cell, as_floor: bool) {
        let is_inside = self.map.cells.bounds().grown(-1).contains(cell);
        if as_floor && is_inside && !self.map.kind(cell).is_walkable() {
            self.map.set_kind(cell, CellKind::Corridor);
        } else if !as_floor && self.can_become_wall(cell) {
            self.map.set_kind(cell, CellKind::Wall);
            self.surfaces[cell] = Surface::Plain;
        } else if let Some(door) = self.map.door_at(cell).filter(|_| !as_floor) {
            self.map.wall_up_door_cell(door as usize, cell);
        }
    }

    pub fn set_door_state(&mut self, door: usize, state: DoorState) -> Option<Rect> {
        let door = self.map.doors.get_mut(door).filter(|door| door.state != state)?;
        door.state = state;
        let bounds = door.bounds();
        self.forget_hand_tiles(bounds, bounds);
        Some(self.seen_from(bounds))
    }

    pub fn take(&mut self, spawn: usize) -> Option<Rect> {
        let spawn = self.spawns.list.get_mut(spawn).filter(|spawn| !spawn.is_taken)?;
        spawn.is_taken = true;
        // A torch's light is on the cell in front of it.
        Some(Rect::square(spawn.cell, 1).grown(1))
    }

    fn can_become_wall(&self, cell: Cell) -> bool {
        let is_last =
            self.map.room_at(cell).is_some_and(|room| self.map.rooms[room as usize].area == 1);
        matches!(self.map.kind(cell), CellKind::Room | CellKind::Corridor) && !is_last
    }

    fn reshape(&mut self, cell: Cell, kind: CellKind) -> Rect {
        self.map.set_kind(cell, kind);
        self.surfaces[cell] = Surface::Plain;
        let (thickness, faces) =
            (self.settings.wall_thickness as i32, self.settings.wall_face_height as i32);
        let bounds = self.map.cells.bounds();
        let around = Rect::square(cell, 1).grown(thickness);
        let walled = Rect { top: around.top - faces, ..around }.intersection(bounds);
        for other in walled.cells().filter(|_| !self.settings.fill_rock) {
            let near = Rect::square(other, 1).grown(thickness);
            let mut near = Rect { bottom: near.bottom + faces, ..near }.cells();
            if self.map.cells[other] <= CellKind::Wall {
                let is_needed = near.any(|cell| self.map.kind(cell) > CellKind::Wall);
                self.map.cells[other] = if is_needed { CellKind::Wall } else { CellKind::Rock };
            }
        }
        let changed = self.seen_from(walled);
        self.forget_hand_tiles(Rect::square(cell, 1), changed);
        changed
    }

    /// The cells whose tile depends on these: their neighbours, faces above them, and whole doorways.
    fn seen_from(&self, cells: Rect) -> Rect {
        let near = cells.grown(1);
        let near = Rect { top: near.top - self.settings.wall_face_height as i32, ..near };
        self.map.doors_within(near).fold(near, |all, door| all.hull(door.bounds()))
    }

    /// All of those on the cells that changed, and the leftovers around them.
    fn forget_hand_tiles(&mut self, changed: Rect, around: Rect) {
        let stale = self
            .history
            .hand_tiles_within(around)
            .filter(|own| own.2.is_leftover || changed.contains(own.0));
        for key in stale.map(|(cell, slot, _)| (cell, slot)).collect::<Vec<_>>() {
            self.history.hand_tiles.remove(&key);
        }
    }
}
