//! The `dungeon-generator` program from start to exit.

pub mod support;

use std::process::Command;

use dungeon_tests::dungeon_generator_program;
use support::table::{Table, duration};
use support::timing::{medians, time};

fn main() {
    let table = Table::start(
        "Command line",
        "`dungeon-generator generate` with default settings, from start to exit, into a pipe.",
        ["Seeds", "Text", "JSON"],
    );
    for count in [1, 1000] {
        let [text, json] = medians(|round| {
            let seeds = format!("{}..{}", round * count, (round + 1) * count);
            ["text", "json"].map(|format| time(|| generate(&seeds, format)))
        });
        table.row([&count, &duration(text), &duration(json)]);
    }
}

fn generate(seeds: &str, format: &str) {
    let arguments = ["generate", "--seeds", seeds, "--format", format];
    let output = Command::new(dungeon_generator_program()).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
