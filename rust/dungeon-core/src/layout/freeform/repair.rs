//! Changes rough floor as little as it takes to keep the promises of every dungeon.
//!
//! The work is done on placements, the cells where the top left of a body can be: once those are
//! connected, the body reaches all the floor that they cover.

use super::tunnels::{Digger, Digging};
use crate::grid::{Cell, Components, Mask, Rect};
use crate::plan::Plan;
use crate::random::{Fraction, Random};

pub(super) fn make_passable(
    rough: &Mask,
    digging: Digging,
    plan: &Plan,
    random: &mut Random,
) -> Mask {
    let (body, interior) = (plan.corridor_width, plan.interior());
    let allowed =
        Rect { right: interior.right - body + 1, bottom: interior.bottom - body + 1, ..interior };
    let mut digger = Digger { allowed, digging, random };
    let mut placements = without_small_pockets(&rough.placements(body), plan);
    digger.join_pockets(&mut placements, Fraction::new(plan.settings.loop_chance));

    // Every round adds a placement, so this ends.
    loop {
        let floor = placements.covered(body);
        let flimsy = flimsy_rock(&floor, plan.wall_thickness);
        let mut to_cover: Vec<Rect> = flimsy.cells().map(|cell| Rect::square(cell, 1)).collect();
        to_cover.extend(squeezes(&floor, &placements, body));
        if to_cover.is_empty() {
            return floor;
        }
        for cells in to_cover {
            open_up(cells, &mut placements, allowed, body);
        }
        digger.join_pockets(&mut placements, Fraction(0));
    }
}

/// Keeps the pockets that are as large as a room, and adds one in the middle if they cannot make a room.
fn without_small_pockets(placements: &Mask, plan: &Plan) -> Mask {
    let pockets = Components::of(placements);
    let (areas, least_side) = (pockets.areas(), plan.room_size.min - plan.corridor_width + 1);
    let is_kept = |pocket: usize| areas[pocket] >= least_side * least_side;
    let mut kept = pockets.mask(plan.bounds, is_kept);
    let kept_runs = pockets.runs.iter().filter(|&&(_, pocket)| is_kept(pocket as usize));
    let extent = kept_runs.map(|(run, _)| run.rect()).reduce(Rect::hull).unwrap_or_default();
    if extent.width().min(extent.height()) < least_side {
        let (spare_x, spare_y) =
            (plan.bounds.width() - plan.room_size.min, plan.bounds.height() - plan.room_size.min);
        kept.fill(Rect::new(spare_x / 2, spare_y / 2, least_side, least_side));
    }
    kept
}

/// Rock that is too thin, or that meets other rock only at a corner, which would leak past a door.
pub(in crate::layout) fn flimsy_rock(floor: &Mask, thickness: i32) -> Mask {
    let rock = floor.clone().inverted();
    let thin = rock.clone().without(&rock.placements(thickness).covered(thickness));
    let floor_below = floor.moved(Cell::UP);
    let ledges = rock.and(&floor_below);
    let floor_over_rock = floor.clone().without(&floor_below);
    let beside = floor_over_rock.moved(Cell::LEFT).or(&floor_over_rock.moved(Cell::RIGHT));
    thin.or(&ledges.and(&beside))
}

/// Pairs of floor cells side by side that no body covers at once, so that only a thinner one gets from one to the other.
fn squeezes(floor: &Mask, placements: &Mask, body: i32) -> Vec<Rect> {
    if body == 1 {
        return Vec::new();
    }
    let inner = placements.covered(body - 1);
    let pairs = [Cell::RIGHT, Cell::DOWN].into_iter().flat_map(|way| {
        let firsts = floor
            .moved(way.times(-1))
            .and(floor)
            .without(&inner)
            .without(&inner.moved(way.transposed()));
        firsts
            .cells()
            .map(|cell| Rect::new(cell.x, cell.y, 1 + way.x, 1 + way.y))
            .collect::<Vec<_>>()
    });
    pairs.collect()
}

/// Covers `cells` with a placement, next to an existing one if possible, since that removes least rock.
fn open_up(cells: Rect, placements: &mut Mask, allowed: Rect, body: i32) {
    let covering = Rect {
        left: cells.right - body,
        top: cells.bottom - body,
        right: cells.left + 1,
        bottom: cells.top + 1,
    };
    let covering = covering.intersection(allowed);
    let is_attached = |at: &Cell| at.sides().into_iter().any(|side| placements.contains(side));
    let chosen = covering.cells().find(|&at| placements.contains(at));
    let chosen = chosen.or_else(|| covering.cells().find(is_attached));
    placements.insert(chosen.unwrap_or(covering.center()));
}
