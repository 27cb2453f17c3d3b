use crate::grid::Cell;

/// Where dungeon cells go in a layer. It is the identity except on staggered isometric grids,
/// whose rows zigzag; those repeat every two cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The layer cells of (0, 0), (1, 0), (0, 1) and (1, 1).
    pub first_cells: [Cell; 4],
    /// What two cells to the right, and two cells down, add to a layer cell.
    pub strides: [Cell; 2],
}

/// The four cells of [`Projection::first_cells`], in the order of [`parity`].
pub(super) const FIRST_CELLS: [Cell; 4] =
    [Cell::new(0, 0), Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1)];

pub(super) fn parity(cell: Cell) -> usize {
    ((cell.x & 1) + 2 * (cell.y & 1)) as usize
}

impl Projection {
    pub const IDENTITY: Self =
        Self { first_cells: FIRST_CELLS, strides: [Cell::new(2, 0), Cell::new(0, 2)] };

    /// From the layer cells that are one dungeon step right of, and below, a layer cell.
    pub(super) fn from_steps(right: impl Fn(Cell) -> Cell, down: impl Fn(Cell) -> Cell) -> Self {
        let origin = Cell::default();
        Self {
            first_cells: [origin, right(origin), down(origin), down(right(origin))],
            strides: [right(right(origin)), down(down(origin))],
        }
    }

    pub fn to_layer(&self, cell: Cell) -> Cell {
        let ([right, down], x, y) = (self.strides, cell.x >> 1, cell.y >> 1);
        self.first_cells[parity(cell)]
            + Cell::new(right.x * x + down.x * y, right.y * x + down.y * y)
    }

    /// Every layer cell is the image of exactly one dungeon cell.
    pub fn to_dungeon(&self, layer_cell: Cell) -> Cell {
        if *self == Self::IDENTITY {
            return layer_cell;
        }
        let [right, down] = self.strides;
        let cross =
            |a: Cell, b: Cell| i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x);
        let area = cross(right, down);
        let solve = |(&first, &dungeon_cell): (&Cell, &Cell)| {
            let (x, y) = (cross(layer_cell - first, down), cross(right, layer_cell - first));
            let is_whole = x.checked_rem(area)? == 0 && y % area == 0;
            is_whole.then(|| dungeon_cell + Cell::new((2 * x / area) as i32, (2 * y / area) as i32))
        };
        self.first_cells.iter().zip(&FIRST_CELLS).find_map(solve).unwrap_or(layer_cell)
    }
}
