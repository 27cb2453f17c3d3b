use super::patterns::Patterns;
use super::projection::parity;
use super::{Terrain, TileId, TileSetModel, Variation};
use crate::grid::Cell;
use crate::random::Weights;
use std::collections::BTreeMap;

/// A table from a cell's neighbours to its tiles.
pub(super) struct Brush {
    /// For each parity and set of neighbours, an index into `strokes`.
    table: [[u8; 256]; 4],
    pub strokes: Vec<Stroke>,
    pub terrain: Option<Terrain>,
}

/// What one wanted pattern is painted with.
pub(super) struct Stroke {
    pub wanted: u16,
    pub is_exact: bool,
    pub tiles: Vec<TileId>,
    weights: Weights,
}

impl Brush {
    /// None if the terrain has no tiles.
    pub fn autotiling(patterns: &Patterns, boundary: i32) -> Option<Self> {
        let mut table = [[0; 256]; 4];
        let (mut strokes, mut known) = (Vec::new(), BTreeMap::new());
        for (parity, row) in table.iter_mut().enumerate() {
            for (neighbors, slot) in (0..=u8::MAX).zip(row) {
                let wanted = patterns.wanted(parity, neighbors);
                *slot = *known.entry(wanted).or_insert(strokes.len() as u8);
                if usize::from(*slot) == strokes.len() {
                    let (group, is_exact) = patterns.nearest(wanted, boundary)?;
                    let tiles = &patterns.groups[group].tiles;
                    let weights = Weights::new(tiles.iter().map(|tile| tile.probability));
                    strokes.push(Stroke {
                        wanted,
                        is_exact,
                        tiles: tiles.iter().map(|tile| tile.id).collect(),
                        weights,
                    });
                }
            }
        }
        Some(Self { table, strokes, terrain: Some(patterns.terrain) })
    }

    /// The same few tiles everywhere.
    pub fn plain(model: &TileSetModel, tiles: &[TileId]) -> Self {
        let probability = |&id| {
            model.tiles.iter().find(|tile| tile.id == id).map_or(1.0, |tile| tile.probability)
        };
        let weights = Weights::new(tiles.iter().map(probability));
        let strokes = vec![Stroke { wanted: 0, is_exact: true, tiles: tiles.to_vec(), weights }];
        Self { table: [[0; 256]; 4], strokes, terrain: None }
    }

    pub fn stroke_index(&self, cell: Cell, neighbors: u8) -> usize {
        self.table[parity(cell)][usize::from(neighbors)].into()
    }

    pub fn tile(&self, cell: Cell, neighbors: u8, variation: Variation) -> TileId {
        let stroke = &self.strokes[self.stroke_index(cell, neighbors)];
        match stroke.tiles[..] {
            [only] => only,
            _ => stroke.tiles[stroke.weights.choose(variation.at(cell))],
        }
    }
}
