use super::Geometry;
use std::fmt;

/// The terrain of a centre or peering bit that has none. It is a value, not a wildcard.
pub const EMPTY: i32 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId {
    pub source: u16,
    pub x: u16,
    pub y: u16,
    pub alternative: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collision {
    None,
    /// Reaches no further than the tile's middle, as a wall drawn on the edge of a floor tile does.
    Edge,
    Solid,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub id: TileId,
    pub terrain_set: i32,
    pub terrain: i32,
    /// Indexed by Godot's `CellNeighbor`.
    pub bits: [i32; 16],
    pub probability: f64,
    pub collision: Collision,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerrainMode {
    CornersAndSides,
    Corners,
    Sides,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainSet {
    pub mode: TerrainMode,
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terrain {
    pub set: i32,
    pub index: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TileSetModel {
    pub geometry: Geometry,
    pub terrain_sets: Vec<TerrainSet>,
    /// Every tile and alternative, in the order source, atlas x, atlas y, alternative.
    pub tiles: Vec<Tile>,
}

impl TileSetModel {
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> {
        let sets = self.terrain_sets.iter().zip(0..);
        sets.flat_map(|(terrains, set)| {
            (0..terrains.names.len() as i32).map(move |index| Terrain { set, index })
        })
    }

    pub fn name(&self, terrain: Terrain) -> &str {
        &self.terrain_sets[terrain.set as usize].names[terrain.index as usize]
    }

    pub fn mode(&self, terrain: Terrain) -> TerrainMode {
        self.terrain_sets[terrain.set as usize].mode
    }

    /// A terrain as messages name it.
    pub(super) fn describe(&self, terrain: Terrain) -> impl fmt::Display {
        format!("{:?} (set {}, terrain {})", self.name(terrain), terrain.set, terrain.index)
    }
}
