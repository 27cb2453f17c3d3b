//! Which part each cell of a dungeon belongs to.

use super::{PART_COUNT, Part};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Grid};
use crate::map::CellKind;

/// One bit for each [`Part`], and one for rock.
pub(super) type Kinds = u8;
pub(super) const ROCK: Kinds = 1 << PART_COUNT;

pub(super) fn kind(part: Part) -> Kinds {
    1 << part as usize
}

/// The part that each cell belongs to, with a border of rock so that every cell has eight neighbours.
pub(super) fn padded_kinds(dungeon: &Dungeon, has_faces: bool) -> Grid<Kinds> {
    let cells = &dungeon.map.cells;
    let mut kinds = Grid::new(cells.width() + 2, cells.height() + 2, ROCK);
    let padded_rows = kinds.values_mut().chunks_exact_mut(cells.width() as usize + 2).skip(1);
    for (row, padded_row) in cells.rows().zip(padded_rows) {
        for (cell, slot) in row.iter().zip(&mut padded_row[1..]) {
            *slot = match cell {
                CellKind::Rock => ROCK,
                CellKind::Wall => kind(Part::Wall),
                _ => kind(Part::Floor),
            };
        }
    }
    if has_faces {
        for floor in dungeon.map.walkable().cells() {
            let above = (1..=dungeon.settings.wall_face_height as i32)
                .map(|rise| floor - Cell::new(0, rise));
            for face in above.take_while(|&cell| dungeon.map.kind(cell) == CellKind::Wall) {
                kinds[face + Cell::new(1, 1)] = kind(Part::Face);
            }
        }
    }
    kinds
}
