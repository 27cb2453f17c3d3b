//! Which patterns may lie next to which, as tables of bit sets.

use super::patterns::Patterns;
use crate::grid::{Cell, set_bits};
use std::collections::BTreeMap;

/// Patterns, one bit each. The size is a constant so that a set stays in registers.
pub(super) type Set<const WORDS: usize> = [u64; WORDS];

const SIDES: usize = Cell::SIDES.len();

pub(super) struct Rules {
    pub patterns: Patterns,
    /// The size of a set: a power of two.
    pub words: usize,
    /// For every four patterns and each of their 16 subsets, the set that the subset allows on each side.
    table: Vec<u64>,
}

impl Rules {
    pub fn new(patterns: Patterns) -> Self {
        let count = patterns.shapes.len();
        let words = count.div_ceil(64).next_power_of_two();
        let mut table = vec![0; count.div_ceil(4) * 16 * SIDES * words];
        for (index, side) in Cell::SIDES.into_iter().enumerate() {
            let mut by_overlap = BTreeMap::new();
            for (pattern, overlap) in patterns.overlaps(Cell::default() - side).enumerate() {
                let set = by_overlap.entry(overlap).or_insert_with(|| vec![0_u64; words]);
                set[pattern / 64] |= 1 << (pattern % 64);
            }
            for (pattern, overlap) in patterns.overlaps(side).enumerate() {
                let fitting = &by_overlap[&overlap];
                for subset in (0..16).filter(|subset| subset >> (pattern % 4) & 1 == 1) {
                    let start = ((pattern / 4 * 16 + subset) * SIDES + index) * words;
                    table[start..].iter_mut().zip(fitting).for_each(|(word, bits)| *word |= bits);
                }
            }
        }
        Self { patterns, words, table }
    }

    /// What may lie on each of [`Cell::SIDES`] of a cell that holds any one of `set`.
    pub fn allowed_beside<const WORDS: usize>(&self, set: &Set<WORDS>) -> [Set<WORDS>; SIDES] {
        let table = self.table.as_chunks::<WORDS>().0.as_chunks::<SIDES>().0;
        let mut allowed = [[0; WORDS]; SIDES];
        for (index, &word) in set.iter().enumerate() {
            let occupied = (word | word >> 1 | word >> 2 | word >> 3) & 0x1111_1111_1111_1111;
            for bit in set_bits(occupied) {
                let row = &table[(index * 64 + bit as usize) * 4 + (word >> bit & 15) as usize];
                for (word, bits) in allowed.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                    *word |= bits;
                }
            }
        }
        allowed
    }
}

pub(super) fn set_of<const WORDS: usize>(patterns: impl IntoIterator<Item = u16>) -> Set<WORDS> {
    let mut set = [0; WORDS];
    for pattern in patterns {
        set[usize::from(pattern / 64)] |= 1 << (pattern % 64);
    }
    set
}

pub(super) fn members<const WORDS: usize>(set: Set<WORDS>) -> impl Iterator<Item = u16> {
    let words = set.into_iter().zip(0..);
    words.flat_map(|(word, index)| set_bits(word).map(move |bit| index * 64 + bit as u16))
}
