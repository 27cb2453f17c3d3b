//! A grid of pixels, and the few things that exports do with one.

use crate::tile_map::Flips;
use dungeon_core::{Cell, Rect};

/// Not premultiplied.
pub type Rgba = [u8; 4];

pub(super) const CLEAR: Rgba = [0; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    size: Cell,
    pixels: Vec<Rgba>,
    /// If so, drawing it is a plain copy.
    is_opaque: bool,
}

impl Picture {
    pub fn from_fn(size: Cell, color: impl FnMut(Cell) -> Rgba) -> Self {
        Self::new(size, Rect::new(0, 0, size.x, size.y).cells().map(color).collect())
    }

    /// Four bytes a pixel, row by row. None if there are too few.
    pub fn from_rgba(size: Cell, bytes: &[u8]) -> Option<Self> {
        let pixels = bytes.as_chunks().0.get(..size.x as usize * size.y as usize)?;
        Some(Self::new(size, pixels.to_vec()))
    }

    pub(super) fn filled(size: Cell, color: Rgba) -> Self {
        let pixels = vec![color; size.x as usize * size.y as usize];
        Self { size, pixels, is_opaque: color[3] == u8::MAX }
    }

    fn new(size: Cell, pixels: Vec<Rgba>) -> Self {
        Self { size, is_opaque: pixels.iter().all(|pixel| pixel[3] == u8::MAX), pixels }
    }

    pub fn size(&self) -> Cell {
        self.size
    }

    /// Clear outside the picture.
    pub fn pixel(&self, at: Cell) -> Rgba {
        if self.bounds().contains(at) { self.pixels[self.index(at)] } else { CLEAR }
    }

    pub(crate) fn is_clear(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == 0)
    }

    pub fn cut(&self, part: Rect) -> Self {
        Self::from_fn(Cell::new(part.width(), part.height()), |at| self.pixel(at + part.top_left()))
    }

    /// Averages when it shrinks, and keeps pixels sharp when it grows.
    pub fn resized(self, size: Cell) -> Self {
        if size == self.size {
            return self;
        }
        let span = |at: i32, old: i32, new: i32| {
            let scaled = |at: i32| (i64::from(at) * i64::from(old) / i64::from(new)) as i32;
            (scaled(at), (scaled(at + 1) - scaled(at)).max(1))
        };
        Self::from_fn(size, |at| {
            let (left, width) = span(at.x, self.size.x, size.x);
            let (top, height) = span(at.y, self.size.y, size.y);
            let mut sums = [0_u64; 4];
            for [red, green, blue, alpha] in
                Rect::new(left, top, width, height).cells().map(|at| self.pixel(at).map(u64::from))
            {
                let weighted = [red * alpha, green * alpha, blue * alpha, alpha];
                sums = [0, 1, 2, 3].map(|channel| sums[channel] + weighted[channel]);
            }
            let [red, green, blue] = [0, 1, 2].map(|channel| sums[channel] / sums[3].max(1));
            [red, green, blue, sums[3] / (width * height) as u64].map(|channel| channel as u8)
        })
    }

    pub(crate) fn flipped(&self, flips: Flips) -> Self {
        let swap = |cell: Cell| if flips.transpose { Cell::new(cell.y, cell.x) } else { cell };
        let size = swap(self.size);
        Self::from_fn(size, |at| {
            let x = if flips.horizontal { size.x - 1 - at.x } else { at.x };
            let y = if flips.vertical { size.y - 1 - at.y } else { at.y };
            self.pixel(swap(Cell::new(x, y)))
        })
    }

    /// Blends `top` over this picture, with its first pixel at `corner`.
    pub(super) fn draw(&mut self, top: &Self, corner: Cell) {
        let shared = top.bounds().moved(corner).intersection(self.bounds());
        if shared.is_empty() {
            return;
        }
        for y in shared.top..shared.bottom {
            let start = Cell::new(shared.left, y);
            let (from, to) = (top.index(start - corner), self.index(start));
            let source = &top.pixels[from..][..shared.width() as usize];
            let target = &mut self.pixels[to..][..source.len()];
            if top.is_opaque {
                target.copy_from_slice(source);
            } else {
                target.iter_mut().zip(source).for_each(|(below, &top)| *below = blend(top, *below));
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }

    fn index(&self, at: Cell) -> usize {
        at.y as usize * self.size.x as usize + at.x as usize
    }
}

fn blend(top: Rgba, below: Rgba) -> Rgba {
    let alpha = u32::from(top[3]);
    match alpha {
        0 => return below,
        255 => return top,
        _ => {}
    }
    let weights = [alpha * 255, u32::from(below[3]) * (255 - alpha)];
    let total = weights[0] + weights[1];
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        (u32::from(top[channel]) * weights[0] + u32::from(below[channel]) * weights[1] + total / 2)
            / total
    });
    [red, green, blue, (total + 127) / 255].map(|channel| channel as u8)
}
