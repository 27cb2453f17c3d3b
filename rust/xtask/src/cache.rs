//! Tools that are installed once and shared by all of a user's checkouts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Returns the cache folder called `name`, first letting `install` fill it if it is not complete.
pub fn install_once(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("this user has no cache folder; set HOME")?;
    let folder = cache.join("dungeon-generator").join(name);
    fill_once(&folder, install)
        .with_context(|| format!("cannot install {name} in {}", folder.display()))
}

/// Patched programs and Python environments hold their own absolute paths and cannot be renamed
/// into place, so a marker written last tells a finished install from an interrupted one.
fn fill_once(folder: &Path, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.with_added_extension("lock"))?;
    lock.lock()?;

    let marker = folder.join(".complete");
    if !marker.exists() {
        eprintln!("Installing into {}", folder.display());
        fs::remove_dir_all(folder)?;
        fs::create_dir(folder)?;
        install(folder)?;
        File::create(marker)?;
    }
    Ok(folder.to_owned())
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn an_interrupted_install_starts_over_and_a_finished_one_is_kept() {
        let cache = tempfile::tempdir().unwrap();
        let folder = cache.path().join("tool");

        let interrupted = fill_once(&folder, |folder| {
            File::create(folder.join("half"))?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());

        fill_once(&folder, |folder| Ok(fs::write(folder.join("whole"), "")?)).unwrap();
        fill_once(&folder, |_| bail!("installed twice")).unwrap();
        assert!(folder.join("whole").exists());
        assert!(!folder.join("half").exists());
    }
}
