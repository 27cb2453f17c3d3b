//! Produces the generated parts of `addons/dungeon_generator`: the library and the art.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::dist::Platform;
use crate::workspace::Workspace;

pub fn build(workspace: &Workspace) -> Result<()> {
    let shell = &workspace.shell;
    install_library(workspace, &compile(workspace)?)?;

    // Deleted rather than overwritten: a running editor keeps the library that it has mapped.
    shell.remove_path(workspace.demo_addon())?;
    dircpy::copy_dir(workspace.addon(), workspace.demo_addon())
        .context("cannot copy the addon into the demo")?;

    eprintln!("Addon:   {}", workspace.addon().display());
    eprintln!("Program: {}", workspace.program().display());
    Ok(())
}

/// Returns the library.
pub fn compile(workspace: &Workspace) -> Result<PathBuf> {
    // Any other set of packages changes features, which rebuilds the Godot bindings for minutes.
    cmd!(workspace.shell, "cargo build --release -p dungeon-godot -p dungeon-cli").run()?;
    Ok(workspace.target.join(format!("release/{DLL_PREFIX}dungeon_generator{DLL_SUFFIX}")))
}

pub fn draw_art(workspace: &Workspace) -> Result<()> {
    for (path, contents) in dungeon_art::addon_files() {
        workspace.shell.write_file(workspace.addon().join(&path), contents)?;
        eprintln!("Wrote {path}");
    }
    Ok(())
}

/// Replaces the library by renaming, because writing into it would crash a running editor.
fn install_library(workspace: &Workspace, built: &Path) -> Result<()> {
    let folder = workspace.shell.create_dir(workspace.addon().join("bin"))?;
    let installed = folder.join(Platform::host().library_name());
    let partial = installed.with_extension("partial");
    workspace.shell.copy_file(built, &partial)?;
    fs::rename(partial, &installed)
        .with_context(|| format!("cannot replace {}", installed.display()))
}
