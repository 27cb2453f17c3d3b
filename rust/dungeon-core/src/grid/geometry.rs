use std::fmt;
use std::ops::{Add, Sub};

/// A position on the map, or an offset between two. Y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const RIGHT: Self = Self::new(1, 0);
    pub const DOWN: Self = Self::new(0, 1);
    pub const LEFT: Self = Self::new(-1, 0);
    pub const UP: Self = Self::new(0, -1);
    pub const SIDES: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::LEFT, Self::UP];
    /// All eight neighbours, clockwise from the right. Even entries are sides.
    pub const RING: [Self; 8] = [
        Self::RIGHT,
        Self::new(1, 1),
        Self::DOWN,
        Self::new(-1, 1),
        Self::LEFT,
        Self::new(-1, -1),
        Self::UP,
        Self::new(1, -1),
    ];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn sides(self) -> [Self; 4] {
        Self::SIDES.map(|side| self + side)
    }

    /// The steps between two cells if nothing were in the way.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    pub(crate) fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    pub fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

/// A block of cells. `right` and `bottom` are the first column and row outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub const fn square(top_left: Cell, size: i32) -> Self {
        Self::new(top_left.x, top_left.y, size, size)
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn area(self) -> i32 {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub fn top_left(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    pub fn center(self) -> Cell {
        Cell::new((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.left..self.right).contains(&cell.x) && (self.top..self.bottom).contains(&cell.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// Larger by `margin` on every side; a negative margin shrinks.
    pub fn grown(self, margin: i32) -> Self {
        Self::new(
            self.left - margin,
            self.top - margin,
            self.width() + 2 * margin,
            self.height() + 2 * margin,
        )
    }

    pub fn moved(self, offset: Cell) -> Self {
        Self::new(self.left + offset.x, self.top + offset.y, self.width(), self.height())
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest rectangle around both.
    pub fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }

    pub(crate) fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }
}
