//! How a TileSet's peering bits relate to a dungeon cell's eight neighbours.

use super::projection::{FIRST_CELLS, Projection};
use super::{TerrainMode, TileError};
use crate::grid::Cell;

/// Half-offset squares count as six-sided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Square,
    Isometric,
    SixSidedInRows,
    SixSidedInColumns,
}

impl Shape {
    /// Godot's `CellNeighbor` values, clockwise. Even values are sides and odd ones corners.
    pub fn ring(self) -> &'static [usize] {
        match self {
            Self::Square => &[0, 3, 4, 7, 8, 11, 12, 15],
            Self::Isometric => &[1, 2, 5, 6, 9, 10, 13, 14],
            Self::SixSidedInRows => &[0, 3, 2, 5, 6, 7, 8, 11, 10, 13, 14, 15],
            Self::SixSidedInColumns => &[1, 2, 3, 4, 7, 6, 9, 10, 11, 12, 15, 14],
        }
    }

    pub fn is_six_sided(self) -> bool {
        self.ring().len() == 12
    }
}

/// Each `CellNeighbor` is one bit of a pattern.
pub(super) const SIDE_BITS: u16 = 0x5555;

#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub shape: Shape,
    pub projection: Projection,
    /// For each parity of cell and each peering bit, the neighbours that share the bit,
    /// as a mask over [`Cell::RING`].
    sharers: [[u8; 16]; 4],
}

impl Geometry {
    pub fn square() -> Self {
        let neighbor = |cell, side: usize| cell + Cell::SIDES[side / 4];
        Self::projected(Shape::Square, Projection::IDENTITY, &neighbor)
            .expect("squares have four side neighbours")
    }

    /// `neighbor` gives the layer cell across a side, as `TileMapLayer.get_neighbor_cell` does.
    pub fn new(shape: Shape, neighbor: &dyn Fn(Cell, usize) -> Cell) -> Result<Self, TileError> {
        const BOTTOM_RIGHT_SIDE: usize = 2;
        const BOTTOM_LEFT_SIDE: usize = 6;
        let along_diamonds = || {
            let steps = |side| move |cell| neighbor(cell, side);
            let projection =
                Projection::from_steps(steps(BOTTOM_RIGHT_SIDE), steps(BOTTOM_LEFT_SIDE));
            Self::projected(shape, projection, neighbor)
        };
        let direct = Self::projected(shape, Projection::IDENTITY, neighbor);
        direct.or_else(|| (shape == Shape::Isometric).then(along_diamonds)?).ok_or_else(|| {
            TileError(
                "in the TileSet's tile_layout, cells that are neighbours in a dungeon would not touch on screen; \
                 choose a Stacked or Diamond layout"
                    .into(),
            )
        })
    }

    /// None if a step in the dungeon would not be a step in the layer, or the layer would reach past a wall.
    fn projected(
        shape: Shape,
        projection: Projection,
        neighbor: &dyn Fn(Cell, usize) -> Cell,
    ) -> Option<Self> {
        let ring = shape.ring();
        let mut sharers = [[0; 16]; 4];
        for (sharers, cell) in sharers.iter_mut().zip(FIRST_CELLS) {
            let across =
                |side| projection.to_dungeon(neighbor(projection.to_layer(cell), side)) - cell;
            let flag = |offset| {
                Cell::RING.iter().position(|&other| other == offset).map(|place| 1_u8 << place)
            };
            for (place, &bit) in ring.iter().enumerate() {
                sharers[bit] = if bit % 2 == 0 {
                    flag(across(bit))?
                } else {
                    let [before, after] = [place + ring.len() - 1, place + 1]
                        .map(|side| across(ring[side % ring.len()]));
                    let diagonal = if shape.is_six_sided() { 0 } else { flag(before + after)? };
                    flag(before)? | flag(after)? | diagonal
                };
            }
            let touched = sharers.iter().step_by(2).fold(0, |all, side| all | side);
            (touched & 0x55 == 0x55).then_some(())?;
        }
        Some(Self { shape, projection, sharers })
    }

    /// The bits that a terrain set of this mode uses.
    pub fn bits_in_use(&self, mode: TerrainMode) -> u16 {
        let all = self.shape.ring().iter().fold(0, |all, bit| all | 1 << bit);
        match mode {
            TerrainMode::CornersAndSides => all,
            TerrainMode::Corners => all & !SIDE_BITS,
            TerrainMode::Sides => all & SIDE_BITS,
        }
    }

    /// The engine's rule: a bit belongs to the cell's terrain if every cell that shares it does.
    pub(super) fn pattern(&self, parity: usize, neighbors: u8) -> u16 {
        self.bits_where(parity, |sharers| sharers & neighbors == sharers)
    }

    /// On a dual grid a tile sits where four cells meet, and each corner shows one of them.
    /// They stand in the diagonal places of `cells`.
    pub(super) fn dual_pattern(&self, cells: u8) -> u16 {
        self.bits_where(0, |sharers| sharers & cells & 0xAA != 0)
    }

    fn bits_where(&self, parity: usize, test: impl Fn(u8) -> bool) -> u16 {
        self.shape
            .ring()
            .iter()
            .filter(|&&bit| test(self.sharers[parity][bit]))
            .fold(0, |all, bit| all | 1 << bit)
    }
}
