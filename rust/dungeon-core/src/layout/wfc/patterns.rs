//! The squares that occur in a sample, and how often.

use crate::grid::{Cell, Mask, Rect};
use crate::settings::{Settings, SettingsError};
use std::collections::BTreeMap;

/// Bounds the time that a cell takes, and the size of the rules.
pub(super) const MAX_PATTERNS: usize = 2048;

/// The pattern that is all wall.
pub(super) const SOLID: u16 = 0;

pub(super) struct Patterns {
    pub size: i32,
    /// One bit a cell, row by row, set for floor. In rising order.
    pub shapes: Vec<u32>,
    pub weights: Vec<u32>,
}

impl Patterns {
    /// The sample counts as surrounded by rock, so whatever it draws has a way to end.
    pub fn collect(sample: &Mask, settings: &Settings) -> Result<Self, SettingsError> {
        let (size, bounds) = (settings.wfc_pattern_size as i32, sample.bounds());
        let is_floor = |cell| bounds.contains(cell) && sample.contains(cell);
        let mut weights = BTreeMap::from([(0, 1_u32)]);
        for corner in (Rect { left: 1 - size, top: 1 - size, ..bounds }).cells() {
            let shape = shape(size, |cell| is_floor(corner + cell));
            // Counting the rock around the drawing would make the result emptier than the sample.
            if shape != 0 || bounds.encloses(Rect::square(corner, size)) {
                *weights.entry(shape).or_default() += 1;
            }
        }

        let mut add_images = |source: &dyn Fn(Cell) -> Cell| {
            for (original, weight) in weights.clone() {
                let image = shape(size, |cell| has_floor(original, size, source(cell)));
                *weights.entry(image).or_default() += weight;
            }
        };
        let last = size - 1;
        if settings.wfc_mirror {
            add_images(&|cell| Cell::new(last - cell.x, cell.y));
        }
        if settings.wfc_rotate {
            add_images(&|cell| Cell::new(last - cell.y, cell.x));
            add_images(&|cell| Cell::new(last - cell.x, last - cell.y));
        }

        if weights.len() > MAX_PATTERNS {
            let allowed = format!(
                "smaller for this sample, which has {} different patterns of that size where the limit is {MAX_PATTERNS}; turning off wfc_rotate or wfc_mirror also gives fewer",
                weights.len()
            );
            return Err(SettingsError::new("wfc_pattern_size", size, allowed));
        }
        let (shapes, weights) = weights.into_iter().unzip();
        Ok(Self { size, shapes, weights })
    }

    pub fn is_floor(&self, pattern: u16, cell: Cell) -> bool {
        has_floor(self.shapes[usize::from(pattern)], self.size, cell)
    }

    /// Each pattern's cells that it shares with its neighbour towards `side`. Two patterns fit if
    /// they show each other the same.
    pub fn overlaps(&self, side: Cell) -> impl Iterator<Item = u32> {
        let square = Rect::square(Cell::default(), self.size);
        let shared = square.intersection(Rect::square(side, self.size));
        let kept = shape(self.size, |cell| shared.contains(cell));
        self.shapes.iter().map(move |shape| (shape & kept) >> kept.trailing_zeros())
    }
}

fn shape(size: i32, is_floor: impl Fn(Cell) -> bool) -> u32 {
    let cells = Rect::square(Cell::default(), size).cells();
    cells.zip(0..).map(|(cell, bit)| u32::from(is_floor(cell)) << bit).sum()
}

fn has_floor(shape: u32, size: i32, cell: Cell) -> bool {
    shape >> (cell.y * size + cell.x) & 1 == 1
}
