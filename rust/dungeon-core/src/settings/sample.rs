//! The text drawing that wave function collapse learns from.

use super::{Allowed, SettingType, SettingsError, Value};
use crate::grid::{Cell, Mask};

pub const MAX_SAMPLE_SIDE: usize = 128;

/// Rows of `#` and `.`, or nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample(pub String);

impl<T: Into<String>> From<T> for Sample {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl SettingType for Sample {
    const ALLOWED: Allowed = Allowed::Sample;

    fn to_value(&self) -> Value {
        Value::Text(self.0.clone())
    }

    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value).map(Self)
    }
}

/// The floor of a drawing, or None if it is blank. Space around the drawing and its rows is ignored.
pub(crate) fn read_sample(text: &str) -> Result<Option<Mask>, SettingsError> {
    const KEY: &str = "wfc_sample";
    let lines = text.trim_end().lines().map(str::trim).zip(1..);
    let rows: Vec<(&str, usize)> = lines.skip_while(|(row, _)| row.is_empty()).collect();
    let Some(&(first_row, first_line)) = rows.first() else { return Ok(None) };
    let (width, height) = (first_row.chars().count(), rows.len());
    if width.max(height) > MAX_SAMPLE_SIDE {
        let limit = format!("at most {MAX_SAMPLE_SIDE}x{MAX_SAMPLE_SIDE}");
        return Err(SettingsError::new(KEY, format!("{width}x{height} cells"), limit));
    }

    let mut floor = Mask::empty(width as i32, height as i32);
    for ((row, line), y) in rows.into_iter().zip(0..) {
        if let Some((x, symbol)) = row.char_indices().find(|&(_, symbol)| !"#.".contains(symbol)) {
            let found = format!("{symbol:?} at cell {} of line {line}", x + 1);
            return Err(SettingsError::new(KEY, found, Allowed::Sample));
        }
        if row.len() != width {
            let found = format!("{} cells wide at line {line}", row.len());
            return Err(SettingsError::new(
                KEY,
                found,
                format!("{width} wide, like line {first_line}"),
            ));
        }
        row.match_indices('.').for_each(|(x, _)| _ = floor.insert(Cell::new(x as i32, y)));
    }
    let only_kind = match floor.count() as usize {
        0 => "all wall",
        count if count == width * height => "all floor",
        _ => return Ok(Some(floor)),
    };
    Err(SettingsError::new(KEY, only_kind, "a drawing with both wall (#) and floor (.)"))
}
