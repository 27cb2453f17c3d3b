//! The `dungeon-generator` program: the node's dungeons, without Godot.

mod batch;
mod check;
mod generate;
mod input;
mod output;
mod prompt;
mod skin;

use clap::{Parser, Subcommand};
use std::io;
use std::process::ExitCode;

/// Makes the same dungeons as the DungeonGenerator node for Godot.
#[derive(Parser)]
#[command(name = "dungeon-generator", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Generate(generate::Arguments),
    Prompt(prompt::Arguments),
    /// Print the JSON Schema of settings files
    Schema,
    Check(check::Arguments),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("cannot write {target}: {cause}")]
    Write { target: String, cause: io::Error },
    #[error("{0} dungeons failed the check")]
    Check(u64),
    #[error(transparent)]
    Generate(#[from] dungeon_core::GenerateError),
}

impl From<dungeon_formats::FormatError> for Failure {
    fn from(error: dungeon_formats::FormatError) -> Self {
        Self::BadInput(error.to_string())
    }
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Prompt(arguments) => prompt::run(&arguments),
        Command::Schema => output::write_text(None, &dungeon_formats::settings_schema()),
        Command::Check(arguments) => check::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Write { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::from(if matches!(failure, Failure::BadInput(_)) { 2 } else { 1 })
        }
    }
}
