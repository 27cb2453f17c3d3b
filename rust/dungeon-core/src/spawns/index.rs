//! Finds the spawns in a window without looking at the others.

use super::{Spawn, Spawns};
use crate::grid::{Cell, Rect};

const BLOCK: i32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Index {
    blocks: Rect,
    /// For each block, row by row, where its spawns start in `spawns`; and then the end.
    starts: Vec<u32>,
    spawns: Vec<u32>,
}

impl Index {
    fn of(list: &[Spawn]) -> Self {
        let count =
            |along: fn(&Spawn) -> i32| list.iter().map(along).max().unwrap_or(0) / BLOCK + 1;
        let blocks = Rect::new(0, 0, count(|spawn| spawn.cell.x), count(|spawn| spawn.cell.y));
        let block = |cell: Cell| (cell.y / BLOCK * blocks.width() + cell.x / BLOCK) as usize;
        let mut starts = vec![0; blocks.area() as usize + 1];
        list.iter().for_each(|spawn| starts[block(spawn.cell)] += 1);
        (1..starts.len()).for_each(|block| starts[block] += starts[block - 1]);
        let mut spawns = vec![0; list.len()];
        for (index, spawn) in list.iter().enumerate().rev() {
            starts[block(spawn.cell)] -= 1;
            spawns[starts[block(spawn.cell)] as usize] = index as u32;
        }
        Self { blocks, starts, spawns }
    }
}

impl Spawns {
    /// Their indices, taken ones included.
    pub fn within(&self, window: Rect) -> impl Iterator<Item = u32> {
        let index = self.by_place.get_or_init(|| Index::of(&self.list));
        let Rect { left, top, right, bottom } = window;
        let [left, top, right, bottom] =
            [left, top, right + BLOCK - 1, bottom + BLOCK - 1].map(|edge| edge.div_euclid(BLOCK));
        let blocks = Rect { left, top, right, bottom }.intersection(index.blocks);
        let rows =
            (blocks.top..blocks.bottom).filter(move |_| !blocks.is_empty()).flat_map(move |y| {
                let start = |x| index.starts[(y * index.blocks.width() + x) as usize] as usize;
                index.spawns[start(blocks.left)..start(blocks.right)].iter().copied()
            });
        rows.filter(move |&spawn| window.contains(self.list[spawn as usize].cell))
    }

    /// The index of the one that is still there.
    pub fn at(&self, cell: Cell) -> Option<u32> {
        self.within(Rect::square(cell, 1)).find(|&spawn| !self.list[spawn as usize].is_taken)
    }
}
