//! Many dungeons side by side, each over its seed.

use super::MAX_PICTURE_SIDE;
use super::collage::Collage;
use super::lettering::{LETTER_HEIGHT, label};
use super::pixels::Picture;
use super::schematic::{BACKGROUND, TEXT};
use crate::FormatError;
use dungeon_core::Cell;

const MAX_CONTACT_SHEET_SEEDS: u64 = 1024;
/// About how long the longer side of a dungeon is drawn, in pixels.
const THUMBNAIL_SIDE: i32 = 320;
const GAP: i32 = 12;
const LABEL_SCALE: i32 = 2;
const CAPTION_HEIGHT: i32 = LETTER_HEIGHT * LABEL_SCALE + GAP / 2;

/// The cell size for `count` maps of this many cells: as `asked` if the sheet can hold that, or else a small one.
pub fn thumbnail_cell_size(asked: Option<i32>, map: Cell, count: u64) -> Result<i32, FormatError> {
    let side = map.x.max(map.y);
    let size = asked.unwrap_or((THUMBNAIL_SIDE / side).clamp(1, 16));
    let per_side = MAX_PICTURE_SIDE / (side * size + GAP + CAPTION_HEIGHT + 1);
    let most = (per_side as u64).pow(2).min(MAX_CONTACT_SHEET_SEEDS);
    if count > most {
        return Err(FormatError(format!(
            "a contact sheet holds at most {most} maps of {}x{} cells at a cell size of {size}",
            map.x, map.y
        )));
    }
    Ok(size)
}

/// The pictures are all of one size.
pub fn contact_sheet(thumbnails: Vec<(i64, Picture)>) -> Collage {
    let count = thumbnails.len().max(1) as i32;
    let columns = (count - 1).isqrt() + 1;
    let cards: Vec<_> = (thumbnails.into_iter())
        .map(|(seed, picture)| (picture, label(&seed.to_string(), LABEL_SCALE, TEXT)))
        .collect();
    let width = cards.iter().map(|(picture, seed)| picture.size().x.max(seed.size().x)).max();
    let height = cards.first().map_or(0, |(picture, _)| picture.size().y);
    let pitch = Cell::new(width.unwrap_or(0) + GAP, height + CAPTION_HEIGHT + GAP);
    let rows = (count + columns - 1) / columns;

    let size = Cell::new(columns * pitch.x + GAP, rows * pitch.y + GAP);
    let mut sheet = Collage::new(size, BACKGROUND);
    for ((picture, seed), index) in cards.into_iter().zip(0..) {
        let corner = Cell::new(index % columns * pitch.x + GAP, index / columns * pitch.y + GAP);
        let indent = (picture.size().x - seed.size().x).max(0) / 2;
        sheet.paste(seed, corner + Cell::new(indent, height + GAP / 2));
        sheet.paste(picture, corner);
    }
    sheet
}
