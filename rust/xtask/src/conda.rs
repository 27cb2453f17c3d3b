//! Installs programs from conda-forge.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cache;

/// Returns the folder of programs. `advice` tells how to do without micromamba.
pub fn install(shell: &Shell, name: &str, packages: &[&str], advice: &str) -> Result<PathBuf> {
    let folder = cache::install_once(name, |folder| {
        let micromamba = which::which("micromamba")
            .with_context(|| format!("{advice}, or install micromamba to fetch it with"))?;
        let prefix = folder.join("env");
        let create = cmd!(shell, "{micromamba} create --yes --quiet -p {prefix} -c conda-forge");
        Ok(create.args(packages).run()?)
    })?;
    Ok(folder.join("env/bin"))
}
