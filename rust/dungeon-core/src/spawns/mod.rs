//! Loot, chests, enemies, decor and special floor. Each draws from its own stream and its own
//! cells, so changing the settings of one moves nothing of another.

mod decor;
mod enemies;
mod loot;
mod markers;
mod pools;
mod surfaces;
mod tables;

pub use surfaces::Surface;
pub(crate) use tables::SpawnTables;

use crate::features::Features;
use crate::grid::{Cell, Grid};
use crate::map::Map;
use crate::plan::Plan;
use crate::random::Streams;
use crate::settings::choice;
use pools::Dealer;

choice!(SpawnKind { Loot = "loot", Chest = "chest", Enemy = "enemy", Decor = "decor" });

/// What is spawned: an entry of one of the tables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpawnEntry {
    pub kind: SpawnKind,
    pub id: String,
    pub tier: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    /// An index into [`Spawns::entries`].
    pub entry: u32,
    pub cell: Cell,
    /// None for decor along a corridor.
    pub room: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Spawns {
    pub entries: Vec<SpawnEntry>,
    pub list: Vec<Spawn>,
}

impl Spawns {
    pub fn iter(&self) -> impl Iterator<Item = (&Spawn, &SpawnEntry)> {
        self.list.iter().map(|spawn| (spawn, &self.entries[spawn.entry as usize]))
    }
}

/// The same things in the same places, however the entries are numbered.
impl PartialEq for Spawns {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other]
            .map(|spawns| spawns.iter().map(|(spawn, entry)| (spawn.cell, spawn.room, entry)));
        ours.eq(theirs)
    }
}

/// Also gives treasure rooms their role. Nothing is put on the `reserved` cells.
pub(crate) fn populate(
    map: &mut Map,
    features: &Features,
    reserved: [Cell; 2],
    plan: &Plan,
    streams: Streams,
) -> (Spawns, Grid<Surface>) {
    loot::choose_treasure_rooms(&mut map.rooms, features, plan, streams);
    let mut dealer = Dealer::new(map, features, reserved, plan, streams);
    let mut list = Vec::new();
    for room in &map.rooms {
        if let Some(placement) = features.placement(room) {
            markers::place(room, placement, plan, streams, &mut list);
        }
        if features.takes_random_spawns(room, plan) {
            let pools = dealer.deal(room);
            loot::place_items(room, &mut pools.loot, plan, streams, &mut list);
            list.extend(pools.chest.and_then(|cell| loot::place_chest(room, cell, plan, streams)));
            enemies::place(room, &mut pools.enemies, plan, streams, &mut list);
        }
    }
    decor::place(map, features, plan, streams, &mut list);
    (
        Spawns { entries: plan.tables.entries.clone(), list },
        surfaces::scatter(map, features, plan, streams),
    )
}
