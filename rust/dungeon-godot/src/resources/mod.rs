//! What users edit. All are tool classes, because the generator reads them in the editor.

mod floor_range;
mod prop;
mod role;
mod scenes;
mod settings;
mod settings_files;
mod skin;
mod table_entry;
mod template;

pub use prop::DungeonProp;
pub use scenes::Scenes;
pub use settings::DungeonSettings;
pub use skin::{AUTOMATIC, DungeonSkin, NONE};
pub use table_entry::check_scene;
pub use template::template_spawn;
