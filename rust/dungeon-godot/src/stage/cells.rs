//! Reads and writes a layer's cells in bulk, through `tile_map_data`.

use super::{Changes, Slot};
use crate::art::atlas_of;
use dungeon_core::tiles::{Painter, Projection, TileId};
use dungeon_core::{Cell, Rect};
use godot::classes::TileMapLayer;
use godot::prelude::*;

const FOOTPRINT_META: &str = "_dungeon_footprint";
const FORMAT_VERSION: [u8; 2] = [0, 0];
/// The source of a cell that was erased since the layer's last update.
const ERASED: [u8; 2] = [0xFF, 0xFF];

/// x, y, source, atlas x, atlas y and alternative, each 16 bits and little-endian.
type Record = [u8; 12];

#[derive(Default)]
pub struct CellBytes(Vec<Record>);

impl CellBytes {
    pub fn push(&mut self, cell: Cell, tile: TileId) {
        let fields = [cell.x as u16, cell.y as u16, tile.source, tile.x, tile.y, tile.alternative]
            .map(u16::to_le_bytes);
        self.0.push(std::array::from_fn(|index| fields[index / 2][index % 2]));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn retain(&mut self, keep: impl Fn(Cell) -> bool) {
        self.0.retain(|record| keep(position(record)));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, TileId)> {
        self.0.iter().map(|record| (position(record), tile(record)))
    }
}

/// The part of a layer that a dungeon occupies. It is kept on the layer, so that the right cells are
/// removed later even if the settings or the TileSet have changed.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub bounds: Rect,
    pub projection: Projection,
    pub is_dual_grid: bool,
}

impl Footprint {
    pub fn new(map: Rect, slot: Slot, painter: &Painter) -> Self {
        let is_dual_grid = painter.is_dual_grid && slot.is_terrain();
        let extra = i32::from(is_dual_grid);
        let bounds = Rect::new(0, 0, map.width() + extra, map.height() + extra);
        Self { bounds, projection: painter.geometry.projection, is_dual_grid }
    }

    pub fn of(layer: &Gd<TileMapLayer>) -> Option<Self> {
        let numbers: PackedInt32Array = layer
            .has_meta(FOOTPRINT_META)
            .then(|| layer.get_meta(FOOTPRINT_META))?
            .try_to()
            .ok()?;
        let (&[size, a, b, c, d, right, down], &[is_dual_grid]) = numbers.as_slice().as_chunks()
        else {
            return None;
        };
        let cell = |[x, y]: [i32; 2]| Cell::new(x, y);
        Some(Self {
            bounds: Rect::new(0, 0, size[0], size[1]),
            projection: Projection {
                first_cells: [a, b, c, d].map(cell),
                strides: [right, down].map(cell),
            },
            is_dual_grid: is_dual_grid != 0,
        })
    }

    fn to_variant(self) -> Variant {
        let size = Cell::new(self.bounds.width(), self.bounds.height());
        let cells =
            [size].into_iter().chain(self.projection.first_cells).chain(self.projection.strides);
        cells
            .flat_map(|cell| [cell.x, cell.y])
            .chain([self.is_dual_grid.into()])
            .collect::<PackedInt32Array>()
            .to_variant()
    }

    fn covers(&self, record: &Record) -> bool {
        self.bounds.contains(self.projection.to_dungeon(position(record)))
    }
}

/// Swaps the cells of the layer's old footprint and of `new` for `parts`, and keeps all others.
pub fn replace(
    layer: &Gd<TileMapLayer>,
    parts: &[&CellBytes],
    new: Option<Footprint>,
    changes: &mut Changes,
) {
    let old = layer.get_tile_map_data_as_array();
    let kept = foreign_cells(layer, &old, |record| !new.is_some_and(|new| new.covers(record)));
    let mut data = PackedByteArray::new();
    let chunks = || parts.iter().map(|part| part.0.as_flattened()).chain([kept.as_flattened()]);
    if chunks().any(|chunk| !chunk.is_empty()) {
        data.resize(FORMAT_VERSION.len() + chunks().map(<[u8]>::len).sum::<usize>());
        let mut rest = data.as_mut_slice();
        for chunk in [&FORMAT_VERSION[..]].into_iter().chain(chunks()) {
            let (head, tail) = rest.split_at_mut(chunk.len());
            head.copy_from_slice(chunk);
            rest = tail;
        }
    }
    // The engine rebuilds every cell that it is assigned, though a re-roll or a restart changes few layers.
    if !has_same_cells(&old, &data) || has_scene_tiles(layer) {
        changes.set(layer, "tile_map_data", &data.to_variant());
    }
    changes.set_meta(layer, FOOTPRINT_META, &new.map_or(Variant::nil(), Footprint::to_variant));
}

pub fn first_foreign_cell(layer: &Gd<TileMapLayer>, within: &Footprint) -> Option<Cell> {
    let data = layer.get_tile_map_data_as_array();
    foreign_cells(layer, &data, |record| within.covers(record)).first().map(position)
}

/// The cells outside the layer's footprint that pass `test`.
fn foreign_cells(
    layer: &Gd<TileMapLayer>,
    data: &PackedByteArray,
    test: impl Fn(&Record) -> bool,
) -> Vec<Record> {
    let old = Footprint::of(layer);
    let is_foreign = |record: &Record| !old.is_some_and(|old| old.covers(record));
    records(data).filter(|record| is_foreign(record) && test(record)).copied().collect()
}

/// Their instances have a state, which a restart must reset.
fn has_scene_tiles(layer: &Gd<TileMapLayer>) -> bool {
    layer.get_tile_set().is_some_and(|set| {
        (0..set.get_source_count()).any(|index| atlas_of(&set, set.get_source_id(index)).is_none())
    })
}

/// In any order, as a layer gives its cells in the order in which each place was first used.
fn has_same_cells(first: &PackedByteArray, second: &PackedByteArray) -> bool {
    let sorted = |data| {
        let mut cells: Vec<_> = records(data).map(|own| (position(own), tile(own))).collect();
        cells.sort_unstable();
        cells
    };
    records(first).count() == records(second).count() && sorted(first) == sorted(second)
}

/// Calls `visit` with each of the layer's cells, whoever painted it.
pub fn for_each_tile(layer: &Gd<TileMapLayer>, mut visit: impl FnMut(Cell, TileId)) {
    for record in records(&layer.get_tile_map_data_as_array()) {
        visit(position(record), tile(record));
    }
}

fn tile(record: &Record) -> TileId {
    let [source, x, y, alternative] =
        [4, 6, 8, 10].map(|at| u16::from_le_bytes([record[at], record[at + 1]]));
    TileId { source, x, y, alternative }
}

fn records(data: &PackedByteArray) -> impl Iterator<Item = &Record> {
    let records = data.as_slice().get(FORMAT_VERSION.len()..).unwrap_or_default().as_chunks().0;
    records.iter().filter(|record: &&Record| record[4..6] != ERASED)
}

fn position(record: &Record) -> Cell {
    let coordinate = |at: usize| i16::from_le_bytes([record[at], record[at + 1]]).into();
    Cell::new(coordinate(0), coordinate(2))
}
