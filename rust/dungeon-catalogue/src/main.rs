//! Compares this target's dungeons with the catalogue. Only the exit code gets out of WebAssembly.

use std::process::ExitCode;

const CATALOGUE: &str = include_str!("../../../tests/seed_catalogue.txt");

fn main() -> ExitCode {
    let regenerated = dungeon_catalogue::regenerate(CATALOGUE);
    print!("{regenerated}");
    if regenerated == CATALOGUE {
        return ExitCode::SUCCESS;
    }
    eprintln!("This differs from tests/seed_catalogue.txt.");
    ExitCode::FAILURE
}
