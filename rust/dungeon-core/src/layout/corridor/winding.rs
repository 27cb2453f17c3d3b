use super::Route;
use crate::grid::Cell;
use crate::random::Random;

/// A route with the same doors that strays up to `sway` cells from the direct line between them.
/// None if the doors are too close to leave space for a turn.
pub(super) fn wander(route: &Route, sway: i32, wall: i32, random: &mut Random) -> Option<Route> {
    // Turns this far apart leave a full wall inside every bend.
    let stride = route.width + wall;
    if route.length() + route.width + 1 < 2 * stride {
        return None;
    }
    let points = &route.points;
    let (first, last) = (points[0], points[points.len() - 1]);
    let [from, to] =
        [(first, 0), (last, 1)].map(|(point, end)| point + route.exits()[end].times(stride));

    let is_upright = (to.y - from.y).abs() > (to.x - from.x).abs();
    let level = |cell: Cell| if is_upright { cell.transposed() } else { cell };
    let (origin, span) = (level(from), level(to) - level(from));
    let legs = span.x.abs() / stride;

    let mut points = vec![first, from];
    let mut x = origin.x;
    for leg in 1..=legs {
        let y = origin.y + span.y * leg / (legs + 1) + random.between(-sway, sway);
        let next_x = origin.x + span.x * leg / legs;
        points.extend([Cell::new(x, y), Cell::new(next_x, y)].map(level));
        x = next_x;
    }
    points.extend([to, last]);
    (legs > 0).then_some(Route { rooms: route.rooms, width: route.width, points })
}
