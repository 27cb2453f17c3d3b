//! Builds one platform's library, without symbols.

use std::env::{self, consts::OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::cmd;

use super::Platform;
use crate::workspace::Workspace;
use crate::{addon, cross, system};

/// The oldest Android that Godot 4.6 runs on.
const ANDROID_API_LEVEL: u32 = 24;

pub fn build(workspace: &Workspace, platform: Platform, output: &Path) -> Result<()> {
    let shell = &workspace.shell;
    let build_for = |target: &str, file: &str| -> Result<PathBuf> {
        Ok(cross::build(workspace, target, "dungeon-godot")?.join(file))
    };
    match (platform, Platform::host()) {
        (Platform::Linux, Platform::Linux) => {
            let built = addon::compile(workspace)?;
            cmd!(shell, "strip --strip-all -o {output} {built}").run()?;
        }
        // Microsoft's linker keeps the symbols in a file of their own.
        (Platform::Windows, Platform::Windows) => {
            shell.copy_file(addon::compile(workspace)?, output)?;
        }
        (Platform::Windows, _) => {
            system::require(system::MINGW)?;
            shell
                .copy_file(build_for("x86_64-pc-windows-gnu", "dungeon_generator.dll")?, output)?;
        }
        (Platform::Macos, Platform::Macos) => {
            let apple = build_for("aarch64-apple-darwin", "libdungeon_generator.dylib")?;
            let intel = build_for("x86_64-apple-darwin", "libdungeon_generator.dylib")?;
            cmd!(shell, "lipo -create -output {output} {apple} {intel}").run()?;
            // Apple's processors load only signed code; a signature without an identity will do.
            cmd!(shell, "codesign --force --sign - {output}").run()?;
        }
        (Platform::Android, _) => {
            shell.set_var("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", android_linker()?);
            shell.copy_file(
                build_for("aarch64-linux-android", "libdungeon_generator.so")?,
                output,
            )?;
        }
        (Platform::Linux | Platform::Macos, _) => {
            bail!("{} can be built only on its own platform", platform.library_name())
        }
    }
    Ok(())
}

fn android_linker() -> Result<PathBuf> {
    let ndk = env::var_os("ANDROID_NDK_HOME")
        .context("install the Android NDK, and set ANDROID_NDK_HOME to its folder")?;
    let host = if OS == "macos" { "darwin" } else { OS };
    let programs = Path::new(&ndk).join(format!("toolchains/llvm/prebuilt/{host}-x86_64/bin"));
    let linker = programs.join(format!("aarch64-linux-android{ANDROID_API_LEVEL}-clang"));
    which::which(&linker).with_context(|| format!("the NDK has no {}", linker.display()))
}
