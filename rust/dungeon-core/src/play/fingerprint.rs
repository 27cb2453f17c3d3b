use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::random::{fnv, scramble};

impl Dungeon {
    /// Of all that peers share: cells, stairs, doors and spawns, as they are now.
    pub fn fingerprint(&self) -> u64 {
        let place = |cell: Cell| (cell.y as u64) << 32 | cell.x as u64;
        let rows = self
            .map
            .cells
            .rows()
            .flat_map(|row| row.chunks(16))
            .map(|kinds| kinds.iter().fold(0, |word, &kind| word << 4 | kind as u64));
        let doors = self.map.doors.iter().flat_map(|door| {
            [
                place(door.cells[0]),
                door.state as u64,
                fnv(door.lock().unwrap_or_default().as_bytes()),
            ]
        });
        let spawns = self.spawns.iter().flat_map(|(spawn, entry)| {
            [
                place(spawn.cell),
                (entry.kind as u64) << 1 | u64::from(spawn.is_taken),
                fnv(entry.id.as_bytes()),
            ]
        });
        let corners =
            [Cell::new(self.map.cells.width(), self.map.cells.height()), self.start, self.exit];
        corners.map(place).into_iter().chain(rows).chain(doors).chain(spawns).fold(0, scramble)
    }
}
