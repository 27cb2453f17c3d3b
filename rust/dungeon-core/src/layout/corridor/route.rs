use crate::grid::{Cell, Grid, Rect};
use crate::map::CellKind;

/// A rectangle of a room's floor, and the sides through which a corridor may leave it.
#[derive(Clone, Copy)]
pub(in crate::layout) struct Port {
    pub floor: Rect,
    /// In the order of [`Cell::SIDES`].
    is_open: [bool; 4],
    /// A template's door: the corridor is as wide as it, where that fits.
    pub(super) door_width: Option<i32>,
}

impl Port {
    pub fn along(floor: Rect, is_open: impl Fn(Cell) -> bool) -> Self {
        Self { floor, is_open: Cell::SIDES.map(is_open), door_width: None }
    }

    pub fn door(floor: Rect, side: Cell) -> Self {
        let width = if side.x == 0 { floor.width() } else { floor.height() };
        Self { door_width: Some(width), ..Self::along(floor, |other| other == side) }
    }

    pub(super) fn open_sides(self) -> impl Iterator<Item = Cell> {
        Cell::SIDES.into_iter().zip(self.is_open).filter(|side| side.1).map(|side| side.0)
    }

    /// The rectangle that a body of this width starts in. Behind a wide door it is deeper than the floor itself.
    pub(super) fn holding(self, width: i32) -> Option<Rect> {
        let shortest = self.floor.width().min(self.floor.height());
        match (self.door_width, self.open_sides().next()) {
            (Some(door), Some(side)) => (width <= door)
                .then(|| self.floor.hull(self.floor.moved(side.times((shortest - width).min(0))))),
            _ => (width <= shortest).then_some(self.floor),
        }
    }
}

/// The path of a square body from just inside one room to just inside another.
/// Carving all that the body sweeps keeps the full width at every turn.
pub(in crate::layout) struct Route {
    /// The floor that it starts and ends in.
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

    /// The sides through which it leaves its first and its last room.
    pub(super) fn exits(&self) -> [Cell; 2] {
        let last = self.leg_count();
        [(0, 1), (last, last - 1)].map(|(from, to)| (self.points[to] - self.points[from]).signum())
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
        self.fill(cells, CellKind::Corridor);
        self.doors().into_iter().for_each(|door| cells.fill(door, CellKind::Door));
    }

    pub fn fill(&self, cells: &mut Grid<CellKind>, kind: CellKind) {
        (0..self.leg_count()).for_each(|leg| cells.fill(self.leg(leg), kind));
    }

    /// Whether it stays in `space`, with `wall` cells of rock between it and all other floor.
    pub(super) fn is_clear(&self, cells: &Grid<CellKind>, space: Rect, wall: i32) -> bool {
        let last = self.leg_count() - 1;
        // A room's own floor lies behind the wall that the door is in, and may be wider than the port.
        let behind =
            [0, 1].map(|end| self.rooms[end].grown(wall).moved(self.exits()[end].times(-wall)));
        (0..=last).all(|index| {
            let is_own_room = |cell| {
                (index == 0 && behind[0].contains(cell))
                    || (index == last && behind[1].contains(cell))
            };
            let leg = self.leg(index);
            let around = leg.grown(wall);
            space.encloses(leg)
                && (around.top..around.bottom).all(|y| {
                    let mut row =
                        cells.span(y, around.left, around.right).iter().zip(around.left..);
                    row.all(|(&kind, x)| {
                        kind == CellKind::Rock
                            || (kind == CellKind::Room && is_own_room(Cell::new(x, y)))
                    })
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
