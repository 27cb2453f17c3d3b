use crate::Failure;
use dungeon_core::{Plan, Settings};
use std::ops::RangeInclusive;
use std::path::Path;

pub fn plan(settings_file: Option<&Path>) -> Result<Plan, Failure> {
    let plan = match settings_file {
        Some(path) => dungeon_files::read_settings(path),
        None => Plan::new(&Settings::default()).map_err(|error| error.to_string()),
    };
    plan.map_err(Failure::BadInput)
}

pub fn seed_range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let ends = text.split_once("..").and_then(|(first, end)| {
        Some((first.trim().parse().ok()?, end.trim().parse::<i64>().ok()?))
    });
    match ends {
        Some((first, end)) if first < end => Ok(first..=end - 1),
        Some(_) => Err("the range is empty; B is excluded, so it must be above A".into()),
        None => Err("expected two 64-bit whole numbers, such as 0..100".into()),
    }
}
