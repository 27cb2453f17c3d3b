//! Symmetric shadowcasting: floor is seen if the line between the two middles is clear, so whoever sees is seen.

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Rect};
use crate::map::{CellKind, Map};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

/// Columns for each row of depth, as a fraction with a positive denominator.
type Slope = (i32, i32);

/// Each cell once, with the walls and shut doors that end the view. Liquid does not.
pub fn visible_cells(map: &Map, origin: Cell, radius: i32) -> Vec<Cell> {
    if map.cells.get(origin).is_none() {
        return Vec::new();
    }
    let radius = radius.clamp(0, map.cells.width() + map.cells.height());
    fetch_rows_around(map, origin);
    let mut cells = Vec::with_capacity(256);
    cells.push(origin);
    // The quadrants share the diagonals. For each depth, a bit for each diagonal that has been seen.
    let mut on_diagonals: SmallVec<[u8; 32]> = smallvec![0; radius as usize + 1];
    for (quadrant, way) in Cell::SIDES.into_iter().enumerate() {
        let view = View::new(map, origin, way, radius, radius * radius + radius);
        view.scan(1, (-1, 1), (1, 1), &mut |depth, columns| {
            let mut is_repeated = |is_on_diagonal: bool, diagonal: usize| {
                let bit = u8::from(is_on_diagonal) << (diagonal % 4);
                let seen = &mut on_diagonals[depth as usize];
                i32::from(std::mem::replace(seen, *seen | bit) & bit != 0)
            };
            let first = columns.start + is_repeated(columns.start == -depth, quadrant);
            let end = columns.end - is_repeated(columns.end > depth, quadrant + 1);
            cells.extend((first..end).map(|column| view.cell(depth, column)));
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
            View::new(map, from, way, depth, i32::MAX).scan(1, start, end, &mut |row, columns| {
                is_seen |= row == depth && columns.contains(&column);
            });
        }
    }
    is_seen
}

impl Dungeon {
    /// Marks what is seen from `origin` as explored, and returns it sorted. A tall wall is seen from its foot to its top.
    pub fn look(&mut self, origin: Cell, radius: i32) -> Vec<Cell> {
        let mut cells = visible_cells(&self.map, origin, radius);
        let is_wall = |cell: &Cell| self.map.kind(*cell) == CellKind::Wall;
        let is_foot =
            |cell: &&Cell| is_wall(cell) && self.map.kind(**cell + Cell::DOWN) > CellKind::Wall;
        let height = self.settings.wall_face_height as i32;
        let tops: Vec<Cell> = (cells.iter().filter(is_foot))
            .flat_map(|&foot| Rect::new(foot.x - 1, foot.y - height, 3, height).cells())
            .filter(is_wall)
            .collect();
        cells.extend(tops);
        cells.sort_unstable();
        cells.iter().for_each(|&cell| self.explore(Rect::square(cell, 1)));
        cells
    }
}

/// On a large map the scan would wait for memory at each new row. Asked for together, they arrive together.
fn fetch_rows_around(map: &Map, origin: Cell) {
    let column = (-10..=10).filter_map(|rows| map.cells.get(origin + Cell::DOWN.times(rows)));
    std::hint::black_box(column.max());
}

/// The way in which a quadrant's columns rise: that of the next quadrant.
fn across(way: Cell) -> Cell {
    Cell::new(-way.y, way.x)
}

struct View<'a> {
    map: &'a Map,
    origin: Cell,
    way: Cell,
    /// The rows and columns that are on the map.
    last_depth: i32,
    columns: Range<i32>,
    /// The square of the farthest distance.
    reach: i32,
}

impl<'a> View<'a> {
    fn new(map: &'a Map, origin: Cell, way: Cell, depth: i32, reach: i32) -> Self {
        let to_edge = |way: Cell| match way {
            Cell::RIGHT => map.cells.width() - 1 - origin.x,
            Cell::DOWN => map.cells.height() - 1 - origin.y,
            Cell::LEFT => origin.x,
            _ => origin.y,
        };
        let columns = -to_edge(across(way).times(-1))..to_edge(across(way)) + 1;
        Self { map, origin, way, last_depth: depth.min(to_edge(way)), columns, reach }
    }

    fn cell(&self, depth: i32, column: i32) -> Cell {
        self.origin + self.way.times(depth) + across(self.way).times(column)
    }

    fn is_open(&self, cell: Cell) -> bool {
        match self.map.cells[cell] {
            CellKind::Door => self.map.is_passable(cell),
            kind => kind > CellKind::Wall,
        }
    }

    /// The columns that lie between two slopes. Those off the map or out of reach shade no others that matter.
    #[inline]
    fn columns_between(&self, depth: i32, start: Slope, end: Slope) -> Range<i32> {
        // Shifted by `depth`, so that the division has no sign to branch on.
        let rounded = |(rise, run): Slope| (2 * depth * (rise + run) + run) / (2 * run) - depth;
        let first = rounded(start).max(self.columns.start);
        let last = (-rounded((-end.0, end.1))).min(self.columns.end - 1);
        let (widest, spare) = (last.max(-first), self.reach - depth * depth);
        let widest = if widest * widest > spare { spare.isqrt() } else { widest };
        first.max(-widest)..last.min(widest) + 1
    }

    /// Gives `see` a depth and some of its columns. The last gap of each row is followed in the loop, so that an
    /// open hall needs no deep recursion.
    fn scan(
        &self,
        first_depth: i32,
        mut start: Slope,
        mut end: Slope,
        see: &mut impl FnMut(i32, Range<i32>),
    ) {
        for depth in first_depth..self.last_depth + 1 {
            let Range { start: first, end: limit } = self.columns_between(depth, start, end);
            let is_open = |column| self.is_open(self.cell(depth, column));
            // Floor at either end is seen only if its middle is.
            let last = limit - 1;
            let skips_first = first <= last && first * start.1 < depth * start.0 && is_open(first);
            let skips_last = first <= last && last * end.1 > depth * end.0 && is_open(last);
            let seen = first + i32::from(skips_first)..limit - i32::from(skips_last);
            if !seen.is_empty() {
                see(depth, seen);
            }

            let edge = |column| (2 * column - 1, 2 * depth);
            let (mut columns, mut gap) = (first..limit, None);
            while let Some(opening) = columns.find(|&column| is_open(column)) {
                gap.inspect(|&(start, end)| self.scan(depth + 1, start, end, see));
                let closing = columns.find(|&column| !is_open(column));
                let gap_start = if opening == first { start } else { edge(opening) };
                gap = Some((gap_start, closing.map_or(end, edge)));
            }
            let Some(next) = gap else { return };
            (start, end) = next;
        }
    }
}
