//! Glades of grass between thickets of trees.

use super::{FANTASY_SHEET, TerrainArt, Theme};
use crate::pool::{self, Shore};
use crate::sheet::Sheet;
use crate::texture::ragged_shadow;
use crate::{Color, Image, Pattern, TILE_SIZE, face};

pub(super) const THEME: Theme = Theme {
    name: "forest",
    sheets: &[FANTASY_SHEET, include_str!("../../sheets/forest.txt")],
    wall_shades: &LEAVES,
    liquid_shades: POND,
    light: Color::hex(0xffd75e),
    floor: TerrainArt { draw: floor, weights: &[14, 10, 10, 6, 2, 1, 1] },
    wall: TerrainArt { draw: wall, weights: &[14, 12, 12, 1] },
    liquid: TerrainArt { draw: liquid, weights: &[12, 12, 10, 10, 2, 1] },
    face: TerrainArt { draw: face::draw, weights: &[14, 14, 5, 2, 3] },
};

/// The last two are blades of grass, darker and lighter than the ground.
const LEAVES: [Color; 10] = Color::ramp([
    0x10222a, 0x153234, 0x1b463e, 0x235c46, 0x2f7a4c, 0x4a9a50, 0x78bd58, 0xb0dc70, 0x6d9648,
    0x8fb457,
]);
const GRASS: Color = Color::hex(0x7ca54f);
const GRASS_UNDER_TREES: Color = Color::hex(0x435c38);
const POND: [Color; 5] = Color::ramp([0x285a78, 0x357b9b, 0x4696ab, 0x69b7c2, 0xc4ecdf]);

fn floor(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let grass = Image::tile(|_, _| GRASS).with_centered(sheet.variant("floor", variant));
    grass.with(&ragged_shadow(pattern), 0, 0)
}

fn liquid(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    pool::draw(sheet, Shore::Natural { ground: GRASS }, pattern, variant)
}

/// A tree on the cell, over dark bushes centred on each side and corner that it shares. The
/// neighbours draw the other parts of the same bushes.
fn wall(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let bush = sheet.picture("wall/bush");
    let mut tile = Image::tile(|_, _| GRASS_UNDER_TREES);
    for dy in -1..=1 {
        for dx in (-1..=1).filter(|&dx| pattern.joins(dx, dy)) {
            let left = (TILE_SIZE * (1 + dx) - bush.width()) / 2;
            let top = (TILE_SIZE * (1 + dy) - bush.height()) / 2;
            tile = tile.with(bush, left, top);
        }
    }
    let tree = if pattern.is_surrounded() { "wall/deep" } else { "wall/tree" };
    tile.with_centered(sheet.variant(tree, variant))
}
