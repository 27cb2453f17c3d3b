use crate::worker::Worker;
use crate::{Outcome, convert};
use dungeon_core::survey::{Findings, Measure, Survey};
use dungeon_core::{Plan, Settings};
use godot::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// A range of seeds being verified on all cores, from `DungeonGenerator.check_seeds()`.
///
/// Poll `is_done()` to keep a game or the editor running. Every method that gives a result waits for it, and draws a
/// progress bar meanwhile if there is a terminal. Letting go of the object cancels the work.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct DungeonCheck {
    worker: Worker<Survey>,
    seed_count: u64,
    result: Option<Outcome<Survey>>,
}

#[godot_api]
impl DungeonCheck {
    /// Whether every seed has been tried.
    #[func]
    fn is_done(&mut self) -> bool {
        self.result = self.result.take().or_else(|| self.worker.poll());
        self.result.is_some()
    }

    /// From 0 to 1.
    #[func]
    fn get_progress(&self) -> f64 {
        self.seeds_done() as f64 / self.seed_count as f64
    }

    /// Whether every seed gave a dungeon that can be finished. Shortfalls do not count.
    #[func]
    fn passed(&mut self) -> bool {
        self.wait().as_ref().is_ok_and(|survey| survey.failures.count == 0)
    }

    /// The text that `dungeon-generator check` prints.
    #[func]
    fn get_report(&mut self) -> GString {
        self.wait()
            .as_ref()
            .map_or_else(String::clone, dungeon_formats::survey_report)
            .as_str()
            .into()
    }

    /// Up to the first 1,000.
    #[func]
    fn get_failed_seeds(&mut self) -> PackedInt64Array {
        self.wait().iter().flat_map(|survey| seeds_of(&survey.failures)).collect()
    }

    /// The seeds whose dungeon has a shortfall, up to the first 1,000.
    #[func]
    fn get_short_seeds(&mut self) -> PackedInt64Array {
        self.wait().iter().flat_map(|survey| seeds_of(&survey.shortfalls)).collect()
    }

    /// The `min`, `median`, `max` and `mean` of `"rooms"`, `"path_length"`, `"loops"`, `"loot"` or `"enemies"`.
    /// Empty if no seed gave a dungeon.
    #[func]
    fn get_spread(&mut self, measure: GString) -> VarDictionary {
        let measure = convert::choice::<Measure>("measure", &measure);
        let measure = measure.inspect_err(|error| godot_error!("DungeonCheck.get_spread: {error}"));
        let spread = measure.ok().and_then(|measure| self.wait().as_ref().ok()?.spread(measure));
        spread.map_or_else(VarDictionary::new, |spread| {
            let [min, median, max] =
                [spread.min, spread.median, spread.max].map(|count| count as i64);
            vdict! { "min" => min, "median" => median, "max" => max, "mean" => spread.mean }
        })
    }
}

impl DungeonCheck {
    pub fn start(settings: &Settings, seeds: Range<i64>) -> Outcome<Gd<Self>> {
        let Range { start, end } = seeds;
        if start >= end {
            return Err(format!(
                "end is {end}, but must be above first ({start}), as it is excluded"
            ));
        }
        let plans = Plan::of_all_floors(settings).map_err(|error| error.to_string())?;
        let worker = Worker::start(move |progress| Survey::run(&plans, start..=end - 1, progress))?;
        Ok(Gd::from_object(Self { worker, seed_count: end.abs_diff(start), result: None }))
    }

    fn seeds_done(&self) -> u64 {
        self.worker.progress.seeds_done.load(Ordering::Relaxed)
    }

    fn wait(&mut self) -> &Outcome<Survey> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} seeds, {eta} left");
        let bar =
            ProgressBar::new(self.seed_count).with_style(style.expect("the template is valid"));
        while !self.is_done() {
            bar.set_position(self.seeds_done());
            std::thread::sleep(Duration::from_millis(10));
        }
        self.result.as_ref().expect("it is done")
    }
}

fn seeds_of(findings: &Findings) -> Vec<i64> {
    let mut seeds: Vec<i64> = findings.examples.iter().map(|finding| finding.seed).collect();
    seeds.dedup();
    seeds
}
