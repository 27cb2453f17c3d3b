use crate::grid::{Cell, Mask};
use crate::plan::Plan;
use crate::random::{Fraction, Random};

/// How much more floor the noise has on a cavern's site, and how much less elsewhere.
const SITE_BIAS: i64 = Fraction::ONE * 16 / 100;

/// Noise, smoothed by letting each cell follow the majority of its 3x3 block.
pub(super) fn grow(sites: &Mask, plan: &Plan, random: &mut Random) -> Mask {
    let interior = plan.interior();
    let floor_share = Fraction::ONE - Fraction::new(plan.settings.cave_rock).0;
    let [on_sites, elsewhere] = [SITE_BIAS, -SITE_BIAS].map(|bias| {
        let share = Fraction(floor_share + bias);
        Mask::from_words(plan.bounds.width(), plan.bounds.height(), || random.bits(share))
    });
    let noise = on_sites.and(sites).or(&elsewhere.without(sites));
    (0..plan.settings.cave_smoothing)
        .fold(noise.within(interior), |floor, _| majority(&floor))
        .within(interior)
}

/// The cells with five or more of the nine in their block, counted with one mask for each binary digit.
fn majority(floor: &Mask) -> Mask {
    let (row_ones, row_twos) = add_neighbors(floor, Cell::LEFT, Cell::RIGHT);
    let (ones, twos) = add_neighbors(&row_ones, Cell::UP, Cell::DOWN);
    let (more_twos, fours) = add_neighbors(&row_twos, Cell::UP, Cell::DOWN);
    let four_and_more = fours.and(&ones.clone().or(&twos).or(&more_twos));
    ones.and(&twos).and(&more_twos).or(&four_and_more)
}

/// The low and high digit of the sum of each cell and two of its neighbours.
fn add_neighbors(cells: &Mask, before: Cell, after: Cell) -> (Mask, Mask) {
    let (before, after) = (cells.moved(before), cells.moved(after));
    let either = before.clone().combined(&after, |a, b| a ^ b);
    let high = before.and(&after).or(&either.clone().and(cells));
    (either.combined(cells, |a, b| a ^ b), high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Rect;
    use crate::random::{Streams, System};

    #[test]
    fn the_majority_matches_a_plain_count() {
        let mut random = Streams::new(3, 1).open(System::Layout);
        let noise = Mask::from_words(70, 20, || random.word());
        let smoothed = majority(&noise);
        for cell in noise.bounds().cells() {
            let block = Rect::square(cell, 1).grown(1).intersection(noise.bounds());
            assert_eq!(
                smoothed.contains(cell),
                block.cells().filter(|&cell| noise.contains(cell)).count() >= 5
            );
        }
    }
}
