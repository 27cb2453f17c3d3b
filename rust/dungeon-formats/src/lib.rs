//! Settings and dungeons to and from bytes. Nothing here opens a file.

mod dungeon_json;
mod json;
mod list_json;
pub mod picture;
pub mod prompt;
mod settings_json;
mod settings_reference;
mod settings_schema;
mod survey_report;
mod template_json;
mod text;
pub mod tile_map;
pub mod tmx;

pub use dungeon_json::{dungeon_from_json, dungeon_to_json};
pub use settings_json::{MAX_SETTINGS_BYTES, settings_from_json, settings_to_json};
pub use settings_reference::settings_reference;
pub use settings_schema::settings_schema;
pub use survey_report::survey_report;
pub use text::dungeon_to_text;

/// What is wrong with a file, and where.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(String);
