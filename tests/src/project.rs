//! A Godot project in a temporary folder, as a user would have it.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::environment::{built_addon, godot, repository};
use crate::launch::Launch;

const SETTINGS: &str = r#"config_version=5

[application]
config/name="game"
run/main_scene="res://harness/run_suite.tscn"
run/flush_stdout_on_print=true
"#;

/// Deleted on drop. It lies outside the checkout, so nothing can lean on the sources.
pub struct Project {
    scratch: TempDir,
    root: PathBuf,
}

impl Project {
    /// A project with the built addon. Its main scene runs suites.
    pub fn with_addon() -> Self {
        let project = Self::without_addon();
        project.copy_folder(built_addon(), "addons/dungeon_generator");
        // Godot crashes at exit from an import that discovers an extension, so announce ours:
        // https://github.com/godotengine/godot/issues/111048
        let extension = "res://addons/dungeon_generator/dungeon_generator.gdextension\n";
        project.write(".godot/extension_list.cfg", extension);
        project
    }

    pub fn without_addon() -> Self {
        let project = Self::empty();
        project.write("project.godot", SETTINGS);
        project.copy_folder(repository("tests/godot/harness"), "harness");
        project
    }

    fn empty() -> Self {
        let scratch = TempDir::with_prefix("dungeon-test-").unwrap();
        let project = Self { root: scratch.path().join("project"), scratch };
        fs::create_dir(project.beside("user")).unwrap();
        project
    }

    /// The place on disk of `res://<path>`.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies the contents of `source` into `res://<destination>`.
    pub fn copy_folder(&self, source: impl AsRef<Path>, destination: &str) {
        let source = source.as_ref();
        dircpy::CopyBuilder::new(source, self.path(destination))
            .overwrite(true)
            .run()
            .unwrap_or_else(|error| panic!("cannot copy {}: {error}", source.display()));
    }

    /// Appends sections to `project.godot`; a later value replaces an earlier one.
    pub fn add_settings(&self, sections: &str) {
        self.write("project.godot", format!("{}\n{sections}\n", self.read("project.godot")));
    }

    /// Imports textures and registers classes. Call it after adding files.
    pub fn import(&self) {
        self.godot().args(["--import"]).run();
    }

    /// Adds `tests/editor`, whose plugin runs a suite inside the editor.
    pub fn editor_on<'a>(&'a self, display: &'a crate::Display) -> Launch<'a> {
        self.copy_folder(repository("tests/editor"), "");
        // Besides importing, this fills the help cache. While Godot fills it, it shows no extension's help.
        self.import();
        self.add_settings(
            "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/suite_runner/plugin.cfg\")",
        );
        self.godot().on(display).args(["--editor", "--maximized", "res://fixtures/bare.tscn"])
    }

    /// Godot on this project. Without further arguments it plays the main scene.
    pub fn godot(&self) -> Launch<'_> {
        Launch::new(godot(), &self.root, self.beside("user")).args(["--path", "."])
    }

    /// Remembers the files, so that many tests can share one import.
    pub fn snapshot(&self) -> Snapshot {
        let files = WalkDir::new(&self.root)
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(|path| path.is_file())
            .map(|path| (path.strip_prefix(&self.root).unwrap().into(), fs::read(path).unwrap()));
        Snapshot { files: files.collect() }
    }

    /// A path that is outside the project but is deleted with it.
    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}

/// A project's files. They are held in memory because a `static` never deletes its folder.
pub struct Snapshot {
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Snapshot {
    pub fn restore(&self) -> Project {
        let project = Project::empty();
        for (path, contents) in &self.files {
            project.write(path, contents);
        }
        project
    }
}
