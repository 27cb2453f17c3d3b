use crate::{Failure, batch, input, output};
use dungeon_core::Plan;
use dungeon_core::survey::{Progress, Survey};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

/// Verify a range of seeds on all cores, and report failures and statistics
///
/// Settings with floor ranges are checked on each floor where a range starts or has just ended.
/// Exits with 1 if any seed fails.
#[derive(clap::Args)]
pub struct Arguments {
    /// Every seed from A up to, and without, B
    #[arg(long, value_name = "A..B", value_parser = input::seed_range, allow_hyphen_values = true)]
    seeds: RangeInclusive<i64>,
    /// A JSON file of settings; keys that it leaves out keep their defaults
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Count a shortfall, such as a missing shop, as a failure
    #[arg(long)]
    strict: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let settings = input::settings(arguments.settings.as_deref())?;
    let plans =
        Plan::of_all_floors(&settings).map_err(|error| Failure::BadInput(error.to_string()))?;
    let survey = watch(&plans, &arguments.seeds);

    let written = output::write_text(None, &dungeon_formats::survey_report(&survey));
    match survey.failures.count + if arguments.strict { survey.shortfalls.count } else { 0 } {
        0 => written,
        count => Err(Failure::Check(count)),
    }
}

/// The bar is on standard error, and only if that is a terminal.
fn watch(plans: &[Plan], seeds: &RangeInclusive<i64>) -> Survey {
    let bar = batch::progress_bar(seeds);
    let progress = Progress::default();
    thread::scope(|scope| {
        let worker = scope.spawn(|| Survey::run(plans, seeds.clone(), &progress));
        while !worker.is_finished() {
            bar.set_position(progress.seeds_done.load(Ordering::Relaxed));
            thread::sleep(Duration::from_millis(10));
        }
        worker.join().expect("generating does not panic")
    })
}
