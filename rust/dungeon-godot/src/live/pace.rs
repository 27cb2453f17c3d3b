//! Fits work on layers into a frame's budget, together with the engine's update that it causes.

use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::time::{Duration, Instant};

/// What the engine's update is expected to take for each cell changed, learned from the frames before.
#[derive(Clone, Copy)]
pub struct Pace {
    seconds_per_cell: f64,
}

impl Default for Pace {
    /// Cautious, as the first frame has nothing to go by.
    fn default() -> Self {
        Self { seconds_per_cell: 10e-6 }
    }
}

pub struct Frame {
    deadline: Instant,
    pace: Pace,
    pub changed_cells: usize,
}

impl Frame {
    pub fn start(pace: Pace, deadline: Instant) -> Self {
        Self { deadline, pace, changed_cells: 0 }
    }

    /// Leaves room for one more step like a full chunk.
    pub fn has_time(&self) -> bool {
        let cells = self.changed_cells + if self.changed_cells > 0 { 256 } else { 0 };
        Instant::now() + Duration::from_secs_f64(self.pace.seconds_per_cell * cells as f64)
            < self.deadline
    }

    /// Does the engine's update now, rather than unmeasured at the end of the frame. Scene tiles run scripts in it.
    pub fn finish(self, layers: &[Gd<TileMapLayer>]) -> Pace {
        if self.changed_cells == 0 {
            return self.pace;
        }
        let start = Instant::now();
        layers
            .iter()
            .filter(|layer| layer.is_instance_valid())
            .for_each(|layer| layer.clone().update_internals());
        let measured = start.elapsed().as_secs_f64() / self.changed_cells as f64;
        // It slows down at once, and speeds up step by step.
        Pace { seconds_per_cell: measured.max(0.7 * self.pace.seconds_per_cell + 0.3 * measured) }
    }
}
