//! Which part each cell of a dungeon belongs to.

use super::{PART_COUNT, Part};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Grid, Mask};
use crate::map::CellKind;
use crate::spawns::Surface;

/// One bit for each [`Part`], one for rock, and one that marks floor as a bridge.
pub(super) type Kinds = u8;
pub(super) const ROCK: Kinds = 1 << PART_COUNT;
pub(super) const BRIDGE: Kinds = ROCK << 1;

pub(super) fn kind(part: Part) -> Kinds {
    1 << part as usize
}

/// The part that each cell belongs to, with a border of rock so that every cell has eight neighbours.
pub(super) fn padded_kinds(dungeon: &Dungeon, has_faces: bool, liquid: Part) -> Grid<Kinds> {
    let cells = &dungeon.map.cells;
    let mut kinds = Grid::new(cells.width() + 2, cells.height() + 2, ROCK);
    let padded_rows = kinds.values_mut().chunks_exact_mut(cells.width() as usize + 2).skip(1);
    for (row, padded_row) in cells.rows().zip(padded_rows) {
        for (cell, slot) in row.iter().zip(&mut padded_row[1..]) {
            *slot = match cell {
                CellKind::Rock => ROCK,
                CellKind::Wall => kind(Part::Wall),
                CellKind::Liquid => kind(liquid),
                _ => kind(Part::Floor),
            };
        }
    }
    if liquid == Part::Liquid {
        let bridges = Mask::of(&dungeon.surfaces, Surface::is_bridge);
        bridges.cells().for_each(|cell| kinds[cell + Cell::new(1, 1)] |= BRIDGE);
    }
    if has_faces {
        for floor in Mask::of(cells, |kind| kind > CellKind::Wall).cells() {
            let above = (1..=dungeon.settings.wall_face_height as i32)
                .map(|rise| floor - Cell::new(0, rise));
            for face in above.take_while(|&cell| dungeon.map.kind(cell) == CellKind::Wall) {
                kinds[face + Cell::new(1, 1)] = kind(Part::Face);
            }
        }
    }
    kinds
}
