//! Fits work on layers into a frame's budget, together with the engine's update that it causes.

use super::bands::Band;
use crate::stage::Slot;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::time::{Duration, Instant};

const LAYERS: usize = Slot::ALL.len();
/// Rebuilding a chunk costs about as much as this many more cells.
const CELLS_PER_CHUNK: usize = 32;
/// What the navigation server takes for a tile's region, after the layer's update.
const REGION_TIME: Duration = Duration::from_micros(8);

/// By layer, the seconds that the engine's update is expected to take for a cell, learned from the frames before.
#[derive(Clone, Copy)]
pub struct Pace([f64; LAYERS]);

impl Default for Pace {
    /// Cautious, as the first frame has nothing to go by.
    fn default() -> Self {
        Self([8e-6; LAYERS])
    }
}

pub struct Frame {
    deadline: Instant,
    pace: Pace,
    changed_cells: [usize; LAYERS],
    /// What the last chunk is expected to take, and so the next.
    last_seconds: f64,
    is_empty: bool,
}

impl Frame {
    pub fn start(pace: Pace, deadline: Instant) -> Self {
        Self { deadline, pace, changed_cells: [0; LAYERS], last_seconds: 0.0, is_empty: true }
    }

    /// A band's update takes as long as its rows are, which is hard to foresee. So it is done at once.
    pub fn add_step(&mut self, index: usize, layer: &Gd<TileMapLayer>, band: Band, cells: usize) {
        self.is_empty = false;
        if band == Band::Whole {
            self.changed_cells[index] += cells + CELLS_PER_CHUNK;
            self.last_seconds = self.pace.0[index] * (cells + CELLS_PER_CHUNK) as f64;
        } else {
            self.last_seconds = update(layer);
        }
        if has_regions(layer) {
            self.set_aside(REGION_TIME * cells as u32);
        }
    }

    /// Keeps time free for what the last step will make the engine do later in the frame.
    pub fn set_aside(&mut self, time: Duration) {
        self.deadline = self.deadline.checked_sub(time).unwrap_or(self.deadline);
        self.last_seconds += time.as_secs_f64();
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn has_changed_other_than(&self, layer: usize) -> bool {
        self.changed_cells.iter().enumerate().any(|(other, &cells)| other != layer && cells > 0)
    }

    pub fn has_time(&self) -> bool {
        let updates =
            self.pace.0.iter().zip(self.changed_cells).map(|(each, cells)| each * cells as f64);
        Instant::now() + Duration::from_secs_f64(updates.sum::<f64>() + self.last_seconds)
            < self.deadline
    }

    /// Does the engine's update now, rather than unmeasured at the end of the frame. Scene tiles run scripts in it.
    pub fn finish<'a>(mut self, layers: impl Iterator<Item = &'a Gd<TileMapLayer>>) -> Pace {
        for ((layer, cells), expected) in layers.zip(self.changed_cells).zip(&mut self.pace.0) {
            if cells > 0 && layer.is_instance_valid() {
                *expected = (*expected + update(layer) / cells as f64) / 2.0;
            }
        }
        self.pace
    }
}

/// Whether its tiles may each make a navigation region.
pub fn has_regions(layer: &Gd<TileMapLayer>) -> bool {
    layer.is_instance_valid()
        && layer.is_navigation_enabled()
        && layer.get_tile_set().is_some_and(|set| set.get_navigation_layers_count() > 0)
}

/// Returns the seconds that it took.
fn update(layer: &Gd<TileMapLayer>) -> f64 {
    let start = Instant::now();
    layer.clone().update_internals();
    start.elapsed().as_secs_f64()
}
