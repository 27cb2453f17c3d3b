//! Collects the addon's files and zips them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};
use zip::write::{SimpleFileOptions, ZipWriter};

const EXTENSION_FILE: &str = "dungeon_generator.gdextension";

/// Contents by path within the addon.
type Files = BTreeMap<String, Vec<u8>>;

/// The addon with `libraries` in place of whatever its `bin` holds.
pub fn addon_files(addon: &Path, libraries: &[PathBuf]) -> Result<Files> {
    let is_shipped = |entry: &DirEntry| {
        entry.path() != addon.join("bin") && !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut files = Files::new();
    for entry in WalkDir::new(addon).into_iter().filter_entry(is_shipped) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(addon)?.to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(path)?);
        }
    }

    let mut names = Vec::new();
    for library in libraries {
        let name = format!("bin/{}", library.file_name().unwrap_or_default().display());
        let contents = fs::read(library).with_context(|| format!("cannot read {library:?}"))?;
        files.insert(name.clone(), contents);
        names.push(name);
    }
    let extension = fs::read_to_string(addon.join(EXTENSION_FILE))?;
    files.insert(EXTENSION_FILE.into(), listing_only(&names, &extension)?.into_bytes());
    Ok(files)
}

/// On a platform that is not listed Godot says so, rather than that a file is missing.
fn listing_only(libraries: &[String], extension: &str) -> Result<String> {
    let lists = |text: &str, library: &String| text.contains(&format!("\"{library}\""));
    for library in libraries {
        ensure!(lists(extension, library), "{EXTENSION_FILE} does not list {library}");
    }
    let is_kept = |line: &&str| {
        !line.contains("\"bin/") || libraries.iter().any(|library| lists(line, library))
    };
    Ok(extension.split_inclusive('\n').filter(is_kept).collect())
}

/// The same files give the same bytes: they are sorted, and carry no time.
pub fn write(files: &Files, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(path)?);
    for (name, contents) in files {
        zip.start_file(format!("addons/dungeon_generator/{name}"), SimpleFileOptions::default())?;
        zip.write_all(contents)?;
    }
    zip.finish()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_that_godot_would_never_load_is_refused() {
        let error = listing_only(&["bin/b.so".into()], "linux = \"bin/a.so\"\n").unwrap_err();
        assert!(error.to_string().contains("does not list bin/b.so"), "{error}");
    }
}
