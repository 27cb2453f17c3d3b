use super::Slot;
use super::cells::CellBytes;
use crate::generated::GeneratedSpawn;
use dungeon_core::Cell;
use godot::prelude::*;

/// Every tile and scene in a window of a dungeon, ready to go into the scene tree.
#[derive(Default)]
pub struct Drawing {
    pub cells: [CellBytes; Slot::ALL.len()],
    pub scenes: Vec<PlacedScene>,
    /// Indices into the scenery's rooms.
    pub rooms: Vec<usize>,
}

/// An instance belongs halfway between the two cells.
pub struct PlacedScene {
    pub scene: Gd<PackedScene>,
    pub spawn: GeneratedSpawn,
    pub first_cell: Cell,
    pub last_cell: Cell,
}
