//! Even noise grows into one shapeless sponge. Sites give it caverns of many sizes, with rock between.

use crate::grid::{Mask, Rect};
use crate::plan::Plan;
use crate::random::Random;

/// From grand caverns to small chambers: the size in percent of the way from the smallest room to
/// the largest, and the percentage of the map that would be covered if every try found space.
const TIERS: [(i32, i32); 4] = [(135, 12), (80, 60), (45, 200), (20, 200)];

/// Ellipses that keep apart, the largest first.
pub(super) fn scatter(plan: &Plan, random: &mut Random) -> Mask {
    let interior = plan.interior();
    let gap = plan.wall_thickness + 2;
    let mut sites = Mask::empty(plan.bounds.width(), plan.bounds.height());
    for (size, coverage) in TIERS {
        // The automaton eats about a cell from each edge.
        let side = plan.room_size.min + (plan.room_size.max - plan.room_size.min) * size / 100 + 2;
        // One cavern must not crowd all others off a small map.
        let side =
            side.min((interior.width().max(interior.height()) / 3).max(plan.room_size.min + 2));
        // A small map gets extra tries, since one unlucky gap there is a large part of it.
        for _ in 0..(interior.area() / (side * side) * coverage / 100).max(1 + coverage / 4) {
            let stretch = random.between(-side / 3, side / 3);
            let width = (side + stretch).min(interior.width());
            let height = (side - stretch).min(interior.height());
            let left = random.between(interior.left, interior.right - width);
            let top = random.between(interior.top, interior.bottom - height);
            let site = Rect::new(left, top, width, height);
            let mut with_gap = ellipse(site.grown(gap)).map(|row| row.intersection(interior));
            if !sites.contains(site.center()) && !with_gap.any(|row| sites.overlaps(row)) {
                ellipse(site).for_each(|row| sites.fill(row));
            }
        }
    }
    sites
}

/// The rows of the ellipse that fills `bounds`.
fn ellipse(bounds: Rect) -> impl Iterator<Item = Rect> {
    let (width, height) = (bounds.width(), bounds.height());
    (0..height).map(move |row| {
        let from_middle = 2 * row + 1 - height;
        let length = (height * height - from_middle * from_middle).isqrt() * width / height;
        Rect::new(bounds.left + (width - length) / 2, bounds.top + row, length, 1)
    })
}
