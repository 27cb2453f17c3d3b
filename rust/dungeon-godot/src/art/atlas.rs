//! The pixels behind a TileSet's tiles.

use super::{ALTERNATIVE_ID_BITS, has_tile};
use dungeon_core::tiles::TileId;
use godot::classes::image::Format;
use godot::classes::{CanvasTexture, Image, TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;

/// None for a missing source, or one of scenes.
pub fn atlas_of(tile_set: &Gd<TileSet>, source: i32) -> Option<Gd<TileSetAtlasSource>> {
    tile_set.has_source(source).then(|| tile_set.get_source(source))??.try_cast().ok()
}

/// None for a scene tile, or one that the TileSet does not have.
pub fn tile_data(tile_set: &Gd<TileSet>, tile: TileId) -> Option<Gd<TileData>> {
    let atlas = atlas_of(tile_set, tile.source.into()).filter(|_| has_tile(tile_set, tile))?;
    let coords = Vector2i::new(tile.x.into(), tile.y.into());
    atlas.get_tile_data(coords, (tile.alternative & ALTERNATIVE_ID_BITS).into())
}

/// A copy, in four bytes a pixel.
pub fn atlas_image(atlas: &Gd<TileSetAtlasSource>) -> Option<Gd<Image>> {
    let texture = atlas
        .get_texture()?
        .try_cast::<CanvasTexture>()
        .map_or_else(Some, |lit| lit.get_diffuse_texture())?;
    let mut image = texture.get_image()?.duplicate_resource();
    image.decompress();
    image.convert(Format::RGBA8);
    Some(image).filter(|image| image.get_format() == Format::RGBA8)
}
