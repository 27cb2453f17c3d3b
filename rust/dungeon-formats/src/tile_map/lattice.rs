//! The grids that Tiled knows, and where their cells are in pixels.

use dungeon_core::{Cell, Rect};

/// x and y in pixels, from the middle of cell (0, 0).
pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orientation {
    Orthogonal,
    /// x runs down to the right, and y down to the left.
    Isometric,
    /// Odd rows are shifted right. `side` is the length of a tile's upright sides.
    HexagonalRows {
        side: f64,
    },
    /// Odd columns are shifted down.
    HexagonalColumns {
        side: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub orientation: Orientation,
    pub tile_size: Cell,
}

impl Lattice {
    pub fn center(self, cell: Cell) -> Point {
        let [width, height] = self.size();
        let [x, y] = [cell.x, cell.y].map(f64::from);
        let shift = |line: i32| f64::from(line & 1) / 2.0;
        match self.orientation {
            Orientation::Orthogonal => [x * width, y * height],
            Orientation::Isometric => [(x - y) * width / 2.0, (x + y) * height / 2.0],
            Orientation::HexagonalRows { side } => {
                [(x + shift(cell.y)) * width, y * pitch(height, side)]
            }
            Orientation::HexagonalColumns { side } => {
                [x * pitch(width, side), (y + shift(cell.x)) * height]
            }
        }
    }

    /// The cell whose middle is at `point`.
    pub fn cell_at(self, [x, y]: Point) -> Cell {
        let [width, height] = self.size();
        let nearest = |value: f64| (value + 0.5).floor() as i32;
        let staggered = |along: f64, across: f64| {
            let line = nearest(across);
            (nearest(along - f64::from(line & 1) / 2.0), line)
        };
        match self.orientation {
            Orientation::Orthogonal => Cell::new(nearest(x / width), nearest(y / height)),
            Orientation::Isometric => {
                Cell::new(nearest(y / height + x / width), nearest(y / height - x / width))
            }
            Orientation::HexagonalRows { side } => {
                let (column, row) = staggered(x / width, y / pitch(height, side));
                Cell::new(column, row)
            }
            Orientation::HexagonalColumns { side } => {
                let (row, column) = staggered(y / height, x / pitch(width, side));
                Cell::new(column, row)
            }
        }
    }

    pub fn is_hexagonal(self) -> bool {
        !matches!(self.orientation, Orientation::Orthogonal | Orientation::Isometric)
    }

    /// The top left corner and the size of the picture that holds these cells.
    pub(crate) fn frame(self, cells: Rect) -> (Point, Point) {
        // Two lines along each side, since a staggered one may reach further than the outermost.
        let near_ends = |first: i32, end: i32| [first, (first + 1).min(end - 1), end - 1];
        let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
        for x in near_ends(cells.left, cells.right) {
            for y in near_ends(cells.top, cells.bottom) {
                let center = self.center(Cell::new(x, y));
                least = [0, 1].map(|axis| least[axis].min(center[axis]));
                most = [0, 1].map(|axis| most[axis].max(center[axis]));
            }
        }
        let size = self.size();
        (
            [0, 1].map(|axis| least[axis] - size[axis] / 2.0),
            [0, 1].map(|axis| most[axis] - least[axis] + size[axis]),
        )
    }

    pub(crate) fn size(self) -> Point {
        [self.tile_size.x, self.tile_size.y].map(f64::from)
    }
}

/// From one staggered line to the next.
fn pitch(length: f64, side: f64) -> f64 {
    (length + side) / 2.0
}
