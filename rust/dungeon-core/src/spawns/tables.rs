use super::{Spawn, SpawnEntry, SpawnKind};
use crate::grid::Cell;
use crate::random::{Random, Weights};
use crate::settings::{Settings, Table, TableEntry, TemplateSpawn};
use crate::templates::Catalog;
use std::collections::BTreeMap;

/// The four tables, numbered as one list.
pub(crate) struct SpawnTables {
    pub entries: Vec<SpawnEntry>,
    /// For each kind, the index of its first entry and the weights from there on.
    by_kind: Vec<(usize, Weights)>,
    /// The entries that templates name. One that no table has is added after the tables.
    named: BTreeMap<(SpawnKind, String), u32>,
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
    pub fn new(settings: &Settings, catalog: &Catalog) -> Self {
        let mut tables = Self { entries: Vec::new(), by_kind: Vec::new(), named: BTreeMap::new() };
        for &kind in SpawnKind::ALL {
            let own: Vec<_> = kind
                .table(settings)
                .iter()
                .map(|entry| (&*entry.id, entry.weight, entry.tier))
                .collect();
            let rows = if own.is_empty() { kind.built_in_table() } else { &own };
            tables.by_kind.push((tables.entries.len(), Weights::new(rows.iter().map(|row| row.1))));
            tables.entries.extend(rows.iter().map(|&(id, _, tier)| SpawnEntry {
                kind,
                id: id.into(),
                tier,
            }));
        }
        for marker in catalog
            .variants
            .iter()
            .flat_map(|variant| &variant.markers)
            .filter(|marker| !marker.id.is_empty())
        {
            tables.named.entry((marker.kind, marker.id.clone())).or_insert_with(|| {
                let known = tables
                    .entries
                    .iter()
                    .position(|entry| entry.kind == marker.kind && entry.id == marker.id);
                known.unwrap_or_else(|| {
                    tables.entries.push(SpawnEntry {
                        kind: marker.kind,
                        id: marker.id.clone(),
                        tier: TableEntry::DEFAULT_TIER,
                    });
                    tables.entries.len() - 1
                }) as u32
            });
        }
        tables
    }

    pub fn named(&self, marker: &TemplateSpawn) -> Option<u32> {
        self.named.get(&(marker.kind, marker.id.clone())).copied()
    }

    pub fn draw(
        &self,
        kind: SpawnKind,
        cell: Cell,
        room: Option<u32>,
        random: &mut Random,
    ) -> Spawn {
        let (first, weights) = &self.by_kind[kind as usize];
        Spawn { entry: (first + weights.choose(random.word())) as u32, cell, room }
    }
}
