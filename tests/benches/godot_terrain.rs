//! `generate()` against the engine's terrain painter.

pub mod support;

use support::godot::{self, Case};
use support::table::{NONE, Table, Target, duration, times};

fn main() {
    let table = Table::start(
        "Godot: against `set_cells_terrain_connect`",
        "All of `generate()` against the engine painting only the same floor and wall cells, with \
         the two bundled 47-tile terrains, on empty layers. Neither includes `update_internals()`.",
        ["Size", "Cells painted", "`generate()`", "Engine", "Times as fast", "Target"],
    );
    for case in Case::all_in(&godot::run(&godot::imported_project(), "terrain")) {
        let (cells, ours) = (case.median("cells").round(), case.median("ours"));
        if case.has("engine") {
            let engine = case.median("engine");
            let (ratio, verdict) =
                (times(engine / ours), Target::AtLeast(300.0).judge(engine / ours));
            table.row([&case.name, &cells, &duration(ours), &duration(engine), &ratio, &verdict]);
        } else {
            table.row([&case.name, &cells, &duration(ours), &NONE, &NONE, &NONE]);
        }
    }
}
