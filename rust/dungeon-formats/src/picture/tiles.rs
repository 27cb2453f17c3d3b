//! Draws a map's tiles where Tiled would.

use super::collage::Collage;
use super::pixels::CLEAR;
use crate::FormatError;
use crate::tile_map::{Orientation, TileMap, TileRef};
use dungeon_core::Cell;
use std::collections::HashMap;

/// `cell_size` is a cell's width in pixels; without one, tiles keep their size if the picture can hold them.
pub fn draw_tiles(map: &TileMap, cell_size: Option<i32>) -> Result<Collage, FormatError> {
    let lattice = map.lattice;
    let (origin, size) = lattice.frame(map.bounds());
    let [tile_width, tile_height] = lattice.size();
    let side = size[0].max(size[1]) / tile_width;
    let scale = f64::from(super::cell_size(cell_size, lattice.tile_size.x, side)?) / tile_width;
    let scaled = |x: f64, y: f64| Cell::new((x * scale).floor() as i32, (y * scale).floor() as i32);
    // Rounded up, so that tiles leave no gaps.
    let scaled_size = |x: f64, y: f64| scaled(-x, -y).times(-1);

    let mut collage = Collage::new(scaled_size(size[0], size[1]), CLEAR);
    let mut stamps = HashMap::new();
    for layer in map.layers.iter().filter(|layer| layer.is_visible) {
        let cells = map.bounds().cells().zip(layer.tiles.rows().flatten());
        let filled = cells.filter(|&(_, &tile)| tile != TileRef::EMPTY);
        let mut tiles: Vec<_> = filled.map(|(cell, &tile)| (lattice.center(cell), tile)).collect();
        if lattice.orientation != Orientation::Orthogonal {
            tiles.sort_by(|(a, _), (b, _)| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
        }
        for ([x, y], tile) in tiles {
            let &mut (stamp, offset) = stamps.entry(tile).or_insert_with(|| {
                let (picture, offset) = map.picture_of(tile);
                let size = picture.size();
                let picture = picture.resized(scaled_size(size.x.into(), size.y.into()));
                (collage.stamp(picture), offset - Cell::new(0, size.y))
            });
            let offset: Cell = offset + layer.offset;
            let left = x - origin[0] - tile_width / 2.0 + f64::from(offset.x);
            let top = y - origin[1] + tile_height / 2.0 + f64::from(offset.y);
            collage.print(stamp, scaled(left, top));
        }
    }
    Ok(collage)
}
