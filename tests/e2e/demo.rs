//! The demo and the examples.

use crate::suites::imported_project;
use dungeon_core::settings::Algorithm;
use dungeon_tests::{Project, repository};

fn project_with_demo() -> Project {
    let project = imported_project();
    for folder in ["demo", "examples"] {
        project.copy_folder(repository(&format!("godot_project/{folder}")), folder);
    }
    project.import();
    project
}

#[test]
fn a_bot_finishes_three_floors_of_every_algorithm() {
    let project = project_with_demo();
    for algorithm in Algorithm::ALL {
        project.write("algorithm.txt", algorithm.name());
        // At a fixed rate no frame sleeps.
        project.godot().args(["--fixed-fps", "60"]).run_suite("res://fixtures/bot.gd");
    }
}

#[test]
fn without_a_display_the_demo_prints_its_map_and_the_example_has_its_rooms() {
    let project = project_with_demo();
    let log = project.godot().args(["res://demo/demo.tscn"]).run();
    assert!(["###", "<", ">", "L", "k"].iter().all(|symbol| log.contains(symbol)), "{log}");
    project.godot().run_suite("res://fixtures/example.gd");
}
