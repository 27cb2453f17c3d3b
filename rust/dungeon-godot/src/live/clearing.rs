//! Takes a dungeon off the stage over several frames.

use super::bands::Band;
use super::chunks::{CHUNK, cells_in, chunks_over};
use super::pace::{Frame, Pace, has_regions};
use crate::generated::GeneratedSpawn;
use crate::stage::{Footprint, Slot, Stage, instance_parents};
use dungeon_core::Cell;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::time::{Duration, Instant};

/// The navigation server searches all its regions for each one that goes, and a layer makes one for each tile with a
/// navigation polygon. So erasing a chunk takes it this long for each chunk there is.
const REGION_SEARCH: Duration = Duration::from_micros(8);

pub struct Clearing {
    layers: Vec<Gd<TileMapLayer>>,
    footprints: Vec<Footprint>,
    /// Those that are still to be emptied.
    parents: Vec<Gd<Node>>,
    /// What is left to free of the last one's children.
    children: Option<AnyArray>,
    chunk_count: usize,
    /// From the last, each erases a part of a chunk of one layer. A layer at a time, as each update has a fixed cost.
    steps: Vec<(usize, Cell, Band)>,
    step_count: usize,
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
        let parents = instance_parents(&stage.root);
        let mut steps = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let bands = Band::all_on(layer, chunks.len());
            for &chunk in &chunks {
                steps.extend(bands.iter().map(|&band| (index, chunk, band)));
            }
        }
        let (chunk_count, step_count) = (chunks.len(), steps.len());
        Self {
            layers,
            footprints,
            parents,
            children: None,
            chunk_count,
            steps,
            step_count,
            pace: Pace::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.parents.is_empty() && self.steps.is_empty()
    }

    pub fn fraction(&self) -> f64 {
        1.0 - self.steps.len() as f64 / self.step_count.max(1) as f64
    }

    pub fn advance(&mut self, deadline: Instant) {
        let mut frame = Frame::start(self.pace, deadline);
        while (self.free_an_instance() || self.erase_a_chunk(&mut frame)) && frame.has_time() {}
        self.pace = frame.finish(self.layers.iter());
    }

    /// From the last, so that no sibling is renumbered. Returns false once there is none left.
    fn free_an_instance(&mut self) -> bool {
        let Some(parent) = self.parents.last() else { return false };
        // Not by index, as the engine would sort them all after each removal.
        let list = || parent.get_children().upcast_any_array();
        match parent.is_instance_valid().then(|| self.children.get_or_insert_with(list).pop()) {
            Some(Some(child)) => {
                let is_ours = |child: &Gd<Node>| {
                    child.get_parent().as_ref() == Some(parent) && GeneratedSpawn::marks(child)
                };
                child.try_to::<Gd<Node>>().ok().filter(is_ours).into_iter().for_each(Gd::free);
            }
            _ => _ = (self.parents.pop(), self.children.take()),
        }
        true
    }

    fn erase_a_chunk(&mut self, frame: &mut Frame) -> bool {
        let Some((index, chunk, band)) = self.steps.pop() else { return false };
        let layer = &mut self.layers[index];
        if layer.is_instance_valid() {
            let cells = band.cells(cells_in(chunk), layer, self.footprints[index]);
            cells.iter().for_each(|cell| layer.erase_cell(cell.1));
            frame.add_step(index, layer, band, cells.len());
            if has_regions(layer) {
                frame.set_aside(
                    REGION_SEARCH * (self.chunk_count * cells.len()) as u32 / CHUNK.pow(2) as u32,
                );
            }
        }
        true
    }
}
