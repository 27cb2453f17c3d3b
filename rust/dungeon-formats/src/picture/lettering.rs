//! Capitals and digits of three by five pixels, for labels.

use super::pixels::{CLEAR, Picture, Rgba};
use dungeon_core::Cell;

const SYMBOLS: &str = "?ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_ ";
/// One for each symbol. An octal digit is a row of three pixels, from the top.
#[rustfmt::skip]
const GLYPHS: [u16; SYMBOLS.len()] = [
    0o61202,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227,
    0o11152, 0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655,
    0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o00700, 0o00007, 0,
];
pub(super) const LETTER_HEIGHT: i32 = 5;
const ADVANCE: i32 = 4;

/// Each pixel of a letter is `scale` pixels wide.
pub(super) fn label(text: &str, scale: i32, color: Rgba) -> Picture {
    let glyph = |letter: char| GLYPHS[SYMBOLS.find(letter.to_ascii_uppercase()).unwrap_or(0)];
    let glyphs: Vec<u16> = text.chars().map(glyph).collect();
    let size = Cell::new((ADVANCE * glyphs.len() as i32 - 1).max(0), LETTER_HEIGHT);
    Picture::from_fn(size.times(scale), |at| {
        let (x, row) = (at.x / scale, at.y / scale);
        let (glyph, column) = (glyphs[(x / ADVANCE) as usize], x % ADVANCE);
        if column < 3 && glyph >> (14 - 3 * row - column) & 1 == 1 { color } else { CLEAR }
    })
}
