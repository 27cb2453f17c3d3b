//! The parts of a `GeneratedDungeon` that change during play.

use super::{GeneratedDungeon, GeneratedSpawn};
use crate::convert;
use dungeon_core::Rect;
use dungeon_core::map::DoorState;
use godot::prelude::*;

#[godot_api(secondary)]
impl GeneratedDungeon {
    /// Whether the cell is walkable and no shut door is on it.
    #[func]
    fn is_passable(&self, cell: Vector2i) -> bool {
        self.model.get().map.is_passable(convert::cell(cell))
    }

    /// Doors begin open, unless they have a lock, are secret or are one-way.
    #[func]
    fn is_door_open(&self, door_id: i64) -> bool {
        self.door_state(door_id) == Some(DoorState::Open)
    }

    /// Doors that have a lock, are secret or are one-way begin locked.
    #[func]
    fn is_door_locked(&self, door_id: i64) -> bool {
        self.door_state(door_id) == Some(DoorState::Locked)
    }

    /// Whether the cell has ever been in sight.
    #[func]
    fn is_explored(&self, cell: Vector2i) -> bool {
        self.model.get().history.is_explored(convert::cell(cell))
    }

    /// Marks cells as explored, as a map found in a chest would.
    #[func]
    fn explore(&mut self, cells: Rect2i) {
        let [first, size] = [cells.position, cells.size].map(convert::cell);
        self.exploration_count += 1;
        self.model.edit(|dungeon| dungeon.explore(Rect::new(first.x, first.y, size.x, size.y)));
    }

    /// The spawn that began on this cell and has not been taken, or `null`.
    #[func]
    fn get_spawn_at(&mut self, cell: Vector2i) -> Option<Gd<GeneratedSpawn>> {
        self.note_freed_within(Rect::square(convert::cell(cell), 1));
        let index = self.model.get().spawns.at(convert::cell(cell))?;
        Some(Gd::from_object(GeneratedSpawn::of(index, &self.model.get())))
    }

    /// A cell of the room with no spawn or stairs on it and no door next to it, or (-1, -1). The draws follow from the
    /// seed, and go on from where they were after loading a save.
    #[func]
    fn draw_free_cell(&mut self, room_id: i64) -> Vector2i {
        let room = usize::try_from(room_id).unwrap_or(usize::MAX);
        let bounds = self.model.get().map.rooms.get(room).map(|room| room.bounds);
        self.note_freed_within(bounds.unwrap_or_default());
        self.model
            .edit(|dungeon| dungeon.draw_free_cell(room))
            .map_or(convert::NO_CELL, convert::vector)
    }

    /// Sixteen characters that are equal on two machines if their cells, stairs, doors and spawns are, as they are now.
    /// What has been explored is left out.
    #[func]
    fn get_fingerprint(&mut self) -> GString {
        self.note_freed_spawns();
        format!("{:016x}", self.model.get().fingerprint()).as_str().into()
    }
}

impl GeneratedDungeon {
    pub fn door_state(&self, id: i64) -> Option<DoorState> {
        Some(self.model.get().map.doors.get(usize::try_from(id).ok()?)?.state)
    }

    pub fn watch(&mut self, spawn: u32, instance: InstanceId) {
        if (spawn as usize) < self.model.get().spawns.list.len() {
            self.watched.insert(spawn, instance);
        }
    }

    /// For an instance that the generator is about to remove itself.
    pub fn stop_watching(&mut self, spawn: u32) {
        self.note_if_freed(spawn);
        self.watched.remove(&spawn);
    }

    /// Without a last look, since the whole scene may be going.
    pub fn stop_watching_all(&mut self) {
        self.watched.clear();
    }

    pub fn note_freed_spawns(&mut self) {
        let spawns: Vec<u32> = self.watched.keys().copied().collect();
        spawns.into_iter().for_each(|spawn| self.note_if_freed(spawn));
    }

    pub fn note_freed_within(&mut self, window: Rect) {
        if !self.watched.is_empty() {
            let spawns: Vec<u32> = self.model.get().spawns.within(window).collect();
            spawns.into_iter().for_each(|spawn| self.note_if_freed(spawn));
        }
    }

    fn note_if_freed(&mut self, spawn: u32) {
        let is_freed = |&id| {
            Gd::<Node>::try_from_instance_id(id).map_or(true, |node| node.is_queued_for_deletion())
        };
        if self.watched.get(&spawn).is_some_and(is_freed) {
            self.watched.remove(&spawn);
            self.model.edit(|dungeon| dungeon.take(spawn as usize));
        }
    }
}
