use super::{Spawn, SpawnEntry, SpawnKind};
use crate::grid::Cell;
use crate::random::{Random, Weights};
use crate::settings::{Settings, Table};

/// The four tables, numbered as one list.
pub(crate) struct SpawnTables {
    pub entries: Vec<SpawnEntry>,
    /// For each kind, the index of its first entry and the weights from there on.
    by_kind: Vec<(usize, Weights)>,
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
    pub fn new(settings: &Settings) -> Self {
        let mut tables = Self { entries: Vec::new(), by_kind: Vec::new() };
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
        tables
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
