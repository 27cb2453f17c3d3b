//! Runs the addon in a game exported with the release template.

use std::process::Command;

use dungeon_tests::{Project, dungeon_generator_program, repository};

/// Too large for a float, so that any rounding on the way shows.
const SEED: &str = "9007199254740993";

#[test]
fn an_exported_game_generates_and_plays() {
    let project = Project::with_addon();
    project.copy_folder(repository("tests/editor"), "");
    let generated = Command::new(dungeon_generator_program())
        .args(["generate", "--seed", SEED, "--format", "json", "--settings"])
        .arg(project.path("fixtures/settings.json"))
        .output()
        .unwrap();
    assert!(generated.status.success(), "{generated:?}");
    project.write("expected.json", generated.stdout);

    project.import();
    project.godot().run_suite("res://storing_test.gd");
    project.export().launch().run_suite("res://exported_test.gd");
}
