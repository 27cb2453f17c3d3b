//! Finds a corridor between two rooms that touches nothing else.

mod route;
mod search;
mod shapes;
mod winding;

pub(super) use route::{Port, Route};
pub(super) use search::search_route;

use crate::grid::{Grid, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Fraction, Random};
use crate::settings::CorridorStyle;
use shapes::{Request, Shape};

/// Door positions are drawn at random, so a blocked shape may fit on another try.
const TRIES_PER_SHAPE: u32 = 3;

/// A corridor within `space`, in the style and width that the settings ask for.
pub(super) fn find_route(
    ports: [Port; 2],
    space: Rect,
    cells: &Grid<CellKind>,
    plan: &Plan,
    random: &mut Random,
) -> Option<Route> {
    let style = match plan.settings.corridor_style {
        CorridorStyle::Both => random.pick(&[CorridorStyle::L, CorridorStyle::Straight]),
        style => style,
    };
    let (usual, wall) = (plan.corridor_width, plan.wall_thickness);
    let overlap = ports[0].floor.intersection(ports[1].floor);
    let shapes: &[Shape] = match style {
        CorridorStyle::Straight if overlap.width().max(overlap.height()) >= usual => {
            &[Shape::Straight]
        }
        CorridorStyle::Winding => &[Shape::TwoTurns, Shape::OneTurn, Shape::Straight],
        _ => &[Shape::OneTurn, Shape::Straight, Shape::TwoTurns],
    };
    let is_clear = |route: &Route| route.is_clear(cells, space, wall);
    let uses_open_sides = |route: &Route| {
        ports
            .iter()
            .zip(route.exits())
            .all(|(port, exit)| port.open_sides().any(|side| side == exit))
    };

    let is_wide = random.chance(Fraction::new(plan.settings.wide_corridor_chance));
    let widest =
        ports.iter().filter_map(|port| port.door_width).min().unwrap_or(usual + i32::from(is_wide));
    let route =
        [widest, usual].into_iter().skip(usize::from(widest == usual)).find_map(|width| {
            let rooms = [ports[0].holding(width)?, ports[1].holding(width)?];
            // Doors keep away from a room's corners unless nothing else fits.
            [1, 0].into_iter().find_map(|corner_gap| {
                let request = Request { rooms, width, wall, corner_gap };
                shapes.iter().find_map(|&shape| {
                    (0..TRIES_PER_SHAPE)
                        .map_while(|_| request.propose(shape, random))
                        .find(|route| uses_open_sides(route) && is_clear(route))
                })
            })
        })?;

    if style != CorridorStyle::Winding {
        return Some(route);
    }
    let mut wandering = [3, 2, 2, 1, 1, 1, 0]
        .into_iter()
        .map_while(|sway| winding::wander(&route, sway, wall, random));
    Some(wandering.find(is_clear).unwrap_or(route))
}
