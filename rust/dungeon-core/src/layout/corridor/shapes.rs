//! The plain shapes of a corridor. Each is written for one that leaves its first room sideways,
//! and transposed for one that leaves up or down.

use super::Route;
use crate::grid::{Cell, Rect};
use crate::random::Random;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Straight,
    OneTurn,
    TwoTurns,
}

#[derive(Clone, Copy)]
pub(super) struct Request {
    pub rooms: [Rect; 2],
    pub width: i32,
    pub wall: i32,
    /// Cells of wall between a door and the corner of its room.
    pub corner_gap: i32,
}

/// Positions along one axis, both ends included. It may be empty.
#[derive(Clone, Copy)]
struct Span(i32, i32);

impl Span {
    fn and(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.min(other.1))
    }

    fn pick(self, random: &mut Random) -> Option<i32> {
        (self.0 <= self.1).then(|| random.between(self.0, self.1))
    }
}

impl Request {
    /// A route of this shape with its doors at random, or none if the rooms' positions rule it out.
    pub fn propose(self, shape: Shape, random: &mut Random) -> Option<Route> {
        let transposed_first = random.coin();
        let points = [transposed_first, !transposed_first].into_iter().find_map(|transposed| {
            if !transposed {
                return self.sideways(shape, random);
            }
            let mut points =
                Self { rooms: self.rooms.map(Rect::transposed), ..self }.sideways(shape, random)?;
            points.iter_mut().for_each(|point| *point = point.transposed());
            Some(points)
        })?;
        Some(Route { rooms: self.rooms, width: self.width, points })
    }

    fn sideways(self, shape: Shape, random: &mut Random) -> Option<Vec<Cell>> {
        let [from, to] = self.rooms;
        Some(match shape {
            Shape::Straight => {
                let y = self.door_rows(from).and(self.door_rows(to)).pick(random)?;
                vec![self.inside(from, to.left, y), self.inside(to, from.left, y)]
            }
            Shape::OneTurn => {
                let y = self.door_row_clear_of(from, to, random)?;
                let x = self.door_row_clear_of(to.transposed(), from.transposed(), random)?;
                vec![
                    self.inside(from, x, y),
                    Cell::new(x, y),
                    self.inside(to.transposed(), y, x).transposed(),
                ]
            }
            Shape::TwoTurns => {
                let between = Span(
                    from.right.min(to.right) + self.wall,
                    from.left.max(to.left) - self.wall - self.width,
                );
                let x = between.pick(random)?;
                let (first_y, last_y) =
                    (self.door_rows(from).pick(random)?, self.door_rows(to).pick(random)?);
                vec![
                    self.inside(from, x, first_y),
                    Cell::new(x, first_y),
                    Cell::new(x, last_y),
                    self.inside(to, x, last_y),
                ]
            }
        })
    }

    /// Where the top of a door in the left or right wall of `room` can be.
    fn door_rows(self, room: Rect) -> Span {
        Span(room.top + self.corner_gap, room.bottom - self.width - self.corner_gap)
    }

    /// A door row of `room` from which a corridor passes above or below `other`.
    fn door_row_clear_of(self, room: Rect, other: Rect, random: &mut Random) -> Option<i32> {
        let above = self.door_rows(room).and(Span(i32::MIN, other.top - self.wall - self.width));
        let below = self.door_rows(room).and(Span(other.bottom + self.wall, i32::MAX));
        if above.1 - above.0 >= below.1 - below.0 { above.pick(random) } else { below.pick(random) }
    }

    /// The body in row `y` of `room`, against the wall that faces column `x`.
    fn inside(self, room: Rect, x: i32, y: i32) -> Cell {
        Cell::new(if x < room.left { room.left } else { room.right - self.width }, y)
    }
}
