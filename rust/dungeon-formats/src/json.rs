//! What the readers of settings and dungeons share.

use crate::FormatError;
use dungeon_core::settings::{SettingType, Value};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

/// The version of both file formats.
pub const FORMAT: i64 = 1;

pub fn parse<T: DeserializeOwned>(text: &str, max_bytes: usize) -> Result<T, FormatError> {
    if text.len() > max_bytes {
        return Err(FormatError(format!(
            "the text is larger than the limit of {} MiB",
            max_bytes >> 20
        )));
    }
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| FormatError(explain(&error, text)))
}

/// Puts the parser's terser messages into users' words.
fn explain(error: &serde_json::Error, text: &str) -> String {
    let message = error.to_string().replace("expected f64", "expected a number");
    if text.trim().is_empty() {
        "the text is empty, but must be a JSON object".into()
    } else if error.is_data() {
        message
    } else if message.starts_with("recursion limit") {
        format!("lists and objects are nested past the limit of 127, at line {}", error.line())
    } else {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let near: String = line.chars().skip(error.column().saturating_sub(40)).take(60).collect();
        format!(
            "this is not valid JSON: {message}, near `{}`",
            near.trim().replace(char::is_control, " ")
        )
    }
}

/// A whole number that may be written `64.0`, as Godot's JSON class does.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(transparent)]
pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let whole = (number.fract() == 0.0).then(|| T::try_from(number as i64).ok()).flatten();
        whole.map(Self).ok_or_else(|| {
            D::Error::custom(format!("{number} is not a whole number in the allowed range"))
        })
    }
}

/// One of a choice's names, in any letter case.
pub struct Named<T>(pub T);

impl<T: SettingType> serde::Serialize for Named<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::settings_json::value_to_json(self.0.to_value()).serialize(serializer)
    }
}

impl<'de, T: SettingType> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = Value::Text(String::deserialize(deserializer)?);
        let unknown = || D::Error::custom(format!("{name} is not {}", T::ALLOWED));
        T::from_value(&name).map(Self).ok_or_else(unknown)
    }
}

/// The `format` key: always [`FORMAT`], and refuses any other.
pub struct Version;

impl serde::Serialize for Version {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(FORMAT)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Whole::<i64>::deserialize(deserializer)?.0 {
            FORMAT => Ok(Self),
            other => Err(D::Error::custom(format!(
                "format is {other}, but this version of the generator reads format {FORMAT}"
            ))),
        }
    }
}
