//! Checks of the Rust and GDScript sources that run none of their code.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};
use xshell::cmd;

use crate::godot::Godot;
use crate::workspace::Workspace;
use crate::{python, type_check};

const GDTOOLKIT_VERSION: &str = "4.5.0";

/// The quick checks come first.
pub fn lint(workspace: &Workspace, godot: &Godot) -> Result<()> {
    let shell = &workspace.shell;
    cmd!(shell, "cargo fmt --all --check").run()?;

    let gdlint = python::install(shell, "gdtoolkit", GDTOOLKIT_VERSION, "gdlint")?;
    let generated = [workspace.target.clone(), workspace.demo_addon()];
    let scripts = gdscript_files(&workspace.root, &generated)?;
    eprintln!("Linting {} GDScript files", scripts.len());
    cmd!(shell, "{gdlint} {scripts...}").quiet().run()?;

    type_check::check_project(godot, &workspace.demo())?;
    cmd!(shell, "cargo clippy --workspace --all-targets -- --deny warnings").run()?;
    Ok(())
}

/// The `.gd` files under `folder`, relative to it, outside hidden and `skipped` folders.
pub fn gdscript_files(folder: &Path, skipped: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_source = |entry: &DirEntry| {
        !entry.file_name().to_string_lossy().starts_with('.')
            && !skipped.iter().any(|path| path == entry.path())
    };
    let mut scripts = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_source) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "gd") {
            scripts.push(path.strip_prefix(folder)?.to_owned());
        }
    }
    Ok(scripts)
}
