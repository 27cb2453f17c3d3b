//! Cold brick walls under a pale coping, around warm flagstones.

use super::{FANTASY_SHEET, TerrainArt, Theme};
use crate::pool::{self, Shore};
use crate::relief::{self, Edge, Surface};
use crate::sheet::Sheet;
use crate::texture::{Slab, noise, paving, wall_shadow};
use crate::{Color, Image, Pattern, face};

pub(super) const THEME: Theme = Theme {
    name: "dungeon",
    sheets: &[FANTASY_SHEET, include_str!("../../sheets/dungeon.txt")],
    wall_shades: &STONE,
    liquid_shades: MURKY_WATER,
    light: Color::hex(0xffa63d),
    floor: TerrainArt { draw: floor, weights: &[10, 8, 4, 4, 3, 3, 2, 1] },
    wall: TerrainArt { draw: wall, weights: &[10, 8, 6, 4, 1] },
    liquid: TerrainArt { draw: liquid, weights: &[12, 12, 10, 10, 2, 1] },
    face: TerrainArt { draw: face::draw, weights: &[12, 10, 8, 4, 1, 1] },
};

const STONE: [Color; 8] =
    Color::ramp([0x1f1d31, 0x2b2b44, 0x3b3e5c, 0x4e5476, 0x666f92, 0x8590af, 0xa3aec6, 0xc6cedd]);
const FLAGSTONE: [Color; 6] =
    Color::ramp([0x5b4544, 0x6b544d, 0x735b51, 0x7a6155, 0x816859, 0x8b7260]);
const MURKY_WATER: [Color; 5] = Color::ramp([0x1c3136, 0x27474a, 0x315853, 0x447263, 0x7aa283]);

const LAYOUTS: [&[Slab]; 8] = [
    &[(0, 0, 16, 16)],
    &[(0, 0, 16, 16)],
    &[(0, 0, 16, 8), (0, 8, 16, 8)],
    &[(0, 0, 8, 16), (8, 0, 8, 8), (8, 8, 8, 8)],
    &[(0, 0, 10, 8), (10, 0, 6, 8), (0, 8, 6, 8), (6, 8, 10, 8)],
    &[(0, 0, 16, 9), (0, 9, 9, 7), (9, 9, 7, 7)],
    &[(0, 0, 8, 8), (8, 0, 8, 8), (0, 8, 8, 8), (8, 8, 8, 8)],
    &[(0, 0, 6, 6), (6, 0, 10, 10), (0, 6, 6, 10), (6, 10, 5, 6), (11, 10, 5, 6)],
];

fn floor(_: &Sheet, pattern: Pattern, variant: usize) -> Image {
    paving(LAYOUTS[variant], FLAGSTONE, variant).with(&wall_shadow(pattern), 0, 0)
}

fn liquid(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    pool::draw(sheet, Shore::Built, pattern, variant)
}

fn wall(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let face = sheet.variant("wall/face", variant);
    let core = sheet.variant("wall/core", variant);
    let tile = relief::draw(pattern, |surface, x, y| match surface {
        Surface::Face { row } => face.pixel(x, row),
        Surface::Rim { depth: 0, edge: Edge::South, along } if along % 8 != 3 => STONE[7],
        Surface::Rim { depth: 0, edge: Edge::South, .. } => STONE[5],
        Surface::Rim { depth: 0, .. } => Color::INK,
        Surface::Rim { depth: 1..=4, along, edge } if along % 8 == 3 && edge != Edge::Corner => {
            STONE[4]
        }
        Surface::Rim { depth: 1, .. } => STONE[6],
        Surface::Rim { depth: 2..=3, .. } if noise(x, y, variant, 9) == 0 => STONE[6],
        Surface::Rim { depth: 2..=3, .. } => STONE[5],
        Surface::Rim { depth: 4, .. } => STONE[0],
        Surface::Rim { .. } | Surface::Core => core.pixel(x, y),
    });
    tile.with(&relief::face_outline(pattern), 0, 0)
}
