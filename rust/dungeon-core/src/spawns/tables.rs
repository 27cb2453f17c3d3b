//! Every table of the settings, compiled for one floor and numbered as one list.

use super::{SpawnEntry, SpawnKind};
use crate::map::{Role, SMALL_LOCK};
use crate::random::{Fraction, Weights};
use crate::settings::{
    Settings, SettingsError, Spot, Table, TableEntry, TemplateSpawn, Value, is_within, span,
};
use crate::templates::Catalog;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

const LOCK_COLORS: [&str; 8] =
    ["red", "blue", "green", "yellow", "purple", "orange", "white", "black"];

#[derive(Default)]
pub(crate) struct SpawnTables {
    pub entries: Vec<SpawnEntry>,
    /// Alongside `entries`, as far as the tables go.
    pub(super) rules: Vec<Rule>,
    by_kind: Vec<Deck>,
    pub(super) bosses: Deck,
    by_role: Vec<(Role, SpawnKind, Deck)>,
    /// The entries that templates name. One that no table has is added after the tables.
    named: BTreeMap<(SpawnKind, String), u32>,
    /// The key of each lock.
    keys: Vec<u32>,
    small_key: u32,
}

/// The entries of one table.
#[derive(Clone, Default)]
pub(super) struct Deck {
    pub entries: Range<usize>,
    /// Whether what has been drawn can rule an entry out.
    pub is_depleting: bool,
    pub names_roles: bool,
    pub belongs_to_role: bool,
}

pub(super) struct Rule {
    pub weight: u64,
    /// From 0 for the table's lowest tier to 2000 for its highest.
    pub rarity: i64,
    pub cost: Fraction,
    pub group: RangeInclusive<u32>,
    pub counts: RangeInclusive<u32>,
    pub roles: Vec<Role>,
    pub spot: Spot,
}

impl SpawnKind {
    /// The setting that holds this kind's table.
    pub fn table_key(self) -> String {
        format!("{}_table", self.name())
    }

    fn table(self, settings: &Settings) -> &Table {
        match self {
            Self::Loot => &settings.loot_table,
            Self::Chest => &settings.chest_table,
            Self::Enemy => &settings.enemy_table,
            Self::Decor => &settings.decor_table,
            Self::Trap => &settings.trap_table,
            Self::Key => &settings.key_table,
        }
    }

    /// The id, weight and tier of what an empty table stands for.
    fn built_in_table(self) -> &'static [(&'static str, f64, i64)] {
        match self {
            Self::Loot => &[
                ("gold", 40.0, 1),
                ("potion", 25.0, 1),
                ("scroll", 15.0, 2),
                ("sword", 8.0, 2),
                ("shield", 8.0, 2),
                ("gem", 4.0, 3),
            ],
            Self::Chest => &[("chest", 1.0, 1)],
            Self::Trap => &[("spikes", 1.0, 1)],
            Self::Key => &[],
            Self::Enemy => &[
                ("rat", 30.0, 1),
                ("slime", 25.0, 1),
                ("bat", 20.0, 1),
                ("goblin", 15.0, 2),
                ("skeleton", 10.0, 3),
            ],
            Self::Decor => {
                &[("torch", 4.0, 1), ("crack", 2.0, 1), ("moss", 2.0, 1), ("cobweb", 2.0, 1)]
            }
        }
    }
}

impl SpawnTables {
    pub fn new(settings: &Settings, catalog: &Catalog) -> Result<Self, SettingsError> {
        let mut this = Self::default();
        for &kind in SpawnKind::ALL {
            let deck = match kind.table(settings) {
                own if own.is_empty() => {
                    this.add_built_in(kind, kind.built_in_table(), settings)?
                }
                own => this.add(kind, &kind.table_key(), own, settings)?,
            };
            this.by_kind.push(deck);
        }
        this.bosses = match &settings.boss_table {
            own if own.is_empty() => {
                this.add_built_in(SpawnKind::Enemy, &[("boss", 1.0, 5)], settings)?
            }
            own => this.add(SpawnKind::Enemy, "boss_table", own, settings)?,
        };
        for (index, rule) in settings.roles.iter().enumerate() {
            let tables = [&rule.loot_table, &rule.chest_table, &rule.enemy_table];
            for (&kind, table) in SpawnKind::ALL.iter().zip(tables).filter(|own| !own.1.is_empty())
            {
                let deck = this.add(
                    kind,
                    &format!("roles[{index}].{}", kind.table_key()),
                    table,
                    settings,
                )?;
                this.by_role.push((rule.role(), kind, Deck { belongs_to_role: true, ..deck }));
            }
        }
        this.name_locks(settings);
        let markers = catalog.variants.iter().flat_map(|variant| &variant.markers);
        for marker in markers.filter(|marker| !marker.id.is_empty()) {
            if this.named(marker).is_none() {
                let entry = this.find_or_add(marker.kind, &marker.id);
                this.named.insert((marker.kind, marker.id.clone()), entry);
            }
        }
        Ok(this)
    }

    pub fn named(&self, marker: &TemplateSpawn) -> Option<u32> {
        self.named.get(&(marker.kind, marker.id.clone())).copied()
    }

    pub fn lock_names(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|&entry| self.entries[entry as usize].id.as_str())
    }

    pub(super) fn key(&self, lock: Option<usize>) -> u32 {
        lock.map_or(self.small_key, |lock| self.keys[lock])
    }

    pub(super) fn deck(&self, kind: SpawnKind, role: &Role) -> &Deck {
        let own = self.by_role.iter().find(|own| own.1 == kind && own.0 == *role);
        own.map_or(&self.by_kind[kind as usize], |own| &own.2)
    }

    fn add_built_in(
        &mut self,
        kind: SpawnKind,
        rows: &[(&str, f64, i64)],
        settings: &Settings,
    ) -> Result<Deck, SettingsError> {
        let table = rows.iter().map(|&(id, weight, tier)| TableEntry::new(id, weight, tier));
        self.add(kind, "", &table.collect(), settings)
    }

    fn add(
        &mut self,
        kind: SpawnKind,
        key: &str,
        table: &Table,
        settings: &Settings,
    ) -> Result<Deck, SettingsError> {
        let mut tiers: Vec<i64> = table.iter().map(|entry| entry.tier).collect();
        tiers.sort_unstable();
        tiers.dedup();
        let comes_in_numbers = matches!(kind, SpawnKind::Loot | SpawnKind::Enemy | SpawnKind::Trap);
        let mut deck = Deck { entries: self.rules.len()..self.rules.len(), ..Deck::default() };
        for (index, entry) in table.iter().enumerate() {
            let roles = roles_of(entry, settings).map_err(|error| error.in_item(key, index))?;
            if !is_within(settings.floor_number, entry.min_floor, entry.max_floor) {
                continue;
            }
            let rank = tiers.partition_point(|&tier| tier < entry.tier);
            let (cost, group) = match comes_in_numbers {
                true => (
                    entry.cost,
                    entry.min_group as u32..=entry.max_group.max(entry.min_group) as u32,
                ),
                false => (1.0, 1..=1),
            };
            deck.is_depleting |= cost != 1.0 || *group.end() > 1 || entry.max_count > 0;
            deck.names_roles |= !roles.is_empty();
            deck.entries.end += 1;
            self.entries.push(SpawnEntry { kind, id: entry.id.clone(), tier: entry.tier });
            self.rules.push(Rule {
                weight: Weights::whole(entry.weight),
                rarity: (2000 * rank / (tiers.len() - 1).max(1)) as i64,
                cost: Fraction::new(cost),
                group,
                counts: span("count", entry.min_count, entry.max_count)?,
                roles,
                spot: entry.placement,
            });
        }
        Ok(deck)
    }

    /// The key table's ids in order, then colours, then numbers.
    fn name_locks(&mut self, settings: &Settings) {
        let own = self.entries[self.by_kind[SpawnKind::Key as usize].entries.clone()].to_vec();
        let mut names = (own.into_iter().map(|entry| entry.id))
            .chain(LOCK_COLORS.map(String::from))
            .chain((LOCK_COLORS.len() + 1..).map(|number| format!("lock_{number}")));
        while self.keys.len() < settings.lock_count as usize
            && let Some(name) = names.find(|name| name != SMALL_LOCK)
        {
            let entry = self.find_or_add(SpawnKind::Key, &name);
            if !self.keys.contains(&entry) {
                self.keys.push(entry);
            }
        }
        if settings.small_key_count > 0 {
            self.small_key = self.find_or_add(SpawnKind::Key, SMALL_LOCK);
        }
    }

    fn find_or_add(&mut self, kind: SpawnKind, id: &str) -> u32 {
        let known = self.entries.iter().position(|entry| entry.kind == kind && entry.id == id);
        known.unwrap_or_else(|| {
            self.entries.push(SpawnEntry { kind, id: id.into(), tier: TableEntry::DEFAULT_TIER });
            self.entries.len() - 1
        }) as u32
    }
}

/// A misspelt role would silently never match. One that only some floors have is fine.
fn roles_of(entry: &TableEntry, settings: &Settings) -> Result<Vec<Role>, SettingsError> {
    let changes = settings.floor_ranges.iter().flat_map(|range| &range.settings);
    let of_ranges = changes.filter_map(|change| match &change.1 {
        Value::Roles(roles) => Some(roles),
        _ => None,
    });
    let rules = of_ranges.flatten().chain(&settings.roles);
    let role = |name: &String| match Role::named(name) {
        role @ Role::Own(_) if !rules.clone().any(|rule| rule.role() == role) => {
            let built_in = Role::BUILT_IN.map(|role| role.name().to_owned()).join(", ");
            let allowed = format!("one of {built_in}, or a name in the setting roles");
            Err(SettingsError::new("roles", Value::Text(name.clone()), allowed))
        }
        role => Ok(role),
    };
    entry.roles.iter().map(role).collect()
}
