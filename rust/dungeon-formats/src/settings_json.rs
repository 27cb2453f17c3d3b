//! Settings as one flat JSON object in which every key is optional.

use crate::FormatError;
use crate::json::{self, Version, Whole};
use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, SETTINGS, Setting, TableEntry, Value};
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

pub const MAX_SETTINGS_BYTES: usize = 4 << 20;

/// Checks each value by itself; `Plan::new` checks them against each other.
pub fn settings_from_json(text: &str) -> Result<Settings, FormatError> {
    json::parse::<SettingsJson>(text, MAX_SETTINGS_BYTES).map(|json| json.0)
}

/// Writes every key, so that the file means the same whatever the defaults are.
pub fn settings_to_json(settings: &Settings) -> String {
    #[derive(Serialize)]
    struct File {
        format: Version,
        #[serde(flatten)]
        settings: SettingsJson,
    }
    let file = File { format: Version, settings: SettingsJson(settings.clone()) };
    serde_json::to_string_pretty(&file).expect("settings have only text keys")
}

#[derive(Default)]
pub(crate) struct SettingsJson(pub Settings);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entry with an id, and optionally a weight and a tier")]
struct EntryJson {
    id: String,
    weight: Option<f64>,
    tier: Option<Whole<i64>>,
}

pub(crate) fn value_to_json(value: Value) -> serde_json::Value {
    match value {
        Value::Integer(integer) => integer.into(),
        Value::Number(number) => number.into(),
        Value::Flag(flag) => flag.into(),
        Value::Text(text) => text.into(),
        Value::Table(table) => (table.into_iter())
            .map(|entry| {
                serde_json::json!(EntryJson {
                    id: entry.id,
                    weight: Some(entry.weight),
                    tier: Some(Whole(entry.tier))
                })
            })
            .collect(),
    }
}

impl Serialize for SettingsJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(SETTINGS.len()))?;
        for setting in SETTINGS {
            map.serialize_entry(setting.key, &value_to_json((setting.get)(&self.0)))?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for SettingsJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// Reads key by key, so that an error carries the line of the key at fault.
impl<'de> Visitor<'de> for SettingsJson {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object of settings, such as {\"width\": 80}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            if seen.contains(&key) {
                return Err(A::Error::custom(format!("{key} is given twice; the second is")));
            }
            match key.as_str() {
                "$schema" => _ = map.next_value::<IgnoredAny>()?,
                "format" => _ = map.next_value::<Version>()?,
                _ => {
                    let setting =
                        Setting::named(&key).ok_or_else(|| A::Error::custom(unknown_key(&key)))?;
                    let value =
                        value_from_json(setting, map.next_value()?).map_err(A::Error::custom)?;
                    setting
                        .set(&mut self.0, &value)
                        .map_err(|error| A::Error::custom(format!("{error},")))?;
                }
            }
            seen.push(key);
        }
        Ok(self)
    }
}

fn value_from_json(setting: &Setting, json: serde_json::Value) -> Result<Value, String> {
    use serde_json::Value as Json;
    let entry = |(index, json)| {
        let entry = EntryJson::deserialize(json)
            .map_err(|error| format!("{}[{index}]: {error}, in the list that ends", setting.key))?;
        let (weight, tier) = (
            entry.weight.unwrap_or(TableEntry::DEFAULT_WEIGHT),
            entry.tier.map_or(TableEntry::DEFAULT_TIER, |tier| tier.0),
        );
        Ok(TableEntry { id: entry.id, weight, tier })
    };
    match json {
        Json::Bool(flag) => Ok(Value::Flag(flag)),
        Json::String(text) => Ok(Value::Text(text)),
        Json::Number(number) => Ok(number
            .as_i64()
            .map_or(Value::Number(number.as_f64().unwrap_or(f64::NAN)), Value::Integer)),
        Json::Array(entries) if matches!(setting.allowed, Allowed::Table) => entries
            .into_iter()
            .enumerate()
            .map(entry)
            .collect::<Result<_, String>>()
            .map(Value::Table),
        Json::Array(_) => Err(format!("{},", setting.refusal("a list"))),
        Json::Object(_) => Err(format!("{},", setting.refusal("an object"))),
        Json::Null => Err(format!("{},", setting.refusal("null"))),
    }
}

fn unknown_key(key: &str) -> String {
    let shown: String = key.chars().take(60).collect();
    let likeness = |setting: &Setting| strsim::jaro_winkler(&shown.to_lowercase(), setting.key);
    let likest = SETTINGS
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|&best| likeness(best) > 0.85);
    let hint =
        likest.map_or(String::new(), |setting| format!(" (did you mean {:?}?)", setting.key));
    format!("{shown:?} is not a setting{hint}")
}
