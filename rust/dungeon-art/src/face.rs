//! Draws the rows of upright wall that continue the short face of a wall tile downwards.

use crate::sheet::Sheet;
use crate::{Image, Pattern, TILE_SIZE};

/// A `face` drawing, which repeats in both directions, finished off on each open side.
pub(crate) fn draw(sheet: &Sheet, pattern: Pattern, variant: usize) -> Image {
    let top = sheet.variant("face/top", variant);
    let foot = sheet.variant("face/foot", variant);
    let end = sheet.picture("face/end");
    let end = Image::from_fn(end.width(), TILE_SIZE, |x, y| end.repeated_pixel(x, y));
    let trims = [
        ((0, 1), foot, (0, TILE_SIZE - foot.height())),
        ((0, -1), top, (0, 0)),
        ((-1, 0), &end, (0, 0)),
        ((1, 0), &end.mirrored(), (TILE_SIZE - end.width(), 0)),
    ];
    let mut tile = sheet.variant("face", variant).clone();
    for ((dx, dy), trim, (left, upper)) in trims {
        if !pattern.joins(dx, dy) {
            tile = tile.with(trim, left, upper);
        }
    }
    tile
}
