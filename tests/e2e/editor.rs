//! Runs the suites of `tests/editor` inside the real editor, on a display of its own.

use std::time::Duration;

use dungeon_tests::{Display, Project, Stub};

/// Drawing the editor without a graphics card is slow on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(400);

fn run_in_editor(suite: &str) -> Project {
    run_in_project(Project::with_addon(), suite)
}

fn run_in_project(project: Project, suite: &str) -> Project {
    let display = Display::start();
    println!("{}", project.editor_on(&display).time_limit(TIME_LIMIT).run_suite(suite));
    project
}

#[test]
fn the_buttons_undo_and_the_game_plays_what_was_saved() {
    let project = run_in_editor("res://buttons_test.gd");
    project.godot().run_suite("res://playing_test.gd");
}

#[test]
fn a_designer_browses_previews_rerolls_and_pins() {
    run_in_editor("res://designing_test.gd");
}

#[test]
fn the_inspector_explains_itself() {
    run_in_editor("res://inspector_test.gd");
}

#[test]
fn the_toolbar_describes_loads_and_exports() {
    let project = Project::with_addon();
    let ollama = Stub::responding("404 Not Found", r#"{"error": "no such model"}"#);
    project.write("ollama_address.txt", &ollama.address);
    run_in_project(project, "res://toolbar_test.gd");
}
