//! Godot's paths and error codes, for files that are written with `dungeon_files`.

use godot::classes::{Os, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// What a method returns, and what `get_error_message()` then says.
pub struct Failure {
    pub code: Error,
    pub message: String,
}

impl Failure {
    pub fn new(code: Error, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

/// As everywhere in Godot, a relative path starts in the project.
pub fn resource_path(path: &GString) -> GString {
    if path.is_relative_path() { GString::from("res://").path_join(path) } else { path.clone() }
        .simplify_path()
}

pub fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(&resource_path(path)).to_string().into()
}

/// Replaces the file, unless `write` fails.
pub fn save(
    path: &GString,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    save_with(path, |file| dungeon_files::save(file, write))
}

/// `save` gets the file's place on disk.
pub fn save_with(
    path: &GString,
    save: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), Failure> {
    let failure =
        |code, cause: &str| Failure::new(code, format!("cannot write \"{path}\": {cause}"));
    if path.get_file().is_empty() {
        return Err(failure(Error::ERR_FILE_BAD_PATH, "the path must end in a file name"));
    }
    if resource_path(path).begins_with("res://") && !Os::singleton().has_feature("editor") {
        let cause = "res:// is read-only in an exported game; use user://";
        return Err(failure(Error::ERR_FILE_NO_PERMISSION, cause));
    }
    save(&on_disk(path)).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => failure(Error::ERR_FILE_BAD_PATH, "its folder does not exist"),
        ErrorKind::PermissionDenied => failure(Error::ERR_FILE_NO_PERMISSION, &cause.to_string()),
        _ => failure(Error::ERR_FILE_CANT_WRITE, &cause.to_string()),
    })
}
