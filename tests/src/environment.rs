//! What `cargo xtask test` has prepared.

use std::env;
use std::path::{Path, PathBuf};

const ADVICE: &str = "run `cargo xtask test`, which sets everything up";

/// The path of a file or folder in the checkout.
pub fn repository(path: &str) -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect(ADVICE);
    Path::new(&package).parent().expect("the package is in the workspace").join(path)
}

/// The release build of the command-line program.
pub fn dungeon_generator_program() -> PathBuf {
    file_named_by("DUNGEON_GENERATOR_BIN")
}

/// The addon as users download it.
pub fn addon_zip() -> PathBuf {
    file_named_by("DUNGEON_ADDON_ZIP")
}

pub(crate) fn godot() -> PathBuf {
    file_named_by("GODOT_BIN")
}

pub(crate) fn release_template() -> PathBuf {
    file_named_by("GODOT_RELEASE_TEMPLATE")
}

pub(crate) fn built_addon() -> PathBuf {
    let addon = repository("addons/dungeon_generator");
    let is_built = addon.join("bin").read_dir().is_ok_and(|mut files| files.next().is_some());
    assert!(is_built, "the addon is not built; {ADVICE}");
    addon
}

fn file_named_by(variable: &str) -> PathBuf {
    let path = PathBuf::from(env::var_os(variable).unwrap_or_default());
    assert!(path.is_file(), "{variable} does not name a file; {ADVICE}");
    path
}
