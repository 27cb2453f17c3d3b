//! Exports a project with the release template.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use tempfile::TempDir;

use crate::environment::release_template;
use crate::launch::Launch;
use crate::project::Project;

/// An exported game, in a folder of its own that is deleted on drop.
pub struct Game {
    folder: TempDir,
    program: PathBuf,
}

impl Project {
    pub fn export(&self) -> Game {
        let (platform, exported, program) = match OS {
            "windows" => ("Windows Desktop", "game.exe", "game.exe"),
            "macos" => ("macOS", "game.app", "game.app/Contents/MacOS/game"),
            _ => ("Linux", "game", "game"),
        };
        self.write("export_presets.cfg", preset(platform));
        // Godot refuses to export for Apple's processors without this.
        self.add_settings("[rendering]\ntextures/vram_compression/import_etc2_astc=true");

        let folder = TempDir::with_prefix("dungeon-game-").unwrap();
        self.godot().args(["--export-release", "Test"]).args([folder.path().join(exported)]).run();
        Game { program: folder.path().join(program), folder }
    }
}

impl Game {
    /// The game. Without further arguments it plays the main scene.
    pub fn launch(&self) -> Launch<'_> {
        Launch::new(self.program.clone(), self.folder.path(), self.folder.path().join("user"))
    }
}

fn preset(platform: &str) -> String {
    let template = release_template();
    let architecture = match (OS, ARCH) {
        ("macos", _) => "universal",
        (_, "aarch64") => "arm64",
        _ => ARCH,
    };
    format!(
        r#"[preset.0]
name="Test"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release={template:?}
binary_format/architecture="{architecture}"
application/bundle_identifier="org.example.game"
application/modify_resources=false
"#
    )
}
