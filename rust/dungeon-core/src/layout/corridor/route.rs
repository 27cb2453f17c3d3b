use crate::grid::{Cell, Grid, Rect};
use crate::map::CellKind;

/// The path of a square body from just inside one room to just inside another.
/// Carving all that the body sweeps keeps the full width at every turn.
pub(in crate::layout) struct Route {
    pub(super) rooms: [Rect; 2],
    pub(super) width: i32,
    /// The body's top left cell at both ends and at each turn.
    pub(super) points: Vec<Cell>,
}

impl Route {
    /// Straight along the top or left edge that both rooms share.
    pub fn between_aligned(rooms: [Rect; 2], width: i32) -> Self {
        let start = Cell::new(
            rooms[1].left.min(rooms[0].right - width),
            rooms[1].top.min(rooms[0].bottom - width),
        );
        Self { rooms, width, points: vec![start, rooms[1].top_left()] }
    }

    pub fn doors(&self) -> [Rect; 2] {
        let door = |leg, room: Rect| self.leg(leg).intersection(room.grown(1));
        [door(0, self.rooms[0]), door(self.leg_count() - 1, self.rooms[1])]
    }

    /// Steps from door to door.
    pub fn length(&self) -> i32 {
        self.points.windows(2).map(|leg| leg[0].steps_to(leg[1])).sum::<i32>() - self.width - 1
    }

    pub fn carve(&self, cells: &mut Grid<CellKind>) {
        (0..self.leg_count()).for_each(|leg| cells.fill(self.leg(leg), CellKind::Corridor));
        self.doors().into_iter().for_each(|door| cells.fill(door, CellKind::Door));
    }

    /// Whether it stays in `space`, with `wall` cells of rock between it and all other floor.
    pub(super) fn is_clear(&self, cells: &Grid<CellKind>, space: Rect, wall: i32) -> bool {
        let last = self.leg_count() - 1;
        (0..=last).all(|index| {
            let is_own_room = |cell| {
                (index == 0 && self.rooms[0].contains(cell))
                    || (index == last && self.rooms[1].contains(cell))
            };
            let leg = self.leg(index);
            let around = leg.grown(wall);
            space.encloses(leg)
                && (around.top..around.bottom).all(|y| {
                    let mut row =
                        cells.span(y, around.left, around.right).iter().zip(around.left..);
                    row.all(|(&kind, x)| kind == CellKind::Rock || is_own_room(Cell::new(x, y)))
                })
        })
    }

    fn leg_count(&self) -> usize {
        self.points.len() - 1
    }

    /// The cells swept between two points, less those inside the rooms at the ends.
    fn leg(&self, index: usize) -> Rect {
        let [from, to] =
            [index, index + 1].map(|point| Rect::square(self.points[point], self.width));
        let mut leg = from.hull(to);
        if index == 0 {
            leg = part_outside(leg, self.rooms[0]);
        }
        if index + 1 == self.leg_count() {
            leg = part_outside(leg, self.rooms[1]);
        }
        leg
    }
}

/// `leg` sticks out of exactly one side of `room`.
fn part_outside(leg: Rect, room: Rect) -> Rect {
    if leg.right > room.right {
        Rect { left: room.right, ..leg }
    } else if leg.left < room.left {
        Rect { right: room.left, ..leg }
    } else if leg.bottom > room.bottom {
        Rect { top: room.bottom, ..leg }
    } else {
        Rect { bottom: room.top, ..leg }
    }
}
