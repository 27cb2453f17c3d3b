//! What has to go to make space for a pinned room. Generated rooms are cut back; templates and passages go whole.

use crate::grid::{Cell, Components, Mask};
use crate::layout::{Layout, set_piece_margin};
use crate::map::CellKind;
use crate::plan::Plan;

/// The walkable cells that must become rock before `floor` is carved.
pub(super) fn find_loss(layout: &Layout, floor: &Mask, plan: &Plan) -> Mask {
    let walkable = Mask::of(&layout.cells, CellKind::is_walkable);
    let rooms = Mask::of(&layout.cells, |kind| kind == CellKind::Room);
    let passages = walkable.clone().without(&rooms);
    let anchors = layout.placements.iter().map(|&placed| plan.catalog.first_cell(placed));
    let templates = touching(&rooms, &Mask::of_cells(plan.bounds, anchors));
    let pinned_cells = plan.pins.iter().flat_map(|pin| pin.floor.iter().copied());
    let pinned = Mask::of_cells(plan.bounds, pinned_cells);

    let walled = floor.grown(plan.wall_thickness);
    let in_the_way = touching(&rooms, &walled).and(&floor.grown(set_piece_margin(plan.fit())));
    let mut lost = in_the_way.or(&walled.and(&passages));

    // Each loss can leave a nook, a scrap of a room or a passage to nowhere. Every round removes floor, so this ends.
    loop {
        let count = lost.count();
        lost = touching(&templates, &lost).or(&lost);
        lost = touching(&passages, &lost.grown_by_a_step()).or(&lost);
        let left = walkable.clone().without(&lost);
        let reached = left.placements(plan.corridor_width).covered(plan.corridor_width);
        lost = left.without(&reached).without(&templates).or(&lost);

        let left = rooms.clone().without(&lost);
        let kept = touching(&left, &pinned).or(&templates);
        let cut = touching(&left, &lost.grown_by_a_step().and(&left));
        let cropped = touching(&rooms, &lost).and(&cut).without(&kept);
        let roomy = touching(&cropped, &cropped.placements(plan.room_size.min));
        lost = cropped.without(&roomy).or(&lost);
        if lost.count() > count {
            continue;
        }
        let Some(surplus) = surplus_room(&left, &kept, floor, plan) else { return lost };
        lost = lost.or(&surplus);
    }
}

/// The room nearest to the pin, if there is no place for the pin under `max_rooms`.
fn surplus_room(rooms: &Mask, kept: &Mask, floor: &Mask, plan: &Plan) -> Option<Mask> {
    plan.max_rooms.filter(|&most| Components::of(rooms).count >= most)?;
    let pin: Cell = floor.cells().next()?;
    let nearest = |cells: &Mask| cells.cells().min_by_key(|cell| cell.steps_to(pin));
    let cell = nearest(&rooms.clone().without(kept)).or_else(|| nearest(rooms))?;
    Some(touching(rooms, &Mask::of_cells(plan.bounds, [cell])))
}

/// The connected parts of `cells` that share a cell with `other`.
fn touching(cells: &Mask, other: &Mask) -> Mask {
    let parts = Components::of(cells);
    let mut is_touched = vec![false; parts.count];
    for &(run, part) in &parts.runs {
        is_touched[part as usize] |= other.overlaps(run.rect());
    }
    parts.mask(cells.bounds(), |part| is_touched[part])
}
