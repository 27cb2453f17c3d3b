//! Starts `godot_project`.

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::workspace::Workspace;
use crate::{addon, system};

pub fn run(workspace: &Workspace, in_editor: bool) -> Result<()> {
    let has_display = has_display();
    ensure!(
        has_display || !in_editor,
        "the editor needs a display; set DISPLAY or WAYLAND_DISPLAY"
    );
    if has_display {
        system::require(system::WINDOW_LIBRARIES)?;
    }
    let godot = Godot::find_or_install()?;
    addon::build(workspace)?;
    godot.import(&workspace.demo())?;

    let status = Command::new(&godot.path)
        .arg("--path")
        .arg(workspace.demo())
        .args(in_editor.then_some("--editor"))
        .args((!has_display).then_some("--headless"))
        .status()?;
    ensure!(status.success(), "Godot ended with {status}");
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
