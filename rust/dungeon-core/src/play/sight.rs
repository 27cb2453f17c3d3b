//! Symmetric shadowcasting: floor is seen if the line between the two middles is clear, so whoever sees is seen.

use crate::grid::Cell;
use crate::map::{CellKind, Map};

/// Columns for each row of depth, as a fraction with a positive denominator.
type Slope = (i32, i32);

/// Each cell once, with the walls and shut doors that end the view. Liquid does not.
pub fn visible_cells(map: &Map, origin: Cell, radius: i32) -> Vec<Cell> {
    if map.cells.get(origin).is_none() {
        return Vec::new();
    }
    let radius = radius.clamp(0, map.cells.width() + map.cells.height());
    let mut cells = Vec::with_capacity(256);
    cells.push(origin);
    // The quadrants share the diagonals. For each depth, a bit for each diagonal that has been seen.
    let mut on_diagonals = vec![0u8; radius as usize + 1];
    for (quadrant, way) in Cell::SIDES.into_iter().enumerate() {
        let view = View { map, origin, way, radius };
        view.scan(1, (-1, 1), (1, 1), &mut |cell, depth, column| {
            if column.abs() == depth {
                let (seen, bit) = (
                    &mut on_diagonals[depth as usize],
                    1 << ((quadrant + usize::from(column > 0)) % 4),
                );
                if std::mem::replace(seen, *seen | bit) & bit != 0 {
                    return;
                }
            }
            if depth * depth + column * column <= radius * radius + radius {
                cells.push(cell);
            }
        });
    }
    cells
}

/// Whether [`visible_cells`] has `to`, at any radius.
pub fn has_line_of_sight(map: &Map, from: Cell, to: Cell) -> bool {
    if map.cells.get(from).and(map.cells.get(to)).is_none() {
        return false;
    }
    let (offset, mut is_seen) = (to - from, from == to);
    for way in Cell::SIDES {
        let along = |way: Cell| offset.x * way.x + offset.y * way.y;
        let (depth, column) = (along(way), along(across(way)));
        if depth > 0 && column.abs() <= depth {
            let [start, end] =
                [-1, 1].map(|side| ((2 * column + side).clamp(-2 * depth, 2 * depth), 2 * depth));
            View { map, origin: from, way, radius: depth }.scan(
                1,
                start,
                end,
                &mut |cell, _, _| is_seen |= cell == to,
            );
        }
    }
    is_seen
}

/// The way in which a quadrant's columns rise: that of the next quadrant.
fn across(way: Cell) -> Cell {
    Cell::new(-way.y, way.x)
}

struct View<'a> {
    map: &'a Map,
    origin: Cell,
    way: Cell,
    radius: i32,
}

impl View<'_> {
    /// The last gap of each row is followed in the loop, so that an open hall needs no deep recursion.
    fn scan(
        &self,
        first_depth: i32,
        mut start: Slope,
        mut end: Slope,
        see: &mut impl FnMut(Cell, i32, i32),
    ) {
        for depth in first_depth..=self.radius {
            let first = (2 * depth * start.0 + start.1).div_euclid(2 * start.1);
            let last = -(end.1 - 2 * depth * end.0).div_euclid(2 * end.1);
            let (row_start, row_end) = (start, end);
            let (mut gap, mut was_open): (Option<(Slope, Slope)>, bool) = (None, false);
            let mut cell = self.origin + self.way.times(depth) + across(self.way).times(first);
            for column in first..=last {
                let kind = self.map.cells.get(cell);
                let is_open = kind == Some(CellKind::Liquid) || self.map.is_passable(cell);
                let edge = (2 * column - 1, 2 * depth);
                if is_open && !was_open {
                    gap.inspect(|&(start, end)| self.scan(depth + 1, start, end, see));
                    gap = Some((if column == first { row_start } else { edge }, row_end));
                } else if was_open && !is_open {
                    gap = gap.map(|(start, _)| (start, edge));
                }
                let is_centered = column * row_start.1 >= depth * row_start.0
                    && column * row_end.1 <= depth * row_end.0;
                if kind.is_some() && (is_centered || !is_open) {
                    see(cell, depth, column);
                }
                (was_open, cell) = (is_open, cell + across(self.way));
            }
            let Some(next) = gap else { return };
            (start, end) = next;
        }
    }
}
