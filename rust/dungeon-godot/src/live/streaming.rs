//! Paints the chunks that are missing and erases those left behind, a frame's worth at a time.

use super::Live;
use super::bands::Band;
use super::chunks::{CHUNK, chunks_over};
use super::growth;
use super::instances::{Key, ROOM, Wanted};
use super::pace::{Frame, Pace};
use crate::stage::{Changes, Drawing, Placing, is_instance_parent};
use dungeon_core::{Cell, Rect};
use godot::prelude::*;
use std::collections::VecDeque;
use std::time::Instant;

const LARGE_LAYER_CHUNKS: usize = 1024;
/// The cells that a body may cover in the physics steps of one frame.
const REACH: i32 = 3;

#[derive(Default)]
pub(super) struct Backlog {
    /// Each a layer, the cells of a chunk and the part of them.
    to_paint: VecDeque<(usize, Rect, Band)>,
    steps_per_chunk: usize,
    pub to_add: VecDeque<Wanted>,
    /// New instances that `spawned` has not been emitted for.
    pub unannounced: Vec<Gd<Node>>,
    /// Instances that may have been left behind.
    to_check: Vec<Key>,
    pace: Pace,
    /// By layer, while a whole map is on its way.
    cell_counts: Vec<usize>,
}

impl Backlog {
    /// A new round begins with the first.
    fn next_layer(&self) -> usize {
        self.to_paint.front().map_or(0, |next| next.0)
    }
}

impl Live {
    /// Of the chunks that are wanted, the share that is painted and filled.
    pub fn fraction_in_place(&self) -> f64 {
        let chunks = self.chunks.borrow();
        let Backlog { to_paint, to_add, steps_per_chunk, .. } = &*self.backlog.borrow();
        let begun = to_paint.len().div_ceil(*steps_per_chunk.max(&1));
        // The scenes of a chunk are added before the next is painted, so they count as the rest of one.
        let left = chunks.missing_count() + begun.max(usize::from(!to_add.is_empty()));
        1.0 - left as f64 / (chunks_over(chunks.window()).area() + 1) as f64
    }

    pub fn has_backlog(&self) -> bool {
        self.fraction_in_place() < 1.0
            || self.chunks.borrow().has_surplus()
            || !self.backlog.borrow().to_check.is_empty()
    }

    pub fn take_unannounced(&self) -> Vec<Gd<Node>> {
        std::mem::take(&mut self.backlog.borrow_mut().unannounced)
    }

    pub(super) fn start_counting_cells(&self) {
        if self.chunks.borrow().is_filling_up() {
            let counts = self.layers.iter().map(|own| own.0.get_used_cells().len());
            self.backlog.borrow_mut().cell_counts = counts.collect();
        }
    }

    /// Takes at least one step, so that any budget gets there in the end.
    pub fn advance(&self, deadline: Instant) {
        let most_cells = self.backlog.borrow().cell_counts.iter().copied().max();
        let halfway = deadline - deadline.saturating_duration_since(Instant::now()) / 2;
        growth::touch_memory_for(most_cells.unwrap_or(0), halfway);
        self.work(deadline, Frame::has_time);
    }

    /// Whether a body on this cell could reach one that is yet to be painted.
    pub fn is_bare_around(&self, cell: Cell) -> bool {
        let (chunks, near) = (self.chunks.borrow(), Rect::square(cell, 1).grown(REACH));
        let near = near.intersection(self.model.get().map.cells.bounds());
        let is_near = |step: &(usize, Rect, Band)| !step.1.intersection(near).is_empty();
        !near.is_empty()
            && (chunks_over(near).cells().any(|chunk| !chunks.is_painted(chunk))
                || self.backlog.borrow().to_paint.iter().any(is_near))
    }

    /// Whatever the budget. The window must be there.
    pub fn paint_around(&self, cell: Cell) {
        self.work(Instant::now(), |_| self.is_bare_around(cell));
    }

    fn work(&self, deadline: Instant, goes_on: impl Fn(&Frame) -> bool) {
        let mut frame = Frame::start(self.backlog.borrow().pace, deadline);
        let mut changes = Changes::direct(&self.stage.root.clone().upcast());
        let mut placing = self.placing(&mut changes);
        while self.stage.is_alive() && self.step(&mut frame, &mut placing) && goes_on(&frame) {}
        let pace = frame.finish(self.layers.iter().map(|own| &own.0));
        self.backlog.borrow_mut().pace = pace;
        if self.stage.is_alive() {
            self.mark_if_partial(&mut changes);
        }
    }

    /// Returns false if there was nothing to do.
    fn step(&self, frame: &mut Frame, placing: &mut Placing) -> bool {
        let wanted = self.backlog.borrow_mut().to_add.pop_front();
        if let Some(wanted) = wanted {
            let node = self.instance(wanted, placing);
            self.backlog.borrow_mut().unannounced.extend(node);
            return true;
        }
        if self.must_keep_to_layer(frame) || self.needs_own_frame(frame) {
            return false;
        }
        if let Some((layer, cells, band)) = self.next_to_paint() {
            let drawing = self.scenery.draw(&self.model.get(), cells);
            let count = self.write(layer, &drawing, cells, band, false);
            if let Some(total) = self.backlog.borrow_mut().cell_counts.get_mut(layer) {
                *total += count;
            }
            if layer + 1 == self.layers.len() && band.is_last() {
                self.backlog.borrow_mut().to_add.extend(Wanted::all_in(drawing));
                self.note_change(cells);
            }
            frame.add_step(layer, &self.layers[layer].0, band, count);
            return true;
        }
        let surplus = self.chunks.borrow_mut().next_to_erase();
        if let Some(cells) = surplus {
            for layer in 0..self.layers.len() {
                self.write(layer, &Drawing::default(), cells, Band::Whole, true);
                let count = cells.area() as usize / self.layers.len();
                frame.add_step(layer, &self.layers[layer].0, Band::Whole, count);
            }
            if !self.chunks.borrow().has_surplus() {
                self.backlog.borrow_mut().to_check =
                    self.instances.borrow().keys().cloned().collect();
            }
            self.note_change(cells);
            return true;
        }
        let key = self.backlog.borrow_mut().to_check.pop();
        let left_behind = key.as_ref().filter(|key| self.is_left_behind(key));
        left_behind.and_then(|key| self.forget(key)).into_iter().for_each(Gd::free);
        key.is_some()
    }

    /// Each update of a layer has a cost that grows with the layer, so on a large one a frame keeps to one layer.
    fn must_keep_to_layer(&self, frame: &Frame) -> bool {
        let next = self.backlog.borrow().next_layer();
        self.chunks.borrow().painted_count() > LARGE_LAYER_CHUNKS
            && self.fraction_in_place() < 1.0
            && frame.has_changed_other_than(next)
    }

    fn needs_own_frame(&self, frame: &Frame) -> bool {
        let backlog = self.backlog.borrow();
        let cells = backlog.cell_counts.get(backlog.next_layer());
        cells.is_some_and(|&cells| growth::may_double(cells, CHUNK.pow(2) as usize))
            && !frame.is_empty()
    }

    /// In rounds of chunks, a layer at a time.
    fn next_to_paint(&self) -> Option<(usize, Rect, Band)> {
        let (backlog, mut chunks) = (&mut *self.backlog.borrow_mut(), self.chunks.borrow_mut());
        if backlog.to_paint.is_empty() && chunks.missing_count() > 0 {
            let count = (chunks.painted_count() / 16).clamp(1, 128);
            let round: Vec<Rect> = (0..count).map_while(|_| chunks.next_to_paint()).collect();
            for (index, (layer, _)) in self.layers.iter().enumerate() {
                let bands = Band::all_on(layer, chunks.painted_count());
                for &cells in &round {
                    backlog.to_paint.extend(bands.iter().map(|&band| (index, cells, band)));
                }
            }
            backlog.steps_per_chunk = backlog.to_paint.len() / round.len();
        }
        backlog.to_paint.pop_front()
    }

    /// By where it is now, so that an enemy that chases the player stays. So does what the game gave another parent.
    fn is_left_behind(&self, key: &Key) -> bool {
        let node = self.instances.borrow().get(key).and_then(|instance| instance.node());
        let is_ours = |node: &Gd<Node>| {
            node.is_inside_tree()
                && node.get_parent().is_some_and(|own| is_instance_parent(&self.stage.root, &own))
        };
        if !node.as_ref().is_none_or(is_ours) {
            return false;
        }
        let position = node
            .and_then(|node| node.try_cast::<Node2D>().ok())
            .map(|node| node.get_global_position());
        let cell = position
            .map_or(key.0, |position| self.space.cell_at(self.space.undo_global() * position));
        let mut rooms = self.scenery.rooms.iter().map(|room| room.bounds);
        let room = rooms.find(|bounds| key.1 == ROOM && bounds.top_left() == key.0);
        let chunks = chunks_over(room.unwrap_or(Rect::square(cell, 1)));
        !chunks.cells().any(|chunk| self.chunks.borrow().is_painted(chunk))
    }
}
