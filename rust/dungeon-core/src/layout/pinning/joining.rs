//! Digs corridors around a pinned room until a body gets everywhere again.

use crate::grid::{Cell, Components, Mask, Rect};
use crate::layout::Layout;
use crate::layout::corridor::{Port, search_route};
use crate::map::CellKind;
use crate::plan::Plan;

/// `pinned` is the pinned room's first cell, and `site` holds all that has changed. None if a part cannot be reached.
pub(super) fn join_all(layout: &mut Layout, pinned: Cell, site: Rect, plan: &Plan) -> Option<()> {
    let site = site.grown(plan.room_size.max.min(32)).intersection(plan.bounds);
    loop {
        let standing =
            Mask::of(&layout.cells, CellKind::is_walkable).placements(plan.corridor_width);
        let parts = Components::of(&standing);
        if parts.count == 1 {
            return Some(());
        }
        let is_joined = |cell| parts.label_at(cell) == parts.label_at(pinned);
        let mut sides = [Vec::new(), Vec::new()];
        for (cell, port) in ports(layout, site, plan) {
            sides[usize::from(is_joined(cell))].push(port);
        }
        let route = search_route([&sides[1], &sides[0]], site, &layout.cells, plan)?;
        route.carve(&mut layout.cells);
        layout.doors.extend(route.doors().map(|door| door.cells().collect()));
    }
}

/// Each place in `site` where a door could be made, with the top left of a body just inside it.
fn ports(layout: &Layout, site: Rect, plan: &Plan) -> Vec<(Cell, Port)> {
    let (body, wall, catalog) = (plan.corridor_width, plan.wall_thickness, &plan.catalog);
    let mut rooms = Mask::of(&layout.cells, |kind| kind == CellKind::Room);
    let mut candidates = Vec::new();
    for placed in &layout.placements {
        // A hand-made room is entered only where it has a door.
        if catalog.design_of(placed.variant).is_hand_made {
            let variant = &catalog.variants[placed.variant];
            variant.floor.iter().for_each(|block| rooms.clear(block.moved(placed.origin)));
            let plain = variant.openings.iter().filter(|it| catalog.takes_corridors(it));
            candidates
                .extend(plain.map(|opening| {
                    (opening.reach(-body).top_left() + placed.origin, opening.side)
                }));
        }
    }
    let standing = rooms.placements(body).within(site);
    candidates.extend(standing.cells().flat_map(|cell| Cell::SIDES.map(|side| (cell, side))));

    let usable = candidates.into_iter().filter_map(|(cell, side)| {
        let floor = Rect::square(cell, body);
        let beyond = floor.moved(side.times(body + wall)).grown(wall);
        let is_solid = plan.bounds.encloses(beyond) && layout.cells.is_all(beyond, CellKind::Rock);
        (is_solid && site.contains(cell)).then(|| (cell, Port::along(floor, |open| open == side)))
    });
    usable.collect()
}
