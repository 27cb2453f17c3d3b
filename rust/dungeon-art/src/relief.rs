//! The three-quarter shape of a wall tile: which pixels are its top and which its face.

use crate::{Color, Image, Pattern, TILE_SIZE};

/// The height of the face that a wall shows on an open south side.
const FACE_HEIGHT: i32 = 10;

/// The cell below may begin its own face this far down, and a pattern cannot tell. So only this
/// much of the top can follow the edge and still meet the next tile.
const RIM_WIDTH: i32 = TILE_SIZE - FACE_HEIGHT;

/// What one pixel of a wall tile shows.
#[derive(Clone, Copy)]
pub(crate) enum Surface {
    /// The upright side, `row` pixels below the top's edge.
    Face { row: i32 },
    /// The top, `depth` pixels in from its nearest edge. `along` runs parallel to that edge.
    Rim { depth: i32, along: i32, edge: Edge },
    /// The top, away from all edges.
    Core,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    North,
    South,
    West,
    East,
    /// The inside of a bend.
    Corner,
}

/// Draws a straight-edged wall by asking for the colour of each pixel.
pub(crate) fn draw(wall: Pattern, color: impl Fn(Surface, i32, i32) -> Color) -> Image {
    Image::tile(|x, y| color(surface(wall, x, y), x, y))
}

fn surface(wall: Pattern, x: i32, y: i32) -> Surface {
    let is_top = |x, y| wall.covers(x, y) && wall.covers(x, y + FACE_HEIGHT);
    if !is_top(x, y) {
        return Surface::Face { row: y - RIM_WIDTH };
    }
    for depth in 0..RIM_WIDTH {
        let reach = depth + 1;
        let sides = [
            (Edge::North, 0, -reach, x),
            (Edge::South, 0, reach, x),
            (Edge::West, -reach, 0, y),
            (Edge::East, reach, 0, y),
        ];
        if let Some(&(edge, _, _, along)) =
            sides.iter().find(|(_, dx, dy, _)| !is_top(x + dx, y + dy))
        {
            return Surface::Rim { depth, along, edge };
        }
        let diagonals = [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach)];
        if diagonals.iter().any(|(dx, dy)| !is_top(x + dx, y + dy)) {
            return Surface::Rim { depth, along: x, edge: Edge::Corner };
        }
    }
    Surface::Core
}

/// Darkens a face where it ends, so that it matches the outline of the top.
pub(crate) fn face_outline(wall: Pattern) -> Image {
    draw(wall, |surface, x, y| match surface {
        Surface::Face { .. } if !wall.covers_rect(x - 1, y, x + 1, y) => Color::INK,
        _ => Color::CLEAR,
    })
}
