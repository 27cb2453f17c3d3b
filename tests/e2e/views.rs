//! Fog, the minimap and lights, as they are really drawn.

use crate::suites::imported_project;
use dungeon_tests::Display;

#[test]
fn fog_the_minimap_and_shadows_are_drawn() {
    let (project, display) = (imported_project(), Display::start());
    project.godot().on(&display).run_suite("res://fixtures/views.gd");
}
