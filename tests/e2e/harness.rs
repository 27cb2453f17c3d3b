//! Shows that the harness fails when it should. None of this needs the addon.

use std::time::Duration;

use dungeon_tests::Project;

const SUITE: &str = "res://example_test.gd";

const PASSING_SUITE: &str = r#"
var node: Node

func test_awaits_and_declares_an_error():
    node = add(Node.new())
    expect_error("bad width")
    await frames(2)
    push_error("a bad width")
    check(node.is_inside_tree())

func test_starts_without_the_previous_nodes():
    check_eq(is_instance_valid(node), false)
"#;

fn project_with_suite(source: &str) -> Project {
    let project = Project::without_addon();
    project.write("example_test.gd", format!("extends \"res://harness/suite.gd\"\n{source}\n"));
    project
}

fn run_suite(source: &str) -> String {
    project_with_suite(source).godot().run_suite(SUITE)
}

#[test]
fn passes_a_good_suite() {
    let log = run_suite(PASSING_SUITE);
    assert_eq!(log.matches("[end] test_").count(), 2, "{log}");
}

#[test]
fn passes_a_good_suite_in_an_exported_game() {
    let release_test = "func test_release(): check(OS.has_feature('template_release'))";
    let game = project_with_suite(&format!("{PASSING_SUITE}\n{release_test}")).export();
    game.launch().run_suite(SUITE);
}

#[test]
#[should_panic(expected = "unexpected: ERROR: test_it: check failed: no door")]
fn fails_on_a_failed_check() {
    run_suite("func test_it(): check(false, 'no door')");
}

#[test]
#[should_panic(expected = "unexpected: ERROR: test_it: check failed: got 1, expected \"1\"")]
fn fails_on_unequal_values() {
    run_suite("func test_it(): check_eq(1, '1')");
}

#[test]
#[should_panic(expected = "Godot ended with exit")]
fn fails_on_a_failed_check_that_looks_like_a_declared_error() {
    run_suite("func test_it(): expect_error('width'); check(false, 'width')");
}

#[test]
#[should_panic(expected = "unexpected: ERROR: surprise")]
fn fails_on_an_undeclared_error() {
    run_suite("func test_it(): check(true); push_error('surprise')");
}

#[test]
#[should_panic(expected = "unexpected: WARNING: surprise")]
fn fails_on_a_warning() {
    run_suite("func test_it(): check(true); push_warning('surprise')");
}

#[test]
#[should_panic(expected = "declared but never logged: bad width")]
fn fails_on_a_declared_error_that_does_not_occur() {
    run_suite("func test_it(): check(true); expect_error('bad width')");
}

#[test]
#[should_panic(expected = "declared but never logged: bad width")]
fn fails_on_an_error_declared_from_rust_that_does_not_occur() {
    project_with_suite(PASSING_SUITE).godot().expect_error("bad width").run_suite(SUITE);
}

#[test]
#[should_panic(expected = "unexpected: SCRIPT ERROR")]
fn fails_on_a_script_error_midway() {
    run_suite("func test_it(): check(true); await frames(1); get_node_or_null('none').free()");
}

#[test]
#[should_panic(expected = "unexpected: SCRIPT ERROR")]
fn fails_on_a_suite_that_does_not_compile() {
    run_suite("func test_it(: pass");
}

#[test]
#[should_panic(expected = "unexpected: WARNING: ObjectDB instances leaked")]
fn fails_on_a_leak() {
    run_suite("func test_it(): check(Node.new() != null)");
}

#[test]
#[should_panic(expected = "unexpected: ERROR: test_it: made no check")]
fn fails_on_a_test_without_a_check() {
    run_suite("func test_other(): check(true)\nfunc test_it(): pass");
}

#[test]
#[should_panic(expected = "has no tests")]
fn fails_on_an_empty_suite() {
    run_suite("");
}

#[test]
#[should_panic(expected = "quit before the suite finished")]
fn fails_on_a_clean_exit_without_running_the_suite() {
    let project = project_with_suite(PASSING_SUITE);
    project.write("other.tscn", "[gd_scene format=3]\n[node name=\"Other\" type=\"Node\"]\n");
    project.add_settings("[application]\nrun/main_scene=\"res://other.tscn\"");
    project.godot().args(["--quit"]).run_suite(SUITE);
}

#[test]
#[should_panic(expected = "timed out")]
fn fails_on_a_hang() {
    let project = project_with_suite("func test_it(): await renamed");
    project.godot().time_limit(Duration::from_secs(1)).run_suite(SUITE);
}

#[cfg(target_os = "linux")]
#[test]
fn caps_the_address_space() {
    let project = project_with_suite(
        "func test_it():
            expect_error('mem')
            expect_error('Parameter')
            check_eq(PackedByteArray().resize(9 << 30), ERR_OUT_OF_MEMORY)",
    );
    project.godot().address_space_limit(8 << 30).run_suite(SUITE);
}
