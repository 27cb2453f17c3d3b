//! Starts from solid rock, which breaks no rule, and collapses one overlapping block after another
//! to fit its surroundings. A block that fails keeps what it had, so the whole is valid at all times
//! and a contradiction never costs more than a block.

use super::patterns::{MAX_PATTERNS, SOLID};
use super::rules::Rules;
use super::wave;
use crate::grid::{Cell, Grid, Mask, Rect};
use crate::random::Random;

const BLOCK_SIDE: i32 = 32;
/// A block has to close itself off against the rock ahead; the next one redoes this much of it.
const OVERLAP: i32 = 6;

/// Floor of the given size. Every square of it, and of the rock around it, is one of the patterns.
pub(super) fn collapse(rules: &Rules, size: Cell, random: &mut Random) -> Mask {
    let collapse_block = match rules.words {
        1 => wave::collapse::<1>,
        2 => wave::collapse::<2>,
        4 => wave::collapse::<4>,
        8 => wave::collapse::<8>,
        16 => wave::collapse::<16>,
        _ => wave::collapse::<{ MAX_PATTERNS / 64 }>,
    };
    // The outermost patterns stay solid, and lie just outside the floor.
    let margin = rules.patterns.size;
    let mut chosen = Grid::new(size.x + margin + 1, size.y + margin + 1, SOLID);
    let free = chosen.bounds().grown(-1);
    for (top, bottom) in spans(free.top, free.bottom) {
        for (left, right) in spans(free.left, free.right) {
            collapse_block(Rect { left, top, right, bottom }, &mut chosen, rules, random);
        }
    }

    let mut floor = Mask::empty(size.x, size.y);
    for cell in floor.bounds().cells() {
        if rules.patterns.is_floor(chosen[cell + Cell::new(margin, margin)], Cell::default()) {
            floor.insert(cell);
        }
    }
    floor
}

/// Overlapping stretches of about equal length that cover `start..end`.
fn spans(start: i32, end: i32) -> impl Iterator<Item = (i32, i32)> {
    let length = end - start - OVERLAP;
    let count = ((length - 1) / (BLOCK_SIDE - OVERLAP) + 1).max(1);
    let edge = move |index| start + length * index / count;
    (0..count).map(move |index| (edge(index), edge(index + 1) + OVERLAP))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::wfc::{built_in, patterns::Patterns};
    use crate::random::{Streams, System};
    use crate::settings::{Settings, WfcStyle};
    use std::collections::BTreeSet;

    type Window = Vec<Vec<bool>>;

    /// Every square of the floor and of the rock around it.
    fn windows(floor: &Mask, size: i32) -> BTreeSet<Window> {
        let is_floor = |cell| floor.bounds().contains(cell) && floor.contains(cell);
        let row = |start: Cell| (0..size).map(|x| is_floor(start + Cell::new(x, 0))).collect();
        let window = |corner: Cell| (0..size).map(|y| row(corner + Cell::new(0, y))).collect();
        floor.bounds().grown(size).cells().map(window).collect()
    }

    fn mirrored(window: &Window) -> Window {
        window.iter().map(|row| row.iter().rev().copied().collect()).collect()
    }

    fn turned(window: &Window) -> Window {
        (0..window.len()).map(|x| window.iter().rev().map(|row| row[x]).collect()).collect()
    }

    /// Noise makes rules so tight that they cause many contradictions.
    #[test]
    fn every_window_of_the_result_is_in_the_sample() {
        let mut random = Streams::new(1, 1).open(System::Layout);
        let noise = Mask::from_words(7, 6, || random.word());
        for sample in WfcStyle::ALL.iter().map(|&style| built_in(style)).chain([noise]) {
            let variants = [
                (2, true, true),
                (3, false, false),
                (3, true, false),
                (3, false, true),
                (3, true, true),
                (4, true, true),
                (5, false, false),
            ];
            for (size, wfc_rotate, wfc_mirror) in variants {
                let mut known = windows(&sample, size);
                if wfc_mirror {
                    known.extend(known.clone().iter().map(mirrored));
                }
                for _ in 0..3 * i32::from(wfc_rotate) {
                    known.extend(known.clone().iter().map(turned));
                }
                let settings = Settings {
                    wfc_pattern_size: size.into(),
                    wfc_rotate,
                    wfc_mirror,
                    ..Settings::default()
                };
                let rules = Rules::new(Patterns::collect(&sample, &settings).unwrap());
                assert_eq!(rules.patterns.shapes.len(), known.len());

                let floor = collapse(&rules, Cell::new(70, 45), &mut random);
                assert!(windows(&floor, size).is_subset(&known));
                assert!(floor.count() > 100, "{size} {wfc_rotate} {wfc_mirror}: {}", floor.count());
            }
        }
    }
}
