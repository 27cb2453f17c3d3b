//! Whether loading drops a frame.

pub mod support;

use support::godot::{self, Case};
use support::table::{Table, duration};

/// See `godot/bench/frames.gd`.
const SET_UPS: [&str; 17] = [
    "80x60",
    "256x256",
    "512x512 scenes navigation grid",
    "1024x1024 scenes navigation grid player",
    "1024x1024",
    "1024x1024 caves",
    "1024x1024 templates",
    "1024x1024 scenes grid",
    "1024x1024 floor_layer wall_layer",
    "1024x1024 floor_layer wall_layer y_sort",
    "1024x1024 floor_layer",
    "1024x1024 scenes navigation",
    "80x60 tile_regions",
    "256x256 tile_regions",
    "1024x1024 tile_regions player",
    "4096x4096 scenes navigation player",
    "4096x4096 scenes navigation player running",
];

fn main() {
    let project = godot::imported_project();
    let table = Table::start(
        "Godot: frames",
        "Whole headless frames during `generate_async()` with the bundled skin and the default budget of 4 ms: \
         the first load of a new process, and then the next load, or a run across the map.",
        ["Set-up", "Frames", "Longest", "Over 8 ms", "Later frames", "Longest", "Over 8 ms"],
    );
    for set_up in SET_UPS {
        let log = godot::launch(&project, "frames").args(set_up.split(' ')).run();
        let [first, later] = &Case::all_in(&log)[..] else { panic!("not two cases:\n{log}") };
        table.row([
            &set_up,
            &first.median("frames"),
            &duration(first.median("longest")),
            &first.median("over"),
            &later.median("frames"),
            &duration(later.median("longest")),
            &later.median("over"),
        ]);
    }
}
