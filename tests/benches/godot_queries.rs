//! What a game pays to ask about its dungeon.

pub mod support;

use support::godot::{self, Case};
use support::table::{Table, duration};

fn main() {
    let table = Table::start(
        "Godot: queries from GDScript",
        "Time for one call on varied room cells, including the lambda around it. \
         The first rows give that lambda alone, and two of the engine's own methods.",
        ["Call", "80x60", "256x256", "1024x1024"],
    );
    for case in Case::all_in(&godot::run(&godot::imported_project(), "queries")) {
        let [small, medium, large] =
            ["80x60", "256x256", "1024x1024"].map(|size| duration(case.median(size)));
        table.row([&case.name, &small, &medium, &large]);
    }
}
