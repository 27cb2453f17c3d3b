//! Copies of the TileSets that lean on the addon's files, with their pixels inside.

use crate::art::{atlas_image, atlas_of, is_in_skins_folder};
use godot::classes::portable_compressed_texture_2d::CompressionMode;
use godot::classes::{PortableCompressedTexture2D, Texture2D, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use std::collections::HashMap;

/// Copies each TileSet once, so that layers go on sharing it.
#[derive(Default)]
pub(super) struct Embedder(HashMap<InstanceId, Gd<TileSet>>);

impl Embedder {
    /// The TileSet itself if it needs nothing from the addon.
    pub fn standalone(&mut self, tile_set: &Gd<TileSet>) -> Gd<TileSet> {
        self.0.entry(tile_set.instance_id()).or_insert_with(|| embed(tile_set)).clone()
    }
}

fn embed(tile_set: &Gd<TileSet>) -> Gd<TileSet> {
    if !atlases(tile_set).any(|atlas| has_bundled_texture(&atlas)) {
        return tile_set.clone();
    }
    // A shallow copy would take the atlases away from the original.
    let copy = tile_set.clone().call("duplicate", vslice![true]).to::<Gd<TileSet>>();
    for (original, mut atlas) in atlases(tile_set).zip(atlases(&copy)) {
        let embedded = has_bundled_texture(&original).then(|| embedded_texture(&original));
        atlas.set_texture(embedded.flatten().or(original.get_texture()).as_ref());
    }
    copy
}

fn atlases(tile_set: &Gd<TileSet>) -> impl Iterator<Item = Gd<TileSetAtlasSource>> {
    (0..tile_set.get_source_count())
        .filter_map(|index| atlas_of(tile_set, tile_set.get_source_id(index)))
}

fn has_bundled_texture(atlas: &Gd<TileSetAtlasSource>) -> bool {
    atlas.get_texture().is_some_and(|texture| is_in_skins_folder(&texture.get_path()))
}

fn embedded_texture(atlas: &Gd<TileSetAtlasSource>) -> Option<Gd<Texture2D>> {
    let mut texture = PortableCompressedTexture2D::new_gd();
    // Outside the editor it would otherwise drop the bytes that are to be saved.
    texture.set_keep_compressed_buffer(true);
    texture.create_from_image(&atlas_image(atlas)?, CompressionMode::LOSSLESS);
    Some(texture.upcast())
}
