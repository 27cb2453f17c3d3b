//! Draws a liquid tile: a bank on its open sides, and the surface sunk below it.
//!
//! A theme's sheet gives three strips that repeat along the shore. `liquid/bank` and
//! `liquid/shallows` run from the land inwards; `liquid/drop` hangs below a northern bank.

use crate::sheet::Sheet;
use crate::{Color, Image, Pattern, TILE_SIZE};

/// The outline of a pool.
#[derive(Clone, Copy)]
pub(crate) enum Shore {
    /// Straight, with square corners.
    Built,
    /// Wavy and rounded, which leaves some of this ground showing.
    Natural { ground: Color },
}

/// At most half a cell, so that a bend never reaches into the next tile.
const BEND_RADIUS: i32 = 8;

/// How far a natural bank juts out. All are flat at both ends, so that any two of them meet.
const WAVES: [[i32; 16]; 4] = [
    [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0],
    [0, 0, 1, 1, 2, 2, 3, 3, 3, 2, 2, 1, 1, 0, 0, 0],
];

pub(crate) fn draw(sheet: &Sheet, shore: Shore, pattern: Pattern, variant: usize) -> Image {
    let bank = sheet.picture("liquid/bank");
    let drop = sheet.picture("liquid/drop");
    let shallows = sheet.picture("liquid/shallows");
    let mut surface = sheet.variant("liquid/surface", variant).clone();
    // A bank would cut through anything afloat.
    if pattern.is_surrounded() {
        surface = surface.with_centered(sheet.variant("liquid/afloat", variant));
    }
    let locate = |x, y| match shore {
        Shore::Built => from_straight_shore(pattern, x, y),
        Shore::Natural { .. } => from_wavy_shore(pattern, variant, x, y),
    };
    let is_land = |x, y| locate(x, y).1 < bank.height();
    Image::tile(|x, y| {
        let (along, depth) = locate(x, y);
        if is_land(x, y) {
            let color = bank.pixel(along % bank.width(), depth);
            return match shore {
                Shore::Built => color,
                Shore::Natural { ground } => color.over(ground),
            };
        }
        let water = shallows
            .pixel(along % shallows.width(), depth - bank.height())
            .over(surface.pixel(x, y));
        (0..drop.height())
            .find(|row| is_land(x, y - 1 - row))
            .map_or(water, |row| drop.repeated_pixel(x, row).over(water))
    })
}

/// A pixel's place along the nearest shore, and its distance from it.
fn from_straight_shore(pattern: Pattern, x: i32, y: i32) -> (i32, i32) {
    let is_clear = |&reach: &i32| pattern.covers_rect(x - reach, y - reach, x + reach, y + reach);
    let depth = (0..=BEND_RADIUS).take_while(is_clear).count() as i32 - 1;
    let faces_sideways = !pattern.covers_rect(x - depth - 1, y, x + depth + 1, y);
    (if faces_sideways { y } else { x }.rem_euclid(TILE_SIZE), depth)
}

/// As [`from_straight_shore`]. The distance is negative on the ground that the shore leaves dry.
fn from_wavy_shore(pattern: Pattern, variant: usize, x: i32, y: i32) -> (i32, i32) {
    let (along, straight) = from_straight_shore(pattern, x, y);
    if straight == BEND_RADIUS {
        return (along, straight);
    }
    let into_bend = |dx: i32, dy: i32| {
        let is_dry = |step: &i32| {
            !pattern.covers_rect(x - dx * step, y - dy * step, x + dx * step, y + dy * step)
        };
        (1..=BEND_RADIUS).filter(is_dry).count() as i32
    };
    let (bend_x, bend_y) = (into_bend(1, 0), into_bend(0, 1));
    if bend_x > 0 && bend_y > 0 {
        return (along, BEND_RADIUS - (bend_x * bend_x + bend_y * bend_y).isqrt());
    }
    // The bank's own corner, which juts into the pool, loses its tip.
    if bend_x == 0 && bend_y == 0 {
        let to_border = |at: i32| at.rem_euclid(TILE_SIZE).min((-1 - at).rem_euclid(TILE_SIZE));
        return (along, straight + (to_border(x).min(to_border(y)) + 1) / 2);
    }
    (along, straight - WAVES[variant % WAVES.len()][along as usize])
}
