//! Bundled icons over a user's tiles, so that stairs, loot and enemies show before they have art.

use super::bundled::Bundled;
use super::reader::{TileGrid, grid};
use super::{Depiction, PropTable};
use godot::classes::{TileSet, TileSetAtlasSource};
use godot::prelude::*;

/// Doors and decor are left out: they only look right on the walls that they were drawn for.
const ICON_KINDS: [&str; 4] = ["stairs", "chest", "loot", "enemy"];

#[derive(Clone)]
pub struct Icons {
    pub tile_set: Gd<TileSet>,
    /// Makes the cells of `tile_set` as large as the user's.
    pub scale: Vector2,
    props: PropTable,
}

fn is_icon(id: &str) -> bool {
    id.split('/').next().is_some_and(|kind| ICON_KINDS.contains(&kind))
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
        self.props.find(id).filter(|_| is_icon(id))
    }
}

fn copy_onto(grid: TileGrid, bundled: &Bundled) -> Gd<TileSet> {
    let mut tile_set = TileSet::new_gd();
    tile_set.set_tile_size(grid.size);
    tile_set.set_tile_shape(grid.shape);
    tile_set.set_tile_layout(grid.layout);
    tile_set.set_tile_offset_axis(grid.axis);

    let mut atlas = TileSetAtlasSource::new_gd();
    if let Some(Ok(original)) =
        bundled.tile_set.get_source(0).map(Gd::try_cast::<TileSetAtlasSource>)
    {
        atlas.set_texture(original.get_texture().as_ref());
        atlas.set_texture_region_size(original.get_texture_region_size());
    }
    for coords in bundled
        .props
        .tiles_where(is_icon)
        .iter()
        .map(|tile| Vector2i::new(tile.x.into(), tile.y.into()))
    {
        if !atlas.has_tile(coords) {
            atlas.create_tile(coords);
        }
    }
    tile_set.add_source(&atlas);
    tile_set
}
