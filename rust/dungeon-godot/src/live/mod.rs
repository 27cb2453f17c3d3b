//! The dungeon that is on the stage, kept in step with every change to it.
//!
//! Scripts run whenever a scene is added or removed, and may call back. So nothing here is borrowed at such a time.

mod bands;
mod chunks;
mod clearing;
mod growth;
mod hand_edits;
mod instances;
mod pace;
mod stored_scenes;
mod streaming;

pub use chunks::{CHUNK, Chunks, cells_in, chunks_over};
pub use clearing::Clearing;

use crate::generated::{GeneratedDungeon, Model};
use crate::stage::{CellSpace, Changes, Drawing, Scenery, Slot, Stage, has_mark};
use bands::Band;
use dungeon_core::grid::Grid;
use dungeon_core::tiles::TileId;
use dungeon_core::{CellKind, Rect};
use godot::classes::{Engine, TileMapLayer};
use godot::prelude::*;
use instances::Instances;
use std::cell::RefCell;
use std::collections::VecDeque;

/// Marks a floor layer that holds only a part of its dungeon, so that a saved copy is not taken for hand edits.
const PARTIAL_META: &str = "_dungeon_partial";
const REMEMBERED_CHANGES: usize = 512;

pub struct Live {
    pub dungeon: Gd<GeneratedDungeon>,
    pub model: Model,
    pub stage: Stage,
    pub space: CellSpace,
    pub chunks: RefCell<Chunks>,
    pub scenery: Scenery,
    /// Each layer once, with the slots that it holds.
    layers: Vec<(Gd<TileMapLayer>, Vec<Slot>)>,
    instances: RefCell<Instances>,
    backlog: RefCell<streaming::Backlog>,
    /// How many windows have changed, and the latest of them.
    changes: RefCell<(u64, VecDeque<Rect>)>,
}

impl Live {
    /// Replaces the stage's cells with those of the chunks that `chunks` counts as painted.
    /// The drawing's scenes are left to [`Self::replace_instances`].
    pub fn paint(
        mut stage: Stage,
        scenery: Scenery,
        dungeon: &Gd<GeneratedDungeon>,
        chunks: Chunks,
        changes: &mut Changes,
    ) -> Option<(Self, Drawing)> {
        let model = &dungeon.bind().model.get();
        let drawing = scenery.draw(model, chunks.painted_cells());
        let wall_count = match chunks.is_filling_up() {
            true => {
                model.map.cells.rows().flatten().filter(|&&kind| kind == CellKind::Wall).count()
            }
            false => drawing.cells[Slot::Wall as usize].count(),
        };
        let targets = stage.paint(&scenery, &drawing, wall_count, changes);
        let this = Self::new(stage, scenery, dungeon, chunks, targets)?;
        this.mark_if_partial(changes);
        this.start_counting_cells();
        Some((this, drawing))
    }

    /// For a dungeon that a scene brought with it. None if its layers are no longer the assigned ones, or the skin
    /// has other tiles by now.
    pub fn adopt(
        stage: Stage,
        scenery: Scenery,
        dungeon: &Gd<GeneratedDungeon>,
        chunks: Chunks,
    ) -> Option<Self> {
        let layers = Slot::ALL.into_iter().filter_map(|slot| Some((slot, stage.layer(slot)?)));
        let targets: Vec<_> = layers.filter(|(_, layer)| stage.painted.contains(layer)).collect();
        targets.first().filter(|first| first.0 == Slot::Floor)?;
        if stage.has_other_tiles_than(&scenery.art) {
            return None;
        }
        let this = Self::new(stage, scenery, dungeon, chunks, targets)?;
        let mut drawing = this.scenery.draw(&this.model.get(), this.scenery.extent());
        let late = this.find_instances(&mut drawing);
        this.take_in_hand_edits(&drawing, &late);
        if !Engine::singleton().is_editor_hint() {
            this.swap_tiles_for(late);
        }
        Some(this)
    }

    fn new(
        stage: Stage,
        scenery: Scenery,
        dungeon: &Gd<GeneratedDungeon>,
        chunks: Chunks,
        targets: Vec<(Slot, Gd<TileMapLayer>)>,
    ) -> Option<Self> {
        let slots_of = |layer: &Gd<TileMapLayer>| {
            targets.iter().filter(|own| own.1 == *layer).map(|own| own.0).collect::<Vec<_>>()
        };
        let layers = stage.painted.iter().map(|layer| (layer.clone(), slots_of(layer)));
        Some(Self {
            layers: layers.filter(|own| !own.1.is_empty()).collect(),
            dungeon: dungeon.clone(),
            model: dungeon.bind().model.clone(),
            space: stage.space()?,
            chunks: RefCell::new(chunks),
            instances: RefCell::default(),
            backlog: RefCell::default(),
            changes: RefCell::default(),
            stage,
            scenery,
        })
    }

    pub fn is_partial(floor_layer: &Gd<TileMapLayer>) -> bool {
        has_mark(floor_layer, PARTIAL_META)
    }

    /// Whether the scene of a hand-made room has tiles of its own here, which the generator cannot repaint.
    pub fn is_in_room_scene(&self, cell: dungeon_core::Cell) -> bool {
        self.scenery.rooms.iter().any(|room| room.bounds.contains(cell))
    }

    /// Brings the painted part of `window` up to date with the dungeon.
    pub fn refresh(&self, window: Rect) {
        let parts = self.chunks.borrow().painted_parts(window);
        for part in parts.into_iter().filter(|_| self.stage.is_alive()) {
            let drawing = self.scenery.draw(&self.model.get(), part);
            (0..self.layers.len())
                .for_each(|layer| _ = self.write(layer, &drawing, part, Band::Whole, true));
            self.refresh_instances(drawing, part);
        }
        self.note_change(window);
    }

    /// The one that the player is in when streaming, or else the start's.
    pub fn focus_chunk(&self) -> dungeon_core::Cell {
        self.chunks.borrow().focus().unwrap_or_else(|| chunks::chunk_of(self.model.get().start))
    }

    pub fn change_count(&self) -> u64 {
        self.changes.borrow().0
    }

    /// None if they are too many to remember.
    pub fn changes_since(&self, count: u64) -> Option<Vec<Rect>> {
        let (total, latest) = &*self.changes.borrow();
        let first = latest.len().checked_sub((total - count) as usize)?;
        Some(latest.range(first..).copied().collect())
    }

    fn note_change(&self, window: Rect) {
        let (count, latest) = &mut *self.changes.borrow_mut();
        *count += 1;
        latest.push_back(window);
        if latest.len() > REMEMBERED_CHANGES {
            latest.pop_front();
        }
    }

    fn mark_if_partial(&self, changes: &mut Changes) {
        let is_partial = !self.chunks.borrow().is_whole() || self.fraction_in_place() < 1.0;
        changes.set_mark(&self.stage.painted[0], PARTIAL_META, is_partial);
    }

    /// What the drawing puts on one layer, by cell of `window`.
    fn tiles_on(&self, slots: &[Slot], drawing: &Drawing, window: Rect) -> Grid<Option<TileId>> {
        let mut tiles = Grid::new(window.width(), window.height(), None);
        for (cell, tile) in slots.iter().flat_map(|&slot| drawing.cells[slot as usize].iter()) {
            tiles[self.space.to_dungeon_cell(cell) - window.top_left()] = Some(tile);
        }
        tiles
    }

    /// Sets cell by cell, which leaves the rest of the layer alone. Returns how many tiles there are.
    fn write(
        &self,
        layer: usize,
        drawing: &Drawing,
        window: Rect,
        band: Band,
        erases: bool,
    ) -> usize {
        let (mut layer, slots) = (self.layers[layer].0.clone(), &self.layers[layer].1);
        let (tiles, mut count) = (self.tiles_on(slots, drawing, window), 0);
        for (cell, coords) in band.cells(window, &layer, self.scenery.footprint(slots[0])) {
            match tiles[cell - window.top_left()] {
                Some(TileId { source, x, y, alternative }) => {
                    count += 1;
                    let setter = layer.set_cell_ex(coords).source_id(source.into());
                    setter
                        .atlas_coords(Vector2i::new(x.into(), y.into()))
                        .alternative_tile(alternative.into())
                        .done();
                }
                None if erases => layer.erase_cell(coords),
                None => {}
            }
        }
        count
    }
}
