//! Natural caves: smooth noise into caverns, tunnel between them, and divide them into chambers.

mod automaton;
mod chambers;
mod tunnels;

use super::Layout;
use crate::grid::{Components, Mask, Rect};
use crate::plan::Plan;
use crate::random::{Random, Streams, System};

/// Thin walls are rare after two rounds; this only bounds the work.
const MAX_THICKENING_ROUNDS: u32 = 64;

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Layout {
    let interior = plan.bounds.grown(-plan.wall_thickness);
    let caverns = automaton::grow(plan, interior, &mut streams.open(System::Layout));
    let placements = without_small_pockets(&caverns.placements(plan.corridor_width), plan);
    let floor = connect(placements, interior, plan, &mut streams.open(System::Corridors));
    chambers::divide(&floor, plan)
}

/// Keeps the pockets that are as large as a room, or makes one in the middle if there is none.
fn without_small_pockets(placements: &Mask, plan: &Plan) -> Mask {
    let pockets = Components::of(placements);
    let (areas, least_side) = (pockets.areas(), plan.room_size.min - plan.corridor_width + 1);
    let mut kept = pockets.mask(plan.bounds, |pocket| areas[pocket] >= least_side * least_side);
    if kept.count() == 0 {
        let (spare_x, spare_y) =
            (plan.bounds.width() - plan.room_size.min, plan.bounds.height() - plan.room_size.min);
        kept.fill(Rect::new(spare_x / 2, spare_y / 2, least_side, least_side));
    }
    kept
}

/// The floor that a body sweeps once all its placements are connected and no wall is too thin.
fn connect(mut placements: Mask, interior: Rect, plan: &Plan, random: &mut Random) -> Mask {
    let (body, wall) = (plan.corridor_width, plan.wall_thickness);
    let allowed =
        Rect { right: interior.right - body + 1, bottom: interior.bottom - body + 1, ..interior };
    tunnels::join_pockets(&mut placements, allowed, random);
    for _ in 0..MAX_THICKENING_ROUNDS {
        let rock = placements.covered(body).inverted();
        let thin = rock.clone().without(&rock.placements(wall).covered(wall));
        if thin.count() == 0 {
            break;
        }
        for cell in thin.cells() {
            let x = (cell.x - body / 2).clamp(allowed.left, allowed.right - 1);
            let y = (cell.y - body / 2).clamp(allowed.top, allowed.bottom - 1);
            placements.fill(Rect::new(x, y, 1, 1));
        }
        tunnels::join_pockets(&mut placements, allowed, random);
    }
    placements.covered(body)
}
