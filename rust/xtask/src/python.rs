//! Installs programs that are Python packages.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{cache, system};

/// Into an environment of its own.
pub fn install(shell: &Shell, package: &str, version: &str, program: &str) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let environment = cache::install_once(&format!("{package}-{version}"), |folder| {
        system::require(system::PYTHON_VENV)?;
        cmd!(shell, "{python} -m venv {folder}").run()?;
        let pip = folder.join(programs).join("pip");
        let quiet = ["--quiet", "--disable-pip-version-check"];
        Ok(cmd!(shell, "{pip} install {quiet...} {package}=={version}").run()?)
    })?;
    Ok(environment.join(programs).join(program))
}
