//! The `templates` algorithm: rooms grow from a start, door by door.

mod choosing;
mod doors;

use super::{Layout, Unplaced};
use crate::grid::{Cell, Grid, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Random, Streams, System};
use crate::templates::{Catalog, Opening, Placement};
use choosing::Entrances;
use std::collections::VecDeque;

/// Growth that has stalled is cut back and regrown until this many tries in a row bring nothing.
const MAX_FRUITLESS_SETBACKS: u32 = 24;

/// A room and the index of one of its openings.
type DoorId = (usize, usize);

#[derive(Clone, Copy)]
struct Grown {
    placement: Placement,
    /// The door that it grew from. The start has none.
    parent: Option<DoorId>,
    distance: u32,
    /// The bounds of this room and all before it.
    extent: Rect,
}

struct Growth<'a> {
    plan: &'a Plan,
    catalog: &'a Catalog,
    entrances: Entrances,
    random: Random,
    cells: Grid<CellKind>,
    /// A bit for each side, at the first cell inside every door.
    door_marks: Grid<u8>,
    rooms: Vec<Grown>,
    open_doors: VecDeque<DoorId>,
    /// How many of each design are placed.
    counts: Vec<u32>,
    /// For each required design, the number of rooms from which each of its copies is tried at every door.
    due: Vec<(usize, Vec<usize>)>,
}

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Result<Layout, Unplaced> {
    let cells = Grid::new(plan.bounds.width(), plan.bounds.height(), CellKind::Rock);
    let mut growth = Growth {
        plan,
        catalog: &plan.catalog,
        entrances: Entrances::of(&plan.catalog),
        random: streams.open(System::Layout),
        door_marks: Grid::like(&cells, 0),
        cells,
        rooms: Vec::new(),
        open_doors: VecDeque::new(),
        counts: vec![0; plan.catalog.designs.len()],
        due: Vec::new(),
    };
    growth.schedule_required();
    growth.place_start();
    growth.grow();
    growth.regrow_while_stalled();
    growth.place_missing_anywhere()?;
    Ok(growth.open_doors_between_rooms())
}

impl Growth<'_> {
    fn place_start(&mut self) {
        let design =
            &self.catalog.designs[self.catalog.start.expect("this algorithm always has a start")];
        let variant =
            design.variants.start + self.random.below(design.variants.len() as u32) as usize;
        let (size, interior) = (self.catalog.variants[variant].size, self.plan.interior());

        // On a long map it starts near one end, so that there is only one front to keep alive.
        let reach = interior.width().min(interior.height());
        let mut offset = |spare: i32| {
            let span = spare.min(reach);
            let from_end = self.random.between(span / 6, span - span / 6);
            if self.random.coin() { from_end } else { spare - from_end }
        };
        let origin = interior.top_left()
            + Cell::new(offset(interior.width() - size.x), offset(interior.height() - size.y));
        self.add(Placement { variant, origin }, None);
    }

    fn grow(&mut self) {
        while self.plan.max_rooms.is_none_or(|max| self.rooms.len() < max)
            && let Some(door) = self.open_doors.pop_front()
        {
            if let Some(placement) = self.choose(door) {
                self.add(placement, Some(door));
            }
        }
    }

    /// A few dead ends can close every door early, above all on a narrow map.
    fn regrow_while_stalled(&mut self) {
        let mut fruitless = 0;
        while fruitless < MAX_FRUITLESS_SETBACKS && self.shortcoming() > (0, 0) {
            let before = self.shortcoming();
            let depth = 1 << (fruitless % 6);
            let kept = self.rooms.len().saturating_sub(depth).max(1);
            let removed = self.cut_back(kept);
            self.open_doors
                .extend(removed.iter().filter_map(|room| room.parent).filter(|door| door.0 < kept));
            (kept.saturating_sub(depth)..kept).for_each(|room| self.queue_doors(room));
            self.grow();

            fruitless = if self.shortcoming() < before { 0 } else { fruitless + 1 };
            if self.shortcoming() > before {
                self.cut_back(kept);
                removed.iter().for_each(|room| self.add(room.placement, room.parent));
            }
        }
    }

    /// The required rooms that are missing, and then how far it is from `max_rooms` or from spanning the map.
    fn shortcoming(&self) -> (usize, usize) {
        let (interior, extent) = (self.plan.interior(), self.rooms[self.rooms.len() - 1].extent);
        let unreached = |spare: i32| (spare - self.entrances.usual_side).max(0) as usize;
        let unspanned = unreached(interior.width() - extent.width())
            + unreached(interior.height() - extent.height());
        (self.missing_count(), self.plan.max_rooms.map_or(unspanned, |max| max - self.rooms.len()))
    }

    fn add(&mut self, placement: Placement, parent: Option<DoorId>) {
        let variant = &self.catalog.variants[placement.variant];
        let bounds = variant.bounds_at(placement.origin);
        let extent = self.rooms.last().map_or(bounds, |last| last.extent.hull(bounds));
        let distance = parent.map_or(0, |(room, _)| self.rooms[room].distance + 1);
        self.stamp(placement, true);
        self.counts[variant.design] += 1;
        self.rooms.push(Grown { placement, parent, distance, extent });
        self.queue_doors(self.rooms.len() - 1);
    }

    /// Removes and returns all but the first `kept` rooms.
    fn cut_back(&mut self, kept: usize) -> Vec<Grown> {
        let removed = self.rooms.split_off(kept);
        for room in &removed {
            self.stamp(room.placement, false);
            self.counts[self.catalog.variants[room.placement.variant].design] -= 1;
        }
        self.open_doors.clear();
        removed
    }

    fn stamp(&mut self, placement: Placement, is_present: bool) {
        let variant = &self.catalog.variants[placement.variant];
        let kind = if is_present { CellKind::Room } else { CellKind::Rock };
        variant.floor.iter().for_each(|block| self.cells.fill(block.moved(placement.origin), kind));
        for opening in &variant.openings {
            let marks = &mut self.door_marks[opening.inside.top_left() + placement.origin];
            *marks = if is_present { *marks | side_bit(opening.side) } else { 0 };
        }
    }

    /// Starting from a random one, so that no side gets ahead of the others.
    fn queue_doors(&mut self, room: usize) {
        if self.is_dead_end(room) {
            return;
        }
        let count = self.catalog.variants[self.rooms[room].placement.variant].openings.len();
        let first = self.random.below(count as u32) as usize;
        self.open_doors.extend((0..count).map(|door| (room, (first + door) % count)));
    }

    /// Never the start, which all others grow from.
    fn is_dead_end(&self, room: usize) -> bool {
        room > 0 && self.catalog.design_of(self.rooms[room].placement.variant).is_dead_end
    }

    /// In map coordinates.
    fn opening(&self, (room, door): DoorId) -> Opening {
        let placement = self.rooms[room].placement;
        let opening = self.catalog.variants[placement.variant].openings[door];
        Opening { inside: opening.inside.moved(placement.origin), ..opening }
    }

    fn all_doors(&self) -> impl Iterator<Item = DoorId> {
        let counts = self
            .rooms
            .iter()
            .map(|room| self.catalog.variants[room.placement.variant].openings.len());
        counts.enumerate().flat_map(|(room, count)| (0..count).map(move |door| (room, door)))
    }
}

fn side_bit(side: Cell) -> u8 {
    Cell::SIDES.iter().position(|&other| other == side).map_or(0, |place| 1 << place)
}
