//! Dark bulkheads edged with a strip of light, around riveted deck plates.

use super::{TerrainArt, Theme};
use crate::pool::{self, Shore};
use crate::relief::{self, Edge, Surface};
use crate::sheet::Sheet;
use crate::texture::wall_shadow;
use crate::{Color, Image, Pattern, face};

pub(super) const THEME: Theme = Theme {
    name: "sci-fi",
    sheets: &[include_str!("../../sheets/sci-fi.txt")],
    wall_shades: &HULL,
    liquid_shades: COOLANT,
    light: Color::hex(0xff5a4a),
    floor: TerrainArt { draw: floor, weights: &[30, 10, 2, 2, 1] },
    wall: TerrainArt { draw: wall, weights: &[10, 5, 4, 3, 2] },
    liquid: TerrainArt { draw: liquid, weights: &[12, 12, 10, 10, 2, 1] },
    face: TerrainArt { draw: face::draw, weights: &[20, 6, 4, 3, 2] },
};

const HULL: [Color; 8] =
    Color::ramp([0x10161f, 0x18222f, 0x223142, 0x31455a, 0x476079, 0x6a869e, 0x9db5c6, 0xd5e4ea]);
const DECK: Color = Color::hex(0x687f8b);
const STRIP: Color = Color::hex(0x45e3e0);
const STRIP_GLOW: Color = Color::hex(0x1f6676);
const COOLANT: [Color; 5] = Color::ramp([0x0d6560, 0x129079, 0x20b48b, 0x52dba4, 0xc8ffdc]);

fn floor(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let plate = Image::tile(|_, _| DECK).with_centered(sheet.variant("floor", variant));
    plate.with(&wall_shadow(pattern), 0, 0)
}

fn liquid(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    pool::draw(sheet, Shore::Built, pattern, variant)
}

fn wall(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let face = sheet.variant("wall/face", variant);
    let core = sheet.variant("wall/core", variant);
    let tile = relief::draw(pattern, |surface, x, y| match surface {
        Surface::Face { row } => face.pixel(x, row),
        Surface::Rim { depth: 0, edge: Edge::South, .. } => HULL[5],
        Surface::Rim { depth: 0, .. } => Color::INK,
        Surface::Rim { depth: 1, .. } => HULL[4],
        Surface::Rim { depth: 2..=3, along: 7..=8, .. } => HULL[5],
        Surface::Rim { depth: 2, .. } => STRIP,
        Surface::Rim { depth: 3, .. } => STRIP_GLOW,
        Surface::Rim { depth: 4, .. } => HULL[0],
        Surface::Rim { .. } | Surface::Core => core.pixel(x, y),
    });
    tile.with(&relief::face_outline(pattern), 0, 0)
}
