use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::random::Random;
use crate::union_find::UnionFind;
use std::collections::VecDeque;

const UNCLAIMED: u32 = u32::MAX;

/// Connects all pockets through their narrowest gaps. Every pocket spreads into the rock at the
/// same pace, and a tunnel is dug wherever two that are still separate meet.
pub(super) fn join_pockets(open: &mut Mask, allowed: Rect, random: &mut Random) {
    let pockets = Components::of(open);
    let mut claims = Grid::new(open.bounds().width(), open.bounds().height(), UNCLAIMED);
    for &(run, pocket) in &pockets.runs {
        claims.fill(run.rect(), pocket);
    }
    let shore = open.clone().and(&open.clone().inverted().grown_by_a_step());
    let origins: Vec<(Cell, u32)> = shore.cells().map(|cell| (cell, claims[cell])).collect();

    // From here on a claim is an index into `origins`. Inland cells keep a stale one, but are never compared.
    let mut queue: VecDeque<Cell> = origins.iter().map(|&(cell, _)| cell).collect();
    queue.iter().zip(0..).for_each(|(&cell, origin)| claims[cell] = origin);
    let mut joined = UnionFind::new(pockets.count);
    let mut gaps = Vec::new();
    while gaps.len() + 1 < pockets.count
        && let Some(cell) = queue.pop_front()
    {
        for side in
            cell.sides().into_iter().filter(|&side| allowed.contains(side) && !open.contains(side))
        {
            if claims[side] == UNCLAIMED {
                claims[side] = claims[cell];
                queue.push_back(side);
            } else {
                let (ours, theirs) =
                    (origins[claims[cell] as usize], origins[claims[side] as usize]);
                if ours.1 != theirs.1 && joined.join(ours.1, theirs.1) {
                    gaps.push((ours.0, theirs.0));
                }
            }
        }
    }
    gaps.into_iter().for_each(|(from, to)| dig(open, from, to, allowed, random));
}

/// A staggering walk that always gains ground, with an occasional bulge.
fn dig(open: &mut Mask, mut at: Cell, goal: Cell, allowed: Rect, random: &mut Random) {
    while at != goal {
        let left = goal - at;
        let goes_sideways = random.between(1, at.steps_to(goal)) <= left.x.abs();
        at = at
            + if goes_sideways {
                Cell::new(left.x.signum(), 0)
            } else {
                Cell::new(0, left.y.signum())
            };
        open.insert(at);
        let bulge = at + random.pick(&Cell::SIDES);
        if random.coin() && allowed.contains(bulge) {
            open.insert(bulge);
        }
    }
}
