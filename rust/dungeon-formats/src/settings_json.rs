//! Settings as one flat JSON object in which every key is optional.

use crate::FormatError;
use crate::json::{self, Version, Whole};
use crate::template_json::TemplateJson;
use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, SETTINGS, Setting, TableEntry, Value};
use serde::de::{DeserializeOwned, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;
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

impl From<EntryJson> for TableEntry {
    fn from(json: EntryJson) -> Self {
        let tier = json.tier.map_or(Self::DEFAULT_TIER, |tier| tier.0);
        Self { id: json.id, weight: json.weight.unwrap_or(Self::DEFAULT_WEIGHT), tier }
    }
}

pub(crate) fn value_to_json(value: Value) -> Json {
    match value {
        Value::Integer(integer) => integer.into(),
        Value::Number(number) => number.into(),
        Value::Flag(flag) => flag.into(),
        Value::Text(text) if text.contains('\n') => text.split('\n').collect(),
        Value::Text(text) => text.into(),
        Value::Words(words) => words.into(),
        Value::Templates(templates) => templates
            .into_iter()
            .map(|template| serde_json::json!(TemplateJson::from(template)))
            .collect(),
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

fn value_from_json(setting: &Setting, json: Json) -> Result<Value, String> {
    match (json, setting.allowed) {
        (Json::Bool(flag), _) => Ok(Value::Flag(flag)),
        (Json::String(text), _) => Ok(Value::Text(text)),
        (Json::Number(number), _) => Ok(number
            .as_i64()
            .map_or(Value::Number(number.as_f64().unwrap_or(f64::NAN)), Value::Integer)),
        (Json::Array(items), Allowed::Table) => {
            list::<EntryJson, _>(setting, items).map(Value::Table)
        }
        (Json::Array(items), Allowed::Templates) => {
            list::<TemplateJson, _>(setting, items).map(Value::Templates)
        }
        (Json::Array(items), Allowed::Words | Allowed::Choices(_)) => {
            list::<String, _>(setting, items).map(Value::Words)
        }
        (Json::Array(rows), Allowed::Sample) => {
            list::<String, String>(setting, rows).map(|rows| Value::Text(rows.join("\n")))
        }
        (Json::Array(_), _) => Err(format!("{},", setting.refusal("a list"))),
        (Json::Object(_), _) => Err(format!("{},", setting.refusal("an object"))),
        (Json::Null, _) => Err(format!("{},", setting.refusal("null"))),
    }
}

fn list<Item: DeserializeOwned + Into<T>, T>(
    setting: &Setting,
    items: Vec<Json>,
) -> Result<Vec<T>, String> {
    let read = |(index, json)| {
        let item = serde_path_to_error::deserialize::<Json, Item>(json).map_err(|error| {
            let field = if error.path().iter().len() == 0 {
                String::new()
            } else {
                format!(".{}", error.path())
            };
            format!("{}[{index}]{field}: {}, in the list that ends", setting.key, error.inner())
        });
        item.map(Item::into)
    };
    items.into_iter().enumerate().map(read).collect()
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
