use super::{Cell, Grid, Rect, Run};

/// A set of cells, one bit each, so that shapes grow and shrink 64 cells at a time.
/// Cells outside the map are never in the set.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mask {
    width: i32,
    height: i32,
    row_words: usize,
    words: Vec<u64>,
}

impl Mask {
    pub fn empty(width: i32, height: i32) -> Self {
        let row_words = (width as usize).div_ceil(64);
        Self { width, height, row_words, words: vec![0; row_words * height as usize] }
    }

    /// These cells of a map with the given bounds.
    pub fn of_cells(bounds: Rect, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut mask = Self::empty(bounds.width(), bounds.height());
        cells.into_iter().for_each(|cell| _ = mask.insert(cell));
        mask
    }

    /// Fills the rows in order, 64 cells for each call of `next_word`.
    pub fn from_words(width: i32, height: i32, next_word: impl FnMut() -> u64) -> Self {
        let mut mask = Self::empty(width, height);
        mask.words.fill_with(next_word);
        mask.trimmed()
    }

    /// The cells of `grid` whose value passes `test`.
    pub fn of<T: Copy>(grid: &Grid<T>, test: impl Fn(T) -> bool) -> Self {
        // Multiplying by this gathers the low bits of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut mask = Self::empty(grid.width(), grid.height());
        for (row, words) in grid.rows().zip(mask.words.chunks_exact_mut(mask.row_words)) {
            for (values, word) in row.chunks(64).zip(words) {
                let mut passed = [0; 64];
                for (flag, &value) in passed.iter_mut().zip(values) {
                    *flag = u8::from(test(value));
                }
                let bytes = std::array::from_fn(|index| {
                    (u64::from_le_bytes(passed.as_chunks().0[index]).wrapping_mul(GATHER) >> 56)
                        as u8
                });
                *word = u64::from_le_bytes(bytes);
            }
        }
        mask
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// `cell` must be on the map.
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[self.word_index(cell)] >> (cell.x & 63) & 1 == 1
    }

    /// Returns false if the cell was in the set already.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        let index = self.word_index(cell);
        self.words[index] |= 1 << (cell.x & 63);
        is_new
    }

    pub fn fill(&mut self, rect: Rect) {
        for (column, bits) in word_columns(rect) {
            for y in rect.top..rect.bottom {
                self.words[y as usize * self.row_words + column] |= bits;
            }
        }
    }

    pub fn clear(&mut self, rect: Rect) {
        for (column, bits) in word_columns(rect) {
            for y in rect.top..rect.bottom {
                self.words[y as usize * self.row_words + column] &= !bits;
            }
        }
    }

    pub fn overlaps(&self, rect: Rect) -> bool {
        word_columns(rect).any(|(column, bits)| {
            (rect.top..rect.bottom)
                .any(|y| self.words[y as usize * self.row_words + column] & bits != 0)
        })
    }

    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
        self
    }

    pub fn and(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    pub fn or(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    pub fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.trimmed()
    }

    /// Only the cells inside `rect`.
    pub fn within(self, rect: Rect) -> Self {
        let mut window = Self::empty(self.width, self.height);
        window.fill(rect);
        self.and(&window)
    }

    /// Every cell moved one step towards `side`.
    pub fn moved(&self, side: Cell) -> Self {
        self.moved_into(side, Self::empty(self.width, self.height))
    }

    /// Reuses the memory of `moved`.
    fn moved_into(&self, side: Cell, mut moved: Self) -> Self {
        let kept = self.words.len() - self.row_words;
        let rows = moved
            .words
            .chunks_exact_mut(self.row_words)
            .zip(self.words.chunks_exact(self.row_words));
        match side {
            Cell::RIGHT => rows.for_each(|(to, from)| {
                let mut carry = 0;
                for (to, from) in to.iter_mut().zip(from) {
                    (*to, carry) = (from << 1 | carry, from >> 63);
                }
            }),
            Cell::LEFT => rows.for_each(|(to, from)| {
                let mut carry = 0;
                for (to, from) in to.iter_mut().zip(from).rev() {
                    (*to, carry) = (from >> 1 | carry, from << 63);
                }
            }),
            Cell::DOWN => {
                moved.words[..self.row_words].fill(0);
                moved.words[self.row_words..].copy_from_slice(&self.words[..kept]);
            }
            Cell::UP => {
                moved.words[..kept].copy_from_slice(&self.words[self.row_words..]);
                moved.words[kept..].fill(0);
            }
            _ => unreachable!("{side} is not a side"),
        }
        if side == Cell::RIGHT { moved.trimmed() } else { moved }
    }

    /// Mirrored in the diagonal, so that columns become rows.
    pub fn transposed(&self) -> Self {
        let mut transposed = Self::empty(self.height, self.width);
        for (band, rows) in self.words.chunks(64 * self.row_words).enumerate() {
            let new_bands = transposed.words.chunks_mut(64 * transposed.row_words);
            for (column, new_rows) in new_bands.enumerate() {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(rows.chunks(self.row_words)) {
                    *word = row[column];
                }
                transpose(&mut block);
                for (word, row) in block.into_iter().zip(new_rows.chunks_mut(transposed.row_words))
                {
                    row[band] = word;
                }
            }
        }
        transposed
    }

    /// The set and every cell one step from it.
    pub fn grown_by_a_step(&self) -> Self {
        let (mut grown, mut moved) = (self.clone(), self.clone());
        for side in Cell::SIDES {
            moved = self.moved_into(side, moved);
            grown = grown.or(&moved);
        }
        grown
    }

    /// The set and every cell within `margin` of it, diagonals included.
    pub fn grown(&self, margin: i32) -> Self {
        self.swept(&Cell::SIDES, margin, Self::or)
    }

    /// The cells whose whole surroundings, out to `margin`, are in the set.
    pub fn shrunk(&self, margin: i32) -> Self {
        self.swept(&Cell::SIDES, margin, Self::and)
    }

    /// Where the top left cell of a square body can be, with all of the body inside the set.
    pub fn placements(&self, body: i32) -> Self {
        self.swept(&[Cell::LEFT, Cell::UP], body - 1, Self::and)
    }

    /// The cells that a square body covers at these placements.
    pub fn covered(&self, body: i32) -> Self {
        self.swept(&[Cell::RIGHT, Cell::DOWN], body - 1, Self::or)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words.chunks_exact(self.row_words).zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).flat_map(move |(&word, index)| {
                set_bits(word).map(move |bit| Cell::new(index * 64 + bit, y))
            })
        })
    }

    /// The unbroken stretches of each row, in scan order.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::with_capacity(self.words.len() * 4);
        for (row, y) in self.words.chunks_exact(self.row_words).zip(0..) {
            let (mut carry, mut open) = (0, None);
            for (&word, index) in row.iter().zip(0..) {
                for bit in set_bits(word ^ (word << 1 | carry)) {
                    let x = index * 64 + bit;
                    match open.take() {
                        Some(left) => runs.push(Run { y, left, right: x }),
                        None => open = Some(x),
                    }
                }
                carry = word >> 63;
            }
            runs.extend(open.map(|left| Run { y, left, right: self.width }));
        }
        runs
    }

    fn swept(&self, sides: &[Cell], steps: i32, merge: impl Fn(Self, &Self) -> Self) -> Self {
        let (mut swept, mut moved) = (self.clone(), self.clone());
        for &side in sides {
            for _ in 0..steps {
                moved = swept.moved_into(side, moved);
                swept = merge(swept, &moved);
            }
        }
        swept
    }

    fn word_index(&self, cell: Cell) -> usize {
        debug_assert!(self.bounds().contains(cell), "{cell} is outside the mask");
        cell.y as usize * self.row_words + (cell.x as usize >> 6)
    }

    /// Clears the bits beyond the last column.
    fn trimmed(mut self) -> Self {
        let used = u64::MAX >> (self.row_words as i32 * 64 - self.width);
        let mut last = self.row_words - 1;
        while let Some(word) = self.words.get_mut(last) {
            *word &= used;
            last += self.row_words;
        }
        self
    }
}

/// The words of a row that `rect` spans, each with the bits that it covers.
fn word_columns(rect: Rect) -> impl Iterator<Item = (usize, u64)> {
    let mut x = rect.left;
    std::iter::from_fn(move || {
        let (start, count) = (x, (rect.right - x).min(64 - (x & 63)));
        x += count;
        (count > 0).then(|| (start as usize >> 6, u64::MAX >> (64 - count) << (start & 63)))
    })
}

/// Swaps the top right and bottom left quarter of the square of bits, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << size) + 1);
        for rows in block.chunks_exact_mut(2 * size) {
            let (top, bottom) = rows.split_at_mut(size);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let differing = (*top >> size ^ *bottom) & left_halves;
                *top ^= differing << size;
                *bottom ^= differing;
            }
        }
    }
}

pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32)?;
        word &= word - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Streams, System};

    /// Widths on both sides of a word boundary, checked against cell-by-cell definitions.
    #[test]
    fn bit_operations_match_their_definitions() {
        for width in [1, 5, 63, 64, 65, 128, 130] {
            let mut random = Streams::new(width.into(), 1).open(System::Layout);
            let mut grid = Grid::new(width, 9, false);
            grid.bounds().cells().for_each(|cell| grid[cell] = random.below(8) > 0);
            let has = |cell| grid.get(cell) == Some(true);
            let cells_where = |test: &dyn Fn(Cell) -> bool| -> Vec<Cell> {
                grid.bounds().cells().filter(|&cell| test(cell)).collect()
            };
            let cells = |mask: Mask| -> Vec<Cell> { mask.cells().collect() };
            let mask = Mask::of(&grid, |value| value);
            let gaps = mask.clone().inverted();
            let is_gap = |cell| grid.get(cell) == Some(false);

            assert_eq!(cells(mask.clone()), cells_where(&has));
            let transposed = mask.transposed();
            assert_eq!(
                cells_where(&|cell| transposed.contains(cell.transposed())),
                cells_where(&has)
            );
            assert_eq!(transposed.transposed(), mask);
            assert_eq!(
                mask.runs().iter().flat_map(|run| run.rect().cells()).collect::<Vec<_>>(),
                cells_where(&has)
            );
            assert_eq!(
                cells(mask.placements(3)),
                cells_where(&|cell| Rect::square(cell, 3).cells().all(has))
            );
            assert_eq!(
                cells(mask.shrunk(1)),
                cells_where(&|cell| Rect::square(cell, 1).grown(1).cells().all(has))
            );
            assert_eq!(
                cells(gaps.grown(2)),
                cells_where(&|cell| Rect::square(cell, 1).grown(2).cells().any(is_gap))
            );
            assert_eq!(
                cells(gaps.covered(2)),
                cells_where(&|cell| Rect::square(cell - Cell::new(1, 1), 2).cells().any(is_gap))
            );
        }
    }
}
