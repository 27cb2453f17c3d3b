use crate::Outcome;
use dungeon_core::SettingsError;
use dungeon_core::settings::{MAX_TIER, MAX_WEIGHT, TableEntry};
use godot::prelude::*;

/// One thing that a table of `DungeonSettings` can spawn.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTableEntry {
    /// Names the entry in results and saves, and picks its icon. Empty uses the name of the scene's file.
    #[export]
    id: GString,
    /// Instanced at the spawn's cell. Without a scene, an icon tile is drawn.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// How often it is drawn, compared with the table's other entries. 0 is never.
    #[export(range = (0.0, MAX_WEIGHT, 0.001))]
    #[init(val = TableEntry::DEFAULT_WEIGHT)]
    weight: f64,
    /// How rare or strong it is. Spawns carry it for your game to use.
    #[export(range = (0.0, MAX_TIER as f64))]
    #[init(val = TableEntry::DEFAULT_TIER)]
    tier: i64,
}

impl DungeonTableEntry {
    pub fn from_core(entry: &TableEntry) -> Gd<Self> {
        Gd::from_object(Self {
            id: entry.id.as_str().into(),
            scene: None,
            weight: entry.weight,
            tier: entry.tier,
        })
    }

    pub fn to_core(&self) -> TableEntry {
        let id = crate::convert::name_or_file_name(&self.id, self.scene.as_ref());
        TableEntry { id, weight: self.weight, tier: self.tier }
    }
}

/// `key` names the property that holds the scene.
pub fn check_scene(scene: &Gd<PackedScene>, key: impl FnOnce() -> String) -> Outcome<()> {
    if scene.can_instantiate() {
        return Ok(());
    }
    let value = format!("a missing or empty scene ({:?})", scene.get_path().to_string());
    Err(SettingsError::new(key(), value, "a scene with a root node, or null").to_string())
}
