use super::{Allowed, SettingsError, Value, choice, span};
use std::collections::BTreeSet;

const MAX_TABLE_ENTRIES: usize = 10_000;
const MAX_ID_LENGTH: usize = 200;
pub const MAX_WEIGHT: f64 = 1_000_000.0;
pub const MAX_TIER: i64 = 1_000;

pub type Table = Vec<TableEntry>;

choice!(
    /// Where in a room an entry prefers to be.
    Spot { Anywhere = "anywhere", Wall = "wall", Corner = "corner", Center = "center" }
);

/// Something that can be spawned. Scenes stay on the engine's side, found by `id`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableEntry {
    pub id: String,
    pub weight: f64,
    pub tier: i64,
    /// What each one takes of a room's enemy budget.
    pub cost: f64,
    pub min_group: i64,
    /// Each maximum is off at 0, which for a group means exactly `min_group`.
    pub max_group: i64,
    pub min_count: i64,
    pub max_count: i64,
    pub min_floor: i64,
    pub max_floor: i64,
    /// Empty means any room.
    pub roles: Vec<String>,
    pub placement: Spot,
}

impl TableEntry {
    pub const DEFAULT_TIER: i64 = 1;

    pub fn new(id: &str, weight: f64, tier: i64) -> Self {
        Self { id: id.into(), weight, tier, ..Self::default() }
    }

    fn check(&self) -> Result<(), SettingsError> {
        check_name("id", &self.id)?;
        Allowed::Number { min: 0.0, max: MAX_WEIGHT }
            .check("weight", Value::Number(self.weight))?;
        Allowed::Integer { min: 0, max: MAX_TIER }.check("tier", Value::Integer(self.tier))?;
        Allowed::Number { min: 0.01, max: 1000.0 }.check("cost", Value::Number(self.cost))?;
        Allowed::Integer { min: 1, max: 100 }.check("min_group", Value::Integer(self.min_group))?;
        span("group", self.min_group, self.max_group)?;
        span("count", self.min_count, self.max_count)?;
        span("floor", self.min_floor, self.max_floor).map(drop)
    }
}

impl Default for TableEntry {
    fn default() -> Self {
        Self {
            id: String::new(),
            weight: 1.0,
            tier: Self::DEFAULT_TIER,
            cost: 1.0,
            min_group: 1,
            max_group: 0,
            min_count: 0,
            max_count: 0,
            min_floor: 1,
            max_floor: 0,
            roles: Vec::new(),
            placement: Spot::Anywhere,
        }
    }
}

pub(super) fn check_name(key: &str, name: &str) -> Result<(), SettingsError> {
    if (1..=MAX_ID_LENGTH).contains(&name.chars().count()) {
        return Ok(());
    }
    let start = Value::Text(name.chars().take(MAX_ID_LENGTH).collect());
    Err(SettingsError::new(key, start, format!("a name of 1 to {MAX_ID_LENGTH} characters")))
}

pub(crate) fn check_length(key: &str, length: usize, most: usize) -> Result<(), SettingsError> {
    if length <= most {
        return Ok(());
    }
    Err(SettingsError::new(key, format!("{length} entries long"), format!("at most {most}")))
}

pub(super) fn check(key: &str, table: &Table) -> Result<(), SettingsError> {
    check_length(key, table.len(), MAX_TABLE_ENTRIES)?;
    let mut ids = BTreeSet::new();
    for (index, entry) in table.iter().enumerate() {
        entry.check().map_err(|error| error.in_item(key, index))?;
        if !ids.insert(&entry.id) {
            let (id, allowed) =
                (Value::Text(entry.id.clone()), "different from the table's other ids");
            return Err(SettingsError::new("id", id, allowed).in_item(key, index));
        }
    }
    if !table.is_empty() && table.iter().all(|entry| entry.weight == 0.0 && entry.min_count == 0) {
        return Err(SettingsError::new(
            format!("every weight in {key}"),
            0,
            "above 0 for at least one entry",
        ));
    }
    Ok(())
}
