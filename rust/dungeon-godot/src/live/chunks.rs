//! Which squares of the map are painted, and which should be.

use dungeon_core::{Cell, Rect};
use std::collections::BTreeSet;

/// The side of the engine's rendering and physics quadrants, which it rebuilds whole.
pub const CHUNK: i32 = 16;

pub struct Chunks {
    extent: Rect,
    /// When streaming, how many chunks are kept on each side of the focus.
    radius: Option<i32>,
    focus: Option<Cell>,
    /// None stands for all.
    painted: Option<BTreeSet<Cell>>,
    /// The nearest last.
    missing: Vec<Cell>,
    surplus: Vec<Cell>,
}

/// The chunks that these cells touch.
pub fn chunks_over(cells: Rect) -> Rect {
    let [left, top, right, bottom] =
        [cells.left, cells.top, cells.right + CHUNK - 1, cells.bottom + CHUNK - 1]
            .map(|edge| edge.div_euclid(CHUNK));
    Rect { left, top, right, bottom }
}

pub fn chunk_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(CHUNK), cell.y.div_euclid(CHUNK))
}

pub fn cells_in(chunk: Cell) -> Rect {
    Rect::square(chunk.times(CHUNK), CHUNK)
}

fn radius_for(distance: i32) -> i32 {
    (distance.max(1) + CHUNK - 1) / CHUNK
}

impl Chunks {
    /// Everything is painted. `distance` is how far from the focus cells stay painted when streaming.
    pub fn whole(extent: Rect, distance: Option<i32>) -> Self {
        let radius = distance.map(radius_for);
        Self {
            extent,
            radius,
            focus: None,
            painted: None,
            missing: Vec::new(),
            surplus: Vec::new(),
        }
    }

    /// Nothing is painted yet.
    pub fn empty(extent: Rect, distance: Option<i32>, start: Cell) -> Self {
        let mut this = Self { painted: Some(BTreeSet::new()), ..Self::whole(extent, distance) };
        this.aim_at(chunk_of(start));
        this
    }

    /// All that is wanted around `start` is painted.
    pub fn around(extent: Rect, distance: Option<i32>, start: Cell) -> Self {
        let mut this = if distance.is_some() {
            Self::empty(extent, distance, start)
        } else {
            Self::whole(extent, None)
        };
        while this.next_to_paint().is_some() {}
        this
    }

    /// How many are painted at once, wherever the focus is.
    pub fn most_cells(extent: Rect, distance: Option<i32>) -> i64 {
        let side = distance.map_or(i32::MAX, |cells| 2 * cells + 4 * CHUNK);
        i64::from(extent.width().min(side)) * i64::from(extent.height().min(side))
    }

    /// Returns whether the window moved.
    pub fn follow(&mut self, cell: Cell) -> bool {
        let chunk = chunk_of(cell);
        let has_moved = self.radius.is_some() && self.focus != Some(chunk);
        if has_moved {
            self.aim_at(chunk);
        }
        has_moved
    }

    /// Whether it streams, but with a window of another size.
    pub fn differs_from(&self, distance: i32) -> bool {
        self.radius.is_some_and(|radius| radius != radius_for(distance))
    }

    /// It takes effect when the window next follows.
    pub fn set_distance(&mut self, distance: i32) {
        (self.radius, self.focus) = (Some(radius_for(distance)), None);
    }

    /// The cells that are painted or about to be.
    pub fn window(&self) -> Rect {
        let around = self
            .focus
            .zip(self.radius)
            .map(|(focus, radius)| cells_in(focus).grown(radius * CHUNK));
        let window = around.map_or(self.extent, |around| around.intersection(self.extent));
        if window.is_empty() { Rect::default() } else { window }
    }

    /// For new chunks, which are all painted or all missing.
    pub(super) fn painted_cells(&self) -> Rect {
        if self.missing.is_empty() { self.window() } else { Rect::default() }
    }

    pub fn painted(&self) -> Vec<Cell> {
        self.painted.as_ref().map_or_else(
            || chunks_over(self.extent).cells().collect(),
            |own| own.iter().copied().collect(),
        )
    }

    pub fn is_painted(&self, chunk: Cell) -> bool {
        self.painted
            .as_ref()
            .map_or(chunks_over(self.extent).contains(chunk), |own| own.contains(&chunk))
    }

    pub(super) fn painted_parts(&self, window: Rect) -> Vec<Rect> {
        let window = window.intersection(self.extent);
        let chunks = chunks_over(window)
            .cells()
            .filter(|&chunk| self.is_painted(chunk) && !window.is_empty());
        chunks.map(|chunk| self.cells_of(chunk).intersection(window)).collect()
    }

    pub(super) fn focus(&self) -> Option<Cell> {
        self.focus
    }

    pub(super) fn is_streamed(&self) -> bool {
        self.radius.is_some()
    }

    pub fn is_whole(&self) -> bool {
        self.painted.is_none()
    }

    /// Whether all of the map is on its way.
    pub(super) fn is_filling_up(&self) -> bool {
        self.radius.is_none() && !self.missing.is_empty()
    }

    pub(super) fn painted_count(&self) -> usize {
        self.painted.as_ref().map_or(chunks_over(self.extent).area() as usize, BTreeSet::len)
    }

    pub(super) fn missing_count(&self) -> usize {
        self.missing.len()
    }

    pub(super) fn has_surplus(&self) -> bool {
        !self.surplus.is_empty()
    }

    /// Counts it as painted, and returns its cells.
    pub(super) fn next_to_paint(&mut self) -> Option<Rect> {
        let chunk = self.missing.pop()?;
        self.painted.as_mut()?.insert(chunk);
        if self.radius.is_none() && self.missing.is_empty() {
            self.painted = None;
        }
        Some(self.cells_of(chunk))
    }

    pub(super) fn next_to_erase(&mut self) -> Option<Rect> {
        let chunk = self.surplus.pop()?;
        self.painted.as_mut()?.remove(&chunk);
        Some(self.cells_of(chunk))
    }

    fn cells_of(&self, chunk: Cell) -> Rect {
        cells_in(chunk).intersection(self.extent)
    }

    fn aim_at(&mut self, focus: Cell) {
        self.focus = Some(focus);
        let painted: BTreeSet<Cell> = self.painted().into_iter().collect();
        let wanted = chunks_over(self.window());
        self.missing = wanted.cells().filter(|chunk| !painted.contains(chunk)).collect();
        self.missing.sort_by_cached_key(|&chunk| {
            -(i64::from(chunk.x - focus.x).pow(2) + i64::from(chunk.y - focus.y).pow(2))
        });
        // One more ring stays, so that walking to and fro over an edge repaints nothing.
        self.surplus =
            painted.iter().copied().filter(|&chunk| !wanted.grown(1).contains(chunk)).collect();
        self.painted = Some(painted);
    }
}
