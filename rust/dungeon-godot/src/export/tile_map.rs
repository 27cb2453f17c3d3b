//! Reads the layers into a `TileMap`. Cells are matched by where they are drawn, so any tile layout, and
//! the layers of turned rooms, need no case of their own.

use super::sheets::{Pen, Sheets};
use super::{Piece, Shown};
use crate::art::grid;
use crate::convert;
use crate::files::Failure;
use crate::stage::{Slot, for_each_tile, spawned_nodes};
use dungeon_core::{Cell, Rect};
use dungeon_formats::tile_map::{Lattice, Orientation, Point, TileMap};
use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileMapLayer, TileSet};
use godot::global::Error;
use godot::prelude::*;
use std::collections::BTreeMap;

/// The map so far.
struct Reader<'a> {
    shown: &'a Shown,
    map: TileMap,
    sheets: Sheets,
    tiles_outside: usize,
}

impl Shown {
    /// Adds to `notes` what the map cannot show.
    pub fn tile_map(&self, notes: &mut Vec<String>) -> Result<TileMap, Failure> {
        let tile_set = self.stage.painted[0].get_tile_set().expect("a painted layer has a TileSet");
        let lattice = lattice_of(&tile_set);
        let map = TileMap::new(lattice, self.bounds_on(lattice));
        let mut reader = Reader { shown: self, map, sheets: Sheets::default(), tiles_outside: 0 };
        for piece in self.pieces() {
            match piece {
                Piece::Layer(layer) if self.stage.layer(Slot::Shadows).as_ref() == Some(&layer) => {
                }
                Piece::Layer(layer) => reader.read_layer(&layer),
                Piece::Rooms(parent) => reader.read_rooms(&parent),
                Piece::Spawns(_) => {}
            }
        }
        if let Some(message) = reader.sheets.failure {
            return Err(Failure::new(Error::ERR_CANT_ACQUIRE_RESOURCE, message));
        }
        notes.extend(reader.sheets.notes.into_iter().map(String::from));
        if reader.tiles_outside > 0 {
            notes.push(format!(
                "Tiles outside the dungeon are left out ({}).",
                reader.tiles_outside
            ));
        }
        if !spawned_nodes(&self.stage.root).is_empty() {
            notes.push(
                "Spawned scenes and lights are not drawn, apart from the tiles of hand-made rooms."
                    .into(),
            );
        }
        Ok(reader.map)
    }

    pub fn note_what_tmx_lacks(&self, notes: &mut Vec<String>) {
        let tile_sets: Vec<_> =
            self.stage.painted.iter().filter_map(|it| it.get_tile_set()).collect();
        type Count = fn(&TileSet) -> i32;
        let kinds: [(&str, Count); 4] = [
            ("terrains", TileSet::get_terrain_sets_count),
            ("light occluders", TileSet::get_occlusion_layers_count),
            ("navigation polygons", TileSet::get_navigation_layers_count),
            ("custom data layers", TileSet::get_custom_data_layers_count),
        ];
        for (name, count) in kinds {
            if tile_sets.iter().any(|tile_set| count(tile_set) > 0) {
                notes.push(format!("The TileSet's {name} are left out."));
            }
        }
        if tile_sets.iter().any(|tile_set| tile_set.get_physics_layers_count() > 1) {
            notes.push("The TileSet's physics layers are merged into one.".into());
        }
    }

    pub fn center_on_map(&self, cell: Cell) -> Point {
        point(self.space.center(cell) - self.origin)
    }

    fn bounds_on(&self, lattice: Lattice) -> Rect {
        let Rect { right, bottom, .. } = self.dungeon.map.cells.bounds();
        let rows = (0..right).flat_map(|x| [Cell::new(x, 0), Cell::new(x, bottom - 1)]);
        let columns = (0..bottom).flat_map(|y| [Cell::new(0, y), Cell::new(right - 1, y)]);
        // On a dual grid, a cell has a tile at each corner.
        let [reach_x, reach_y] = self.center_on_map(Cell::default());
        let corners = rows.chain(columns).flat_map(|cell| {
            let [x, y] = self.center_on_map(cell);
            [[x - reach_x, y - reach_y], [x + reach_x, y + reach_y]]
        });
        corners
            .map(|at| Rect::square(lattice.cell_at(at), 1))
            .reduce(Rect::hull)
            .unwrap_or_default()
    }

    /// From the coordinates of `layer` to the map's.
    fn to_map(&self, layer: &Gd<TileMapLayer>) -> Transform2D {
        self.space.undo_local_of(&layer.clone().upcast()).translated(-self.origin)
    }
}

impl Reader<'_> {
    fn read_layer(&mut self, layer: &Gd<TileMapLayer>) {
        let index = self.map.add_layer(&layer.get_name().to_string());
        let offset = self.shown.to_map(layer) * layer.map_to_local(Vector2i::ZERO);
        self.map.layers[index].offset = convert::cell(offset.round().to_vector2i());
        self.map.layers[index].is_visible = layer.is_visible();
        self.read_tiles(layer, index);
    }

    /// The first layers of all rooms share one layer of the map, and so on.
    fn read_rooms(&mut self, parent: &Gd<Node2D>) {
        let mut indices = Vec::new();
        for room in parent.get_children().iter_shared() {
            let inside = room.find_children_ex("*").type_("TileMapLayer").owned(false).done();
            let layers = [room].into_iter().chain(inside.iter_shared());
            let layers = layers.filter_map(|node| node.try_cast::<TileMapLayer>().ok());
            for (depth, layer) in layers.filter(|layer| layer.is_visible()).enumerate() {
                if depth == indices.len() {
                    indices.push(self.map.add_layer(&format!("Hand-Made Rooms {}", depth + 1)));
                }
                self.read_tiles(&layer, indices[depth]);
            }
        }
    }

    fn read_tiles(&mut self, layer: &Gd<TileMapLayer>, index: usize) {
        let offset = convert::vector(self.map.layers[index].offset).to_vector2();
        let to_map = self.shown.to_map(layer).translated(-offset);
        let Some(pen) = Pen::of(layer, to_map) else { return };
        let mut known = BTreeMap::new();
        for_each_tile(layer, |cell, tile| {
            let found =
                known.entry(tile).or_insert_with(|| self.sheets.find(tile, &pen, &mut self.map));
            let Some(tile) = *found else { return };
            let center = point(to_map * layer.map_to_local(convert::vector(cell)));
            let is_inside = self.map.put(index, self.map.lattice.cell_at(center), tile);
            self.tiles_outside += usize::from(!is_inside);
        });
    }
}

fn lattice_of(tile_set: &Gd<TileSet>) -> Lattice {
    let grid = grid(tile_set);
    // A half-offset square is a hexagon whose sides are as long as the tile.
    let divisor = if grid.shape == TileShape::HEXAGON { 2 } else { 1 };
    let orientation = match (grid.shape, grid.axis) {
        (TileShape::SQUARE, _) => Orientation::Orthogonal,
        (TileShape::ISOMETRIC, _) => Orientation::Isometric,
        (_, TileOffsetAxis::HORIZONTAL) => {
            Orientation::HexagonalRows { side: f64::from(grid.size.y) / f64::from(divisor) }
        }
        _ => Orientation::HexagonalColumns { side: f64::from(grid.size.x) / f64::from(divisor) },
    };
    Lattice { orientation, tile_size: convert::cell(grid.size) }
}

fn point(vector: Vector2) -> Point {
    [vector.x.into(), vector.y.into()]
}
