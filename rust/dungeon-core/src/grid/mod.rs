//! Cells, rectangles and the two kinds of map-sized storage: values and bits.

mod components;
mod geometry;
mod mask;

pub use components::{Components, Run};
pub use geometry::{Cell, Rect};
pub(crate) use mask::{Mask, set_bits};

use std::ops::{Index, IndexMut};

/// One value for each cell of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(width: i32, height: i32, value: T) -> Self {
        Self { width, height, values: vec![value; (width * height) as usize] }
    }

    /// A grid the size of `other`.
    pub fn like<U: Copy>(other: &Grid<U>, value: T) -> Self {
        Self::new(other.width, other.height, value)
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.bounds().contains(cell).then(|| self[cell])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.width as usize)
    }

    /// Row `y` from `left` up to, and without, `right`.
    pub fn span(&self, y: i32, left: i32, right: i32) -> &[T] {
        &self.values[self.offset(Cell::new(left, y))..][..(right - left) as usize]
    }

    pub(crate) fn is_all(&self, rect: Rect, value: T) -> bool
    where
        T: PartialEq,
    {
        (rect.top..rect.bottom)
            .all(|y| self.span(y, rect.left, rect.right).iter().all(|&other| other == value))
    }

    pub fn fill(&mut self, rect: Rect, value: T) {
        for y in rect.top..rect.bottom {
            let start = self.offset(Cell::new(rect.left, y));
            self.values[start..][..rect.width() as usize].fill(value);
        }
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        let values = self.values.iter().map(|&value| convert(value)).collect();
        Grid { width: self.width, height: self.height, values }
    }

    /// The values row by row, for loops that step by [`Self::offset`].
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub(crate) fn offset(&self, cell: Cell) -> usize {
        debug_assert!(self.bounds().contains(cell), "{cell} is outside the grid");
        (cell.y * self.width + cell.x) as usize
    }
}

impl<T: Copy> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T: Copy> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
