//! Makes a layout of floor of any shape: repairs it, cuts it at its necks and gathers the pieces
//! into chambers.

mod chambers;
mod necks;
mod repair;
mod tunnels;

pub(super) use repair::flimsy_rock;
pub(super) use tunnels::Digging;

use super::Layout;
use crate::grid::{Components, Grid, Mask};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Streams, System};

/// `rough` must leave room for the outer wall.
pub(super) fn lay_out(rough: &Mask, digging: Digging, plan: &Plan, streams: Streams) -> Layout {
    let floor = repair::make_passable(rough, digging, plan, &mut streams.open(System::Corridors));
    let mut cells = Grid::new(plan.bounds.width(), plan.bounds.height(), CellKind::Rock);
    let pillars = pillars(&floor, plan);
    let necks = necks::find(&floor, &pillars, plan);
    let doors = chambers::divide(&floor, &pillars, &necks, plan, &mut cells);
    doors.iter().for_each(|&door| cells.fill(door, CellKind::Door));
    Layout::new(cells, doors.into_iter().map(|door| door.cells().collect()).collect())
}

/// Small islands of rock. They stand in a room rather than divide it.
fn pillars(floor: &Mask, plan: &Plan) -> Mask {
    let islands = Components::of(&floor.clone().inverted());
    let (areas, largest) = (islands.areas(), (plan.corridor_width + plan.wall_thickness).pow(2));
    // The first is the outer wall.
    islands.mask(plan.bounds, |island| island > 0 && areas[island] <= largest)
}
