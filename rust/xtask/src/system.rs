//! Installs, or else names, the Linux packages that a task needs.

use std::process::Command;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

/// Something that must be on the system, and the Debian package that provides it.
pub struct Package {
    debian_name: &'static str,
    provides: Provides,
}

enum Provides {
    Program(&'static str),
    Library(&'static str),
    PythonModule(&'static str),
}

/// Godot loads these while it runs, and Mesa draws in software where there is no graphics card.
pub const WINDOW_LIBRARIES: &[Package] = &[
    library("libfontconfig1", "libfontconfig.so.1"),
    library("libgl1", "libGL.so.1"),
    library("libx11-6", "libX11.so.6"),
    library("libxcursor1", "libXcursor.so.1"),
    library("libxext6", "libXext.so.6"),
    library("libxi6", "libXi.so.6"),
    library("libxinerama1", "libXinerama.so.1"),
    library("libxkbcommon0", "libxkbcommon.so.0"),
    library("libxrandr2", "libXrandr.so.2"),
    library("libxrender1", "libXrender.so.1"),
];

/// What the end-to-end tests start beside Godot.
pub const TEST_PROGRAMS: &[Package] = &[
    program("imagemagick", "import"),
    program("openbox", "openbox"),
    program("tiled", "tmxrasterizer"),
    program("util-linux", "prlimit"),
    program("xdotool", "xdotool"),
    program("xvfb", "Xvfb"),
];

pub const CURL: &[Package] = &[program("curl", "curl")];

pub const MINGW: &[Package] = &[program("gcc-mingw-w64-x86-64-win32", "x86_64-w64-mingw32-gcc")];

pub const NODE: &[Package] = &[program("nodejs", "node")];

pub const PYTHON_VENV: &[Package] =
    &[Package { debian_name: "python3-venv", provides: Provides::PythonModule("ensurepip") }];

const fn program(debian_name: &'static str, name: &'static str) -> Package {
    Package { debian_name, provides: Provides::Program(name) }
}

const fn library(debian_name: &'static str, name: &'static str) -> Package {
    Package { debian_name, provides: Provides::Library(name) }
}

/// Does nothing on Windows and macOS, which have no such packages.
pub fn require<'a>(packages: impl IntoIterator<Item = &'a Package>) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let missing = missing_names(packages);
    if missing.is_empty() {
        return Ok(());
    }
    let Some(as_root) = root_launcher().filter(|_| which::which("apt-get").is_ok()) else {
        bail!(
            "some system packages are missing. Install them, or your system's equivalents:\n    \
             sudo apt-get install {}",
            missing.join(" ")
        );
    };
    let shell = Shell::new()?;
    let apt_get = || cmd!(shell, "{as_root} env DEBIAN_FRONTEND=noninteractive apt-get -qq");
    apt_get().arg("update").run()?;
    apt_get().args(["install", "--yes", "--no-install-recommends"]).args(missing).run()?;
    Ok(())
}

fn missing_names<'a>(packages: impl IntoIterator<Item = &'a Package>) -> Vec<&'static str> {
    let is_present = |package: &Package| match package.provides {
        Provides::Program(name) => which::which(name).is_ok(),
        // Systems without a loader cache find libraries in their own way; Godot will tell.
        Provides::Library(name) => {
            output_of("/sbin/ldconfig", &["-p"]).is_none_or(|known| known.contains(name))
        }
        Provides::PythonModule(name) => {
            output_of("python3", &["-c", &format!("import {name}")]).is_some()
        }
    };
    packages.into_iter().filter(|package| !is_present(package)).map(|it| it.debian_name).collect()
}

/// The program that runs a command as root without asking for a password, if there is one.
fn root_launcher() -> Option<&'static str> {
    if output_of("id", &["-u"]).is_some_and(|id| id.trim() == "0") {
        return Some("env");
    }
    output_of("sudo", &["--non-interactive", "true"]).map(|_| "sudo")
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_only_the_packages_that_are_missing() {
        let packages = [
            program("present", "cargo"),
            program("absent", "no-such-program"),
            Package { debian_name: "module", provides: Provides::PythonModule("no_such_module") },
        ];
        assert_eq!(missing_names(&packages), ["absent", "module"]);
    }
}
