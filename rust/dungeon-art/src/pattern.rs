//! Which of a cell's eight neighbours share its terrain.

use crate::TILE_SIZE;

/// One of the 47 patterns of a corners-and-sides terrain. A corner is joined only if both sides
/// next to it are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u8);

impl Pattern {
    /// The neighbours' offsets, clockwise from the right with y down. Bit n is neighbour n.
    pub const NEIGHBORS: [(i32, i32); 8] =
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

    /// The patterns that repeat over long stretches, in their order in the atlas.
    pub(crate) const COMMON: [Self; 7] = [
        Self(0b1111_1111), // surrounded
        Self(0b0001_0001), // a row, one cell thick
        Self(0b0100_0100), // a column, one cell thick
        Self(0b0001_1111), // top edge
        Self(0b1111_0001), // bottom edge
        Self(0b1100_0111), // left edge
        Self(0b0111_1100), // right edge
    ];

    /// The patterns that repeat along a wall face, in their order in the atlas.
    pub(crate) const COMMON_IN_FACES: [Self; 4] = [
        Self(0b0001_0001), // the only row
        Self(0b0001_0101), // top row
        Self(0b0101_0001), // bottom row
        Self(0b0101_0101), // a row between others
    ];

    const SIDES: u8 = 0b0101_0101;

    /// All 47, in their order in the atlas.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter(|&bits| Self::from_neighbors(bits).0 == bits).map(Self)
    }

    /// The 16 of a sides-only terrain, which join no corner, in their order in the atlas.
    pub fn sides_only() -> impl Iterator<Item = Self> {
        Self::all().filter(|pattern| pattern.0 & !Self::SIDES == 0)
    }

    /// The pattern of a cell, given one bit for each of [`Self::NEIGHBORS`] that shares its terrain.
    pub fn from_neighbors(bits: u8) -> Self {
        let between_joined_sides = bits.rotate_left(1) & bits.rotate_right(1);
        Self(bits & (Self::SIDES | between_joined_sides))
    }

    /// Whether the cell at this offset is joined to this one. The cell itself is.
    pub fn joins(self, dx: i32, dy: i32) -> bool {
        let bit = match (dx, dy) {
            (1, 0) => 0,
            (1, 1) => 1,
            (0, 1) => 2,
            (-1, 1) => 3,
            (-1, 0) => 4,
            (-1, -1) => 5,
            (0, -1) => 6,
            (1, -1) => 7,
            _ => return dx == 0 && dy == 0,
        };
        self.0 >> bit & 1 == 1
    }

    pub(crate) fn is_surrounded(self) -> bool {
        self.0 == u8::MAX
    }

    /// Whether the terrain covers a pixel, which may lie outside the cell. The neighbours are taken
    /// to go on for ever.
    pub(crate) fn covers(self, x: i32, y: i32) -> bool {
        self.joins(x.div_euclid(TILE_SIZE).signum(), y.div_euclid(TILE_SIZE).signum())
    }

    /// Whether the terrain covers a rectangle of pixels no larger than a cell, edges included.
    pub(crate) fn covers_rect(self, left: i32, top: i32, right: i32, bottom: i32) -> bool {
        [(left, top), (right, top), (left, bottom), (right, bottom)]
            .iter()
            .all(|&(x, y)| self.covers(x, y))
    }
}
