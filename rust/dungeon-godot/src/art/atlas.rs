//! The pixels behind a TileSet's tiles.

use godot::classes::image::Format;
use godot::classes::{CanvasTexture, Image, TileSet, TileSetAtlasSource};
use godot::prelude::*;

/// None for a missing source, or one of scenes.
pub fn atlas_of(tile_set: &Gd<TileSet>, source: i32) -> Option<Gd<TileSetAtlasSource>> {
    tile_set.has_source(source).then(|| tile_set.get_source(source))??.try_cast().ok()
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
