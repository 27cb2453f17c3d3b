//! Painting with real TileSets, from the folder that `DUNGEON_TILESET_CORPUS` names.

pub mod support;

use std::env;

use support::engine_limit;
use support::godot::{self, Case};
use support::table::{Table, Target, duration, number};

/// See `godot/bench/corpus.gd`.
const REFUSED: &str = "[refused] ";

fn main() {
    let Some(corpus) = env::var_os("DUNGEON_TILESET_CORPUS") else {
        println!("\n## Godot: real TileSets\n\nSkipped: DUNGEON_TILESET_CORPUS is not set.");
        return;
    };
    let project = godot::imported_project();
    project.copy_folder(corpus, "corpus");
    project.import();

    let log = godot::run(&project, "corpus_update");
    engine_limit::print(
        "Godot: real TileSets against the engine's limit",
        "Each set is the TileSet of `floor_layer`, with nothing else configured.",
        &log,
    );
    for refusal in log.lines().filter_map(|line| line.strip_prefix(REFUSED)) {
        println!("\nRefused: {refusal}");
    }
    print_first_generates(&godot::run(&project, "corpus_first"));
}

fn print_first_generates(log: &str) {
    let table = Table::start(
        "Godot: the first generate with a real TileSet",
        "The extra milliseconds of the first `generate()` at 80x60 with a newly loaded TileSet: \
         on a node that has generated before, and on a new node that is the only one.",
        ["Set", "Later", "Extra, used node", "Target", "Extra, new node", "Target"],
    );
    let target = Target::AtMost(5.0);
    for case in Case::all_in(log) {
        let later = case.median("later");
        let [used, new] = ["used node", "new node"].map(|first| (case.median(first) - later) * 1e3);
        table.row([
            &case.name,
            &duration(later),
            &number(used),
            &target.judge(used),
            &number(new),
            &target.judge(new),
        ]);
    }
}
