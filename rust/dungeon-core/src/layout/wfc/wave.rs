//! Collapses one block. Cells are decided row by row, which needs no search for the next one and
//! makes a row the unit of undoing.

use super::rules::{Rules, Set, members, set_of};
use crate::grid::{Cell, Grid, Rect};
use crate::random::Random;
use std::collections::VecDeque;

/// The contradictions after which a block is given up.
const MAX_SETBACKS: usize = 48;
/// After every so many, one more row is undone, since the cause may lie further back.
const SETBACKS_PER_ROW: usize = 4;
/// The rows that hear of each decision at once. Telling the rest once a row saves more than the
/// extra contradictions cost.
const LOOKAHEAD_ROWS: i32 = 2;

struct Contradiction;

/// Chooses new patterns for `block` that fit those around it, or leaves it as it is.
pub(super) fn collapse<const WORDS: usize>(
    block: Rect,
    chosen: &mut Grid<u16>,
    rules: &Rules,
    random: &mut Random,
) {
    let mut wave = Wave::<WORDS>::new(block, chosen, rules);
    if wave.decide_all(random).is_ok() {
        for (cell, own) in block.cells().zip(wave.block.cells()) {
            members(wave.options[own]).for_each(|only| chosen[cell] = only);
        }
    }
}

struct Wave<'a, const WORDS: usize> {
    rules: &'a Rules,
    /// The patterns still possible in `block`. Around it is a ring of decided cells, and around
    /// that a ring of empty sets, which stops propagation.
    options: Grid<Set<WORDS>>,
    block: Rect,
    /// The offsets whose neighbours have yet to hear of a change.
    changed: VecDeque<usize>,
    /// The same, but too far ahead to matter before the row is finished.
    postponed: Vec<usize>,
    is_pending: Vec<bool>,
    /// Offsets with their earlier options, for undoing.
    trail: Vec<(usize, Set<WORDS>)>,
}

impl<'a, const WORDS: usize> Wave<'a, WORDS> {
    fn new(block: Rect, chosen: &Grid<u16>, rules: &'a Rules) -> Self {
        let frame = block.grown(2);
        let mut wave = Self {
            rules,
            options: Grid::new(frame.width(), frame.height(), [0; WORDS]),
            block: Rect::new(2, 2, block.width(), block.height()),
            changed: VecDeque::new(),
            postponed: Vec::new(),
            is_pending: vec![false; frame.area() as usize],
            trail: Vec::new(),
        };
        wave.options.fill(wave.block, set_of(0..rules.patterns.shapes.len() as u16));
        for cell in block.grown(1).cells().filter(|&cell| !block.contains(cell)) {
            wave.set(wave.options.offset(cell - frame.top_left()), set_of([chosen[cell]]));
        }
        wave
    }

    fn decide_all(&mut self, random: &mut Random) -> Result<(), Contradiction> {
        self.propagate(self.options.height())?;
        // The length of the trail before each row.
        let mut marks = Vec::new();
        let mut setbacks = 0;
        while marks.len() < self.block.height() as usize {
            let y = self.block.top + marks.len() as i32;
            marks.push(self.trail.len());
            if let Err(contradiction) = self.decide_row(y, random) {
                setbacks += 1;
                if setbacks > MAX_SETBACKS {
                    return Err(contradiction);
                }
                let restart = marks.len().saturating_sub(1 + setbacks / SETBACKS_PER_ROW);
                self.undo(marks[restart]);
                marks.truncate(restart);
            }
        }
        Ok(())
    }

    fn decide_row(&mut self, y: i32, random: &mut Random) -> Result<(), Contradiction> {
        for x in self.block.left..self.block.right {
            self.decide(Cell::new(x, y), random);
            self.propagate(y + LOOKAHEAD_ROWS)?;
        }
        self.changed.extend(self.postponed.drain(..));
        self.propagate(self.options.height())
    }

    /// Picks one of the cell's options, with odds as in the sample.
    fn decide(&mut self, cell: Cell, random: &mut Random) {
        let options = self.options[cell];
        if members(options).nth(1).is_none() {
            return;
        }
        let weight = |pattern| self.rules.patterns.weights[usize::from(pattern)];
        let target = random.below(members(options).map(weight).sum());
        let mut total = 0;
        let picked = members(options).find(|&pattern| {
            total += weight(pattern);
            total > target
        });
        self.set(self.options.offset(cell), set_of(picked));
    }

    /// Passes on the changes in the rows above `horizon`.
    fn propagate(&mut self, horizon: i32) -> Result<(), Contradiction> {
        let width = self.options.width();
        let steps = Cell::SIDES.map(|side| (side.y * width + side.x) as isize);
        while let Some(offset) = self.changed.pop_front() {
            if offset >= (horizon * width) as usize {
                self.postponed.push(offset);
                continue;
            }
            self.is_pending[offset] = false;
            let allowed = self.rules.allowed_beside(&self.options.values_mut()[offset]);
            for (step, allowed) in steps.into_iter().zip(&allowed) {
                let neighbor = offset.wrapping_add_signed(step);
                let before = self.options.values_mut()[neighbor];
                let after: Set<WORDS> = std::array::from_fn(|word| before[word] & allowed[word]);
                if after != before {
                    if after == [0; WORDS] {
                        return Err(Contradiction);
                    }
                    self.set(neighbor, after);
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, offset: usize, options: Set<WORDS>) {
        let before = std::mem::replace(&mut self.options.values_mut()[offset], options);
        if !std::mem::replace(&mut self.is_pending[offset], true) {
            self.trail.push((offset, before));
            self.changed.push_back(offset);
        }
    }

    fn undo(&mut self, mark: usize) {
        self.changed.clear();
        self.postponed.clear();
        for (offset, options) in self.trail.drain(mark..).rev() {
            self.options.values_mut()[offset] = options;
            self.is_pending[offset] = false;
        }
    }
}
