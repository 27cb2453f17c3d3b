//! The scenes and skins that settings hold. The core knows them only by id and name.

use super::floor_range::DungeonFloorRange;
use super::settings::Entries;
use super::table_entry::{DungeonTableEntry, check_scene};
use super::template::DungeonTemplate;
use super::{DungeonSettings, DungeonSkin};
use crate::Outcome;
use crate::room_scene::RoomScene;
use dungeon_core::Settings;
use dungeon_core::settings::Theme;
use dungeon_core::spawns::SpawnKind;
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The scenes of table entries, by kind and id.
pub type Scenes = BTreeMap<(SpawnKind, String), Gd<PackedScene>>;

struct Listed {
    kind: SpawnKind,
    /// As messages name it.
    table_key: String,
    /// By a floor range's table.
    is_replaced: bool,
    index: usize,
    entry: Gd<DungeonTableEntry>,
}

/// Where a floor is asked for, None stands for all of them.
impl DungeonSettings {
    pub fn floor_number(&self) -> i64 {
        self.floor_number
    }

    pub fn theme(&self) -> Theme {
        let changed = self.changes_of("theme", Some(self.floor_number)).pop();
        let name = changed.map_or(self.theme.clone(), |values| values.bind().theme.clone());
        Theme::from_name(&name.to_string()).unwrap_or(Settings::default().theme)
    }

    pub fn skin_of_floor(&self, floor: i64) -> Option<Gd<DungeonSkin>> {
        let ranges = self.floor_ranges.iter_shared().flatten();
        ranges
            .filter(|range| range.bind().covers(floor))
            .filter_map(|range| range.bind().skin.clone())
            .last()
    }

    pub fn scenes(&self, floor: Option<i64>) -> Outcome<Scenes> {
        let entries = self.entries(floor);
        if floor.is_some() {
            check_one_scene_for_each_id(&entries)?;
        }
        let scenes = entries.iter().filter_map(|listed| {
            let (key, scene) = listed.scene()?;
            let checked = check_scene(&scene, || listed.scene_key());
            Some(checked.map(|()| (key, scene)))
        });
        scenes.collect()
    }

    /// By name.
    pub fn room_scenes(&self, floor: i64) -> Outcome<BTreeMap<String, Rc<RoomScene>>> {
        let changed = self.changes_of("templates", Some(floor)).pop();
        let templates =
            changed.map_or(self.templates.clone(), |values| values.bind().templates.clone());
        let scenes = templates.iter_shared().flatten().filter_map(|template| {
            let template = template.bind();
            Some(template.room_scene().transpose()?.map(|scene| (template.effective_name(), scene)))
        });
        scenes.collect::<Result<_, _>>().map_err(|error| error.to_string())
    }

    /// Entries, templates and floor ranges keep the scene or skin of the one with their id, name or floors.
    pub(super) fn replace_keeping_scenes(&mut self, settings: &Settings) {
        let scenes: Scenes = self.entries(None).iter().filter_map(Listed::scene).collect();
        let mut with_scenes = self.all_templates();
        with_scenes.retain(|old| old.bind().scene.is_some());
        let old_ranges = self.floor_ranges.clone();
        self.assign(settings);

        for mut template in self.all_templates() {
            let name = template.bind().effective_name();
            if let Some(old) = with_scenes.iter().find(|old| old.bind().effective_name() == name) {
                template.bind_mut().take_shape_of(&old.bind());
            }
        }
        for Listed { kind, mut entry, .. } in self.entries(None) {
            let id = entry.bind().effective_id();
            entry.bind_mut().scene = scenes.get(&(kind, id)).cloned();
        }
        for mut range in self.floor_ranges.iter_shared().flatten() {
            let is_same = |old: &Gd<DungeonFloorRange>| {
                ["min_floor", "max_floor"].iter().all(|&key| old.get(key) == range.get(key))
            };
            let old = old_ranges.iter_shared().flatten().find(is_same);
            range.bind_mut().skin = old.and_then(|old| old.bind().skin.clone());
        }
    }

    /// The values of the ranges that change `key`, the one that wins last.
    fn changes_of(&self, key: &str, floor: Option<i64>) -> Vec<Gd<Self>> {
        let changes = self.floor_ranges.iter_shared().flatten().filter_map(|range| {
            let range = range.bind();
            (range.changes(key) && floor.is_none_or(|floor| range.covers(floor)))
                .then(|| range.values.clone())
        });
        changes.collect()
    }

    fn all_templates(&self) -> Vec<Gd<DungeonTemplate>> {
        let changed = self
            .changes_of("templates", None)
            .into_iter()
            .map(|values| values.bind().templates.clone());
        let lists: Vec<_> = changed.chain([self.templates.clone()]).collect();
        lists.iter().flat_map(|list| list.iter_shared().flatten()).collect()
    }

    fn entries(&self, floor: Option<i64>) -> Vec<Listed> {
        let listed = |prefix: &str, (kind, key, table): (SpawnKind, String, Entries)| {
            let table_key = format!("{prefix}{key}");
            let entries = table.iter_shared().enumerate().filter_map(|(index, entry)| {
                let table_key = table_key.clone();
                Some(Listed { kind, table_key, is_replaced: false, index, entry: entry? })
            });
            let setting = key.split('[').next().unwrap_or_default().to_owned();
            entries.map(|entry| (setting.clone(), entry)).collect::<Vec<_>>()
        };
        let mut all: Vec<_> = self.tables().into_iter().flat_map(|own| listed("", own)).collect();
        for (index, range) in self.floor_ranges.iter_shared().enumerate() {
            let is_in_force = |range: &Gd<DungeonFloorRange>| {
                floor.is_none_or(|floor| range.bind().covers(floor))
            };
            let Some(range) = range.filter(is_in_force) else { continue };
            let (range, prefix) = (range.bind(), format!("floor_ranges[{index}]."));
            all.iter_mut().for_each(|(setting, own)| own.is_replaced |= range.changes(setting));
            let own = range.values.bind().tables().into_iter().flat_map(|own| listed(&prefix, own));
            all.extend(own.filter(|(setting, _)| range.changes(setting)));
        }
        all.into_iter().map(|(_, entry)| entry).collect()
    }

    fn tables(&self) -> Vec<(SpawnKind, String, Entries)> {
        let own = [
            (SpawnKind::Loot, "loot_table", &self.loot_table),
            (SpawnKind::Chest, "chest_table", &self.chest_table),
            (SpawnKind::Enemy, "enemy_table", &self.enemy_table),
            (SpawnKind::Enemy, "boss_table", &self.boss_table),
            (SpawnKind::Decor, "decor_table", &self.decor_table),
            (SpawnKind::Trap, "trap_table", &self.trap_table),
            (SpawnKind::Key, "key_table", &self.key_table),
        ];
        let mut tables: Vec<_> =
            own.map(|(kind, key, table)| (kind, key.into(), table.clone())).into();
        for (index, role) in self.roles.iter_shared().enumerate() {
            let own = role.into_iter().flat_map(|role| role.bind().tables());
            tables.extend(own.map(|(kind, table)| {
                (kind, format!("roles[{index}].{}", kind.table_key()), table)
            }));
        }
        tables
    }
}

/// A dungeon knows its spawns by kind and id alone.
fn check_one_scene_for_each_id(entries: &[Listed]) -> Outcome<()> {
    let mut firsts = BTreeMap::new();
    for listed in entries.iter().filter(|listed| !listed.is_replaced) {
        let Some((key, scene)) = listed.scene() else { continue };
        let (first, first_scene) = firsts.entry(key.clone()).or_insert((listed, scene.clone()));
        if *first_scene != scene {
            return Err(format!(
                "{} is not {}, but must be, as both have the id {:?}; give one another id",
                listed.scene_key(),
                first.scene_key(),
                key.1
            ));
        }
    }
    Ok(())
}

impl Listed {
    fn scene_key(&self) -> String {
        format!("{}[{}].scene", self.table_key, self.index)
    }

    fn scene(&self) -> Option<((SpawnKind, String), Gd<PackedScene>)> {
        let entry = self.entry.bind();
        entry.scene.clone().map(|scene| ((self.kind, entry.effective_id()), scene))
    }
}
