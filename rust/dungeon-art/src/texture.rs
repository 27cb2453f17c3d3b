//! Surfaces and shading that several themes use.

use crate::{Color, Image, Pattern, TILE_SIZE};

/// A number below `limit` that looks random and repeats from tile to tile, so edges meet.
pub(crate) fn noise(x: i32, y: i32, salt: usize, limit: u32) -> u32 {
    let pixel = y.rem_euclid(TILE_SIZE) * TILE_SIZE + x.rem_euclid(TILE_SIZE);
    let mut hash = (pixel as u32 + 1 + salt as u32 * 257).wrapping_mul(0x9e37_79b1);
    hash = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b);
    (hash ^ hash >> 13) % limit
}

/// A rectangle within a tile: left, top, width and height, including the joint that runs along
/// its right and bottom.
pub(crate) type Slab = (i32, i32, i32, i32);

/// Worn paving that covers a tile, in `shades` from the joints' to that of a lit edge.
pub(crate) fn paving(slabs: &[Slab], shades: [Color; 6], salt: usize) -> Image {
    Image::tile(|x, y| {
        let &(left, top, width, height) = slabs
            .iter()
            .find(|(left, top, width, height)| {
                (*left..left + width).contains(&x) && (*top..top + height).contains(&y)
            })
            .expect("the slabs cover the tile");
        let (right, bottom) = (left + width - 1, top + height - 1);
        let at_corner = (x == left || x == right - 1) && (y == top || y == bottom - 1);
        let stone = 2 + (salt + (left + top / 2) as usize) % 3;
        let shade = if x == right || y == bottom {
            usize::from(noise(x / 2, y / 2, salt, 5) == 0)
        } else if at_corner {
            1
        } else if y == top || (x == left && y < top + height / 2) {
            stone + 1
        } else if noise(x / 2, y, salt, 23) == 0 {
            stone - 1
        } else {
            stone
        };
        shades[shade]
    })
}

/// The shadow that walls cast on a floor tile's open sides, under light from the top left.
pub(crate) fn wall_shadow(floor: Pattern) -> Image {
    /// How far each of the stacked layers reaches from the left, top, right and bottom.
    const LAYERS: [(i32, i32, i32, i32); 3] = [(1, 1, 1, 0), (3, 3, 1, 1), (4, 5, 2, 1)];
    const ALPHAS: [u8; 4] = [0, 30, 66, 104];
    Image::tile(|x, y| {
        let layers = LAYERS.iter().filter(|(left, top, right, bottom)| {
            !floor.covers_rect(x - left, y - top, x + right, y + bottom)
        });
        Color::INK.with_alpha(ALPHAS[layers.count()])
    })
}

/// The shadow of rocks or trees on a floor tile: uneven, and rounding off the floor's corners.
pub(crate) fn ragged_shadow(floor: Pattern) -> Image {
    const RADIUS: i32 = 6;
    Image::tile(|x, y| {
        let around = (-RADIUS..=RADIUS).flat_map(|dy| (-RADIUS..=RADIUS).map(move |dx| (dx, dy)));
        // Looking a little upwards makes the shadow longest below a wall.
        let hidden = around.filter(|(dx, dy)| !floor.covers(x + dx, y + dy - 1)).count() as u32;
        let alpha = match hidden + noise(x / 2, y / 2, 0, 22) {
            0..36 => 0,
            36..62 => 40,
            62..88 => 84,
            _ => 130,
        };
        Color::INK.with_alpha(alpha)
    })
}

/// A pool of light that fades in bands and ends `radius` pixels from its centre.
pub(crate) fn glow(color: Color, (center_x, center_y): (i32, i32), radius: i32) -> Image {
    Image::tile(|x, y| {
        // Doubled coordinates put the centre between pixels, as it is in even-sized drawings.
        let distance = ((2 * (x - center_x) + 1).pow(2) + (2 * (y - center_y) + 1).pow(2)).isqrt();
        let bands = (2 * radius - distance + 3) / 4;
        color.with_alpha(bands.clamp(0, 3) as u8 * 36)
    })
}
