//! Each export at a usual size and a huge one, from the program and from the node.

pub mod support;

use std::fs;

use dungeon_tests::program;
use support::dungeons::{LARGE, SMALL};
use support::godot::{self, Case};
use support::table::{Table, duration, times};
use support::timing::{median, time};

const HEADINGS: [&str; 4] = ["Export", "80x60", "1024x1024", "Growth per cell"];

fn main() {
    let method = "`dungeon-generator generate -o FILE` from start to exit, generating and syncing to disk included.";
    let table = Table::start("Exports: the program", method, HEADINGS);
    let folder = tempfile::tempdir().unwrap();
    let formats: [(&str, &[&str]); 4] = [
        ("JSON", &["-o", "out.json"]),
        ("TMX", &["-o", "out.tmx"]),
        ("PNG", &["-o", "out.png"]),
        ("Schematic", &["-o", "out.png", "--schematic"]),
    ];
    for (name, options) in formats {
        let seconds = [(SMALL, 21), (LARGE, 3)].map(|(size, rounds)| {
            let settings = format!(r#"{{"width": {}, "height": {}}}"#, size.width, size.height);
            fs::write(folder.path().join("settings.json"), settings).unwrap();
            let arguments = [&["generate", "--settings", "settings.json"], options].concat();
            median((0..rounds).map(|_| time(|| program(&folder, &arguments).bytes())).collect())
        });
        row(&table, name, seconds);
    }

    let table =
        Table::start("Exports: the node", "One call on a dungeon that is in place.", HEADINGS);
    for case in Case::all_in(&godot::run(&godot::imported_project(), "exports")) {
        row(&table, &case.name, [SMALL, LARGE].map(|size| case.median(&size.to_string())));
    }
}

/// At 1x the time grows in proportion to the cells.
fn row(table: &Table<4>, name: &str, [small, large]: [f64; 2]) {
    let growth = (large / LARGE.cells()) / (small / SMALL.cells());
    table.row([&name, &duration(small), &duration(large), &times(growth)]);
}
