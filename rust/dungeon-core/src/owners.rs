//! An id for each cell. A huge map keeps a byte a cell instead of four, as few ids meet in any small block.

use crate::grid::{Cell, Grid, Rect};

const BLOCK: i32 = 16;
/// Up to this many cells, speed matters more.
const MOST_UNPACKED: i32 = 2100 * 2100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Owners {
    Plain(Grid<u32>),
    /// Each cell's place in the list of its block.
    Packed(Grid<u8>, Vec<Vec<u32>>),
}

impl Owners {
    pub fn new(ids: Grid<u32>) -> Self {
        if ids.bounds().area() <= MOST_UNPACKED { Self::Plain(ids) } else { Self::packed(&ids) }
    }

    fn packed(ids: &Grid<u32>) -> Self {
        let last = Cell::new(ids.width() - 1, ids.height() - 1);
        let mut this =
            Self::Packed(Grid::like(ids, 0), vec![Vec::new(); block_of(last, ids.bounds()) + 1]);
        ids.bounds().cells().for_each(|cell| this.set(cell, ids[cell]));
        this
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> u32 {
        match self {
            Self::Plain(ids) => ids[cell],
            Self::Packed(places, lists) => {
                lists[block_of(cell, places.bounds())][usize::from(places[cell])]
            }
        }
    }

    pub fn set(&mut self, cell: Cell, id: u32) {
        match self {
            Self::Plain(ids) => ids[cell] = id,
            Self::Packed(places, lists) => {
                let list = &mut lists[block_of(cell, places.bounds())];
                let place = list.iter().rposition(|&known| known == id).unwrap_or(list.len());
                list.extend((place == list.len()).then_some(id));
                places[cell] = place as u8;
            }
        }
    }
}

fn block_of(cell: Cell, bounds: Rect) -> usize {
    (cell.y / BLOCK * (bounds.width() / BLOCK + 1) + cell.x / BLOCK) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_every_id_even_if_all_differ() {
        let mut ids = Grid::new(40, 33, 0);
        ids.bounds().cells().zip(70_000..).for_each(|(cell, id)| ids[cell] = id);
        let packed = Owners::packed(&ids);
        assert!(ids.bounds().cells().all(|cell| packed.get(cell) == ids[cell]));
    }
}
