//! Turns what a generator shows, hand edits included, into a scene or a map that stands without it.

mod copies;
mod embedding;
mod scene;
mod sheets;
mod tile_map;

use crate::stage::{CellSpace, ROOMS, SPAWNS, Slot, Stage, find_own};
use dungeon_core::Dungeon;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::sync::Arc;

/// A painted dungeon.
pub struct Shown {
    pub dungeon: Arc<Dungeon>,
    stage: Stage,
    space: CellSpace,
    /// The middle of the floor layer's first cell.
    origin: Vector2,
}

enum Piece {
    Layer(Gd<TileMapLayer>),
    /// The parent of the hand-made rooms.
    Rooms(Gd<Node2D>),
    /// The parent of the other spawned scenes.
    Spawns(Gd<Node2D>),
}

impl Shown {
    pub fn new(dungeon: Arc<Dungeon>, stage: Stage, space: CellSpace) -> Self {
        let origin = stage.painted[0].map_to_local(Vector2i::ZERO);
        Self { dungeon, stage, space, origin }
    }

    /// In drawing order.
    fn pieces(&self) -> Vec<Piece> {
        let Stage { root, painted, assigned } = &self.stage;
        let has_wall_layer = painted.get(1) == self.stage.layer(Slot::Wall).as_ref();
        let mut layers = painted.iter().cloned().map(Piece::Layer);
        let mut pieces: Vec<_> = layers.by_ref().take(1 + usize::from(has_wall_layer)).collect();
        pieces.extend(find_own(root, ROOMS).map(Piece::Rooms));
        // A decor layer that the skin had nothing for may hold the user's own tiles.
        let unpainted = assigned.iter().flatten().filter(|layer| !painted.contains(layer));
        pieces.extend(unpainted.cloned().map(Piece::Layer));
        pieces.extend(layers);
        pieces.extend(find_own(root, SPAWNS).map(Piece::Spawns));
        pieces
    }
}
