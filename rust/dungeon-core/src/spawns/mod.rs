//! Loot, chests, enemies, traps, keys, decor and special floor. Each draws from its own stream and its own
//! cells, so changing the settings of one moves nothing of another.

mod decor;
mod drawer;
mod index;
mod pacing;
mod pools;
mod quotas;
mod rooms;
mod surfaces;
mod tables;

pub use surfaces::Surface;
pub(crate) use tables::SpawnTables;

use crate::features::Features;
use crate::grid::{Cell, Grid, Mask};
use crate::map::{CellKind, Map, Role};
use crate::plan::Plan;
use crate::progression::Progression;
use crate::random::{Streams, System};
use crate::settings::choice;
use drawer::Drawer;
use pacing::Pacing;
use pools::Dealer;
use rooms::Filler;
use std::sync::OnceLock;

choice!(SpawnKind { Loot = "loot", Chest = "chest", Enemy = "enemy", Decor = "decor", Trap = "trap", Key = "key" });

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
    /// Picked up or killed.
    pub is_taken: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Spawns {
    pub entries: Vec<SpawnEntry>,
    pub list: Vec<Spawn>,
    /// Made on first use, after which no spawn may be added or moved.
    by_place: OnceLock<index::Index>,
}

impl Spawns {
    pub fn iter(&self) -> impl Iterator<Item = (&Spawn, &SpawnEntry)> {
        self.list.iter().map(|spawn| (spawn, &self.entries[spawn.entry as usize]))
    }

    pub fn entry_of(&self, spawn: u32) -> &SpawnEntry {
        &self.entries[self.list[spawn as usize].entry as usize]
    }

    pub fn of_kind(&self, kind: SpawnKind) -> impl Iterator<Item = (&Spawn, &SpawnEntry)> {
        self.iter().filter(move |(_, entry)| entry.kind == kind)
    }
}

/// The same things in the same places, however the entries are numbered.
impl PartialEq for Spawns {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|spawns| {
            spawns.iter().map(|(spawn, entry)| (spawn.cell, spawn.room, spawn.is_taken, entry))
        });
        ours.eq(theirs)
    }
}

pub(crate) struct Population {
    pub spawns: Spawns,
    pub surfaces: Grid<Surface>,
    pub shortfalls: Vec<String>,
}

/// None if a room has no cell for its key or its boss.
pub(crate) fn populate(
    map: &Map,
    features: &Features,
    progression: &Progression,
    plan: &Plan,
    streams: Streams,
) -> Option<Population> {
    let tables = &*plan.tables;
    let mut dealer =
        Dealer::new(map, features, [progression.start, progression.exit], plan, streams);
    let pacing = Pacing::new(map, &plan.settings);
    let mut filler = Filler { drawer: Drawer::new(map, tables), pacing, plan, streams };

    // In scan order, all of an entry with a maximum would be at the top of the map.
    let is_shuffled = tables.rules.iter().any(|rule| *rule.counts.end() < u32::MAX);
    let mut rooms: Vec<_> = map.rooms.iter().collect();
    if is_shuffled {
        rooms = streams.open(System::Quotas).shuffled(rooms).collect();
    }
    for room in rooms {
        let pools = dealer.deal(room);
        features.placement(room).inspect(|&placement| filler.markers(room, placement));
        if room.role == Role::Boss {
            filler.boss(room, pools)?;
        }
        for key in progression.keys.iter().filter(|key| key.room == room.id as usize) {
            filler.key(room, key.lock, pools)?;
        }
        if features.takes_random_spawns(room, plan) {
            filler.at_random(room, pools);
        }
    }
    let mut drawer = filler.drawer;
    if is_shuffled {
        drawer.list.sort_by_key(|spawn| spawn.room);
    }
    let decor_streams = streams.varied(plan.variation(SpawnKind::Decor));
    decor::place(&mut drawer, features, plan, decor_streams);
    let mut shortfalls = quotas::top_up(&mut drawer, &mut dealer, features, plan, streams);
    let has_boss = drawer.counts[tables.bosses.entries.clone()].iter().any(|&count| count > 0);
    if !has_boss && map.rooms.iter().any(|room| room.role == Role::Boss) {
        shortfalls.push(format!(
            "0 of 1 bosses: no entry with a weight above 0 is allowed in the boss room of floor {}; change boss_table",
            plan.floor_number
        ));
    }
    drawer.list.shrink_to_fit();
    Some(Population {
        spawns: Spawns { entries: tables.entries.clone(), list: drawer.list, ..Spawns::default() },
        surfaces: surfaces::scatter(map, features, plan, decor_streams),
        shortfalls,
    })
}

impl Population {
    /// Drops what has lost its place since corridors were filled in and shortcuts dug.
    pub fn fit_to(&mut self, map: &Map, features: &Features, tables: &SpawnTables) {
        let walkable = map.walkable();
        let one_step_on = |cells: &Mask| cells.grown_by_a_step().and(&walkable);
        let doorsteps = walkable.clone().without(&features.walkable).grown_by_a_step();
        let near_doors = (1..pools::SAFE_STEPS)
            .fold(doorsteps.clone().and(&walkable), |cells, _| one_step_on(&cells));
        let facing_floor = walkable.grown_by_a_step();
        let Spawns { entries, list, .. } = &mut self.spawns;
        list.retain(|&Spawn { entry, cell, .. }| {
            let is_vital = tables.bosses.entries.contains(&(entry as usize))
                || tables.rules.get(entry as usize).is_none_or(|rule| *rule.counts.start() > 0);
            match entries[entry as usize].kind {
                SpawnKind::Key => true,
                SpawnKind::Decor => {
                    map.kind(cell) == CellKind::Wall
                        && facing_floor.contains(cell)
                        && !doorsteps.contains(cell)
                }
                _ if is_vital => true,
                SpawnKind::Enemy => walkable.contains(cell) && !near_doors.contains(cell),
                _ => walkable.contains(cell) && !doorsteps.contains(cell),
            }
        });
        let lost = features.walkable.clone().without(&walkable);
        lost.cells().for_each(|cell| self.surfaces[cell] = Surface::Plain);
    }
}
