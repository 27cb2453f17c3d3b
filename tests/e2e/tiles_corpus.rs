//! Paints with real TileSets from public projects, which are not part of this repository.

use std::env;
use std::io::{Write, stdout};

use crate::suites::imported_project;

#[test]
#[cfg_attr(not(has_corpus), ignore = "skipped: DUNGEON_TILESET_CORPUS is not set")]
fn real_tile_sets_are_painted_without_faults() {
    let folder = env::var_os("DUNGEON_TILESET_CORPUS").expect("DUNGEON_TILESET_CORPUS is not set");
    let project = imported_project();
    project.copy_folder(folder, "corpus/sets");
    project.import();
    let log = project.godot().run_suite("res://corpus/tiles_corpus.gd");
    let table: Vec<_> = log.lines().filter(|line| line.starts_with('|')).collect();
    // Cargo hides what `println!` prints in a test that passes.
    writeln!(stdout(), "\n{}", table.join("\n")).unwrap();
}
