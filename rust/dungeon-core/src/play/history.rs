//! What has happened to a dungeon that its cells, doors and spawns do not show.

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Mask, Rect, Run};
use crate::random::{Streams, System};
use crate::tiles::{Slot, TileId};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// None until something is.
    explored: Option<Mask>,
    /// By the cell before projection.
    pub hand_tiles: BTreeMap<(Cell, Slot), HandTile>,
    /// How many free cells have been drawn.
    pub draws: u32,
}

/// A tile that differs from what the painter would choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandTile {
    /// None for an erased cell.
    pub tile: Option<TileId>,
    /// The generator's own tile, left as it was when the user repainted a neighbour. Digging may replace it.
    pub is_leftover: bool,
}

impl History {
    pub fn is_explored(&self, cell: Cell) -> bool {
        self.explored
            .as_ref()
            .is_some_and(|cells| cells.bounds().contains(cell) && cells.contains(cell))
    }

    pub fn explored_runs(&self) -> Vec<Run> {
        self.explored.as_ref().map_or_else(Vec::new, Mask::runs)
    }

    pub fn hand_tiles_within(&self, window: Rect) -> impl Iterator<Item = (Cell, Slot, HandTile)> {
        let columns = (window.left..window.right)
            .filter(move |_| !self.hand_tiles.is_empty() && !window.is_empty());
        let tiles = columns.flat_map(move |x| {
            let [first, end] = [window.top, window.bottom].map(|y| (Cell::new(x, y), Slot::ALL[0]));
            self.hand_tiles.range(first..end)
        });
        tiles.map(|(&(cell, slot), &tile)| (cell, slot, tile))
    }
}

impl Dungeon {
    pub fn explore(&mut self, cells: Rect) {
        let bounds = self.map.cells.bounds();
        if let Some(cells) = Some(cells.intersection(bounds)).filter(|cells| !cells.is_empty()) {
            let empty = || Mask::empty(bounds.width(), bounds.height());
            self.history.explored.get_or_insert_with(empty).fill(cells);
        }
    }

    /// A cell of the room with no spawn, stairs or door next to it. Each call takes the next draw of the seed's stream.
    pub fn draw_free_cell(&mut self, room: usize) -> Option<Cell> {
        let room = self.map.rooms.get(room)?;
        let is_free = |&cell: &Cell| {
            ![self.start, self.exit].contains(&cell)
                && cell.sides().iter().all(|&side| self.map.door_at(side).is_none())
                && self.spawns.at(cell).is_none()
        };
        let streams = Streams::new(self.seed, self.settings.floor_number as u32);
        let mut random = streams.open_for_room(System::FreeCells, self.history.draws);
        let cell = random.shuffled(self.map.room_cells(room).collect()).find(is_free);
        self.history.draws = self.history.draws.wrapping_add(1);
        cell
    }
}
