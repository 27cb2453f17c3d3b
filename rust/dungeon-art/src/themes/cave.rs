//! Rust-red cliffs with rounded, uneven edges, around damp blue stone.

use super::{FANTASY_SHEET, TerrainArt, Theme};
use crate::pool::{self, Shore};
use crate::sheet::Sheet;
use crate::texture::{noise, ragged_shadow};
use crate::{Color, Image, Pattern, TILE_SIZE, face};

pub(super) const THEME: Theme = Theme {
    name: "cave",
    sheets: &[FANTASY_SHEET, include_str!("../../sheets/cave.txt")],
    wall_shades: &ROCK,
    liquid_shades: LAKE,
    light: Color::hex(0x5fe6ff),
    floor: TerrainArt { draw: floor, weights: &[10, 10, 8, 4, 3, 2, 1] },
    wall: TerrainArt { draw: wall, weights: &[10, 8, 8, 6] },
    liquid: TerrainArt { draw: liquid, weights: &[12, 12, 10, 10, 2, 1] },
    face: TerrainArt { draw: face::draw, weights: &[10, 10, 8, 8, 1] },
};

const ROCK: [Color; 8] =
    Color::ramp([0x261a25, 0x35232c, 0x4b2e34, 0x683d3b, 0x865243, 0xa56c4f, 0xc28c62, 0xdcb07e]);
const GROUND: Color = Color::hex(0x4b5c70);
const GROUND_UNDER_ROCK: Color = Color::hex(0x2f3449);
const FACE_HEIGHT: i32 = 9;
const FOOT_HEIGHT: i32 = 5;
const LAKE: [Color; 5] = Color::ramp([0x131d3d, 0x192b56, 0x21406f, 0x2f6190, 0x6fc3d8]);

fn floor(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let grit = Image::tile(|x, y| match noise(x, y, variant, 50) {
        0 => Color::hex(0x55687b),
        1 => Color::hex(0x445367),
        _ => GROUND,
    });
    grit.with_centered(sheet.variant("floor", variant)).with(&ragged_shadow(pattern), 0, 0)
}

fn liquid(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    pool::draw(sheet, Shore::Natural { ground: GROUND }, pattern, variant)
}

fn wall(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let is_rock = |x, y| is_rock(pattern, variant, x, y);
    let is_top = |x, y| is_rock(x, y) && is_rock(x, y + FACE_HEIGHT);
    // Dark rock fills the margin below a face, so that a taller face can carry on from it.
    let is_foot = |x, y: i32| {
        y >= TILE_SIZE - FOOT_HEIGHT
            && !pattern.covers_rect(x - 2, TILE_SIZE, x + 2, TILE_SIZE)
            && pattern.covers_rect(x - 2, TILE_SIZE - 1, x + 2, TILE_SIZE - 1)
    };
    let color = |x, y| {
        if !is_rock(x, y) {
            if is_foot(x, y) {
                sheet.picture("wall/foot").repeated_pixel(x, y)
            } else {
                Color::CLEAR
            }
        } else if is_top(x, y) {
            top_color(sheet, variant, is_top, x, y)
        } else {
            let height = (1..FACE_HEIGHT).take_while(|&down| is_rock(x, y + down)).count() as i32;
            sheet.variant("wall/face", variant).repeated_pixel(x, FACE_HEIGHT - 1 - height)
        }
    };
    // The rock is drawn a pixel into each neighbour, so that the outline joins up with theirs.
    let rock = Image::from_fn(TILE_SIZE + 2, TILE_SIZE + 2, |x, y| color(x - 1, y - 1));
    Image::tile(|_, _| GROUND_UNDER_ROCK).with_centered(&rock.outlined())
}

/// The top of the rock is lit at its edge and falls into darkness further in.
fn top_color(
    sheet: &Sheet,
    variant: usize,
    is_top: impl Fn(i32, i32) -> bool,
    x: i32,
    y: i32,
) -> Color {
    let edge_within = |reach: i32| {
        let slant = reach * 3 / 4;
        let offsets = [(reach, 0), (0, reach), (slant, slant), (slant, -slant)];
        offsets.iter().any(|(dx, dy)| !is_top(x + dx, y + dy) || !is_top(x - dx, y - dy))
    };
    let is_ridge = !is_top(x - 9, y) && !is_top(x + 9, y);
    let lump = noise(x / 3, y / 2, variant, 2) as i32;
    if !is_top(x, y + 1) {
        ROCK[7]
    } else if edge_within(1 + lump) {
        ROCK[6]
    } else if edge_within(4) || is_ridge {
        sheet.picture("wall/rim").repeated_pixel(x, y)
    } else if edge_within(5) {
        ROCK[4]
    } else if edge_within(6 + lump) {
        ROCK[2]
    } else {
        sheet.variant("wall/core", variant).repeated_pixel(x, y)
    }
}

/// Whether rock stands on a pixel: its cells, less a wavy margin and with rounded corners.
fn is_rock(pattern: Pattern, variant: usize, x: i32, y: i32) -> bool {
    // All variants agree at both ends, so that any two of them meet.
    const MARGINS: [[i32; 16]; 4] = [
        [2, 2, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 2, 2],
        [2, 2, 2, 3, 3, 3, 3, 2, 2, 1, 1, 1, 1, 1, 2, 2],
        [2, 2, 1, 1, 1, 1, 1, 1, 1, 2, 3, 3, 3, 2, 2, 2],
        [2, 2, 2, 2, 3, 3, 4, 4, 4, 3, 3, 2, 2, 2, 2, 2],
    ];
    const CORNER_CUT: i32 = 8;
    let gap = |dx: i32, dy: i32| {
        (0..CORNER_CUT).take_while(|step| pattern.covers(x + dx * step, y + dy * step)).count()
            as i32
    };
    // Opposite edges take different waves, or a thin wall would look like a string of beads.
    let margin = |along: i32, across: i32| {
        let wave = variant + usize::from(across.rem_euclid(TILE_SIZE) >= TILE_SIZE / 2);
        MARGINS[wave % MARGINS.len()][along.rem_euclid(TILE_SIZE) as usize]
    };
    let (gap_x, gap_y) = (gap(1, 0).min(gap(-1, 0)), gap(0, 1).min(gap(0, -1)));
    gap_x > margin(y, x)
        && gap_y > margin(x, y).min(3)
        && gap_x + gap_y > CORNER_CUT
        && pattern.covers_rect(x - 1, y - 1, x + 1, y + 1)
}
