use crate::suites::imported_project;
use std::time::Duration;

#[test]
fn a_map_too_large_to_paint_is_refused_under_a_cap_on_memory_and_time() {
    let project = imported_project();
    let capped = project.godot().address_space_limit(2 << 30).time_limit(Duration::from_secs(30));
    capped.run_suite("res://fixtures/too_large.gd");
}
