//! Pictures of dungeons: with their tiles, as schematics, and many to a sheet.

mod collage;
mod contact_sheet;
mod encoding;
mod lettering;
pub mod palette;
mod pixels;
mod schematic;
mod tiles;

pub use collage::Collage;
pub use contact_sheet::{contact_sheet, thumbnail_cell_size};
pub use pixels::{Picture, Rgba};
pub use schematic::{draw_overview, draw_schematic, draw_schematic_with_legend};
pub use tiles::draw_tiles;

use crate::FormatError;

/// The most that Godot, browsers and graphics cards commonly open.
pub const MAX_PICTURE_SIDE: i32 = 16384;
pub const MAX_CELL_SIZE: i32 = 1024;

/// How many pixels wide to draw a cell of a map that is `side` cells long: as `asked`, or else
/// `natural`, halved until the picture fits.
fn cell_size(asked: Option<i32>, natural: i32, side: f64) -> Result<i32, FormatError> {
    let largest = ((f64::from(MAX_PICTURE_SIDE) / side) as i32).clamp(1, MAX_CELL_SIZE);
    let mut halves = std::iter::successors(Some(natural), |size| Some(size / 2));
    match asked {
        None => Ok(halves.find(|&size| size <= largest).unwrap_or(1).max(1)),
        Some(size) if (1..=largest).contains(&size) => Ok(size),
        Some(size) => Err(FormatError(format!(
            "the cell size is {size}, but must be from 1 to {largest} for this map, since a picture may be \
             at most {MAX_PICTURE_SIDE} pixels a side"
        ))),
    }
}
