//! Copies atlases into sheets. Tiled has one size, offset and colour for a whole tileset where Godot has
//! them for each tile, so an atlas gives a sheet for each combination in use.

use crate::art::{atlas_image, atlas_of, is_in_skins_folder, tile_data};
use crate::convert;
use dungeon_core::tiles::TileId;
use dungeon_core::{Cell, Rect};
use dungeon_formats::picture::{MAX_PICTURE_SIDE, Picture};
use dungeon_formats::tile_map::{Flips, Sheet, TileDetails, TileMap, TileRef};
use godot::classes::{TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use std::collections::BTreeSet;

/// How one layer draws its tiles onto the map.
pub(super) struct Pen {
    tile_set: Gd<TileSet>,
    flips: Flips,
    scale: Vector2,
    tint: Color,
}

#[derive(Default)]
pub(super) struct Sheets {
    made: Vec<(Cut, TileRef)>,
    pub notes: BTreeSet<&'static str>,
    pub failure: Option<String>,
}

/// Which tiles of an atlas a sheet holds, and how they are changed.
#[derive(PartialEq)]
struct Cut {
    atlas: Gd<TileSetAtlasSource>,
    /// A tile of several cells gets a sheet of its own frames. Other sheets hold the atlas's whole grid.
    large_tile: Option<Vector2i>,
    tile_size: Vector2i,
    offset: Cell,
    tint: Color,
}

impl Pen {
    pub fn of(layer: &Gd<TileMapLayer>, to_map: Transform2D) -> Option<Self> {
        let Transform2D { a: x_axis, b: y_axis, .. } = to_map;
        let transpose = x_axis.y.abs() > x_axis.x.abs();
        let (across, down) = if transpose { (y_axis.x, x_axis.y) } else { (x_axis.x, y_axis.y) };
        Some(Self {
            tile_set: layer.get_tile_set()?,
            flips: Flips { transpose, horizontal: across < 0.0, vertical: down < 0.0 },
            scale: Vector2::new(x_axis.length(), y_axis.length()),
            tint: layer.get_modulate() * layer.get_self_modulate(),
        })
    }
}

impl Sheets {
    /// Adds the tile's sheet to the map if need be. None for a tile that has no picture.
    pub fn find(&mut self, tile: TileId, pen: &Pen, map: &mut TileMap) -> Option<TileRef> {
        let coords = Vector2i::new(tile.x.into(), tile.y.into());
        let atlas = atlas_of(&pen.tile_set, tile.source.into());
        let Some((atlas, data)) = atlas.zip(tile_data(&pen.tile_set, tile)) else {
            self.notes
                .insert("Scene tiles, and tiles that the TileSet no longer has, are left out.");
            return None;
        };
        if data.get_material().is_some() || data.get_z_index() != 0 {
            self.notes.insert("The materials and Z indices of tiles are left out.");
        }

        let has = |flag: i32| i32::from(tile.alternative) & flag != 0;
        let of_cell = Flips {
            transpose: has(TileSetAtlasSource::TRANSFORM_TRANSPOSE),
            horizontal: has(TileSetAtlasSource::TRANSFORM_FLIP_H),
            vertical: has(TileSetAtlasSource::TRANSFORM_FLIP_V),
        }
        .then(pen.flips);
        let (transpose, horizontal, vertical) =
            (data.get_transpose(), data.get_flip_h(), data.get_flip_v());
        let mut flips = Flips { transpose, horizontal, vertical }.then(of_cell);
        if flips.transpose && map.lattice.is_hexagonal() {
            self.notes.insert("Tiled cannot transpose hexagonal tiles, so they are only flipped.");
            flips.transpose = false;
        }

        let scaled = |vector: Vector2i| (vector.to_vector2() * pen.scale).round().to_vector2i();
        let tile_size = scaled(atlas.get_tile_texture_region(coords).size).coord_max(Vector2i::ONE);
        // Godot centres a tile on its cell, and Tiled stands it in the bottom left corner.
        let drawn_size =
            Flips { transpose: flips.transpose, ..Flips::default() }.turn(convert::cell(tile_size));
        let spare = map.lattice.tile_size - drawn_size;
        let origin = of_cell.turn(convert::cell(scaled(data.get_texture_origin())));
        let cut = Cut {
            large_tile: (atlas.get_tile_size_in_atlas(coords) != Vector2i::ONE).then_some(coords),
            atlas,
            tile_size,
            offset: Cell::new(spare.x / 2, -spare.y / 2) - origin,
            tint: data.get_modulate() * pen.tint,
        };
        let (number, grid) = (cut.number(coords, 0), cut.atlas.get_atlas_grid_size());
        if coords.x >= grid.x || coords.y >= grid.y {
            self.notes.insert("Tiles that lie outside their texture are left out.");
            return None;
        }
        Some(self.first_tile(cut, pen, map)?.nth(number).flipped(flips))
    }

    fn first_tile(&mut self, cut: Cut, pen: &Pen, map: &mut TileMap) -> Option<TileRef> {
        if let Some((_, first)) = self.made.iter().find(|(made, _)| *made == cut) {
            return Some(*first);
        }
        let size = cut.grid().to_vector2() * cut.tile_size.to_vector2();
        if size.x.max(size.y) > MAX_PICTURE_SIDE as f32 {
            self.failure = Some(format!(
                "the atlas \"{}\" is over {MAX_PICTURE_SIDE} pixels a side at its layer's scale",
                cut.name()
            ));
            return None;
        }
        let Some(sheet) = cut.sheet(&pen.tile_set) else {
            self.failure = Some(format!(
                "the texture of the atlas \"{}\" has no pixels that can be read",
                cut.name()
            ));
            return None;
        };
        let first = map.add_sheet(sheet);
        self.made.push((cut, first));
        Some(first)
    }
}

impl Cut {
    fn sheet(&self, tile_set: &Gd<TileSet>) -> Option<Sheet> {
        let image = atlas_image(&self.atlas)?;
        let whole =
            Picture::from_rgba(convert::cell(image.get_size()), image.get_data().as_slice())?;
        let tile_size = convert::cell(self.tile_size);
        let tiles: Vec<Picture> = (self.regions().into_iter())
            .map(|Rect2i { position, size }| Rect::new(position.x, position.y, size.x, size.y))
            .map(|region| whole.cut(region).resized(tile_size))
            .collect();
        let (grid, Color { r, g, b, a }) = (self.grid(), self.tint);
        let picture = Picture::from_fn(convert::cell(grid * self.tile_size), |at| {
            let tile = &tiles[(at.y / tile_size.y * grid.x + at.x / tile_size.x) as usize];
            let pixel = tile.pixel(Cell::new(at.x % tile_size.x, at.y % tile_size.y));
            std::array::from_fn(|channel| {
                (f32::from(pixel[channel]) * [r, g, b, a][channel]).round() as u8
            })
        });

        let all_tiles =
            (0..self.atlas.get_tiles_count()).map(|index| self.atlas.get_tile_id(index));
        let held = all_tiles.filter(|&coords| match self.large_tile {
            Some(large) => coords == large,
            None => self.atlas.get_tile_size_in_atlas(coords) == Vector2i::ONE,
        });
        let details = held
            .filter_map(|coords| Some((self.number(coords, 0), self.details(coords, tile_set)?)))
            .filter(|(number, _)| (*number as usize) < tiles.len());
        Some(Sheet {
            name: self.name(),
            picture,
            tile_size,
            offset: self.offset,
            details: details.collect(),
        })
    }

    /// None if the tile neither moves nor collides.
    fn details(&self, coords: Vector2i, tile_set: &Gd<TileSet>) -> Option<TileDetails> {
        let atlas = &self.atlas;
        let (count, speed) =
            (atlas.get_tile_animation_frames_count(coords), atlas.get_tile_animation_speed(coords));
        let frames = (0..count).filter(|_| count > 1).map(|frame| {
            let seconds = atlas.get_tile_animation_frame_duration(coords, frame) / speed;
            (self.number(coords, frame), (seconds * 1000.0).round() as u32)
        });

        let (data, size) = (
            atlas.get_tile_data(coords, 0)?,
            atlas.get_tile_texture_region(coords).size.to_vector2(),
        );
        let on_sheet = |corner: &Vector2| {
            let at = (*corner + size / 2.0 + data.get_texture_origin().to_vector2())
                * self.tile_size.to_vector2()
                / size;
            [at.x.into(), at.y.into()]
        };
        let mut details = TileDetails { frames: frames.collect(), collision: Vec::new() };
        for layer in 0..tile_set.get_physics_layers_count() {
            let polygons = (0..data.get_collision_polygons_count(layer))
                .map(|polygon| data.get_collision_polygon_points(layer, polygon))
                .filter(|corners| !corners.is_empty());
            details
                .collision
                .extend(polygons.map(|it| it.as_slice().iter().map(on_sheet).collect()));
        }
        (count > 1 || !details.collision.is_empty()).then_some(details)
    }

    /// The sheet's columns and rows.
    fn grid(&self) -> Vector2i {
        match self.large_tile {
            Some(coords) => Vector2i::new(self.atlas.get_tile_animation_frames_count(coords), 1),
            None => self.atlas.get_atlas_grid_size(),
        }
    }

    /// Where each tile of the sheet is in the texture.
    fn regions(&self) -> Vec<Rect2i> {
        let (grid, margins, pitch) = (self.grid(), self.atlas.get_margins(), self.pitch());
        let size = self.atlas.get_texture_region_size();
        let region = |index: i32| match self.large_tile {
            Some(coords) => self.atlas.get_tile_texture_region_ex(coords).frame(index).done(),
            None => {
                Rect2i::new(margins + pitch * Vector2i::new(index % grid.x, index / grid.x), size)
            }
        };
        (0..grid.x * grid.y).map(region).collect()
    }

    fn number(&self, coords: Vector2i, frame: i32) -> u32 {
        if self.large_tile.is_some() {
            return frame as u32;
        }
        let corner = self.atlas.get_tile_texture_region_ex(coords).frame(frame).done().position;
        let place = (corner - self.atlas.get_margins()) / self.pitch();
        (place.y * self.grid().x + place.x) as u32
    }

    fn pitch(&self) -> Vector2i {
        self.atlas.get_texture_region_size() + self.atlas.get_separation()
    }

    fn name(&self) -> String {
        let path = self.atlas.get_texture().map(|texture| texture.get_path()).unwrap_or_default();
        let file = if is_in_skins_folder(&path) { path.get_base_dir() } else { path };
        let names = [self.atlas.get_name(), file.get_file().get_basename()];
        names.into_iter().find(|name| !name.is_empty()).map_or("tiles".into(), String::from)
    }
}
