use super::path::steps_from;
use crate::grid::{Cell, Grid, Rect, set_bits};
use crate::map::Map;

const UNREACHED: u32 = u32::MAX;

/// The steps from every cell to one target, for any number of chasers.
pub struct DistanceField {
    window: Rect,
    steps: Grid<u32>,
}

impl DistanceField {
    /// Counts steps across sides, up to `limit` and without leaving `window`.
    pub fn new(map: &Map, window: Rect, target: Cell, limit: u32) -> Self {
        let reach = Rect::square(target, 1).grown(limit.min(1 << 16) as i32);
        let window = window.intersection(map.cells.bounds()).intersection(reach);
        let window = if window.contains(target) { window } else { Rect::new(0, 0, 1, 1) };
        let mut steps = Grid::new(window.width(), window.height(), UNREACHED);
        let mut queue = Vec::new();
        if window.contains(target) && map.is_passable(target) {
            steps[target - window.top_left()] = 0;
            queue.push((target, 0));
        }
        let mut done = 0;
        while let Some(&(cell, count)) = queue.get(done).filter(|next| next.1 < limit) {
            done += 1;
            for side in cell.sides().into_iter().filter(|&side| window.contains(side)) {
                let known = &mut steps[side - window.top_left()];
                if *known == UNREACHED && map.is_passable(side) {
                    *known = count + 1;
                    queue.push((side, count + 1));
                }
            }
        }
        Self { window, steps }
    }

    pub fn steps(&self, cell: Cell) -> Option<u32> {
        self.steps.get(cell - self.window.top_left()).filter(|&steps| steps != UNREACHED)
    }

    /// The neighbour nearest the target, never across a corner. None at the target and out of reach.
    pub fn next(&self, map: &Map, cell: Cell) -> Option<Cell> {
        let own = self.steps(cell)?;
        let neighbors = set_bits(steps_from(map, cell, true).into())
            .map(|place| cell + Cell::RING[place as usize]);
        let nearest = neighbors.filter_map(|next| Some((self.steps(next)?, next))).min()?;
        (nearest.0 < own).then_some(nearest.1)
    }
}
