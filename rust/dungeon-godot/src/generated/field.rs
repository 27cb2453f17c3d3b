use super::Model;
use crate::convert;
use dungeon_core::play::DistanceField;
use godot::prelude::*;

/// The way to one target from every cell, from `DungeonGenerator.get_distance_field()`.
///
/// It describes the dungeon as it was when it was made. Get another when the target moves.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct DungeonDistanceField {
    pub field: DistanceField,
    pub model: Model,
}

#[godot_api]
impl DungeonDistanceField {
    /// The steps to the target, not counting diagonal ones as one. -1 if it is out of reach.
    #[func]
    fn get_distance(&self, cell: Vector2i) -> i64 {
        convert::id(self.field.steps(convert::cell(cell)))
    }

    /// The neighbour to go to next, which is diagonal only where no corner is in the way. At the target, and out of
    /// reach of it, the cell itself.
    #[func]
    fn get_next_cell(&self, cell: Vector2i) -> Vector2i {
        let next = self.field.next(&self.model.get().map, convert::cell(cell));
        next.map_or(cell, convert::vector)
    }
}
