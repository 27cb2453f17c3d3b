//! Builds for another target than this machine's.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::conda;
use crate::workspace::Workspace;

/// Makes a stripped release build, and returns the folder that it is in.
pub fn build(workspace: &Workspace, target: &str, package: &str) -> Result<PathBuf> {
    let shell = &workspace.shell;
    // Apart, because other settings for build scripts would make the next ordinary build start over.
    let folder = workspace.target.join("cross");
    let cargo = if has_standard_library(shell, target)? || add_with_rustup(shell, target) {
        cmd!(shell, "cargo build")
    } else {
        cargo_building_the_standard_library(shell, target)?
    };
    cargo
        .args(["--release", "--config", "profile.release.strip=true"])
        .args(["--target", target, "-p", package, "--target-dir"])
        .arg(&folder)
        .run()?;
    Ok(folder.join(target).join("release"))
}

fn has_standard_library(shell: &Shell, target: &str) -> Result<bool> {
    Ok(Path::new(&cmd!(shell, "rustc --print target-libdir --target {target}").read()?).is_dir())
}

fn add_with_rustup(shell: &Shell, target: &str) -> bool {
    cmd!(shell, "rustup target add {target}").ignore_stderr().run().is_ok()
}

/// Uses conda-forge's copy of the same Rust, which comes with the library's sources.
fn cargo_building_the_standard_library<'a>(shell: &'a Shell, target: &str) -> Result<Cmd<'a>> {
    eprintln!("rustup cannot add {target}, so its standard library is built from source");
    let printed = cmd!(shell, "rustc --version").read()?;
    let version = printed.split(' ').nth(1).context("no version from rustc")?;
    let packages = [&*format!("rust={version}"), &*format!("rust-src={version}")];
    let advice = format!("install Rust's standard library for {target}");
    let programs = conda::install(shell, &format!("rust-{version}"), &packages, &advice)?;

    let cargo = programs.join("cargo");
    // WebAssembly cannot unwind.
    let build_std =
        if target.starts_with("wasm") { "-Zbuild-std=std,panic_abort" } else { "-Zbuild-std" };
    Ok(cmd!(shell, "{cargo} build {build_std}")
        .env("RUSTC", programs.join("rustc"))
        .env("RUSTC_BOOTSTRAP", "1")
        // `cargo run` has set this, and it would lead that rustc back to the first toolchain.
        .env_remove("LD_LIBRARY_PATH"))
}
