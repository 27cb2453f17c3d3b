use super::patterns::{Group, Patterns, distance};
use super::projection::parity;
use super::{Part, Terrain, TileId, TileSetModel, Variation};
use crate::grid::Cell;
use crate::map::{CellKind, Map};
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
    /// Equally near to `wanted`, the best first.
    options: Vec<Variants>,
}

/// The tiles of one pattern.
struct Variants {
    pattern: u16,
    tiles: Vec<TileId>,
    weights: Weights,
}

impl Brush {
    /// The terrain must have tiles.
    pub fn autotiling(patterns: &Patterns, boundary: i32, part: Part) -> Self {
        const ROW_ABOVE: u8 = 0b1110_0000;
        let hangs = part == Part::Face && !patterns.is_dual && patterns.lacks_top_edge(boundary);
        let always_joined = if hangs { ROW_ABOVE } else { 0 };
        let mut table = [[0; 256]; 4];
        let (mut strokes, mut known) = (Vec::new(), BTreeMap::new());
        for (parity, row) in table.iter_mut().enumerate() {
            for (neighbors, slot) in (0..=u8::MAX).zip(row) {
                let wanted = patterns.wanted(parity, neighbors | always_joined);
                *slot = *known.entry(wanted).or_insert(strokes.len() as u8);
                if usize::from(*slot) == strokes.len() {
                    let (groups, is_exact) = patterns.nearest(wanted, boundary);
                    let options = groups.into_iter().map(Variants::of).collect();
                    strokes.push(Stroke { wanted, is_exact, options });
                }
            }
        }
        Self { table, strokes, terrain: Some(patterns.terrain) }
    }

    /// The same few tiles everywhere.
    pub fn plain(model: &TileSetModel, tiles: &[TileId]) -> Self {
        let probability = |&id| {
            model.tiles.iter().find(|tile| tile.id == id).map_or(1.0, |tile| tile.probability)
        };
        let weights = Weights::new(tiles.iter().map(probability));
        let options = vec![Variants { pattern: 0, tiles: tiles.to_vec(), weights }];
        let strokes = vec![Stroke { wanted: 0, is_exact: true, options }];
        Self { table: [[0; 256]; 4], strokes, terrain: None }
    }

    pub fn stroke_index(&self, cell: Cell, neighbors: u8) -> usize {
        self.table[parity(cell)][usize::from(neighbors)].into()
    }

    pub fn tile(&self, map: &Map, cell: Cell, neighbors: u8, variation: Variation) -> TileId {
        let stroke = |neighbors| &self.strokes[self.stroke_index(cell, neighbors)];
        let variants = match &stroke(neighbors).options[..] {
            [only] => only,
            // A thin wall that can show only one of its edges shows the one that faces the floor.
            options => {
                let into_rock = stroke(neighbors | rock_around(map, cell)).wanted;
                let best = options.iter().min_by_key(|option| distance(option.pattern, into_rock));
                best.expect("the terrain has tiles")
            }
        };
        match variants.tiles[..] {
            [only] => only,
            _ => variants.tiles[variants.weights.choose(variation.at(cell))],
        }
    }
}

impl Stroke {
    pub fn example(&self) -> TileId {
        self.options[0].tiles[0]
    }
}

impl Variants {
    fn of(group: &Group) -> Self {
        Self {
            pattern: group.own_bits,
            tiles: group.tiles.iter().map(|tile| tile.id).collect(),
            weights: Weights::new(group.tiles.iter().map(|tile| tile.probability)),
        }
    }
}

/// As a mask over [`Cell::RING`].
fn rock_around(map: &Map, cell: Cell) -> u8 {
    let is_rock = Cell::RING.map(|offset| map.kind(cell + offset) == CellKind::Rock);
    is_rock.iter().rev().fold(0, |mask, &is_rock| mask << 1 | u8::from(is_rock))
}
