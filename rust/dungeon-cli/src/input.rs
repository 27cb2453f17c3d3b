use crate::Failure;
use dungeon_core::{Plan, Settings};
use dungeon_formats::{MAX_SETTINGS_BYTES, settings_from_json};
use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

pub fn settings(settings_file: Option<&Path>) -> Result<Settings, Failure> {
    Ok(plan(settings_file)?.settings().clone())
}

pub fn plan(settings_file: Option<&Path>) -> Result<Plan, Failure> {
    let planned = |settings| Ok(Plan::new(&settings)?);
    let read = || -> Result<_, Box<dyn Error>> {
        let Some(path) = settings_file else { return planned(Settings::default()) };
        // One byte past the limit is enough to refuse a file of any size.
        let text = io::read_to_string(File::open(path)?.take(MAX_SETTINGS_BYTES as u64 + 1))?;
        planned(settings_from_json(&text)?)
    };
    read().map_err(|error| {
        Failure::BadInput(format!(
            "{}: {error}",
            settings_file.unwrap_or("settings".as_ref()).display()
        ))
    })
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
