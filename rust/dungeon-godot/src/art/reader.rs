//! Copies what autotiling needs out of a TileSet.

use crate::{Outcome, convert};
use dungeon_core::tiles::{
    Collision, EMPTY, Geometry, Shape, TerrainMode, TerrainSet, Tile, TileId, TileSetModel,
};
use godot::classes::tile_set::{self, CellNeighbor, TileLayout, TileOffsetAxis, TileShape};
use godot::classes::{Geometry2D, TileData, TileMapLayer, TileSet};
use godot::prelude::*;

/// Where a TileSet puts its cells.
#[derive(Clone, Copy, PartialEq)]
pub struct TileGrid {
    pub size: Vector2i,
    pub shape: TileShape,
    pub layout: TileLayout,
    pub axis: TileOffsetAxis,
}

impl TileGrid {
    pub fn new_tile_set(self) -> Gd<TileSet> {
        let mut tile_set = TileSet::new_gd();
        tile_set.set_tile_size(self.size);
        tile_set.set_tile_shape(self.shape);
        tile_set.set_tile_layout(self.layout);
        tile_set.set_tile_offset_axis(self.axis);
        tile_set
    }

    /// Of one cell, around its middle. A hexagon gets its bounding box.
    pub fn outline(self) -> PackedVector2Array {
        let corners = match self.shape {
            TileShape::ISOMETRIC => [(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)],
            _ => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
        };
        corners.into_iter().map(|(x, y)| Vector2::new(x, y) * self.size.to_vector2()).collect()
    }
}

pub fn grid(tile_set: &Gd<TileSet>) -> TileGrid {
    let (size, shape) = (tile_set.get_tile_size(), tile_set.get_tile_shape());
    // Squares ignore these two, so they must not make two square grids differ.
    let (layout, axis) = match shape {
        TileShape::SQUARE => (TileLayout::STACKED, TileOffsetAxis::HORIZONTAL),
        _ => (tile_set.get_tile_layout(), tile_set.get_tile_offset_axis()),
    };
    TileGrid { size, shape, layout, axis }
}

pub fn read(tile_set: &Gd<TileSet>) -> Outcome<TileSetModel> {
    let terrain_sets = (0..tile_set.get_terrain_sets_count()).map(|set| TerrainSet {
        mode: match tile_set.get_terrain_set_mode(set) {
            tile_set::TerrainMode::CORNERS => TerrainMode::Corners,
            tile_set::TerrainMode::SIDES => TerrainMode::Sides,
            _ => TerrainMode::CornersAndSides,
        },
        names: (0..tile_set.get_terrains_count(set))
            .map(|terrain| tile_set.get_terrain_name(set, terrain).to_string())
            .collect(),
    });
    let mut model = TileSetModel {
        geometry: geometry(tile_set)?,
        terrain_sets: terrain_sets.collect(),
        tiles: Vec::new(),
    };
    let (physics_layers, size) = (tile_set.get_physics_layers_count(), tile_set.get_tile_size());
    for source_id in (0..tile_set.get_source_count()).map(|index| tile_set.get_source_id(index)) {
        let Some(atlas) = super::atlas_of(tile_set, source_id) else {
            continue;
        };
        for coords in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
            for index in 0..atlas.get_alternative_tiles_count(coords) {
                let alternative = atlas.get_alternative_tile_id(coords, index);
                let id = tile_id(source_id.into(), coords, alternative.into()).ok_or_else(|| {
                    format!("the TileSet's tile {coords} of source {source_id} has a number above 32767, which a TileMapLayer cannot store")
                })?;
                let tile = atlas
                    .get_tile_data(coords, alternative)
                    .map(|data| tile(id, &data, &model, collision(&data, physics_layers, size)));
                model.tiles.extend(tile);
            }
        }
    }
    model.tiles.sort_by_key(|tile| tile.id);
    Ok(model)
}

/// None if a layer could not hold it.
pub fn tile_id(source: i64, coords: Vector2i, alternative: i64) -> Option<TileId> {
    let field = |number: i64| u16::try_from(i16::try_from(number).ok()?).ok();
    Some(TileId {
        source: field(source)?,
        x: field(coords.x.into())?,
        y: field(coords.y.into())?,
        alternative: field(alternative)?,
    })
}

fn geometry(tile_set: &Gd<TileSet>) -> Outcome<Geometry> {
    let grid = grid(tile_set);
    let shape = match (grid.shape, grid.axis) {
        (TileShape::SQUARE, _) => return Ok(Geometry::square()),
        (TileShape::ISOMETRIC, _) => Shape::Isometric,
        (_, TileOffsetAxis::HORIZONTAL) => Shape::SixSidedInRows,
        _ => Shape::SixSidedInColumns,
    };
    // Only a layer can say which cell lies across a side.
    let mut probe = TileMapLayer::new_alloc();
    probe.set_tile_set(tile_set);
    let neighbor = |cell, side| {
        convert::cell(
            probe.get_neighbor_cell(convert::vector(cell), CellNeighbor::from_ord(side as i32)),
        )
    };
    let geometry = Geometry::new(shape, &neighbor);
    probe.free();
    geometry.map_err(|error| error.to_string())
}

fn tile(id: TileId, data: &Gd<TileData>, model: &TileSetModel, collision: Collision) -> Tile {
    let terrain_set = data.get_terrain_set();
    let (mut terrain, mut bits) = (EMPTY, [EMPTY; 16]);
    if let Some(set) = usize::try_from(terrain_set).ok().and_then(|set| model.terrain_sets.get(set))
    {
        terrain = data.get_terrain();
        let in_use = model.geometry.bits_in_use(set.mode);
        for bit in (0..16).filter(|bit| in_use >> bit & 1 == 1) {
            bits[bit] = data.get_terrain_peering_bit(CellNeighbor::from_ord(bit as i32));
        }
    }
    Tile { id, terrain_set, terrain, bits, probability: data.get_probability().into(), collision }
}

/// Walls on a floor's edge tiles often end at the very middle, so solid means covering all around it.
fn collision(data: &Gd<TileData>, physics_layers: i32, tile_size: Vector2i) -> Collision {
    let polygons: Vec<PackedVector2Array> = (0..physics_layers)
        .flat_map(|layer| {
            (0..data.get_collision_polygons_count(layer))
                .map(move |polygon| data.get_collision_polygon_points(layer, polygon))
        })
        .filter(|polygon| !polygon.is_empty())
        .collect();
    let is_covered = |(x, y): (f32, f32)| {
        let point = Vector2::new(x, y) * tile_size.to_vector2() / 16.0;
        polygons.iter().any(|polygon| Geometry2D::singleton().is_point_in_polygon(point, polygon))
    };
    if polygons.is_empty() {
        Collision::None
    } else if [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().all(is_covered) {
        Collision::Solid
    } else {
        Collision::Edge
    }
}
