//! A finished skin as plain data, independent of any file format.

use crate::{Image, Pattern};

/// The width and height of a tile, in pixels.
pub const TILE_SIZE: i32 = 16;

/// How long each frame of an animated tile is shown.
pub const FRAME_MILLISECONDS: u32 = 160;

/// The pictures of one theme and what each of them means.
#[derive(Clone, Debug)]
pub struct Skin {
    /// The value of the `theme` setting that picks this skin.
    pub theme: &'static str,
    /// All tiles, on a grid with no margin or spacing.
    pub atlas: Image,
    pub tiles: Vec<Tile>,
}

/// One tile of the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub column: i32,
    pub row: i32,
    pub role: Role,
}

/// What a tile is painted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An opaque tile. Tiles of one terrain and pattern are picked in proportion to `weight`.
    Terrain { terrain: Terrain, pattern: Pattern, weight: u32 },
    /// An overlay, transparent unless it is a bridge. Tiles of one id are equally likely. Any
    /// frames after the first lie to its right in the atlas.
    Prop { id: &'static str, frames: i32 },
}

/// Each terrain joins only with itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    /// Blocks bodies and light over its whole cell.
    Wall,
    /// A lake on the floor layer. Blocks bodies but not light.
    Liquid,
    /// Upright wall between a wall tile and the floor below it. Blocks bodies but not light.
    WallFace,
}

impl Terrain {
    /// The terrain set that holds this terrain in the TileSet, and its number in that set.
    pub fn set_and_number(self) -> (u8, u8) {
        match self {
            Self::Floor => (0, 0),
            Self::Wall => (0, 1),
            Self::Liquid => (0, 2),
            Self::WallFace => (1, 0),
        }
    }
}
