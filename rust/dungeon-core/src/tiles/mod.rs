//! Chooses a tile for every cell from a TileSet's own terrains.
//!
//! A [`TileSetModel`] is a TileSet as plain data. [`Painter::new`] decides which terrain paints each
//! [`Part`] and compiles it into a table from a cell's eight neighbours to its tiles.

mod advice;
mod brush;
mod choice;
mod edges;
mod geometry;
mod guess;
mod kinds;
mod model;
mod painter;
mod patterns;
mod projection;
mod props;
mod slot;

pub use choice::{Look, PartLook, Pick, Source, choose_sources};
pub use geometry::{Geometry, Shape};
pub use model::{Collision, EMPTY, Terrain, TerrainMode, TerrainSet, Tile, TileId, TileSetModel};
pub use painter::{Gap, Painter};
pub use projection::Projection;
pub use props::{LIGHT_ID, LIQUID_ID, Prop, PropIds, PropKind, Props, fallback_ids};
pub use slot::Slot;

use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::random::{Streams, System, scramble};
use crate::settings::choice;

choice!(
    /// What a terrain paints.
    Part { Floor = "floor", Wall = "wall", Face = "face", Liquid = "liquid" }
);

impl Part {
    pub fn is_on_wall_layer(self) -> bool {
        matches!(self, Self::Wall | Self::Face)
    }
}

pub const PART_COUNT: usize = Part::ALL.len();

/// Why a TileSet cannot paint, and how to put it right.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct TileError(pub String);

/// Random bits for each cell that depend on no other cell, so a repaint keeps its variants.
#[derive(Clone, Copy)]
pub struct Variation(u64);

impl Variation {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self(
            Streams::new(dungeon.seed, dungeon.settings.floor_number as u32)
                .open(System::TileVariants)
                .word(),
        )
    }

    /// Any one of `count` variants.
    pub fn pick(self, cell: Cell, count: usize) -> usize {
        // The low half, since terrains choose by the high one.
        (((self.at(cell) & 0xFFFF_FFFF) * count as u64) >> 32) as usize
    }

    fn at(self, cell: Cell) -> u64 {
        scramble(self.0, u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
    }
}
