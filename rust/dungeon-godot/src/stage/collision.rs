//! Foresees how many collision shapes the engine would make of a dungeon's tiles.
//!
//! It merges the polygons of each quadrant and cuts the result into convex shapes. Their number follows from the corners
//! that merging leaves, which are found here by adding up the angles that meet in each point.

use super::{Scenery, Slot, Stage};
use crate::art::tile_data;
use crate::convert;
use crate::live::{CHUNK, cells_in, chunks_over};
use dungeon_core::tiles::TileId;
use dungeon_core::{Cell, Dungeon};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

const SAMPLES: i32 = 32;
/// From 0.33 to 0.57 with the bundled skin and seven public TileSets.
const SHAPES_PER_CORNER: f32 = 0.55;
/// In radians.
const SLACK: f32 = 0.01;

/// Its physics layer, its place, and the angle inside the polygon.
type Corner = (i32, Vector2, f32);

impl Stage {
    /// For this many painted cells, judging by chunks from all over the map.
    pub fn expected_shapes(&self, scenery: &Scenery, dungeon: &Dungeon, cells: i64) -> i64 {
        let chunks = chunks_over(scenery.extent());
        let samples = (0..SAMPLES).map(|index| {
            let (x, y) = (index * 13 % SAMPLES * chunks.width(), index * chunks.height());
            let chunk = cells_in(Cell::new(x / SAMPLES, y / SAMPLES));
            scenery.draw(dungeon, chunk.intersection(scenery.extent()))
        });
        let drawings: Vec<_> = samples.collect();
        let collides = |&slot: &Slot| {
            scenery.needs(slot)
                && scenery.art.tile_set_of(slot).get_physics_layers_count() > 0
                && self.layer(slot).is_none_or(|layer| layer.is_collision_enabled())
        };
        let mut shapes = 0.0;
        for slot in Slot::ALL.into_iter().filter(collides) {
            let (tile_set, mut known) = (scenery.art.tile_set_of(slot), BTreeMap::new());
            let mut probe = TileMapLayer::new_alloc();
            probe.set_tile_set(tile_set);
            // Before Godot 4.5 there is no such property, and each tile has a body, of which as few fit.
            let side = self.layer(slot).unwrap_or(probe.clone()).get("physics_quadrant_size");
            let side = side.try_to().unwrap_or(1).max(1);
            for drawing in &drawings {
                let mut quadrants = BTreeMap::<_, Vec<Corner>>::new();
                for (cell, tile) in drawing.cells[slot as usize].iter() {
                    let own = known.entry(tile).or_insert_with(|| corners_of(tile_set, tile));
                    if !own.is_empty() {
                        let center = probe.map_to_local(convert::vector(cell));
                        let corners =
                            quadrants.entry([cell.x, cell.y].map(|at| at.div_euclid(side)));
                        corners
                            .or_default()
                            .extend(own.iter().map(|own| (own.0, center + own.1, own.2)));
                    }
                }
                shapes += quadrants.into_values().map(shapes_in).sum::<f32>();
            }
            probe.free();
        }
        (shapes * cells as f32) as i64 / i64::from(SAMPLES * CHUNK * CHUNK)
    }
}

fn corners_of(tile_set: &Gd<TileSet>, tile: TileId) -> Vec<Corner> {
    let Some(data) = tile_data(tile_set, tile) else { return Vec::new() };
    let mut corners = Vec::new();
    for layer in 0..tile_set.get_physics_layers_count() {
        for polygon in 0..data.get_collision_polygons_count(layer) {
            let points = data.get_collision_polygon_points(layer, polygon).to_vec();
            let at = |index: usize| points[index % points.len()];
            let turn = |index| (at(index + 1) - at(index)).angle_to(at(index + 2) - at(index + 1));
            let winding = (0..points.len()).map(turn).sum::<f32>().signum();
            let corner = |index| (layer, at(index + 1), PI - turn(index) * winding);
            corners.extend((0..points.len()).map(corner));
        }
    }
    corners
}

/// Where the angles make a straight line or a full turn, no corner is left. The first four make one shape.
fn shapes_in(mut corners: Vec<Corner>) -> f32 {
    let place = |&(layer, point, _): &Corner| (layer, (point * 4.0).to_vector2i().to_tuple());
    corners.sort_by_cached_key(place);
    let meetings = corners.chunk_by(|a, b| place(a) == place(b));
    let angles = meetings.map(|meeting| meeting.iter().map(|corner| corner.2).sum::<f32>());
    let left = angles.filter(|angle| (angle - PI).abs() > SLACK && *angle < TAU - SLACK).count();
    1.0 + left.saturating_sub(4) as f32 * SHAPES_PER_CORNER
}
