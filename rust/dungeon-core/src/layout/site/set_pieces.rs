//! Templates among generated rooms.

use super::Site;
use crate::grid::{Cell, Mask, Rect};
use crate::layout::Unplaced;
use crate::map::{CellKind, distances_in_rooms};
use crate::plan::Plan;
use crate::random::{Fraction, Random, Weights};
use crate::templates::{Fit, Placement};
use std::collections::BTreeSet;

/// Rooms tried as the start, when set pieces have limits on their distance from it.
const START_CANDIDATES: u32 = 24;

/// The rock kept around a set piece, so that a corridor can get round to whichever door it has.
pub(crate) fn margin(fit: Fit) -> i32 {
    fit.body + 2 * fit.wall
}

/// The variants to try to place among about `room_count` rooms, the required ones first, and how many those are.
pub(in crate::layout) fn wanted(
    plan: &Plan,
    room_count: usize,
    random: &mut Random,
) -> (Vec<usize>, usize) {
    let designs = &plan.catalog.designs;
    let mut counts: Vec<u32> = designs.iter().map(|design| *design.counts.start()).collect();
    let mut chosen: Vec<usize> = counts
        .iter()
        .enumerate()
        .flat_map(|(design, &count)| std::iter::repeat_n(design, count as usize))
        .collect();
    let required = chosen.len();

    let total = random.round(Fraction::new(plan.settings.set_piece_share).times(room_count as i32))
        as usize;
    let weight = |design: usize, counts: &[u32]| {
        if counts[design] < *designs[design].counts.end() { designs[design].weight } else { 0.0 }
    };
    // The weights change only when a design reaches its maximum.
    while chosen.len() < total && (0..designs.len()).any(|design| weight(design, &counts) > 0.0) {
        let weights = Weights::new((0..designs.len()).map(|design| weight(design, &counts)));
        while chosen.len() < total {
            let design = weights.choose(random.word());
            chosen.push(design);
            counts[design] += 1;
            if weight(design, &counts) == 0.0 {
                break;
            }
        }
    }
    let any_variant = |design: usize| {
        designs[design].variants.start
            + random.below(designs[design].variants.len() as u32) as usize
    };
    (chosen.into_iter().map(any_variant).collect(), required)
}

impl Site<'_> {
    /// The set pieces that keep their limits, and the start that they need, if any.
    /// An optional one that ends up too near or too far becomes a plain room.
    pub(super) fn settle_set_pieces(
        &mut self,
        random: &mut Random,
    ) -> Result<(Vec<Placement>, Option<Cell>), Unplaced> {
        let catalog = &self.plan.catalog;
        let pieces: Vec<(usize, Placement)> = self
            .rooms
            .iter()
            .enumerate()
            .filter_map(|(room, outline)| Some((room, outline.placement()?)))
            .collect();
        let design = |placement: Placement| catalog.variants[placement.variant].design;
        let limits = |placement: Placement| &catalog.design_of(placement.variant).distances;
        let named_start =
            pieces.iter().find(|piece| Some(design(piece.1)) == catalog.start).map(|piece| piece.0);
        let limited = pieces.iter().filter(|piece| *limits(piece.1) != (0..=u32::MAX));
        let strictest =
            limited.min_by_key(|piece| catalog.design_of(piece.1.variant).counts.contains(&0));

        let neighbors = if strictest.is_some() { self.neighbors() } else { Vec::new() };
        let candidates = match (named_start, strictest) {
            (Some(start), _) => vec![start],
            (None, Some(&(room, placement))) => {
                let distances = distances_in_rooms(room, neighbors.len(), |room| &neighbors[room]);
                let mut in_range: Vec<usize> = (0..self.rooms.len())
                    .filter(|&other| limits(placement).contains(&distances[other]))
                    .collect();
                (0..START_CANDIDATES)
                    .map_while(|_| random.take(&mut in_range))
                    .chain([room])
                    .collect()
            }
            (None, None) => Vec::new(),
        };
        let outcomes = candidates.into_iter().map(|start| {
            let distances = strictest
                .map(|_| distances_in_rooms(start, neighbors.len(), |room| &neighbors[room]));
            let is_in_range = |piece: &&(usize, Placement)| {
                distances
                    .as_ref()
                    .is_none_or(|distances| limits(piece.1).contains(&distances[piece.0]))
            };
            (
                pieces.iter().filter(is_in_range).map(|piece| piece.1).collect::<Vec<_>>(),
                Some(self.cell_in(start)),
            )
        });
        let lacking = |kept: &[Placement]| catalog.lacking(kept).next();
        let best =
            outcomes.min_by_key(|(kept, _)| (lacking(kept).is_some(), pieces.len() - kept.len()));
        let (kept, start) =
            best.unwrap_or_else(|| (pieces.iter().map(|piece| piece.1).collect(), None));
        lacking(&kept).map_or(Ok(()), |design| Err(Unplaced(design)))?;

        let kept_origins: BTreeSet<Cell> = kept.iter().map(|placement| placement.origin).collect();
        for (room, _) in pieces.iter().filter(|piece| !kept_origins.contains(&piece.1.origin)) {
            self.fill_nooks(self.rooms[*room].bounds);
        }
        Ok((kept, start))
    }

    /// Only templates may have floor that is too narrow for a body.
    fn fill_nooks(&mut self, bounds: Rect) {
        let mut floor = Mask::empty(bounds.width(), bounds.height());
        bounds
            .cells()
            .filter(|&cell| self.cells[cell] == CellKind::Room)
            .for_each(|cell| _ = floor.insert(cell - bounds.top_left()));
        let body = self.plan.corridor_width;
        let nooks = floor.clone().without(&floor.placements(body).covered(body));
        nooks.cells().for_each(|cell| self.cells[cell + bounds.top_left()] = CellKind::Rock);
    }

    fn cell_in(&self, room: usize) -> Cell {
        self.rooms[room].ports(self.plan)[0].floor.top_left()
    }

    fn neighbors(&self) -> Vec<Vec<u32>> {
        let mut neighbors = vec![Vec::new(); self.rooms.len()];
        for [first, second] in self.links.iter().map(|link| link.rooms) {
            neighbors[first].push(second as u32);
            neighbors[second].push(first as u32);
        }
        neighbors
    }
}
