//! Chooses a room for each key.
//!
//! A named key lies behind the lock before its own, so every lock has to be opened. A small key lies in the
//! zone in front of one small lock, so whichever of them are open, there is a key for each that can be reached.

use super::endpoints::Endpoints;
use super::gates::Gates;
use crate::map::{Map, Role};
use crate::random::{Streams, System};

pub(crate) struct Key {
    pub room: usize,
    /// The number of its lock. None for a small key.
    pub lock: Option<usize>,
}

pub(super) fn hide(map: &Map, ends: &Endpoints, gates: &Gates, streams: Streams) -> Vec<Key> {
    if gates.locked.is_empty() && gates.small.is_empty() {
        return Vec::new();
    }
    let tree = &ends.tree;
    // By room: how many named locks have been opened when it comes within reach.
    let stages = tree.inherit(0, |room, stage| {
        gates.locked.iter().position(|&locked| locked == room).map_or(stage, |lock| lock + 1)
    });
    let detours =
        tree.inherit(0, |room, rooms| rooms + u32::from(!map.rooms[room].is_on_main_path));
    let is_past_exit = tree.inherit(false, |room, is_past| is_past || room == ends.exit_room());

    let mut random = streams.attempt(1).open(System::Locks);
    let mut key_counts = vec![0; map.rooms.len()];
    let mut choose = |is_allowed: &dyn Fn(usize) -> bool, stage: usize| {
        let rooms = map.rooms.iter().filter(|room| room.role != Role::Secret);
        let ranked = rooms.filter(|room| is_allowed(room.id as usize)).map(|room| {
            let id = room.id as usize;
            let is_in_time = !is_past_exit[id] && !gates.is_past_boss[id];
            let is_unused = key_counts[id] == 0 && room.role == Role::Normal;
            let reach = detours[id].min(4) + 2 * u32::from(room.doors.len() == 1) + random.below(3);
            ((is_in_time, is_unused, detours[id] > 0, stages[id] == stage, reach), id)
        });
        let room = ranked.max().map_or(ends.path[0], |best| best.1);
        key_counts[room] += 1;
        room
    };

    let mut keys = Vec::new();
    for lock in 0..gates.locked.len() {
        // A lock on the main path is needed anyway, so the key after it may be further back.
        let follows_main_lock = lock > 0 && map.rooms[gates.locked[lock - 1]].is_on_main_path;
        let is_allowed =
            |room: usize| stages[room] == lock || (follows_main_lock && stages[room] < lock);
        keys.push(Key { room: choose(&is_allowed, lock), lock: Some(lock) });
    }
    for before in gates.small.iter().filter_map(|&room| tree.parent(room)) {
        let is_allowed = |room: usize| gates.zones[room] == gates.zones[before];
        keys.push(Key { room: choose(&is_allowed, stages[before]), lock: None });
    }
    keys
}
