use super::table::check_length;
use super::{Setting, Settings, SettingsError, Template, Value, is_within, span};
use std::collections::BTreeSet;

const MAX_RANGES: usize = 200;
const LAST_FLOOR: i64 = 1_000_000;

pub type FloorRanges = Vec<FloorRange>;

/// Settings that differ on some floors.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorRange {
    pub min_floor: i64,
    /// Off at 0.
    pub max_floor: i64,
    pub settings: Vec<(&'static str, Value)>,
}

impl Default for FloorRange {
    fn default() -> Self {
        Self { min_floor: 1, max_floor: 0, settings: Vec::new() }
    }
}

impl FloorRange {
    /// Those that say which floor this is, or that all floors must agree on, are left out.
    pub fn can_change(setting: &Setting) -> bool {
        !["floor_number", "align_stairs", "floor_ranges"].contains(&setting.key)
    }

    pub fn covers(&self, floor_number: i64) -> bool {
        is_within(floor_number, self.min_floor, self.max_floor)
    }

    fn apply_to(&self, settings: &mut Settings) -> Result<(), SettingsError> {
        span("floor", self.min_floor, self.max_floor)?;
        self.settings.iter().try_for_each(|(key, value)| {
            let setting = Setting::named(key).filter(|setting| Self::can_change(setting));
            let refusal = || SettingsError::new(key, value, "left out, as it holds for all floors");
            setting.ok_or_else(refusal)?.set(settings, value)
        })
    }
}

impl Settings {
    /// With the changes of every range that covers the floor.
    pub fn on_floor(&self, floor_number: i64) -> Result<Self, SettingsError> {
        let mut settings = Self { floor_number, ..self.clone() };
        for range in self.floor_ranges.iter().filter(|range| range.covers(floor_number)) {
            range.apply_to(&mut settings)?;
        }
        Ok(settings)
    }

    /// `floor_number`, and each floor on which a range or a template starts or has just ended.
    pub fn distinct_floors(&self) -> Vec<i64> {
        let edges = self.floor_ranges.iter().flat_map(|range| {
            [1, range.min_floor.max(1), range.max_floor.saturating_add(1).clamp(1, LAST_FLOOR)]
        });
        let mut floors: Vec<i64> =
            edges.chain(self.template_floors()).chain([self.floor_number]).collect();
        floors.sort_unstable();
        floors.dedup();
        floors
    }

    /// If every template has a last floor, the run is taken to end on the last of those.
    fn template_floors(&self) -> impl Iterator<Item = i64> {
        let end = |template: &Template| {
            if template.max_floor > 0 { template.max_floor } else { LAST_FLOOR }
        };
        let last = self.templates.iter().map(end).max().unwrap_or_default().min(LAST_FLOOR);
        let edges =
            self.templates.iter().flat_map(|own| [own.min_floor, end(own).saturating_add(1)]);
        let edges: BTreeSet<i64> = edges.filter(|floor| (2..=last).contains(floor)).collect();
        edges.into_iter().take(MAX_RANGES)
    }
}

pub(super) fn check(ranges: &FloorRanges) -> Result<(), SettingsError> {
    check_length("floor_ranges", ranges.len(), MAX_RANGES)?;
    ranges.iter().enumerate().try_for_each(|(index, range)| {
        let applied = range.apply_to(&mut Settings::default());
        applied.map_err(|error| error.in_item("floor_ranges", index))
    })
}
