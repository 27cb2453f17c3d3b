//! The first `generate()`, which loads the skin and compiles its TileSet.

pub mod support;

use support::dungeons::SIZES;
use support::godot::{self, Case};
use support::table::{Table, duration};

const PROCESSES: usize = 3;

fn main() {
    let table = Table::start(
        "Godot: the first generate",
        &format!("`generate()` with the bundled skin onto empty layers, in {PROCESSES} processes."),
        ["Size", "First of the process", "New node, alone", "New node, beside another", "Later"],
    );
    let project = godot::imported_project();
    let mut log = String::new();
    for size in SIZES.repeat(PROCESSES) {
        let sides = [size.width, size.height].map(|side| side.to_string());
        log += &godot::launch(&project, "first").args(sides).run();
    }
    for case in Case::all_in(&log) {
        let [process, alone, beside, later] =
            ["process", "alone", "beside", "later"].map(|figure| duration(case.median(figure)));
        table.row([&case.name, &process, &alone, &beside, &later]);
    }
}
