//! Which part each cell of a dungeon belongs to.

use super::{PART_COUNT, Part};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Grid, Mask, Rect};
use crate::map::CellKind;

/// One bit for each [`Part`], one for rock, and one that marks floor as a bridge.
pub(super) type Kinds = u8;
pub(super) const ROCK: Kinds = 1 << PART_COUNT;
pub(super) const BRIDGE: Kinds = ROCK << 1;

pub(super) fn kind(part: Part) -> Kinds {
    1 << part as usize
}

/// How the cells that are not plain floor or wall are painted.
pub(super) struct Exceptions<'a> {
    pub face_height: i32,
    pub liquid: Part,
    /// Cells that block as a wall does, but have floor beneath them.
    pub furniture: &'a [Cell],
}

/// The part that each cell of `window` belongs to, with a border so that every cell has eight neighbours.
pub(super) fn padded_kinds(
    dungeon: &Dungeon,
    window: Rect,
    exceptions: &Exceptions,
) -> Grid<Kinds> {
    let map = &dungeon.map;
    // Floor below the window can put a face into it.
    let padded = Rect { bottom: window.bottom + 1 + exceptions.face_height, ..window.grown(1) };
    let (on_map, origin) = (padded.intersection(map.cells.bounds()), padded.top_left());
    let mut kinds = Grid::new(padded.width(), padded.height(), ROCK);
    for y in (on_map.top..on_map.bottom).filter(|_| !on_map.is_empty()) {
        let row = map.cells.span(y, on_map.left, on_map.right);
        let first = kinds.offset(Cell::new(on_map.left, y) - origin);
        let slots = &mut kinds.values_mut()[first..][..row.len()];
        for (cell, slot) in row.iter().zip(&mut *slots) {
            *slot = match cell {
                CellKind::Rock => ROCK,
                CellKind::Wall => kind(Part::Wall),
                CellKind::Liquid => kind(exceptions.liquid),
                _ => kind(Part::Floor),
            };
        }
        let surfaces = dungeon.surfaces.span(y, on_map.left, on_map.right);
        for (surface, slot) in surfaces.iter().zip(&mut *slots) {
            *slot |= if surface.is_bridge() { BRIDGE } else { 0 };
        }
    }
    for door in map.doors_within(on_map).filter(|door| door.is_hidden()) {
        let cells = door.cells.iter().filter(|&&cell| on_map.contains(cell));
        cells.for_each(|&cell| kinds[cell - origin] = kind(Part::Wall));
    }
    let furniture = exceptions.furniture.iter().filter(|&&cell| on_map.contains(cell));
    furniture.for_each(|&cell| kinds[cell - origin] = kind(Part::Floor));

    if exceptions.face_height > 0 {
        let is_open = |own: Kinds| own & (kind(Part::Floor) | kind(Part::Liquid)) != 0;
        for floor in Mask::of(&kinds, is_open).cells() {
            for above in (1..=exceptions.face_height).map(|rise| floor - Cell::new(0, rise)) {
                if kinds.get(above) != Some(kind(Part::Wall)) {
                    break;
                }
                kinds[above] = kind(Part::Face);
            }
        }
    }
    kinds
}
