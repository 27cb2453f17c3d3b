//! Makes the zip that users install.

mod archive;
mod library;
mod notices;
mod platform;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use self::platform::Platform;
use crate::workspace::Workspace;

pub const ZIP_NAME: &str = concat!("dungeon_generator-", env!("CARGO_PKG_VERSION"), ".zip");

/// Builds the libraries into `folder/bin` and returns the zip, which is written beside that.
pub fn build(workspace: &Workspace, platforms: &[Platform], folder: &Path) -> Result<PathBuf> {
    let libraries = folder.join("bin");
    // Left-overs of an earlier run would be built from other sources.
    workspace.shell.remove_path(&libraries)?;
    workspace.shell.create_dir(&libraries)?;
    for &platform in platforms {
        library::build(workspace, platform, &libraries.join(platform.library_name()))?;
    }
    pack(workspace, &libraries, folder)
}

/// Packs the libraries in a folder, wherever they were built.
pub fn pack(workspace: &Workspace, libraries: &Path, folder: &Path) -> Result<PathBuf> {
    let libraries = workspace.shell.read_dir(libraries)?;
    ensure!(!libraries.is_empty(), "there are no libraries to pack");
    let mut files = archive::addon_files(&workspace.addon(), &libraries)?;
    let uses_mingw = files.values().any(|contents| notices::has_mingw_runtime(contents));
    for name in ["LICENSE", "CHANGELOG.md"] {
        files.insert(name.into(), workspace.shell.read_binary_file(name)?);
    }
    let notices = notices::write(&workspace.shell, uses_mingw)?;
    files.insert("THIRD_PARTY_NOTICES.txt".into(), notices.into_bytes());

    let zip = workspace.shell.create_dir(folder)?.join(ZIP_NAME);
    archive::write(&files, &zip)?;
    eprintln!("Zip:     {}", zip.display());
    Ok(zip)
}
