//! Fills in the dead-end rooms that `dead_end_chance` does not keep.

use super::endpoints::Endpoints;
use super::filling::{fill_in, remaining_doors};
use crate::features::Features;
use crate::layout::{Layout, raise_walls};
use crate::map::{CellKind, Map};
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};

/// None if every room stays.
pub(super) fn prune(
    map: &Map,
    features: &Features,
    ends: &Endpoints,
    plan: &Plan,
    streams: Streams,
) -> Option<Layout> {
    let chance = Some(plan.settings.dead_end_chance).filter(|&chance| chance < 1.0)?;
    let tree = &ends.tree;
    let is_required = |room| {
        let design = features.placement(room).map(|placed| plan.catalog.design_of(placed.variant));
        design.is_some_and(|design| !design.counts.contains(&0))
            || plan.pins.iter().any(|pin| pin.is_room(room, map))
    };
    let mut is_kept: Vec<bool> =
        map.rooms.iter().map(|room| room.is_on_main_path || is_required(room)).collect();
    for &(door, room) in &tree.loops {
        is_kept[room] = true;
        is_kept[tree.passages[map.doors[door].passage as usize].parent] = true;
    }

    let mut random = streams.open(System::DeadEnds);
    let mut doors = Vec::new();
    for &room in tree.order.iter().rev() {
        let Some(entry) = tree.entries[room] else { continue };
        let is_needed = map.rooms.len() - doors.len() <= plan.rooms_needed;
        if is_kept[room] || is_needed || random.chance(Fraction::new(chance)) {
            is_kept[entry.parent] = true;
        } else {
            doors.push(entry.door);
        }
    }
    doors.first()?;

    let mut cells = fill_in(map, &doors, ends.start, plan);
    raise_walls(&mut cells, plan);
    let is_left = |cell| cells[cell] == CellKind::Room;
    let placements = map.rooms.iter().filter_map(|room| features.placement(room));
    [ends.start, ends.exit].into_iter().all(is_left).then(|| Layout {
        doors: remaining_doors(map, &cells).into_iter().map(|door| door.0).collect(),
        placements: placements.filter(|&placed| is_left(plan.catalog.first_cell(placed))).collect(),
        start: None,
        partitions: Vec::new(),
        bridges: features.bridges.iter().copied().filter(|bridge| is_left(bridge.0)).collect(),
        cells: cells.clone(),
    })
}
