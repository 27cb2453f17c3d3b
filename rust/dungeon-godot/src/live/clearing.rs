//! Takes a dungeon off the stage over several frames.

use super::chunks::{CHUNK, chunks_over};
use super::pace::{Frame, Pace};
use crate::convert;
use crate::generated::GeneratedSpawn;
use crate::stage::{Footprint, ROOMS, SPAWNS, Slot, Stage, find_own};
use dungeon_core::{Cell, Rect};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::time::Instant;

pub struct Clearing {
    layers: Vec<Gd<TileMapLayer>>,
    footprints: Vec<Footprint>,
    /// The parents of instances, each with the number of its children that are still to be looked at.
    parents: Vec<(Gd<Node>, i32)>,
    chunks: Vec<Cell>,
    /// Each step erases one chunk of one layer. A layer at a time, as each update has a fixed cost.
    steps_left: usize,
    pace: Pace,
}

impl Clearing {
    /// `painted` is None if it is not known which chunks are.
    pub fn start(stage: Stage, painted: Option<Vec<Cell>>) -> Self {
        let with_footprints =
            stage.painted.iter().filter_map(|layer| Some((layer.clone(), Footprint::of(layer)?)));
        let (layers, footprints): (Vec<_>, Vec<_>) = with_footprints.take(Slot::ALL.len()).unzip();
        let all = || {
            footprints.first().into_iter().flat_map(|own| chunks_over(own.bounds).cells()).collect()
        };
        let chunks: Vec<Cell> = painted.unwrap_or_else(all);
        let parents =
            [ROOMS, SPAWNS].into_iter().filter_map(|role| find_own::<Node>(&stage.root, role));
        let parents = parents.map(|parent| (parent.clone(), parent.get_child_count())).collect();
        Self {
            steps_left: chunks.len() * layers.len(),
            layers,
            footprints,
            parents,
            chunks,
            pace: Pace::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.parents.is_empty() && self.steps_left == 0
    }

    pub fn fraction(&self) -> f64 {
        1.0 - self.steps_left as f64 / (self.chunks.len() * self.layers.len()).max(1) as f64
    }

    pub fn advance(&mut self, deadline: Instant) {
        let mut frame = Frame::start(self.pace, deadline);
        while (self.free_an_instance() || self.erase_a_chunk(&mut frame)) && frame.has_time() {}
        self.pace = frame.finish(self.layers.iter());
    }

    /// From the last, so that no sibling is renumbered. Returns false once there is none left.
    fn free_an_instance(&mut self) -> bool {
        let Some((parent, left)) = self.parents.last_mut() else { return false };
        *left =
            if parent.is_instance_valid() { (*left).min(parent.get_child_count()) - 1 } else { -1 };
        match *left {
            ..0 => _ = self.parents.pop(),
            index => {
                parent.get_child(index).filter(GeneratedSpawn::marks).into_iter().for_each(Gd::free)
            }
        }
        true
    }

    fn erase_a_chunk(&mut self, frame: &mut Frame) -> bool {
        let Some(step) = self.steps_left.checked_sub(1) else { return false };
        self.steps_left = step;
        let (index, chunk) = (step / self.chunks.len(), self.chunks[step % self.chunks.len()]);
        let (layer, footprint) = (&mut self.layers[index], self.footprints[index]);
        if layer.is_instance_valid() {
            let cells = Rect::square(chunk.times(CHUNK), CHUNK).intersection(footprint.bounds);
            cells.cells().for_each(|cell| {
                layer.erase_cell(convert::vector(footprint.projection.to_layer(cell)))
            });
            frame.add_chunk(index, cells.area().max(0) as usize);
        }
        true
    }
}
