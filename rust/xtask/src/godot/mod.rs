//! Finds or installs Godot, and runs it.

mod debian;
mod official;
mod version;

use std::env::{self, consts::ARCH};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use self::version::Version;

/// This machine's processor, as Godot spells it.
pub const ARCHITECTURE: &str = if cfg!(target_arch = "aarch64") { "arm64" } else { ARCH };

const EXTENSION: &str = "addons/dungeon_generator/dungeon_generator.gdextension";

/// An editor that is known to start and to be new enough.
pub struct Godot {
    pub path: PathBuf,
    version: Version,
}

impl Godot {
    pub fn find_or_install() -> Result<Self> {
        let godot = match Self::from_environment()?.or_else(Self::from_search_path) {
            Some(godot) => godot,
            None => Self::install().context("cannot install Godot; set GODOT_BIN to your own")?,
        };
        eprintln!("Godot {}: {}", godot.version.release_name(), godot.path.display());
        Ok(godot)
    }

    /// A wrong `GODOT_BIN` is an error: whoever set it does not want another Godot.
    pub fn from_environment() -> Result<Option<Self>> {
        let Some(path) = path_variable("GODOT_BIN") else { return Ok(None) };
        let godot = Self::probe(&path).with_context(|| {
            format!("GODOT_BIN is {path:?}, but must be the Godot editor's program, or be unset")
        })?;
        Ok(Some(godot))
    }

    fn from_search_path() -> Option<Self> {
        ["godot", "godot4"]
            .into_iter()
            .flat_map(|name| which::which_all(name).into_iter().flatten())
            .find_map(|path| Self::probe(&path).ok())
    }

    fn install() -> Result<Self> {
        let path = if debian::is_this_system() { debian::install() } else { official::install() };
        Self::probe(&path?)
    }

    fn probe(program: &Path) -> Result<Self> {
        // The path must be absolute, since tests start Godot from other folders.
        let path = std::path::absolute(which::which(program)?)?;
        let shell = Shell::new()?;
        let printed = cmd!(shell, "{path} --version").ignore_status().ignore_stderr().read()?;
        Ok(Self { version: Version::parse_supported(&printed)?, path })
    }

    /// The engine that exported games run on.
    pub fn find_or_install_release_template(&self) -> Result<PathBuf> {
        if let Some(path) = path_variable("GODOT_RELEASE_TEMPLATE") {
            ensure!(path.is_file(), "GODOT_RELEASE_TEMPLATE is {path:?}, which is not a file");
            return Ok(std::path::absolute(path)?);
        }
        let from_debian = fs::canonicalize(&self.path)?.with_file_name(debian::RELEASE_TEMPLATE);
        let from_editor = official::template_installed_by_editor(&self.version);
        match [Some(from_debian), from_editor].into_iter().flatten().find(|path| path.is_file()) {
            Some(path) => Ok(path),
            None => official::install_release_template(&self.version)
                .context("cannot install the export template; set GODOT_RELEASE_TEMPLATE"),
        }
    }

    pub fn import(&self, project: &Path) -> Result<()> {
        // Godot crashes at exit from an import that discovers an extension, so announce ours:
        // https://github.com/godotengine/godot/issues/111048
        let extension_list = project.join(".godot/extension_list.cfg");
        if project.join(EXTENSION).exists() && !extension_list.exists() {
            Shell::new()?.write_file(extension_list, format!("res://{EXTENSION}\n"))?;
        }
        eprint!("{}", self.run_headless(project, &["--import"])?);
        Ok(())
    }

    /// Returns the errors and warnings that Godot logged.
    pub fn run_headless(&self, project: &Path, arguments: &[&str]) -> Result<String> {
        let (shell, godot) = (Shell::new()?, &self.path);
        let command = cmd!(shell, "{godot} --headless --path {project} {arguments...}");
        let output = command.ignore_status().output()?;
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        ensure!(output.status.success(), "Godot ended with {}:\n{errors}", output.status);
        Ok(errors)
    }
}

fn path_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
