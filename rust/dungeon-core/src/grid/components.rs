use super::{Cell, Mask, Rect};
use crate::union_find::UnionFind;

/// Cells of row `y` from `left` up to, and without, `right`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub y: i32,
    pub left: i32,
    pub right: i32,
}

impl Run {
    pub fn length(self) -> i32 {
        self.right - self.left
    }

    /// In scan order.
    pub(crate) fn ends_before(self, cell: Cell) -> bool {
        (self.y, self.right) <= (cell.y, cell.x)
    }

    pub fn rect(self) -> Rect {
        Rect { left: self.left, top: self.y, right: self.right, bottom: self.y + 1 }
    }
}

/// Separate groups of cells, labelled from 0 up to `count`.
#[derive(Default)]
pub struct Components {
    pub runs: Vec<(Run, u32)>,
    pub count: usize,
}

impl Components {
    /// The groups that hang together through sides, labelled in scan order.
    pub(crate) fn of(mask: &Mask) -> Self {
        let runs = mask.runs();
        let mut sets = UnionFind::new(runs.len());
        let mut above = 0;
        for (index, run) in runs.iter().enumerate() {
            while runs[above].ends_before(Cell::new(run.left, run.y - 1)) {
                above += 1;
            }
            let touching = (above..index)
                .take_while(|&other| runs[other].y < run.y && runs[other].left < run.right);
            for other in touching {
                sets.join(other as u32, index as u32);
            }
        }

        let mut components = Self { runs: Vec::with_capacity(runs.len()), count: 0 };
        for (index, run) in runs.into_iter().enumerate() {
            let root = sets.root(index as u32) as usize;
            let label =
                if root == index { components.count as u32 } else { components.runs[root].1 };
            components.count += usize::from(root == index);
            components.runs.push((run, label));
        }
        components
    }

    pub(crate) fn areas(&self) -> Vec<i32> {
        let mut areas = vec![0; self.count];
        for &(run, label) in &self.runs {
            areas[label as usize] += run.length();
        }
        areas
    }

    /// `cell` must be in a group.
    pub(crate) fn label_at(&self, cell: Cell) -> u32 {
        self.runs[self.runs.partition_point(|(run, _)| run.ends_before(cell))].1
    }

    /// A faster [`Self::label_at`], for cells that come row by row.
    pub(crate) fn labels_in_scan_order(&self) -> impl FnMut(Cell) -> u32 {
        let mut index = 0;
        move |cell| {
            while self.runs[index].0.ends_before(cell) {
                index += 1;
            }
            self.runs[index].1
        }
    }

    /// The cells of the groups that pass `keep`, on a map of the given bounds.
    pub(crate) fn mask(&self, bounds: Rect, keep: impl Fn(usize) -> bool) -> Mask {
        let mut mask = Mask::empty(bounds.width(), bounds.height());
        for (run, _) in self.runs.iter().filter(|&&(_, label)| keep(label as usize)) {
            mask.fill(run.rect());
        }
        mask
    }
}
