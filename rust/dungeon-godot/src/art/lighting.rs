//! What a dark level needs beyond the skin. It is built here rather than loaded, so that a saved scene holds it whole.

use super::reader::TileGrid;
use super::{Depiction, PropTable};
use dungeon_core::tiles::{LIGHT_ID, TileId};
use godot::classes::gradient_texture_2d::Fill;
use godot::classes::light_2d::ShadowFilter;
use godot::classes::occluder_polygon_2d::CullMode;
use godot::classes::{
    Gradient, GradientTexture2D, OccluderPolygon2D, PointLight2D, TileSet, TileSetAtlasSource,
};
use godot::prelude::*;

const GLOW_PIXELS: i32 = 128;
const GLOW_CELLS: f32 = 13.0;
const FLAME: Color = Color::from_rgb(1.0, 0.82, 0.58);

#[derive(Clone)]
pub struct Lighting {
    pub props: PropTable,
    /// Holds only [`Self::SHADOW_TILE`].
    pub shadow_tile_set: Gd<TileSet>,
}

impl Lighting {
    /// Invisible, and blocks light over its whole cell.
    pub const SHADOW_TILE: TileId = TileId { source: 0, x: 0, y: 0, alternative: 0 };

    pub(super) fn fitted_to(grid: TileGrid) -> Self {
        let props = PropTable::of_one(LIGHT_ID, Depiction::Scene(light(grid)));
        Self { props, shadow_tile_set: shadow_tile_set(grid) }
    }
}

fn light(grid: TileGrid) -> Gd<PackedScene> {
    let mut glow = fade(&[Color::WHITE, Color::from_rgb(0.6, 0.6, 0.6), Color::BLACK], GLOW_PIXELS);
    glow.set_fill(Fill::RADIAL);
    glow.set_fill_from(Vector2::splat(0.5));
    glow.set_fill_to(Vector2::new(1.0, 0.5));

    let mut light = PointLight2D::new_alloc();
    // The editor logs an error for each instance of a scene whose root has no name.
    light.set_name("Light");
    light.set_texture(&glow);
    light.set_texture_scale(GLOW_CELLS * grid.size.x as f32 / GLOW_PIXELS as f32);
    light.set_color(FLAME);
    light.set_energy(0.8);
    light.set_shadow_enabled(true);
    light.set_shadow_filter(ShadowFilter::PCF5);
    let mut scene = PackedScene::new_gd();
    scene.pack(&light);
    light.free();
    scene
}

fn shadow_tile_set(grid: TileGrid) -> Gd<TileSet> {
    let (mut tile_set, mut atlas) = (grid.new_tile_set(), TileSetAtlasSource::new_gd());
    tile_set.add_occlusion_layer();
    atlas.set_texture(&fade(&[Color::TRANSPARENT_BLACK; 2], 1));
    atlas.set_texture_region_size(Vector2i::ONE);
    atlas.set_use_texture_padding(false);
    atlas.create_tile(Vector2i::ZERO);
    tile_set.add_source(&atlas);

    let mut occluder = OccluderPolygon2D::new_gd();
    occluder.set_polygon(&grid.outline());
    // Only its far sides cast a shadow, so the wall itself is lit.
    occluder.set_cull_mode(CullMode::COUNTER_CLOCKWISE);
    if let Some(mut tile) = atlas.get_tile_data(Vector2i::ZERO, 0) {
        tile.add_occluder_polygon(0);
        tile.set_occluder_polygon(0, 0, &occluder);
    }
    tile_set
}

fn fade(colors: &[Color], pixels: i32) -> Gd<GradientTexture2D> {
    let mut gradient = Gradient::new_gd();
    let last = (colors.len() - 1) as f32;
    gradient.set_offsets(&(0..colors.len()).map(|index| index as f32 / last).collect());
    gradient.set_colors(&colors.into());
    let mut texture = GradientTexture2D::new_gd();
    texture.set_gradient(&gradient);
    texture.set_width(pixels);
    texture.set_height(pixels);
    texture
}
