use dungeon_core::Plan;
use dungeon_formats::{MAX_SETTINGS_BYTES, settings_from_json};
use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The error names the file.
pub fn read_settings(path: &Path) -> Result<Plan, String> {
    let read = || -> Result<Plan, Box<dyn Error>> {
        // One byte past the limit is enough to refuse a file of any size.
        let text = io::read_to_string(File::open(path)?.take(MAX_SETTINGS_BYTES as u64 + 1))?;
        Ok(Plan::new(&settings_from_json(&text)?)?)
    };
    read().map_err(|error| format!("{}: {error}", path.display()))
}
