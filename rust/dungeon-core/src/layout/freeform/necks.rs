//! Finds where a door could go: straight lines from wall to wall, where the floor is at its narrowest.

use crate::grid::{Cell, Mask, Rect, Run};
use crate::plan::Plan;

/// How much wider than a corridor a door can be.
const MAX_SLACK: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Neck {
    pub line: Rect,
    /// A cell of the floor on each side.
    pub sides: [Cell; 2],
}

/// Widest first. No two cross or share a side.
pub(super) fn find(floor: &Mask, pillars: &Mask, plan: &Plan) -> Vec<Neck> {
    let widest = plan.corridor_width + MAX_SLACK;
    let space = floor.clone().or(pillars);
    let mut necks = in_rows(&space, widest);
    let in_columns = in_rows(&space.transposed(), widest)
        .into_iter()
        .map(|neck| Neck { line: neck.line.transposed(), sides: neck.sides.map(Cell::transposed) });
    necks.extend(in_columns);

    necks.sort_by_key(|neck| neck.line.area());
    let mut taken = pillars.grown_by_a_step();
    necks.retain(|&Neck { line, .. }| {
        let is_free = !taken.overlaps(line);
        if is_free {
            taken.fill(Rect { left: line.left - 1, right: line.right + 1, ..line });
            taken.fill(Rect { top: line.top - 1, bottom: line.bottom + 1, ..line });
        }
        is_free
    });
    necks.reverse();
    necks
}

/// The short runs that lead to one run above and one below, where the floor widens and does not narrow.
/// So a passage of even width has a neck at each end.
fn in_rows(floor: &Mask, widest: i32) -> Vec<Neck> {
    let runs = floor.runs();
    let (mut rest_above, mut rest_below) = (&runs[..], &runs[..]);
    let necks = runs.iter().filter(|run| run.length() <= widest).filter_map(|&run| {
        let above = only_one_over(Run { y: run.y - 1, ..run }, &mut rest_above)?;
        let below = only_one_over(Run { y: run.y + 1, ..run }, &mut rest_below)?;
        let (before, after) = (above.length(), below.length());
        (before.min(after) >= run.length() && before.max(after) > run.length()).then(|| Neck {
            line: run.rect(),
            sides: [above, below].map(|side| Cell::new(side.left.max(run.left), side.y)),
        })
    });
    necks.collect()
}

/// The run that overlaps `span`, if exactly one does. Drops the runs before it from `rest`.
fn only_one_over(span: Run, rest: &mut &[Run]) -> Option<Run> {
    let passed = rest.iter().take_while(|run| run.ends_before(span.rect().top_left())).count();
    *rest = &rest[passed..];
    let mut overlapping = rest.iter().take_while(|run| run.y == span.y && run.left < span.right);
    overlapping.next().copied().filter(|_| overlapping.next().is_none())
}
