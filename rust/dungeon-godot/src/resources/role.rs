use super::settings::{Entries, Exposed, read_table};
use crate::convert;
use dungeon_core::SettingsError;
use dungeon_core::settings::RoleRule;
use dungeon_core::spawns::SpawnKind;
use godot::prelude::*;

/// A kind of room for `DungeonSettings.roles`: one of your own, or the rules for a built-in one.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonRoleRule {
    /// What `GeneratedRoom.role` gives back. `start`, `exit`, `boss`, `treasure`, `shop` and `secret` are built in.
    #[var(get = _get_role_name, set = _set_role_name, usage_flags = [DEFAULT], hint = ENUM_SUGGESTION, hint_string = "shop,secret,treasure,boss,start,exit")]
    name: GString,
    /// How many rooms get it. If fewer fit the rules, the dungeon reports a shortfall.
    #[export(range = (0.0, 1000.0))]
    #[init(val = RoleRule::default().count)]
    count: i64,
    /// Only rooms with one door.
    #[export]
    dead_end: bool,
    /// Whether its rooms are `on` or `off` the way from the start to the exit.
    #[var(hint = ENUM, hint_string = "any,on,off", usage_flags = [DEFAULT])]
    #[init(val = "any".into())]
    main_path: GString,
    /// At least this many rooms from the start room; a neighbour of the start is 1.
    #[export(range = (0.0, 100.0, or_greater))]
    min_distance: i64,
    /// At most this many rooms from the start room. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_distance: i64,
    /// The fewest floor cells.
    #[export(range = (0.0, 400.0, or_greater))]
    min_area: i64,
    /// Names from `DungeonSettings.templates`. Its rooms are made from these, and no other room is.
    #[export]
    templates: Array<GString>,
    /// Replaces `DungeonSettings.loot_table` in its rooms, unless it is empty.
    #[export]
    loot_table: Entries,
    /// Replaces `DungeonSettings.chest_table` in its rooms, unless it is empty.
    #[export]
    chest_table: Entries,
    /// Replaces `DungeonSettings.enemy_table` in its rooms, unless it is empty.
    #[export]
    enemy_table: Entries,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for DungeonRoleRule {
    fn on_set(&mut self, key: StringName, value: Variant) -> bool {
        convert::set_untyped_array(&mut self.base_mut(), &key, &value)
    }
}

#[godot_api]
impl DungeonRoleRule {
    // The Inspector lists resources by `resource_name`. `set_name` is taken by that.
    #[func]
    fn _set_role_name(&mut self, name: GString) {
        self.name = name.clone();
        self.base_mut().set_name(&name);
    }

    #[func]
    fn _get_role_name(&self) -> GString {
        self.name.clone()
    }
}

impl DungeonRoleRule {
    pub fn from_core(rule: &RoleRule) -> Gd<Self> {
        let &RoleRule { count, dead_end, min_distance, max_distance, min_area, .. } = rule;
        let mut this = Gd::from_init_fn(|base| Self {
            name: GString::new(),
            main_path: rule.main_path.name().into(),
            templates: convert::texts(&rule.templates),
            loot_table: rule.loot_table.to_property(),
            chest_table: rule.chest_table.to_property(),
            enemy_table: rule.enemy_table.to_property(),
            count,
            dead_end,
            min_distance,
            max_distance,
            min_area,
            base,
        });
        this.bind_mut()._set_role_name(rule.name.as_str().into());
        this
    }

    pub fn to_core(&self) -> Result<RoleRule, SettingsError> {
        let &Self { count, dead_end, min_distance, max_distance, min_area, .. } = self;
        Ok(RoleRule {
            name: self.name.to_string(),
            main_path: convert::choice("main_path", &self.main_path)?,
            templates: convert::strings(&self.templates),
            loot_table: read_table(&self.loot_table, "loot_table")?,
            chest_table: read_table(&self.chest_table, "chest_table")?,
            enemy_table: read_table(&self.enemy_table, "enemy_table")?,
            count,
            dead_end,
            min_distance,
            max_distance,
            min_area,
        })
    }

    pub fn tables(&self) -> [(SpawnKind, Entries); 3] {
        [
            (SpawnKind::Loot, self.loot_table.clone()),
            (SpawnKind::Chest, self.chest_table.clone()),
            (SpawnKind::Enemy, self.enemy_table.clone()),
        ]
    }
}
