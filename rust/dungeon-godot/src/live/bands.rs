//! The engine rebuilds a Y-sorted layer by whole rows. On a wide one, those of a single chunk take too long for a frame.

use crate::convert;
use crate::stage::Footprint;
use dungeon_core::{Cell, Rect};
use godot::classes::TileMapLayer;
use godot::prelude::*;

const MOST_CHUNKS_UNDIVIDED: usize = 256;
const BANDS: u8 = 4;

/// The part of a chunk that one step paints or erases.
#[derive(Clone, Copy, PartialEq)]
pub enum Band {
    Whole,
    /// Counted from the top of the screen.
    Rows(u8),
}

impl Band {
    /// For each of a layer's `chunks`.
    pub fn all_on(layer: &Gd<TileMapLayer>, chunks: usize) -> Vec<Self> {
        match layer.is_y_sort_enabled()
            && layer.get_tile_set().is_some()
            && chunks > MOST_CHUNKS_UNDIVIDED
        {
            true => (0..BANDS).map(Self::Rows).collect(),
            false => vec![Self::Whole],
        }
    }

    pub fn is_last(self) -> bool {
        self == Self::Whole || self == Self::Rows(BANDS - 1)
    }

    /// Each in the dungeon, and on the layer.
    pub fn cells(
        self,
        chunk: Rect,
        layer: &Gd<TileMapLayer>,
        footprint: Footprint,
    ) -> Vec<(Cell, Vector2i)> {
        let with_coords = |cell| (cell, convert::vector(footprint.projection.to_layer(cell)));
        let mut cells: Vec<_> =
            chunk.intersection(footprint.bounds).cells().map(with_coords).collect();
        if let Self::Rows(band) = self {
            cells.sort_by_cached_key(|cell| layer.map_to_local(cell.1).y as i32);
            let start = |band: u8| cells.len() * usize::from(band) / usize::from(BANDS);
            cells = cells[start(band)..start(band + 1)].to_vec();
        }
        cells
    }
}
