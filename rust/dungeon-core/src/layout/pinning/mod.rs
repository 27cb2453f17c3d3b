//! Sets a pinned room into the layout of any algorithm: clears its place, carves it, and joins up what that cut apart.

mod clearing;
mod joining;

use super::freeform::flimsy_rock;
use super::{Layout, paint};
use crate::grid::{Mask, Rect};
use crate::map::CellKind;
use crate::pins::Pin;
use crate::plan::Plan;

/// So many layouts are passed over if the pins leave them fewer rooms than `max_rooms` had.
const CHOOSY_ATTEMPTS: u8 = 16;

/// The error is the index in `pinned_rooms` of one that this layout cannot take.
pub(super) fn insert_all(layout: &mut Layout, plan: &Plan, attempt: u8) -> Result<(), usize> {
    let Some(first) = plan.pins.first() else { return Ok(()) };
    let before = layout.rooms().count;
    plan.pins.iter().try_for_each(|pin| insert(layout, pin, plan).ok_or(pin.index))?;
    let is_choosy = plan.max_rooms.is_some() && attempt < CHOOSY_ATTEMPTS;
    if is_choosy && layout.rooms().count < before { Err(first.index) } else { Ok(()) }
}

fn insert(layout: &mut Layout, pin: &Pin, plan: &Plan) -> Option<()> {
    if has_already(layout, pin, plan) {
        return Some(());
    }
    let walkable = |layout: &Layout| Mask::of(&layout.cells, CellKind::is_walkable);
    let (before, floor) =
        (walkable(layout), Mask::of_cells(plan.bounds, pin.floor.iter().copied()));
    let lost = clearing::find_loss(layout, &floor, plan);
    paint(&mut layout.cells, &lost, CellKind::Rock);
    layout.doors.retain(|door| !lost.contains(door[0]));
    layout.placements.retain(|&placed| !lost.contains(plan.catalog.first_cell(placed)));
    // Where the built-in rooms lose their hub, any room may be the start.
    let has_lost_start = layout.start.take_if(|start| lost.contains(*start)).is_some();
    if (has_lost_start && !plan.settings.templates.is_empty()) || lacks_a_template(layout, plan) {
        return None;
    }

    paint(&mut layout.cells, &floor, CellKind::Room);
    let site = lost.runs().into_iter().map(|run| run.rect()).fold(pin.drawn.bounds, Rect::hull);
    joining::join_all(layout, pin.floor[0], site, plan)?;

    // A filled door can leave a wall that is too thin. The pin's own pillars are as the user wants them.
    let flimsy = |floor: &Mask| flimsy_rock(floor, plan.wall_thickness);
    let new = flimsy(&walkable(layout)).without(&flimsy(&before)).without(&flimsy(&floor));
    (new.count() == 0).then_some(())
}

/// So that pinning a room leaves the dungeon that it came from as it is.
fn has_already(layout: &Layout, pin: &Pin, plan: &Plan) -> bool {
    let cells = &pin.drawn.cells;
    cells.iter().all(|&cell| layout.cells[cell] == CellKind::Room) && {
        let rooms = layout.rooms();
        let own = rooms.label_at(cells[0]) as usize;
        rooms.mask(plan.bounds, |room| room == own).cells().eq(cells.iter().copied())
    }
}

fn lacks_a_template(layout: &Layout, plan: &Plan) -> bool {
    let catalog = &plan.catalog;
    catalog.lacking(&layout.placements).any(|design| catalog.designs[design].is_hand_made)
}
