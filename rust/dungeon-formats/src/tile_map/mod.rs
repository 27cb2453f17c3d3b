//! A painted dungeon as plain data, in Tiled's terms. TMX and PNG are both written from it.

mod lattice;

pub use lattice::{Lattice, Orientation, Point};

use crate::picture::Picture;
use dungeon_core::grid::Grid;
use dungeon_core::{Cell, Rect};
use std::collections::BTreeMap;

/// A tile of one of the map's sheets with its flips, numbered as TMX does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileRef(pub(crate) u32);

/// Applied in the order transpose, horizontal, vertical.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flips {
    pub transpose: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

/// Tiles of one size, side by side with no margin or spacing.
pub struct Sheet {
    pub name: String,
    pub picture: Picture,
    pub tile_size: Cell,
    /// Moves each tile from where its bottom left corner is that of its cell.
    pub offset: Cell,
    /// By the tile's number, counted along the rows.
    pub details: BTreeMap<u32, TileDetails>,
}

#[derive(Default)]
pub struct TileDetails {
    /// Each frame's tile and milliseconds.
    pub frames: Vec<(u32, u32)>,
    /// Polygons in pixels from the tile's top left corner.
    pub collision: Vec<Vec<Point>>,
}

pub struct Layer {
    pub name: String,
    /// In pixels.
    pub offset: Cell,
    pub is_visible: bool,
    /// Its cell (0, 0) is the top left one of the map's bounds.
    pub(crate) tiles: Grid<TileRef>,
}

pub struct TileMap {
    pub lattice: Lattice,
    bounds: Rect,
    /// Each with the number of its first tile.
    pub(crate) sheets: Vec<(u32, Sheet)>,
    pub layers: Vec<Layer>,
}

impl Flips {
    /// These flips, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let (horizontal, vertical) = match next.transpose {
            true => (self.vertical, self.horizontal),
            false => (self.horizontal, self.vertical),
        };
        Self {
            transpose: self.transpose ^ next.transpose,
            horizontal: horizontal ^ next.horizontal,
            vertical: vertical ^ next.vertical,
        }
    }

    pub fn turn(self, vector: Cell) -> Cell {
        let Cell { x, y } = if self.transpose { Cell::new(vector.y, vector.x) } else { vector };
        Cell::new(if self.horizontal { -x } else { x }, if self.vertical { -y } else { y })
    }
}

impl TileRef {
    pub const EMPTY: Self = Self(0);
    const FLAG_SHIFT: u32 = 29;

    /// The tile that is `index` places further on in the same sheet.
    pub fn nth(self, index: u32) -> Self {
        Self(self.0 + index)
    }

    pub fn flipped(self, flips: Flips) -> Self {
        let Flips { transpose, horizontal, vertical } = self.flips().then(flips);
        let flags = u32::from(horizontal) << 2 | u32::from(vertical) << 1 | u32::from(transpose);
        Self(self.number() | flags << Self::FLAG_SHIFT)
    }

    pub(crate) fn flips(self) -> Flips {
        let is_set = |bit: u32| self.0 >> (Self::FLAG_SHIFT + bit) & 1 == 1;
        Flips { transpose: is_set(0), vertical: is_set(1), horizontal: is_set(2) }
    }

    fn number(self) -> u32 {
        self.0 & ((1 << Self::FLAG_SHIFT) - 1)
    }
}

impl Sheet {
    pub fn columns(&self) -> i32 {
        self.picture.size().x / self.tile_size.x
    }

    pub(crate) fn tile(&self, number: u32) -> Picture {
        let (column, row) = (number as i32 % self.columns(), number as i32 / self.columns());
        let size = self.tile_size;
        self.picture.cut(Rect::new(column * size.x, row * size.y, size.x, size.y))
    }

    pub(crate) fn tile_count(&self) -> u32 {
        (self.columns() * (self.picture.size().y / self.tile_size.y)) as u32
    }
}

impl TileMap {
    /// An empty map that holds at least these cells.
    pub fn new(lattice: Lattice, mut bounds: Rect) -> Self {
        // Starting on an even line keeps the odd ones staggered.
        if lattice.is_hexagonal() {
            (bounds.left, bounds.top) = (bounds.left & !1, bounds.top & !1);
        }
        Self { lattice, bounds, sheets: Vec::new(), layers: Vec::new() }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns its first tile.
    pub fn add_sheet(&mut self, sheet: Sheet) -> TileRef {
        let first = self.sheets.last().map_or(1, |(first, last)| first + last.tile_count());
        self.sheets.push((first, sheet));
        TileRef(first)
    }

    /// Over the others. Returns its index.
    pub fn add_layer(&mut self, name: &str) -> usize {
        let tiles = Grid::new(self.bounds.width(), self.bounds.height(), TileRef::EMPTY);
        let (name, offset) = (name.into(), Cell::default());
        self.layers.push(Layer { name, offset, is_visible: true, tiles });
        self.layers.len() - 1
    }

    /// False if the cell is outside the map.
    pub fn put(&mut self, layer: usize, cell: Cell, tile: TileRef) -> bool {
        let is_inside = self.bounds.contains(cell);
        if is_inside {
            self.layers[layer].tiles[cell - self.bounds.top_left()] = tile;
        }
        is_inside
    }

    /// The tile's picture, flipped, and its sheet's offset.
    pub(crate) fn picture_of(&self, tile: TileRef) -> (Picture, Cell) {
        let place = self.sheets.partition_point(|(first, _)| *first <= tile.number()) - 1;
        let (first, sheet) = &self.sheets[place];
        (sheet.tile(tile.number() - first).flipped(tile.flips()), sheet.offset)
    }
}
