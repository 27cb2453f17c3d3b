//! Tells wall from floor in layers that the user painted.

use super::reader::{read, tile_id};
use crate::Outcome;
use dungeon_core::tiles::{Collision, Look, PART_COUNT, Part, Terrain, TileId, choose_sources};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use std::collections::BTreeSet;

/// The tiles that are solid, or of the terrains that would paint walls.
pub fn wall_tiles(tile_set: &Gd<TileSet>, look: &Look) -> Outcome<BTreeSet<TileId>> {
    let model = read(tile_set)?;
    // A TileSet that could not paint a dungeon can still mark walls by collision.
    let sources = choose_sources([&model; PART_COUNT], look).ok();
    let terrains = [Part::Wall, Part::Face].map(|part| sources.as_ref()?[part as usize].terrain());
    let walls = model.tiles.iter().filter(|tile| {
        let terrain = Terrain { set: tile.terrain_set, index: tile.terrain };
        tile.collision == Collision::Solid || terrains.contains(&Some(terrain))
    });
    Ok(walls.map(|tile| tile.id).collect())
}

/// Without its flips. None for an empty cell.
pub fn tile_at(layer: &Gd<TileMapLayer>, coords: Vector2i) -> Option<TileId> {
    let alternative =
        layer.get_cell_alternative_tile(coords) & i32::from(super::ALTERNATIVE_ID_BITS);
    tile_id(
        layer.get_cell_source_id(coords).into(),
        layer.get_cell_atlas_coords(coords),
        alternative.into(),
    )
}
