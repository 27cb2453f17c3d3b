use super::NamedGap;
use crate::art::{atlas_image, atlas_of};
use dungeon_core::Cell;
use dungeon_core::tiles::{Shape, TileId};
use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, TileSet};
use godot::prelude::*;

const TILE: i32 = 48;
const BIT: i32 = TILE / 3;
const GAP: i32 = 4;
/// A pattern, its substitute, and the space around the pair.
const CARD: Vector2i = Vector2i::new(2 * TILE + 7 * GAP, TILE + 4 * GAP);
const COLUMNS: i32 = 6;
const BACKGROUND: Color = Color::from_rgb(0.13, 0.14, 0.17);
const UNSET_BIT: Color = Color::from_rgb(0.27, 0.29, 0.33);

pub(super) fn draw(gaps: &[NamedGap], shape: Shape) -> Option<Gd<Image>> {
    let count = Some(gaps.len() as i32).filter(|&count| count > 0)?;
    let size = CARD * Vector2i::new(count.min(COLUMNS), (count + COLUMNS - 1) / COLUMNS);
    let mut image = Image::create_empty(size.x, size.y, false, Format::RGBA8)?;
    image.fill(BACKGROUND);
    for (NamedGap { gap, tile_set, .. }, index) in gaps.iter().zip(0..) {
        let corner = CARD * Vector2i::new(index % COLUMNS, index / COLUMNS)
            + Vector2i::new(3 * GAP, 2 * GAP);
        // Terrain colours are often too dark to see.
        let color = tile_set
            .get_terrain_color(gap.terrain.set, gap.terrain.index)
            .with_alpha(1.0)
            .lightened(0.35);
        image.fill_rect(
            Rect2i::new(corner + Vector2i::splat(BIT), Vector2i::splat(BIT)).grow(-1),
            color,
        );
        for (place, &bit) in shape.ring().iter().enumerate() {
            let area = bit_area(shape, place, bit);
            image.fill_rect(
                Rect2i::new(corner + area.position, area.size),
                if gap.pattern >> bit & 1 == 1 { color } else { UNSET_BIT },
            );
        }
        if let Some(tile) = tile_picture(tile_set, gap.substitute) {
            image.blend_rect(
                &tile,
                Rect2i::new(Vector2i::ZERO, Vector2i::splat(TILE)),
                corner + Vector2i::new(TILE + GAP, 0),
            );
        }
    }
    Some(image)
}

/// Eight bits fill a 3x3 block, and twelve stand in a circle.
fn bit_area(shape: Shape, place: usize, bit: usize) -> Rect2i {
    if shape.is_six_sided() {
        let direction = Vector2::from_angle(place as f32 * std::f32::consts::TAU / 12.0);
        let middle =
            Vector2i::splat(TILE / 2) + (direction * (TILE / 2 - GAP) as f32).round().to_vector2i();
        return Rect2i::new(middle, Vector2i::ZERO).grow(GAP);
    }
    let offset = Cell::RING[bit / 2];
    Rect2i::new(Vector2i::new(offset.x + 1, offset.y + 1) * BIT, Vector2i::splat(BIT)).grow(-1)
}

fn tile_picture(tile_set: &Gd<TileSet>, tile: TileId) -> Option<Gd<Image>> {
    let atlas = atlas_of(tile_set, tile.source.into())?;
    let coords = Some(Vector2i::new(tile.x.into(), tile.y.into()))
        .filter(|&coords| atlas.has_tile(coords))?;
    let mut picture = atlas_image(&atlas)?.get_region(atlas.get_tile_texture_region(coords))?;

    let data = atlas.get_tile_data(coords, tile.alternative.into())?;
    if data.get_transpose() {
        picture.rotate_90(godot::global::ClockDirection::CLOCKWISE);
        picture.flip_x();
    }
    if data.get_flip_h() {
        picture.flip_x();
    }
    if data.get_flip_v() {
        picture.flip_y();
    }
    picture.resize_ex(TILE, TILE).interpolation(Interpolation::NEAREST).done();
    Some(picture)
}
