//! Installs the zip as a user would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use dungeon_tests::{Project, addon_zip, repository};
use walkdir::WalkDir;
use zip::ZipArchive;

const ADDON: &str = "addons/dungeon_generator";

fn project_with_zip() -> Project {
    let project = Project::without_addon();
    let mut zip = ZipArchive::new(File::open(addon_zip()).unwrap()).unwrap();
    zip.extract(project.path("")).unwrap();
    let unpacked = files_in(&project.path(ADDON)).len();
    assert_eq!(unpacked, zip.len(), "the zip has files outside {ADDON}");
    project
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

#[test]
fn the_zip_imports_generates_and_exports_in_an_empty_project() {
    let project = project_with_zip();
    let suite = fs::read(repository("tests/godot/fixtures/installed.gd")).unwrap();
    project.write("installed.gd", suite);
    let unpacked = files_in(&project.path(ADDON));

    // As docs/install.md advises: Godot crashes if it quits right after discovering an extension.
    project.godot().args(["--import", "--frame-delay", "1000"]).run();
    let mut added = files_in(&project.path(ADDON));
    added.retain(|path| !unpacked.contains(path));
    assert!(added.is_empty(), "the zip lacks {added:#?}");

    project.godot().run_suite("res://installed.gd");
    project.export().launch().run_suite("res://installed.gd");
}

#[test]
fn the_zip_has_its_papers_and_exactly_the_libraries_that_it_lists() {
    let project = project_with_zip();
    let read = |name: &str| project.read(&format!("{ADDON}/{name}"));
    assert!(read("README.md").contains("class_name DungeonGenerator"));
    assert!(read("LICENSE").starts_with("MIT License"));
    let notices = read("THIRD_PARTY_NOTICES.txt");
    for text in ["godot-core v", "Mozilla Public License Version 2.0", "rand_chacha v"] {
        assert!(notices.contains(text), "the notices lack {text}");
    }

    let extension = read("dungeon_generator.gdextension");
    let names = extension.split('"').filter(|text| text.starts_with("bin/"));
    let mut listed: Vec<_> = names.map(|name| project.path(ADDON).join(name)).collect();
    listed.sort();
    assert_eq!(files_in(&project.path(ADDON).join("bin")), listed);
    for library in listed {
        let bytes = fs::read(&library).unwrap();
        let has = |text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
        assert!(has("gdext_rust_init"), "{library:?} has no entry point");
        // How the crate's name is spelled within the name of a symbol.
        assert!(!has("12dungeon_core"), "{library:?} is not stripped");
    }
}

/// Without one, each user's Godot makes up its own id, and scenes that are shared refer to the wrong one.
#[test]
fn every_script_of_the_addon_and_the_demo_has_a_uid_file() {
    let copy_of_addon = repository("godot_project/addons");
    let mut files = [ADDON, "godot_project"].map(|folder| files_in(&repository(folder))).concat();
    files.retain(|path| {
        let needs_uid = |end| ["gd", "gdshader", "gdextension"].iter().any(|kind| end == *kind);
        path.extension().is_some_and(needs_uid) && !path.starts_with(&copy_of_addon)
    });
    assert!(!files.is_empty());
    files.retain(|path| !path.with_added_extension("uid").exists());
    assert!(files.is_empty(), "open the demo in the editor, and commit the .uid of {files:#?}");
}
