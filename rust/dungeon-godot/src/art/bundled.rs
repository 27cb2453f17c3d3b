use super::PropTable;
use crate::Outcome;
use crate::resources::DungeonSkin;
use dungeon_core::settings::Theme;
use godot::classes::resource_loader::ThreadLoadStatus;
use godot::classes::{GDExtensionManager, ResourceLoader, TileSet};
use godot::global::Error;
use godot::prelude::*;
use std::sync::LazyLock;

/// Found through the extension's own file, so that the addon works from any folder.
static SKINS_FOLDER: LazyLock<String> = LazyLock::new(|| {
    let extensions = GDExtensionManager::singleton().get_loaded_extensions();
    let own_file = extensions
        .as_slice()
        .iter()
        .find(|path| path.get_file() == "dungeon_generator.gdextension");
    own_file
        .map_or("res://addons/dungeon_generator".into(), GString::get_base_dir)
        .path_join("skins")
        .to_string()
});

pub const SKIN_FILE: &str = "skin.tres";
pub const ICONS_FILE: &str = "icons.tres";

#[derive(Clone)]
pub struct Bundled {
    pub theme: Theme,
    pub tile_set: Gd<TileSet>,
    pub props: PropTable,
    /// Keeps it in the resource cache, so that it is not requested again.
    _skin: Gd<DungeonSkin>,
}

impl Bundled {
    pub fn load(theme: Theme, file: &str) -> Outcome<Self> {
        let path = path_of(theme, file);
        let missing = || {
            format!(
                "the bundled skin {path} cannot be loaded; restore the addon's skins folder, and include it in exports"
            )
        };
        let skin = ResourceLoader::singleton()
            .exists(&path)
            .then(|| try_load::<DungeonSkin>(&path).ok())
            .flatten()
            .ok_or_else(missing)?;
        let tile_set = skin.bind().tile_set.clone().ok_or_else(missing)?;
        let props = PropTable::read(&skin.bind().props, [&tile_set; 3])?;
        Ok(Self { theme, tile_set, props, _skin: skin })
    }
}

/// Loads a bundled skin on one of the engine's threads, and keeps it in the resource cache while it lives.
pub struct SkinRequest(String);

impl SkinRequest {
    /// None if there is nothing to wait for.
    pub fn start(theme: Theme) -> Option<Self> {
        let (path, mut loader) = (path_of(theme, SKIN_FILE), ResourceLoader::singleton());
        let is_due = !loader.has_cached(&path) && loader.exists(&path);
        (is_due && loader.load_threaded_request(&path) == Error::OK).then_some(Self(path))
    }

    pub fn is_done(&self) -> bool {
        ResourceLoader::singleton().load_threaded_get_status(&self.0)
            != ThreadLoadStatus::IN_PROGRESS
    }
}

/// The engine holds on to a request until it is collected.
impl Drop for SkinRequest {
    fn drop(&mut self) {
        ResourceLoader::singleton().load_threaded_get(&self.0);
    }
}

fn path_of(theme: Theme, file: &str) -> String {
    format!("{}/{}/{file}", *SKINS_FOLDER, theme.name())
}

pub fn theme_of(tile_set: &Gd<TileSet>) -> Option<Theme> {
    let path = tile_set.get_path().to_string();
    Theme::from_name(
        path.strip_prefix(&*SKINS_FOLDER)?.strip_prefix('/')?.strip_suffix("/tile_set.tres")?,
    )
}

pub fn is_bundled(tile_set: &Gd<TileSet>) -> bool {
    theme_of(tile_set).is_some()
}

pub fn is_in_skins_folder(path: &GString) -> bool {
    path.begins_with(&format!("{}/", *SKINS_FOLDER))
}

pub fn preset_path(theme: Theme) -> GString {
    GString::from(&*SKINS_FOLDER)
        .get_base_dir()
        .path_join(&format!("presets/{}.json", theme.name()))
}
