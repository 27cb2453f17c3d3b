//! A* on the cells, with diagonal steps that never cut a corner.

use crate::grid::{Cell, Rect};
use crate::map::Map;

/// 17/12 is the square root of two to within 0.2%.
const STRAIGHT: u32 = 12;
const DIAGONAL: u32 = 17;
/// A step raises the estimate by at most two diagonals, so this many buckets in a ring are a priority queue.
const BUCKETS: usize = 64;
const DONE: u32 = 1 << 3;

/// Keeps its memory from one search to the next.
#[derive(Default)]
pub struct Pathfinder {
    /// By cell: 0, or one more than its cost above [`DONE`] and the place in [`Cell::RING`] of the step into it.
    marks: Vec<u32>,
    marked: Vec<u32>,
    buckets: Vec<Vec<Cell>>,
}

impl Pathfinder {
    /// From `from` to `to`, both included, without leaving `window`. Empty if there is no way.
    pub fn find(
        &mut self,
        map: &Map,
        window: Rect,
        [from, to]: [Cell; 2],
        diagonals: bool,
    ) -> Vec<Cell> {
        if [from, to].iter().any(|&end| !window.contains(end) || !map.is_passable(end)) {
            return Vec::new();
        }
        if self.marks.len() != map.cells.bounds().area() as usize {
            // Zeroed memory costs nothing until it is touched.
            *self = Self { marks: vec![0; map.cells.bounds().area() as usize], ..Self::default() };
        }
        self.buckets.resize(BUCKETS, Vec::new());
        let mut path = Vec::new();
        if self.search(map, window, [from, to], diagonals) {
            let step_into = |cell| Cell::RING[self.marks[map.cells.offset(cell)] as usize & 7];
            path.extend(std::iter::successors(Some(to), |&cell| {
                (cell != from).then(|| cell - step_into(cell))
            }));
            path.reverse();
        }
        self.marked.drain(..).for_each(|offset| self.marks[offset as usize] = 0);
        self.buckets.iter_mut().for_each(Vec::clear);
        path
    }

    fn search(&mut self, map: &Map, window: Rect, [from, to]: [Cell; 2], diagonals: bool) -> bool {
        let saving = if diagonals { 2 * STRAIGHT - DIAGONAL } else { 0 };
        let left = |cell: Cell| {
            let (x, y) = (cell.x.abs_diff(to.x), cell.y.abs_diff(to.y));
            STRAIGHT * (x + y) - saving * x.min(y)
        };
        let (mut bucket, mut waiting) = ((1 + left(from)) as usize % BUCKETS, 1);
        self.buckets[bucket].push(from);
        self.marks[map.cells.offset(from)] = 1 << 4;
        self.marked.push(map.cells.offset(from) as u32);
        while waiting > 0 {
            let Some(cell) = self.buckets[bucket].pop() else {
                bucket = (bucket + 1) % BUCKETS;
                continue;
            };
            waiting -= 1;
            let mark = &mut self.marks[map.cells.offset(cell)];
            if cell == to {
                return true;
            }
            if *mark & DONE != 0 || !window.contains(cell) {
                continue;
            }
            *mark |= DONE;
            let cost = *mark >> 4;
            for place in crate::grid::set_bits(steps_from(map, cell, diagonals).into()) {
                let (next, cost) = (
                    cell + Cell::RING[place as usize],
                    cost + if place & 1 == 0 { STRAIGHT } else { DIAGONAL },
                );
                let offset = map.cells.offset(next);
                let known = self.marks[offset];
                if known == 0 {
                    self.marked.push(offset as u32);
                }
                if known == 0 || cost < known >> 4 {
                    self.marks[offset] = cost << 4 | place as u32;
                    self.buckets[(cost + left(next)) as usize % BUCKETS].push(next);
                    waiting += 1;
                }
            }
        }
        false
    }
}

/// As a mask over [`Cell::RING`].
pub(super) fn steps_from(map: &Map, cell: Cell, diagonals: bool) -> u8 {
    const SIDES: u8 = 0b0101_0101;
    let open = (0..8).fold(0u8, |open, place| {
        open | u8::from(map.is_passable(cell + Cell::RING[place])) << place
    });
    let sides = open & SIDES;
    if diagonals { sides | open & sides.rotate_left(1) & sides.rotate_right(1) } else { sides }
}
