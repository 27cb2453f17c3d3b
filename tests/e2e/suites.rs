//! Runs each `godot/suites/<name>_test.gd` as the test `suites::<name>`.

use std::sync::OnceLock;

use dungeon_tests::{Project, Snapshot, repository};

include!(concat!(env!("OUT_DIR"), "/suites.rs"));

/// A fresh, already imported project that holds the addon and all of `tests/godot`.
pub fn imported_project() -> Project {
    static IMPORTED: OnceLock<Snapshot> = OnceLock::new();
    let snapshot = IMPORTED.get_or_init(|| {
        let project = Project::with_addon();
        project.copy_folder(repository("tests/godot"), "");
        project.import();
        project.snapshot()
    });
    snapshot.restore()
}

fn run(name: &str) {
    let log = imported_project().godot().run_suite(&format!("res://suites/{name}_test.gd"));
    println!("{log}");
}

#[test]
fn there_are_suites_and_none_is_misnamed() {
    let path_of = |name: &&str| repository(&format!("tests/godot/suites/{name}_test.gd"));
    let discovered: Vec<_> = SUITES.iter().map(path_of).collect();
    assert!(!discovered.is_empty(), "tests/godot/suites holds no <name>_test.gd");
    for entry in walkdir::WalkDir::new(repository("tests/godot/suites")) {
        let path = entry.unwrap().into_path();
        let is_script = path.extension().is_some_and(|extension| extension == "gd");
        assert!(!is_script || discovered.contains(&path), "{} would never run", path.display());
    }
}
