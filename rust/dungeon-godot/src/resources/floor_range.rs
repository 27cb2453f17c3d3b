use super::{DungeonSettings, DungeonSkin};
use dungeon_core::settings::{FloorRange, SETTINGS, Setting};
use dungeon_core::{Settings, SettingsError};
use godot::prelude::*;
use godot::register::info::{PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::collections::BTreeSet;

/// Settings and a skin that differ on some floors, for `DungeonSettings.floor_ranges`.
///
/// It has a property for each setting, as in `range.theme = "cave"`. Only those that are set, or ticked in the
/// Inspector, take effect; setting one to `null` takes it out again.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonFloorRange {
    /// The first `floor_number` that it covers.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = FloorRange::default().min_floor)]
    min_floor: i64,
    /// The last `floor_number` that it covers. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_floor: i64,
    /// Replaces the generator's skin on these floors.
    #[export]
    pub skin: Option<Gd<DungeonSkin>>,
    /// Holds the values of the `changed` settings.
    #[init(val = DungeonSettings::new_gd())]
    pub values: Gd<DungeonSettings>,
    changed: BTreeSet<&'static str>,
    base: Base<Resource>,
}

fn changeable(key: &str) -> Option<&'static Setting> {
    Setting::named(key).filter(|setting| FloorRange::can_change(setting))
}

#[godot_api]
impl IResource for DungeonFloorRange {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let all = self.values.get_property_list();
        let mut properties = Vec::new();
        for setting in SETTINGS {
            properties.extend(setting.starts_group.map(|group| PropertyInfo::new_group(group, "")));
            let own = all.iter_shared().find(|info| info.at("name") == setting.key.to_variant());
            let Some(own) = own.filter(|_| FloorRange::can_change(setting)) else { continue };
            let mut usage = PropertyUsageFlags::EDITOR | PropertyUsageFlags::CHECKABLE;
            if self.changed.contains(setting.key) {
                usage |= PropertyUsageFlags::CHECKED | PropertyUsageFlags::STORAGE;
            }
            properties.push(PropertyInfo {
                variant_type: own.at("type").to(),
                class_name: StringName::default(),
                property_name: setting.key.into(),
                hint_info: PropertyHintInfo {
                    hint: own.at("hint").to(),
                    hint_string: own.at("hint_string").to(),
                },
                usage,
            });
        }
        properties
    }

    fn on_get(&self, key: StringName) -> Option<Variant> {
        let is_changed = self.changed.contains(changeable(&key.to_string())?.key);
        Some(if is_changed { self.values.get(&key) } else { Variant::nil() })
    }

    fn on_set(&mut self, key: StringName, value: Variant) -> bool {
        let Some(setting) = changeable(&key.to_string()) else { return false };
        let is_new = match value.is_nil() {
            true => self.changed.remove(setting.key),
            false => {
                self.values.set(&key, &value);
                self.changed.insert(setting.key)
            }
        };
        if is_new {
            self.base_mut().notify_property_list_changed();
        }
        true
    }
}

impl DungeonFloorRange {
    pub fn from_core(range: &FloorRange) -> Gd<Self> {
        let mut settings = Settings::default();
        let mut this = Self::new_gd();
        let mut own = this.bind_mut();
        for (key, value) in &range.settings {
            let is_set =
                changeable(key).is_some_and(|setting| setting.set(&mut settings, value).is_ok());
            own.changed.extend(is_set.then_some(*key));
        }
        (own.min_floor, own.max_floor) = (range.min_floor, range.max_floor);
        own.values.bind_mut().assign(&settings);
        drop(own);
        this
    }

    pub fn to_core(&self) -> Result<FloorRange, SettingsError> {
        let values = self.values.bind();
        let changes =
            SETTINGS.iter().zip(values.values()).filter(|own| self.changed.contains(own.0.key));
        let settings =
            changes.map(|(setting, value)| Ok((setting.key, value?))).collect::<Result<_, _>>()?;
        Ok(FloorRange { min_floor: self.min_floor, max_floor: self.max_floor, settings })
    }

    pub fn covers(&self, floor_number: i64) -> bool {
        let (min_floor, max_floor) = (self.min_floor, self.max_floor);
        FloorRange { min_floor, max_floor, settings: Vec::new() }.covers(floor_number)
    }

    pub fn changes(&self, key: &str) -> bool {
        self.changed.contains(key)
    }
}
