//! Settings to and from files.

use super::DungeonSettings;
use crate::files;
use dungeon_formats::MAX_SETTINGS_BYTES;
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl DungeonSettings {
    /// Like `load_json()`, from a file. The error message names the file too.
    #[func]
    pub fn load_file(&mut self, path: GString) -> Error {
        let code = match read(&path) {
            Ok(text) => self.load_json(text.as_str().into()),
            Err(failure) => {
                self.error_message = failure.message.as_str().into();
                failure.code
            }
        };
        if code != Error::OK {
            self.error_message = format!("{path}: {}", self.error_message).as_str().into();
        }
        code
    }

    /// Saves `to_json()` to a file. On failure an old file stays whole, and `get_error_message()` says why.
    #[func]
    pub fn save_file(&mut self, path: GString) -> Error {
        let json = self.to_json();
        if json.is_empty() {
            return Error::ERR_INVALID_DATA;
        }
        let Err(failure) = files::save(&path, |file| writeln!(file, "{json}")) else {
            return Error::OK;
        };
        self.error_message = failure.message.as_str().into();
        failure.code
    }
}

/// Through Godot, which can also read inside an exported game's pack.
fn read(path: &GString) -> Result<String, files::Failure> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        let code = FileAccess::get_open_error();
        files::Failure::new(code, godot::global::error_string(code.ord().into()))
    })?;
    // One byte past the limit is enough to refuse a file of any size.
    let length = file.get_length().min(MAX_SETTINGS_BYTES as u64 + 1);
    let bytes = file.get_buffer(length as i64);
    String::from_utf8(bytes.to_vec())
        .map_err(|_| files::Failure::new(Error::ERR_INVALID_DATA, "the file is not UTF-8 text"))
}
