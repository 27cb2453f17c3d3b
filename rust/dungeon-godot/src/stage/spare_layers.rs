//! Layers that have room for a large dungeon before its first cell is painted.
//!
//! Each time a layer's table of cells doubles, the engine moves them all at once, which takes longer than a frame may
//! from about 150,000. The table never shrinks. So a layer that is yet to be made is filled and emptied on another
//! thread first, which is safe only while nobody else knows of it.

use super::{Changes, Scenery, Slot, Stage};
use crate::Outcome;
use crate::generated::Model;
use crate::worker::Worker;
use dungeon_core::CellKind;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::sync::atomic::Ordering;

const MOST_CELLS_WITHOUT: i32 = 256 * 256;

/// Freed with this, unless it has been given a parent.
pub struct SpareLayer(Slot, InstanceId);

impl SpareLayer {
    fn with_room_for(slot: Slot, cells: usize) -> Self {
        let mut layer = TileMapLayer::new_alloc();
        for index in 0..cells as i32 {
            let cell = layer.set_cell_ex(Vector2i::new(index % 1024, index / 1024));
            cell.source_id(0).atlas_coords(Vector2i::ZERO).done();
        }
        layer.clear();
        layer.update_internals();
        Self(slot, layer.instance_id())
    }

    fn layer(&self) -> Option<Gd<TileMapLayer>> {
        Gd::try_from_instance_id(self.1).ok()
    }
}

impl Drop for SpareLayer {
    fn drop(&mut self) {
        self.layer().filter(|layer| layer.get_parent().is_none()).into_iter().for_each(Gd::free);
    }
}

impl Stage {
    /// For a dungeon that will be painted whole. None if it is small, or has all its layers.
    pub fn start_spare_layers(
        &self,
        scenery: &Scenery,
        model: Model,
    ) -> Outcome<Option<Worker<Vec<SpareLayer>>>> {
        let is_missing = |&slot: &Slot| scenery.needs(slot) && self.layer(slot).is_none();
        let slots: Vec<Slot> = Slot::ALL.into_iter().filter(is_missing).collect();
        if slots.is_empty() || scenery.extent().area() <= MOST_CELLS_WITHOUT {
            return Ok(None);
        }
        let worker = Worker::start(move |progress| {
            let is_painted = |kind: &&CellKind| **kind != CellKind::Rock;
            let cells = model.get().map.cells.rows().flatten().filter(is_painted).count();
            let is_dense = |slot: Slot| slot.is_terrain() || slot == Slot::Shadows;
            (slots.into_iter())
                .take_while(|_| !progress.is_cancelled.load(Ordering::Relaxed))
                .map(|slot| {
                    SpareLayer::with_room_for(slot, if is_dense(slot) { cells } else { cells / 4 })
                })
                .collect()
        });
        worker.map(Some)
    }

    /// Makes them the generator's own, where it still has none.
    pub fn take_spare_layers(&self, spares: Vec<SpareLayer>, changes: &mut Changes) {
        for spare in spares.iter().filter(|spare| self.layer(spare.0).is_none()) {
            let lower = Slot::ALL.into_iter().take_while(|&slot| slot != spare.0);
            let beneath: Vec<_> = lower.filter_map(|slot| self.layer(slot)).collect();
            spare.layer().inspect(|layer| self.adopt(layer, spare.0.role(), &beneath, changes));
        }
    }
}
