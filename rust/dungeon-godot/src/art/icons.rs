//! Bundled icons over a user's tiles, so that stairs, loot and enemies show before they have art.

use super::bundled::Bundled;
use super::reader::{TileGrid, grid};
use super::{Depiction, PropTable};
use godot::classes::{TileSet, TileSetAtlasSource};
use godot::prelude::*;

#[derive(Clone)]
pub struct Icons {
    pub tile_set: Gd<TileSet>,
    /// Makes the cells of `tile_set` as large as the user's.
    pub scale: Vector2,
    props: PropTable,
}

impl Icons {
    pub(super) fn fitted_to(target: TileGrid, bundled: Bundled) -> Self {
        let art = grid(&bundled.tile_set);
        let shorter_side = target.size.x.min(target.size.y).max(1);
        let fitted = TileGrid { size: target.size * art.size.x / shorter_side, ..target };
        let tile_set = if fitted == art { bundled.tile_set } else { copy_onto(fitted, &bundled) };
        Self {
            tile_set,
            scale: target.size.to_vector2() / fitted.size.to_vector2(),
            props: bundled.props,
        }
    }

    pub fn find(&self, id: &str) -> Option<&[Depiction]> {
        self.props.find(id)
    }
}

fn copy_onto(grid: TileGrid, bundled: &Bundled) -> Gd<TileSet> {
    let (mut tile_set, mut atlas) = (grid.new_tile_set(), TileSetAtlasSource::new_gd());
    tile_set.add_physics_layer();
    let Some(original) = super::atlas_of(&bundled.tile_set, 0) else {
        return tile_set;
    };
    atlas.set_texture(original.get_texture().as_ref());
    atlas.set_margins(original.get_margins());
    atlas.set_separation(original.get_separation());
    atlas.set_use_texture_padding(original.get_use_texture_padding());
    atlas.set_texture_region_size(original.get_texture_region_size());
    for coords in (0..original.get_tiles_count()).map(|index| original.get_tile_id(index)) {
        atlas.create_tile(coords);
    }
    tile_set.add_source(&atlas);
    // The collision of a shut door has to fill the user's cell, whatever its shape.
    for coords in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
        if let [Some(from), Some(mut to)] =
            [&original, &atlas].map(|own| own.get_tile_data(coords, 0))
            && from.get_collision_polygons_count(0) > 0
        {
            to.add_collision_polygon(0);
            to.set_collision_polygon_points(0, 0, &grid.outline());
        }
    }
    tile_set
}
