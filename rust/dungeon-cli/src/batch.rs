//! Many seeds on all cores, with their results in order.

use crate::Failure;
use dungeon_core::{Dungeon, Plan};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// How many cells each core works through between two deliveries, which bounds the memory.
const CELLS_PER_ROUND: i64 = 1 << 20;

pub struct Batch<'a> {
    pub plan: &'a Plan,
    pub seeds: RangeInclusive<i64>,
    /// On standard error, and only if that is a terminal.
    pub shows_progress: bool,
}

impl Batch<'_> {
    /// Runs `convert` on all cores and `deliver` in the order of the seeds, up to the first failure.
    pub fn run<T: Send, E: From<Failure>>(
        &self,
        convert: impl Fn(&Dungeon) -> Result<T, Failure> + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let settings = self.plan.floor_settings();
        let per_core = (CELLS_PER_ROUND / (settings.width * settings.height)).clamp(1, 256);
        let round_length = per_core as usize * rayon::current_num_threads();
        let progress =
            if self.shows_progress { progress_bar(&self.seeds) } else { ProgressBar::hidden() };
        let mut seeds = self.seeds.clone();
        while !seeds.is_empty() {
            let round: Vec<i64> = seeds.by_ref().take(round_length).collect();
            let results = round.into_par_iter().map(|seed| {
                let result = convert(&dungeon_core::generate(self.plan, seed)?);
                progress.inc(1);
                result
            });
            for result in results.collect::<Vec<_>>() {
                deliver(result?)?;
            }
        }
        Ok(())
    }
}

/// It is drawn only on a terminal, and clears itself when dropped.
pub fn progress_bar(seeds: &RangeInclusive<i64>) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} seeds, {eta} left");
    ProgressBar::new(count(seeds)).with_style(style.expect("the template is valid"))
}

pub fn count(seeds: &RangeInclusive<i64>) -> u64 {
    seeds.end().abs_diff(*seeds.start()).saturating_add(1)
}
