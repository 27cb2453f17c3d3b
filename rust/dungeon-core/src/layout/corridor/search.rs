//! The way round for rooms that no plain shape joins, such as a set piece whose only door faces away.

use super::{Port, Route};
use crate::grid::{Cell, Grid, Mask, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use std::collections::VecDeque;

/// The corridor with the fewest turns between any of the ports, staying close to `rooms`.
pub(in crate::layout) fn search_route(
    ports: [&[Port]; 2],
    rooms: Rect,
    cells: &Grid<CellKind>,
    plan: &Plan,
) -> Option<Route> {
    let (width, wall) = (plan.corridor_width, plan.wall_thickness);
    let window = rooms.grown(width + 2 * wall + 2).intersection(plan.bounds);
    // A point is the top left of the body together with the wall around it, within the window.
    let shift = window.top_left() + Cell::new(wall, wall);
    let mut rock = Mask::empty(window.width(), window.height());
    window
        .cells()
        .filter(|&cell| cells[cell] == CellKind::Rock)
        .for_each(|cell| _ = rock.insert(cell - window.top_left()));
    let clear = rock.placements(width + 2 * wall);
    let is_clear = |point: Cell| clear.bounds().contains(point) && clear.contains(point);

    let [starts, ends] = ports.map(|ports| {
        let doorsteps = ports.iter().flat_map(|&port| doorsteps(port, width, wall));
        doorsteps.filter(|step| is_clear(step.outside - shift)).collect::<Vec<_>>()
    });
    let mut came_from = Grid::new(window.width(), window.height(), None);
    let mut queue: VecDeque<Cell> = starts.iter().map(|start| start.outside - shift).collect();
    queue.iter().for_each(|&point| came_from[point] = Some(point));
    while let Some(corner) = queue.pop_front() {
        for side in Cell::SIDES {
            let mut point = corner + side;
            while is_clear(point) && came_from[point].is_none() {
                came_from[point] = Some(corner);
                queue.push_back(point);
                point = point + side;
            }
        }
    }

    let routes = ends.iter().filter_map(|end| {
        let last = end.outside - shift;
        came_from[last]?;
        let mut points: Vec<Cell> = std::iter::successors(Some(last), |&point| {
            came_from[point].filter(|&before| before != point)
        })
        .map(|point| point + shift)
        .collect();
        let start = starts.iter().find(|start| Some(&start.outside) == points.last())?;
        points.push(start.inside);
        points.reverse();
        points.push(end.inside);
        Some(Route { rooms: [start.floor, end.floor], width, points })
            .filter(|route| route.is_clear(cells, plan.interior(), wall))
    });
    routes.min_by_key(|route| (route.length(), route.points.len()))
}

/// A body just inside a possible door, and just clear of the wall outside it.
struct Doorstep {
    floor: Rect,
    inside: Cell,
    outside: Cell,
}

fn doorsteps(port: Port, width: i32, wall: i32) -> impl Iterator<Item = Doorstep> {
    let floor = port.floor;
    port.open_sides().flat_map(move |side| {
        let range = move |way: i32, low: i32, high: i32| {
            if way > 0 {
                high - width..=high - width
            } else {
                low..=if way < 0 { low } else { high - width }
            }
        };
        let rows = range(side.y, floor.top, floor.bottom);
        let insides = rows.flat_map(move |y| {
            range(side.x, floor.left, floor.right).map(move |x| Cell::new(x, y))
        });
        insides.map(move |inside| Doorstep {
            floor,
            inside,
            outside: inside + side.times(width + wall),
        })
    })
}
