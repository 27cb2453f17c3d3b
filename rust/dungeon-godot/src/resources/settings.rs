use super::floor_range::DungeonFloorRange;
use super::role::DungeonRoleRule;
use super::table_entry::DungeonTableEntry;
use super::template::DungeonTemplate;
use crate::{Outcome, convert};
use dungeon_core::settings::*;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

pub type Entries = Array<Option<Gd<DungeonTableEntry>>>;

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
expose!(Algorithm, Theme, CorridorStyle, WfcStyle, Difficulty => GString, |choice| choice.name().into(), |name| Value::Text(name.to_string()));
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

/// For lists of resources whose faults are named by their place in the list.
macro_rules! expose_list {
    ($($list:ident of $class:ident),*) => {$(
        impl Exposed for $list {
            type Property = Array<Option<Gd<$class>>>;

            fn to_property(&self) -> Self::Property {
                self.iter().map(|item| Some($class::from_core(item))).collect()
            }

            fn read(slots: &Self::Property, key: &str) -> Result<Value, SettingsError> {
                let items = filled(slots, key)?.into_iter().enumerate().map(|(index, item)| {
                    item.bind().to_core().map_err(|error| error.in_item(key, index))
                });
                items.collect::<Result<_, _>>().map(Value::$list)
            }
        }
    )*};
}

expose_list!(Table of DungeonTableEntry, Roles of DungeonRoleRule, FloorRanges of DungeonFloorRange);

pub fn read_table(entries: &Entries, key: &str) -> Result<Table, SettingsError> {
    Ok(Table::from_value(&Table::read(entries, key)?).unwrap_or_default())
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
                pub(super) $key: <$type as Exposed>::Property,
            )*
            pub(super) error_message: GString,
            base: Base<Resource>,
        }

        impl DungeonSettings {
            fn with_defaults(base: Base<Resource>) -> Self {
                let defaults = Settings::default();
                Self { $($key: defaults.$key.to_property(),)* error_message: GString::new(), base }
            }

            pub(super) fn assign(&mut self, settings: &Settings) {
                $(self.$key = settings.$key.to_property();)*
            }

            /// In the order of `SETTINGS`.
            pub(super) fn values(&self) -> impl Iterator<Item = Result<Value, SettingsError>> {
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

    fn on_set(&mut self, key: StringName, value: Variant) -> bool {
        convert::set_untyped_array(&mut self.base_mut(), &key, &value)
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
            let plans = dungeon_core::Plan::of_all_floors(&settings);
            plans.map(|_| settings).map_err(|error| error.to_string())
        });
        self.error_message = checked.as_ref().err().map_or("", String::as_str).into();
        let Ok(settings) = checked else { return Error::ERR_INVALID_DATA };

        self.replace_keeping_scenes(&settings);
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
}
