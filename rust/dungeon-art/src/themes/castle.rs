//! Limestone battlements hung with banners, around chequered halls with a gilt border.

use super::{FANTASY_SHEET, TerrainArt, Theme};
use crate::pool::{self, Shore};
use crate::relief::{self, Edge, Surface};
use crate::sheet::Sheet;
use crate::texture::wall_shadow;
use crate::{Color, Image, Pattern, TILE_SIZE, face};

pub(super) const THEME: Theme = Theme {
    name: "castle",
    sheets: &[FANTASY_SHEET, include_str!("../../sheets/castle.txt")],
    wall_shades: &LIMESTONE,
    liquid_shades: POOL,
    light: Color::hex(0xffd070),
    floor: TerrainArt { draw: floor, weights: &[20, 2, 2] },
    wall: TerrainArt { draw: wall, weights: &[14, 10, 3, 2] },
    liquid: TerrainArt { draw: liquid, weights: &[12, 12, 10, 10, 2, 1] },
    face: TerrainArt { draw: face::draw, weights: &[14, 10, 8, 2, 1] },
};

const LIMESTONE: [Color; 8] =
    Color::ramp([0x3f3440, 0x5c4d52, 0x786763, 0x948172, 0xb09c84, 0xcbb899, 0xe2d3b2, 0xf7edd2]);
const MARBLE: [Color; 3] = Color::ramp([0x45416c, 0x4e4a78, 0x585483]);
const BORDER: Color = Color::hex(0x74405c);
const GILT: Color = Color::hex(0xa98262);
const POOL: [Color; 5] = Color::ramp([0x25588c, 0x2f74ad, 0x3c8bc0, 0x62aed6, 0xc9ecf5]);

fn floor(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let marble = Image::tile(|x, y| {
        let is_inside =
            |margin| pattern.covers_rect(x - margin, y - margin, x + margin, y + margin);
        let from_center = (2 * x + 1 - TILE_SIZE).abs() + (2 * y + 1 - TILE_SIZE).abs();
        if !is_inside(4) {
            BORDER
        } else if !is_inside(5) {
            GILT
        } else if from_center > TILE_SIZE {
            MARBLE[0]
        } else if from_center == TILE_SIZE && y < TILE_SIZE / 2 {
            MARBLE[2]
        } else {
            MARBLE[1]
        }
    });
    marble.with_centered(sheet.variant("floor", variant)).with(&wall_shadow(pattern), 0, 0)
}

fn liquid(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    pool::draw(sheet, Shore::Built, pattern, variant)
}

fn wall(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let face = sheet.variant("wall/face", variant);
    let walk = sheet.picture("wall/walk");
    let tile = relief::draw(pattern, |surface, x, y| match surface {
        Surface::Face { row } => face.pixel(x, row),
        Surface::Rim { depth, along, edge } => {
            let parapet = match edge {
                Edge::South => "wall/parapet/south",
                Edge::North => "wall/parapet/north",
                Edge::West | Edge::East => "wall/parapet/side",
                Edge::Corner => "wall/parapet/corner",
            };
            sheet.picture(parapet).repeated_pixel(along, depth).over(walk.repeated_pixel(x, y))
        }
        Surface::Core => walk.repeated_pixel(x, y),
    });
    tile.with(&relief::face_outline(pattern), 0, 0)
}
