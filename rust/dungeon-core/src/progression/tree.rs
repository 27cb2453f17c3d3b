//! The first way into every room, by walking distance from the start. All other ways are loops.

use crate::grid::Cell;
use crate::map::{Gate, Map};

/// How a room is first entered.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub parent: usize,
    pub passage: usize,
    pub door: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Passage {
    /// The room from which it is first entered.
    pub parent: usize,
    pub first_door: usize,
    /// How many times it meets a room: two, or more at a junction in a cave.
    pub ends: u32,
}

pub(super) struct Tree {
    /// By room. The start has none.
    pub entries: Vec<Option<Entry>>,
    pub passages: Vec<Passage>,
    /// The rooms, each after its parent.
    pub order: Vec<usize>,
    /// By room, the number of rooms before it.
    pub depths: Vec<u32>,
    /// Each a door and a room that it opens onto, other than by an entry.
    pub loops: Vec<(usize, usize)>,
}

impl Tree {
    /// Also gives each room its walking distance.
    pub fn grow(map: &mut Map, start: Cell) -> Self {
        let doors = measure_distances(map, start);
        let (root, count) = (map.room_at(start).unwrap_or(0) as usize, map.rooms.len());
        let passage_count = map.doors.iter().map(|door| door.passage + 1).max().unwrap_or(0);
        let mut tree = Self {
            entries: vec![None; count],
            passages: vec![Passage::default(); passage_count as usize],
            order: Vec::with_capacity(count),
            depths: vec![0; count],
            loops: Vec::new(),
        };
        tree.order.push(root);
        for door in doors {
            let passage = map.doors[door].passage as usize;
            let rooms = map.doors[door].rooms.iter().map(|&room| room as usize);
            let mut way_in = None;
            if tree.passages[passage].ends == 0 {
                way_in = rooms.clone().find(|&room| room == root || tree.entries[room].is_some());
                let parent = way_in.unwrap_or(root);
                tree.passages[passage] = Passage { parent, first_door: door, ends: 1 };
            }
            let parent = tree.passages[passage].parent;
            for room in rooms.filter(|&room| Some(room) != way_in) {
                tree.passages[passage].ends += 1;
                if room == root || tree.entries[room].is_some() {
                    tree.loops.push((door, room));
                } else {
                    tree.entries[room] = Some(Entry { parent, passage, door });
                    tree.depths[room] = tree.depths[parent] + 1;
                    tree.order.push(room);
                }
            }
        }
        tree
    }

    pub fn parent(&self, room: usize) -> Option<usize> {
        self.entries[room].map(|entry| entry.parent)
    }

    /// `room` and every room before it, back to the start.
    pub fn way_back(&self, room: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(room), |&room| self.parent(room))
    }

    /// The doors that could shut `room` off, the best first: one that is seen from the room before.
    pub fn doors_into(&self, room: usize) -> impl Iterator<Item = usize> {
        self.entries[room].into_iter().flat_map(|entry| {
            let passage = self.passages[entry.passage];
            (passage.ends == 2).then_some(passage.first_door).into_iter().chain([entry.door])
        })
    }

    /// A value for each room, from its parent's.
    pub fn inherit<T: Copy>(&self, at_start: T, next: impl Fn(usize, T) -> T) -> Vec<T> {
        let mut values = vec![at_start; self.entries.len()];
        for &room in &self.order {
            if let Some(parent) = self.parent(room) {
                values[room] = next(room, values[parent]);
            }
        }
        values
    }

    /// By room, how many loops lead round its entry.
    pub fn loops_around(&self, map: &Map) -> Vec<i32> {
        let mut counts = vec![0; self.entries.len()];
        for &(door, room) in &self.loops {
            let mut ends = [room, self.passages[map.doors[door].passage as usize].parent];
            while ends[0] != ends[1] {
                let deeper = usize::from(self.depths[ends[1]] > self.depths[ends[0]]);
                counts[ends[deeper]] += 1;
                ends[deeper] = self.parent(ends[deeper]).unwrap_or(ends[1 - deeper]);
            }
        }
        counts
    }
}

/// A breadth-first walk, one ring of equal distance at a time, so that no distance is stored per cell.
/// It takes no shortcut. Returns the doors in the order in which it reaches them.
pub(super) fn measure_distances(map: &mut Map, start: Cell) -> Vec<usize> {
    const UNVISITED: u8 = 1;
    const NOTABLE: u8 = 2;
    let mut flags = map.cells.map(|kind| u8::from(kind.is_walkable()));
    for room in &map.rooms {
        flags[room.center] |= NOTABLE;
    }
    for door in &map.doors {
        let is_shortcut = matches!(door.gate, Some(Gate::OneWay(_)));
        let flag = if is_shortcut { 0 } else { UNVISITED | NOTABLE };
        door.cells.iter().for_each(|&cell| flags[cell] = flag);
    }
    flags[start] &= !UNVISITED;

    let width = flags.width() as u32;
    let (mut ring, mut next_ring) = (vec![flags.offset(start) as u32], Vec::new());
    let flags = flags.values_mut();
    let mut doors = Vec::with_capacity(map.doors.len());
    let mut is_reached = vec![false; map.doors.len()];
    let mut distance = 0;
    while !ring.is_empty() {
        // Writing every neighbour and keeping only the new ones avoids a branch that cannot be predicted.
        next_ring.resize(ring.len() * 4 + 1, 0);
        let mut kept = 0;
        for &offset in &ring {
            if flags[offset as usize] & NOTABLE != 0 {
                let cell = Cell::new((offset % width) as i32, (offset / width) as i32);
                if let Some(room) = map.room_at(cell) {
                    map.rooms[room as usize].distance = distance;
                } else if let Some(door) = map.door_at(cell)
                    && !std::mem::replace(&mut is_reached[door as usize], true)
                {
                    doors.push(door as usize);
                }
            }
            for neighbor in [offset + 1, offset - 1, offset + width, offset - width] {
                let flag = &mut flags[neighbor as usize];
                next_ring[kept] = neighbor;
                kept += usize::from(*flag & UNVISITED);
                *flag &= !UNVISITED;
            }
        }
        next_ring.truncate(kept);
        std::mem::swap(&mut ring, &mut next_ring);
        distance += 1;
    }
    doors
}
