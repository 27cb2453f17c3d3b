use super::{Allowed, SettingsError, Value};
use std::collections::BTreeSet;

pub const MAX_TABLE_ENTRIES: usize = 10_000;
pub const MAX_ID_LENGTH: usize = 200;
pub const MAX_WEIGHT: f64 = 1_000_000.0;
pub const MAX_TIER: i64 = 1_000;

pub type Table = Vec<TableEntry>;

/// Something that can be spawned. Scenes stay on the engine's side, found by `id`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableEntry {
    pub id: String,
    pub weight: f64,
    pub tier: i64,
}

impl TableEntry {
    pub const DEFAULT_WEIGHT: f64 = 1.0;
    pub const DEFAULT_TIER: i64 = 1;

    pub fn new(id: &str, weight: f64, tier: i64) -> Self {
        Self { id: id.into(), weight, tier }
    }
}

pub(super) fn check(key: &str, table: &Table) -> Result<(), SettingsError> {
    if table.len() > MAX_TABLE_ENTRIES {
        let length = format!("{} entries long", table.len());
        return Err(SettingsError::new(key, length, format!("at most {MAX_TABLE_ENTRIES}")));
    }
    let mut ids = BTreeSet::new();
    for (index, entry) in table.iter().enumerate() {
        let field = |name| format!("{key}[{index}].{name}");
        if !(1..=MAX_ID_LENGTH).contains(&entry.id.chars().count()) {
            let start: String = entry.id.chars().take(MAX_ID_LENGTH).collect();
            let allowed = format!("a name of 1 to {MAX_ID_LENGTH} characters");
            return Err(SettingsError::new(field("id"), Value::Text(start), allowed));
        }
        if !ids.insert(&entry.id) {
            let allowed = "different from the table's other ids";
            return Err(SettingsError::new(field("id"), Value::Text(entry.id.clone()), allowed));
        }
        let numbers = [
            ("weight", Value::Number(entry.weight), Allowed::Number { min: 0.0, max: MAX_WEIGHT }),
            ("tier", Value::Integer(entry.tier), Allowed::Integer { min: 0, max: MAX_TIER }),
        ];
        if let Some((name, value, allowed)) =
            numbers.iter().find(|(_, value, allowed)| !allowed.admits(value))
        {
            return Err(SettingsError::new(field(name), value, allowed));
        }
    }
    if !table.is_empty() && table.iter().all(|entry| entry.weight == 0.0) {
        return Err(SettingsError::new(
            format!("every weight in {key}"),
            0,
            "above 0 for at least one entry",
        ));
    }
    Ok(())
}
