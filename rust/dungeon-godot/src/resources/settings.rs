use super::table_entry::{DungeonTableEntry, check_scene};
use super::template::DungeonTemplate;
use crate::room_scene::RoomScene;
use crate::{Outcome, convert};
use dungeon_core::settings::*;
use dungeon_core::spawns::SpawnKind;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use std::collections::BTreeMap;
use std::rc::Rc;

type Entries = Array<Option<Gd<DungeonTableEntry>>>;

/// The scenes of table entries, by kind and id.
pub type Scenes = BTreeMap<(SpawnKind, String), Gd<PackedScene>>;

/// How a type of setting is held in Godot. Choices are strings, so that scenes and scripts read like the JSON.
pub trait Exposed {
    type Property;

    fn to_property(&self) -> Self::Property;
    fn read(property: &Self::Property, key: &str) -> Result<Value, SettingsError>;
}

macro_rules! expose {
    ($($type:ty),* => $property:ty, $to_property:expr, $to_value:expr) => {$(
        impl Exposed for $type {
            type Property = $property;

            fn to_property(&self) -> $property {
                let convert: fn(&Self) -> $property = $to_property;
                convert(self)
            }

            fn read(property: &$property, _: &str) -> Result<Value, SettingsError> {
                let convert: fn(&$property) -> Value = $to_value;
                Ok(convert(property))
            }
        }
    )*};
}

expose!(i64, f64, bool => Self, |value| *value, SettingType::to_value);
expose!(Algorithm, Theme, CorridorStyle, WfcStyle => GString, |choice| choice.name().into(), |name| Value::Text(name.to_string()));
expose!(Sample => GString, |text| text.0.as_str().into(), |text| Value::Text(text.to_string()));

expose!(String => GString, |text| text.into(), |text| Value::Text(text.to_string()));
expose!(Words => Array<GString>, |words| convert::texts(words), |words| Value::Words(convert::strings(words)));
expose!(Features => Array<GString>, |all| all.iter().map(|each| each.name().into()).collect(), |names| Value::Words(convert::strings(names)));

/// The Inspector adds empty slots, and a missing file leaves one.
fn filled<T: GodotClass>(
    slots: &Array<Option<Gd<T>>>,
    key: &str,
) -> Result<Vec<Gd<T>>, SettingsError> {
    let allowed = || format!("a {}; fill the slot or remove it", T::class_id());
    let slots = slots.iter_shared().enumerate();
    slots
        .map(|(index, slot)| {
            slot.ok_or_else(|| SettingsError::new(format!("{key}[{index}]"), "empty", allowed()))
        })
        .collect()
}

impl Exposed for Templates {
    type Property = Array<Option<Gd<DungeonTemplate>>>;

    fn to_property(&self) -> Self::Property {
        self.iter().map(|template| Some(DungeonTemplate::from_core(template))).collect()
    }

    fn read(slots: &Self::Property, key: &str) -> Result<Value, SettingsError> {
        filled(slots, key)?
            .iter()
            .map(|template| template.bind().to_core())
            .collect::<Result<_, _>>()
            .map(Value::Templates)
    }
}

impl Exposed for Table {
    type Property = Entries;

    fn to_property(&self) -> Entries {
        self.iter().map(|entry| Some(DungeonTableEntry::from_core(entry))).collect()
    }

    fn read(entries: &Entries, key: &str) -> Result<Value, SettingsError> {
        Ok(Value::Table(filled(entries, key)?.iter().map(|entry| entry.bind().to_core()).collect()))
    }
}

macro_rules! declare {
    ($($([$group:tt])? #[doc = $doc:tt] $key:ident: $type:ident = $default:expr $(, $min:literal to $max:literal)?;)*) => {
        /// Everything that shapes a dungeon, apart from the seed.
        ///
        /// The same settings and seed give the same dungeon on every platform. Each property has the same name in JSON.
        #[derive(GodotClass)]
        #[class(tool, base = Resource)]
        pub struct DungeonSettings {
            $(
                #[doc = $doc]
                $(#[export_group(name = $group)])?
                #[export]
                $key: <$type as Exposed>::Property,
            )*
            pub(super) error_message: GString,
            base: Base<Resource>,
        }

        impl DungeonSettings {
            fn with_defaults(base: Base<Resource>) -> Self {
                let defaults = Settings::default();
                Self { $($key: defaults.$key.to_property(),)* error_message: GString::new(), base }
            }

            fn assign(&mut self, settings: &Settings) {
                $(self.$key = settings.$key.to_property();)*
            }

            /// In the order of `SETTINGS`.
            fn values(&self) -> impl Iterator<Item = Result<Value, SettingsError>> {
                [$(<$type>::read(&self.$key, stringify!($key)),)*].into_iter()
            }
        }
    };
}

dungeon_core::with_settings!(declare);

#[godot_api]
impl IResource for DungeonSettings {
    fn init(base: Base<Resource>) -> Self {
        Self::with_defaults(base)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let Some(setting) = Setting::named(&property.property_name.to_string()) else { return };
        let (hint, text) = match setting.allowed {
            Allowed::Integer { min, max } => (PropertyHint::RANGE, format!("{min},{max}")),
            Allowed::Number { min, max } => (PropertyHint::RANGE, format!("{min},{max},0.001")),
            Allowed::Choice(names) => (PropertyHint::ENUM, names.join(",")),
            Allowed::Choices(names) => {
                let (text, choice) = (VariantType::STRING.ord(), PropertyHint::ENUM.ord());
                (PropertyHint::TYPE_STRING, format!("{text}/{choice}:{}", names.join(",")))
            }
            Allowed::Sample => (PropertyHint::MULTILINE_TEXT, "monospace,no_wrap".into()),
            _ => return,
        };
        property.hint_info = PropertyHintInfo { hint, hint_string: text.as_str().into() };
    }
}

#[godot_api]
impl DungeonSettings {
    /// Replaces all settings; keys that the text leaves out return to their defaults. Table entries and templates keep
    /// the scene of the one that had their id or name. On failure nothing changes, and `get_error_message()` says why.
    #[func]
    pub fn load_json(&mut self, text: GString) -> Error {
        let loaded = dungeon_formats::settings_from_json(&text.to_string())
            .map_err(|error| error.to_string());
        let checked = loaded.and_then(|settings| {
            dungeon_core::Plan::new(&settings).map_err(|error| error.to_string())
        });
        self.error_message = checked.as_ref().err().map_or("", String::as_str).into();
        let Ok(plan) = checked else { return Error::ERR_INVALID_DATA };

        let scenes: Scenes =
            self.entries().filter_map(|(kind, _, entry)| scene_of(kind, &entry)).collect();
        let with_scenes: Vec<_> = self
            .templates
            .iter_shared()
            .flatten()
            .filter(|old| old.bind().scene.is_some())
            .collect();
        self.assign(plan.settings());
        for mut template in self.templates.iter_shared().flatten() {
            let name = template.bind().effective_name();
            if let Some(old) = with_scenes.iter().find(|old| old.bind().effective_name() == name) {
                template.bind_mut().take_shape_of(&old.bind());
            }
        }
        for (kind, _, mut entry) in self.entries() {
            let id = entry.bind().to_core().id;
            entry.bind_mut().scene = scenes.get(&(kind, id)).cloned();
        }
        self.base_mut().emit_changed();
        Error::OK
    }

    /// Every setting as JSON, with ids in place of scenes. Empty if a value is not allowed; see `get_error_message()`.
    #[func]
    #[expect(clippy::wrong_self_convention, reason = "it records its error")]
    pub fn to_json(&mut self) -> GString {
        let json = self.to_core().map(|settings| dungeon_formats::settings_to_json(&settings));
        self.error_message = json.as_ref().err().map_or("", String::as_str).into();
        json.unwrap_or_default().as_str().into()
    }

    /// Why the last load, save or `to_json()` failed. Empty if it did not.
    #[func]
    pub fn get_error_message(&self) -> GString {
        self.error_message.clone()
    }
}

impl DungeonSettings {
    pub fn to_core(&self) -> Outcome<Settings> {
        let mut settings = Settings::default();
        for (setting, value) in SETTINGS.iter().zip(self.values()) {
            value
                .and_then(|value| setting.set(&mut settings, &value))
                .map_err(|error| error.to_string())?;
        }
        Ok(settings)
    }

    pub fn theme(&self) -> Theme {
        Theme::from_name(&self.theme.to_string()).unwrap_or(Settings::default().theme)
    }

    pub fn scenes(&self) -> Outcome<Scenes> {
        let scenes = self.entries().filter_map(|(kind, index, entry)| {
            let (key, scene) = scene_of(kind, &entry)?;
            Some(
                check_scene(&scene, || format!("{}[{index}].scene", kind.table_key()))
                    .map(|()| (key, scene)),
            )
        });
        scenes.collect()
    }

    /// By name.
    pub fn room_scenes(&self) -> Outcome<BTreeMap<String, Rc<RoomScene>>> {
        let scenes = self.templates.iter_shared().flatten().filter_map(|template| {
            let template = template.bind();
            Some(template.room_scene().transpose()?.map(|scene| (template.effective_name(), scene)))
        });
        scenes.collect::<Result<_, _>>().map_err(|error| error.to_string())
    }

    fn entries(&self) -> impl Iterator<Item = (SpawnKind, usize, Gd<DungeonTableEntry>)> {
        SpawnKind::ALL.iter().flat_map(|&kind| {
            let table = match kind {
                SpawnKind::Loot => &self.loot_table,
                SpawnKind::Chest => &self.chest_table,
                SpawnKind::Enemy => &self.enemy_table,
                SpawnKind::Decor => &self.decor_table,
            };
            table
                .iter_shared()
                .enumerate()
                .filter_map(move |(index, entry)| Some((kind, index, entry?)))
        })
    }
}

fn scene_of(
    kind: SpawnKind,
    entry: &Gd<DungeonTableEntry>,
) -> Option<((SpawnKind, String), Gd<PackedScene>)> {
    let entry = entry.bind();
    entry.scene.clone().map(|scene| ((kind, entry.to_core().id), scene))
}
