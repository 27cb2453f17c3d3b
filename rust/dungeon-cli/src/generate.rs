use crate::output::Output;
use crate::{Failure, input};
use dungeon_formats::{dungeon_to_json, dungeon_to_text};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Generate one dungeon, or one for each seed in a range
#[derive(clap::Args)]
#[command(
    after_help = "In text: # wall, . floor, ~ liquid, + door, < start, > exit, $ loot, C chest, e enemy."
)]
pub struct Arguments {
    /// Any 64-bit whole number
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// Every seed from A up to, and without, B
    #[arg(long, value_name = "A..B", value_parser = input::seed_range, allow_hyphen_values = true, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<i64>>,
    /// A JSON file of settings; keys that it leaves out keep their defaults
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A map to read
    Text,
    /// One dungeon a line
    Json,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let plan = input::plan(arguments.settings.as_deref())?;
    let mut output = Output::open(arguments.output.as_deref())?;
    for seed in arguments.seeds.clone().unwrap_or(arguments.seed..=arguments.seed) {
        let dungeon = dungeon_core::generate(&plan, seed)?;
        output.write(&match arguments.format {
            Format::Json => dungeon_to_json(&dungeon) + "\n",
            Format::Text if arguments.seeds.is_some() => {
                format!("seed {seed}\n{}\n", dungeon_to_text(&dungeon))
            }
            Format::Text => dungeon_to_text(&dungeon),
        })?;
    }
    output.finish()
}
