use crate::{Outcome, convert};
use dungeon_core::SettingsError;
use dungeon_core::settings::{MAX_TIER, MAX_WEIGHT, TableEntry};
use godot::prelude::*;

/// One thing that a table of `DungeonSettings` can spawn.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTableEntry {
    /// Names the entry in results and saves, and picks its icon. Empty uses the name of the scene's file.
    #[export]
    #[var(set)]
    id: GString,
    /// Instanced at the spawn's cell. Without a scene, an icon tile is drawn.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// How often it is drawn, compared with the table's other entries. 0 is never.
    #[export(range = (0.0, MAX_WEIGHT, 0.001))]
    #[init(val = TableEntry::default().weight)]
    weight: f64,
    /// How rare or strong it is. Higher tiers of loot come up more often deeper in, and spawns carry it for your game.
    #[export(range = (0.0, MAX_TIER as f64))]
    #[init(val = TableEntry::DEFAULT_TIER)]
    tier: i64,
    /// Where in a room it prefers to be.
    #[var(hint = ENUM, hint_string = "anywhere,wall,corner,center", usage_flags = [DEFAULT])]
    #[init(val = "anywhere".into())]
    placement: GString,

    /// What each one takes of a room's budget. A room on the first floor has one to three for enemies.
    #[export_group(name = "Budget")]
    #[export(range = (0.01, 1000.0, 0.01))]
    #[init(val = TableEntry::default().cost)]
    cost: f64,
    /// It comes in groups of at least this many, which stand together.
    #[export(range = (1.0, 100.0))]
    #[init(val = TableEntry::default().min_group)]
    min_group: i64,
    /// The largest group. 0 means exactly `min_group`.
    #[export(range = (0.0, 100.0))]
    max_group: i64,

    /// The roles of the rooms that it may be in. Empty means any, but keeps enemies and traps out of the start, shops
    /// and the boss's room.
    #[export_group(name = "Limits")]
    #[export]
    roles: Array<GString>,
    /// Every dungeon has at least this many.
    #[export(range = (0.0, 100.0, or_greater))]
    min_count: i64,
    /// No dungeon has more than this many. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_count: i64,
    /// The first `floor_number` on which it is used.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = TableEntry::default().min_floor)]
    min_floor: i64,
    /// The last `floor_number` on which it is used. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_floor: i64,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for DungeonTableEntry {
    fn on_set(&mut self, key: StringName, value: Variant) -> bool {
        convert::set_untyped_array(&mut self.base_mut(), &key, &value)
    }
}

#[godot_api]
impl DungeonTableEntry {
    // The Inspector lists resources by name.
    #[func]
    fn set_id(&mut self, id: GString) {
        self.id = id.clone();
        self.base_mut().set_name(&id);
    }
}

impl DungeonTableEntry {
    pub fn from_core(entry: &TableEntry) -> Gd<Self> {
        let &TableEntry {
            weight,
            tier,
            cost,
            min_group,
            max_group,
            min_count,
            max_count,
            min_floor,
            max_floor,
            ..
        } = entry;
        let mut this = Gd::from_init_fn(|base| Self {
            id: GString::new(),
            scene: None,
            placement: entry.placement.name().into(),
            roles: convert::texts(&entry.roles),
            weight,
            tier,
            cost,
            min_group,
            max_group,
            min_count,
            max_count,
            min_floor,
            max_floor,
            base,
        });
        this.bind_mut().set_id(entry.id.as_str().into());
        this
    }

    pub fn to_core(&self) -> Result<TableEntry, SettingsError> {
        let &Self {
            weight,
            tier,
            cost,
            min_group,
            max_group,
            min_count,
            max_count,
            min_floor,
            max_floor,
            ..
        } = self;
        Ok(TableEntry {
            id: self.effective_id(),
            placement: convert::choice("placement", &self.placement)?,
            roles: convert::strings(&self.roles),
            weight,
            tier,
            cost,
            min_group,
            max_group,
            min_count,
            max_count,
            min_floor,
            max_floor,
        })
    }

    pub fn effective_id(&self) -> String {
        convert::name_or_file_name(&self.id, self.scene.as_ref())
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
