//! Connects pockets through their narrowest gaps. Every pocket spreads into the rock at the same
//! pace, and a tunnel is dug where two that are still separate meet.

use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::random::{Fraction, Random};
use crate::union_find::UnionFind;
use std::collections::BTreeSet;

/// How far the pockets spread on once all are connected, to find places for loops.
const EXTRA_STEPS: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::layout) enum Digging {
    /// Staggers and bulges.
    Natural,
    /// Turns at most once.
    Straight,
}

pub(super) struct Digger<'a> {
    pub allowed: Rect,
    pub digging: Digging,
    pub random: &'a mut Random,
}

impl Digger<'_> {
    /// Two pockets that meet when they are already connected get a tunnel with `loop_chance`.
    pub fn join_pockets(&mut self, open: &mut Mask, loop_chance: Fraction) {
        let pockets = Components::of(open);
        if pockets.count == 1 {
            return;
        }
        let mut spread = Spread::new(open, &pockets, self.allowed);
        let (mut joined, mut met) = (UnionFind::new(pockets.count), BTreeSet::new());
        let (mut separate, mut extra_steps) = (pockets.count, EXTRA_STEPS);
        while extra_steps > 0 {
            extra_steps -= u32::from(separate == 1);
            let mut gaps = spread.advance();
            gaps.retain(|gap| !met.contains(&gap.pockets));
            // Among equal gaps any may win, or every tunnel would start from a room's top corner.
            let mut gaps: Vec<Gap> = self.random.shuffled(gaps).collect();
            gaps.sort_by_key(Gap::effort);
            for gap in gaps.into_iter().filter(|gap| met.insert(gap.pockets)) {
                let is_needed = joined.join(gap.pockets.0, gap.pockets.1);
                separate -= usize::from(is_needed);
                if is_needed || self.random.chance(loop_chance) {
                    self.dig(open, gap.from, gap.to);
                }
            }
        }
    }

    fn dig(&mut self, open: &mut Mask, mut at: Cell, goal: Cell) {
        while at != goal {
            let left = goal - at;
            let goes_sideways = match self.digging {
                Digging::Natural => self.random.between(1, at.steps_to(goal)) <= left.x.abs(),
                Digging::Straight => left.x != 0,
            };
            let (along_x, along_y) = (Cell::new(left.x.signum(), 0), Cell::new(0, left.y.signum()));
            at = at + if goes_sideways { along_x } else { along_y };
            open.insert(at);
            if self.digging == Digging::Natural && self.random.coin() {
                let bulge = at + self.random.pick(&Cell::SIDES);
                if self.allowed.contains(bulge) {
                    open.insert(bulge);
                }
            }
        }
    }
}

struct Gap {
    /// The lower label first.
    pockets: (u32, u32),
    from: Cell,
    to: Cell,
}

impl Gap {
    /// A turn counts as one step.
    fn effort(&self) -> i32 {
        self.from.steps_to(self.to)
            + i32::from(self.from.x != self.to.x && self.from.y != self.to.y)
    }
}

const UNCLAIMED: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;

struct Spread {
    /// The pockets' edge cells, each with its pocket.
    shore: Vec<(Cell, u32)>,
    /// For each cell of rock, the index of the nearest cell of `shore`.
    claims: Grid<u32>,
    /// The offsets that were claimed last, each with its claim.
    front: Vec<(u32, u32)>,
}

impl Spread {
    fn new(open: &Mask, pockets: &Components, allowed: Rect) -> Self {
        let mut claims = Grid::new(open.bounds().width(), open.bounds().height(), BLOCKED);
        claims.fill(allowed, UNCLAIMED);
        pockets.runs.iter().for_each(|&(run, _)| claims.fill(run.rect(), BLOCKED));

        let edge = open.clone().inverted().grown_by_a_step().and(open);
        let mut shore = Vec::with_capacity(edge.count() as usize);
        let mut label_at = pockets.labels_in_scan_order();
        edge.cells().for_each(|cell| shore.push((cell, label_at(cell))));
        let front =
            shore.iter().zip(0..).map(|(&(cell, _), claim)| (claims.offset(cell) as u32, claim));
        Self { front: front.collect(), shore, claims }
    }

    /// Claims one more step of rock, and returns the gaps that this closed.
    fn advance(&mut self) -> Vec<Gap> {
        let width = self.claims.width() as u32;
        let claims = self.claims.values_mut();
        let (mut gaps, mut next_front) = (Vec::new(), Vec::with_capacity(self.front.len()));
        for &(offset, claim) in &self.front {
            let (from, ours) = self.shore[claim as usize];
            for side in [offset + 1, offset - 1, offset + width, offset - width] {
                let other = &mut claims[side as usize];
                if *other == UNCLAIMED {
                    *other = claim;
                    next_front.push((side, claim));
                } else if let Some(&(to, theirs)) = self.shore.get(*other as usize)
                    && theirs != ours
                {
                    gaps.push(Gap { pockets: (ours.min(theirs), ours.max(theirs)), from, to });
                }
            }
        }
        self.front = next_front;
        gaps
    }
}
