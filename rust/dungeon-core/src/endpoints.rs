//! Chooses the start and the exit, and gives each room its walking distance.

use crate::features::Features;
use crate::grid::Cell;
use crate::map::{Map, Role, distances_in_rooms};
use crate::random::{Streams, System};

/// Unless the layout has fixed it, the start is at a far end of the room graph, so that the longest walk from it is long.
pub(crate) fn choose(map: &mut Map, features: &Features, streams: Streams) -> (Cell, Cell) {
    let mut random = streams.open(System::Endpoints);
    if let [room] = &map.rooms[..] {
        let cells: Vec<Cell> =
            map.room_cells(room).filter(|&cell| features.free.contains(cell)).collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let (start, exit) = if random.coin() { (first, last) } else { (last, first) };
        measure_distances(map, start);
        map.rooms[0].role = Role::Start;
        return (start, exit);
    }

    let start_room = features
        .start_room
        .unwrap_or_else(|| room_farthest_from(map, random.below(map.rooms.len() as u32)));
    let start = map.rooms[start_room].center;
    measure_distances(map, start);
    let exit_room =
        (0..map.rooms.len()).max_by_key(|&room| map.rooms[room].distance).unwrap_or(start_room);
    map.rooms[start_room].role = Role::Start;
    map.rooms[exit_room].role = Role::Exit;
    (start, map.rooms[exit_room].center)
}

/// Counted in rooms passed.
fn room_farthest_from(map: &Map, origin: u32) -> usize {
    let distances =
        distances_in_rooms(origin as usize, map.rooms.len(), |room| &map.rooms[room].neighbors);
    (0..distances.len()).max_by_key(|&room| distances[room]).unwrap_or(0)
}

/// A breadth-first walk, one ring of equal distance at a time, so that no distance is stored per cell.
fn measure_distances(map: &mut Map, start: Cell) {
    const UNVISITED: u8 = 1;
    const CENTER: u8 = 2;
    let mut flags = map.cells.map(|kind| u8::from(kind.is_walkable()));
    for room in &map.rooms {
        flags[room.center] |= CENTER;
    }
    flags[start] &= !UNVISITED;

    let width = flags.width() as usize;
    let (mut ring, mut next_ring) = (vec![flags.offset(start)], Vec::new());
    let flags = flags.values_mut();
    let mut distance = 0;
    while !ring.is_empty() {
        // Writing every neighbour and keeping only the new ones avoids a branch that cannot be predicted.
        next_ring.resize(ring.len() * 4 + 1, 0);
        let mut kept = 0;
        for &offset in &ring {
            if flags[offset] & CENTER != 0
                && let Some(room) =
                    map.room_at(Cell::new((offset % width) as i32, (offset / width) as i32))
            {
                map.rooms[room as usize].distance = distance;
            }
            for neighbor in [offset + 1, offset - 1, offset + width, offset - width] {
                next_ring[kept] = neighbor;
                kept += usize::from(flags[neighbor] & UNVISITED);
                flags[neighbor] &= !UNVISITED;
            }
        }
        next_ring.truncate(kept);
        std::mem::swap(&mut ring, &mut next_ring);
        distance += 1;
    }
}
