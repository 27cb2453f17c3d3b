//! Settings as one flat JSON object in which every key is optional.

use crate::FormatError;
use crate::json::{self, Version};
use crate::list_json::{EntryJson, FloorRangeJson, RoleJson};
use crate::template_json::TemplateJson;
use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, SETTINGS, Setting, Value};
use serde::de::{DeserializeOwned, Error, IgnoredAny, MapAccess, Visitor};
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

/// Some settings, each checked by itself, in the order of the file.
#[derive(Default)]
pub(crate) struct Changes(Vec<(&'static str, Value)>);

impl From<Vec<(&'static str, Value)>> for Changes {
    fn from(changes: Vec<(&'static str, Value)>) -> Self {
        Self(changes)
    }
}

impl From<Changes> for Vec<(&'static str, Value)> {
    fn from(changes: Changes) -> Self {
        changes.0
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
        Value::Templates(templates) => list_to_json::<TemplateJson, _>(templates),
        Value::Table(table) => list_to_json::<EntryJson, _>(table),
        Value::Roles(roles) => list_to_json::<RoleJson, _>(roles),
        Value::FloorRanges(ranges) => list_to_json::<FloorRangeJson, _>(ranges),
    }
}

fn list_to_json<Item: Serialize + From<T>, T>(items: Vec<T>) -> Json {
    items.into_iter().map(|item| serde_json::json!(Item::from(item))).collect()
}

impl Serialize for SettingsJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all = SETTINGS.iter().map(|setting| (setting.key, (setting.get)(&self.0)));
        Changes(all.collect()).serialize(serializer)
    }
}

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.0.iter().map(|(key, value)| (key, value_to_json(value.clone()))))
    }
}

impl<'de> Deserialize<'de> for SettingsJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default()).map(|(settings, _)| settings)
    }
}

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(SettingsJson::default()).map(|(_, changes)| changes)
    }
}

/// Reads key by key, so that an error carries the line of the key at fault.
impl<'de> Visitor<'de> for SettingsJson {
    type Value = (Self, Changes);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object of settings, such as {\"width\": 80}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut seen, mut changes) = (Vec::new(), Changes::default());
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
                    changes.0.push((setting.key, (setting.get)(&self.0)));
                }
            }
            seen.push(key);
        }
        // In the order of the declaration, so that equal ranges are equal however they were written.
        changes.0.sort_by_key(|change| SETTINGS.iter().position(|setting| setting.key == change.0));
        Ok((self, changes))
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
        (Json::Array(items), Allowed::Roles) => {
            list::<RoleJson, _>(setting, items).map(Value::Roles)
        }
        (Json::Array(items), Allowed::FloorRanges) => {
            list::<FloorRangeJson, _>(setting, items).map(Value::FloorRanges)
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
