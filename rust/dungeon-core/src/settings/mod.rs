//! Settings as plain, possibly wrong data, with enough reflection to read and show them by name.

mod declaration;
mod floors;
mod role;
mod sample;
mod table;
mod template;
mod value;

pub use floors::{FloorRange, FloorRanges};
pub use role::{PathRule, RoleRule, Roles};
pub(crate) use sample::read_sample;
pub use sample::{MAX_SAMPLE_SIDE, Sample};
pub(crate) use table::check_length;
pub use table::{MAX_TIER, MAX_WEIGHT, Spot, Table, TableEntry};
pub use template::{Template, TemplateSpawn, Templates};
pub(crate) use value::choice;
pub use value::{Allowed, SettingType, Value};

use std::fmt::Display;
use std::ops::RangeInclusive;

choice!(Algorithm { Bsp = "bsp", Scatter = "scatter", Templates = "templates", Caves = "caves", Wfc = "wfc" });
choice!(Feature { Dark = "dark", Wet = "wet", Trapped = "trapped" });
choice!(Difficulty { Easy = "easy", Medium = "medium", Hard = "hard" });
choice!(Theme { Dungeon = "dungeon", Cave = "cave", Forest = "forest", Castle = "castle", SciFi = "sci-fi" });
choice!(CorridorStyle { L = "L", Straight = "straight", Both = "both", Winding = "winding" });
choice!(WfcStyle { Halls = "halls", Keep = "keep", Catacombs = "catacombs", Temple = "temple", Maze = "maze", Warren = "warren" });

pub type Features = Vec<Feature>;
pub type Words = Vec<String>;

impl Algorithm {
    /// Whether templates mix in among its generated rooms.
    pub fn takes_set_pieces(self) -> bool {
        matches!(self, Self::Bsp | Self::Scatter)
    }
}

impl Settings {
    pub fn has(&self, feature: Feature) -> bool {
        self.special_features.contains(&feature)
    }
}

/// The upper limit of `width` and `height`.
pub const MAX_MAP_SIDE: i32 = 4096;

/// Names the setting, its value and what is allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{key} is {value}, but must be {allowed}")]
pub struct SettingsError {
    pub key: String,
    pub value: String,
    pub allowed: String,
}

impl SettingsError {
    pub fn new(key: impl Display, value: impl Display, allowed: impl Display) -> Self {
        Self { key: key.to_string(), value: value.to_string(), allowed: allowed.to_string() }
    }

    /// For a fault in one field of a list's item.
    pub fn in_item(self, list: &str, index: usize) -> Self {
        Self { key: format!("{list}[{index}].{}", self.key), ..self }
    }

    /// For a fault in one field of a template.
    pub fn in_template(self, name: &str) -> Self {
        Self { key: format!("template {name:?}: {}", self.key), ..self }
    }
}

/// A `min_` and `max_` pair whose maximum is off at 0.
pub(crate) fn span(name: &str, min: i64, max: i64) -> Result<RangeInclusive<u32>, SettingsError> {
    const LARGEST: i64 = 1_000_000;
    if !(0..=LARGEST).contains(&min) {
        let allowed = Allowed::Integer { min: 0, max: LARGEST };
        return Err(SettingsError::new(format!("min_{name}"), min, allowed));
    }
    if max != 0 && !(min..=LARGEST).contains(&max) {
        let allowed = format!("0 for no limit, or from min_{name} ({min}) to {LARGEST}");
        return Err(SettingsError::new(format!("max_{name}"), max, allowed));
    }
    Ok(min as u32..=if max == 0 { u32::MAX } else { max as u32 })
}

/// Whether `value` lies in such a pair.
pub(crate) fn is_within(value: i64, min: i64, max: i64) -> bool {
    min <= value && (max == 0 || value <= max)
}

/// One row of the declaration.
pub struct Setting {
    pub key: &'static str,
    /// The name of the group that starts with this setting.
    pub starts_group: Option<&'static str>,
    pub description: &'static str,
    pub allowed: Allowed,
    pub get: fn(&Settings) -> Value,
    set: fn(&mut Settings, &Value) -> Option<()>,
}

impl Setting {
    pub fn named(key: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key == key)
    }

    /// Refuses a value of the wrong type or outside the allowed range.
    pub fn set(&self, settings: &mut Settings, value: &Value) -> Result<(), SettingsError> {
        self.check(value)?;
        (self.set)(settings, value).ok_or_else(|| self.refusal(value))
    }

    pub(crate) fn check(&self, value: &Value) -> Result<(), SettingsError> {
        match value {
            Value::Table(entries) => table::check(self.key, entries),
            Value::Roles(roles) => role::check(roles),
            Value::FloorRanges(ranges) => floors::check(ranges),
            Value::Text(text) if matches!(self.allowed, Allowed::Sample) => {
                read_sample(text).map(drop)
            }
            _ if self.allowed.admits(value) => Ok(()),
            _ => Err(self.refusal(value)),
        }
    }

    pub fn refusal(&self, value: impl Display) -> SettingsError {
        SettingsError::new(self.key, value, self.allowed)
    }
}

macro_rules! declare {
    ($($([$group:literal])? #[doc = $doc:literal] $key:ident: $type:ident = $default:expr $(, $min:literal to $max:literal)?;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(#[doc = $doc] pub $key: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        /// Every setting, in the Inspector's order.
        pub static SETTINGS: &[Setting] = &[$(Setting {
            key: stringify!($key),
            starts_group: [$(Some($group),)? None][0],
            description: $doc.trim_ascii(),
            allowed: <$type>::ALLOWED$(.between($min as f64, $max as f64))?,
            get: |settings| settings.$key.to_value(),
            set: |settings, value| <$type>::from_value(value).map(|value| settings.$key = value),
        },)*];
    };
}

crate::with_settings!(declare);
