//! The `dungeon-generator` program from start to exit.

pub mod support;

use std::fs;

use dungeon_tests::program;
use support::dungeons::{LARGE, SMALL};
use support::table::{Table, duration};
use support::timing::{medians, time};

/// Each with its number of seeds.
const COMMANDS: [(&str, i64); 6] = [
    ("generate --format text", 1),
    ("generate --format json", 1),
    ("generate --format json", 100),
    ("generate --format png", 12),
    ("check", 100),
    ("prompt --no-model flooded", 0),
];

fn main() {
    let table = Table::start(
        "Command line",
        "`dungeon-generator` from start to exit, into a pipe, with new seeds each time.",
        ["Command", "Seeds", "80x60", "1024x1024"],
    );
    let (folder, sizes) = (tempfile::tempdir().unwrap(), [SMALL, LARGE]);
    for size in sizes {
        let settings = format!(r#"{{"width": {}, "height": {}}}"#, size.width, size.height);
        fs::write(folder.path().join(size.to_string()), settings).unwrap();
    }
    for (command, count) in COMMANDS {
        let [small, large] = medians(|round| {
            let seeds = format!("--seeds {}..{}", round * count, (round + 1) * count);
            sizes.map(|size| {
                let line =
                    format!("{command} --settings {size} {}", if count > 0 { &seeds } else { "" });
                time(|| program(&folder, &line.split_whitespace().collect::<Vec<_>>()).bytes())
            })
        });
        table.row([&command, &count, &duration(small), &duration(large)]);
    }
}
