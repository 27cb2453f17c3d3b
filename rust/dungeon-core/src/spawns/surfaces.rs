use crate::features::Features;
use crate::grid::{Cell, Grid};
use crate::map::Map;
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};
use crate::settings::choice;

choice!(
    /// How a floor cell looks. It never affects walking, and spawns may stand on any.
    Surface { Plain = "plain", Cracked = "cracked", Mossy = "mossy", HorizontalBridge = "horizontal_bridge", VerticalBridge = "vertical_bridge" }
);

impl Surface {
    pub fn is_bridge(self) -> bool {
        self >= Self::HorizontalBridge
    }
}

const SMALLEST_PATCH: i32 = 4;
const LARGEST_PATCH: i32 = 12;

pub(super) fn scatter(
    map: &Map,
    features: &Features,
    plan: &Plan,
    streams: Streams,
) -> Grid<Surface> {
    let mut surfaces = Grid::like(&map.cells, Surface::Plain);
    features.bridges.iter().for_each(|&(cell, surface)| surfaces[cell] = surface);
    let patches_per_cell = Fraction::new(plan.settings.special_floor_density).0 * 2
        / i64::from(SMALLEST_PATCH + LARGEST_PATCH);
    let mut random = streams.open(System::Surfaces);
    let mut frontier = Vec::new();
    for room in map.rooms.iter().filter(|room| !features.is_hand_made(room, plan)) {
        // A patch that starts outside the room is dropped, so counting by the bounds is right for any shape.
        let bounds = room.bounds;
        for _ in 0..random.round(Fraction(patches_per_cell).times(bounds.area())) {
            let surface = random.pick(&[Surface::Cracked, Surface::Mossy]);
            let mut left = random.between(SMALLEST_PATCH, LARGEST_PATCH);
            frontier.clear();
            frontier.push(Cell::new(
                random.between(bounds.left, bounds.right - 1),
                random.between(bounds.top, bounds.bottom - 1),
            ));
            while left > 0
                && let Some(cell) = random.take(&mut frontier)
            {
                if map.room_at(cell) == Some(room.id) && surfaces[cell] == Surface::Plain {
                    surfaces[cell] = surface;
                    frontier.extend(cell.sides());
                    left -= 1;
                }
            }
        }
    }
    surfaces
}
