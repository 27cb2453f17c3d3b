//! Reads the text drawings in `sheets/`.
//!
//! A line `@ name` starts a drawing, and the rows of pixels follow. Several pictures (variants or
//! frames) may stand side by side, separated by spaces. Lines that start with `//` are comments.
//! A digit is a shade of the theme's wall, 0 being darkest, and [`LIQUID_SYMBOLS`] are the shades
//! of its liquid; [`shared_color`] has the rest.

use std::collections::BTreeMap;

use crate::{Color, Image};

/// Shadow, open liquid, shallows, ripple and glint.
const LIQUID_SYMBOLS: &str = "_,:~^";

/// Drawings by name. They are compiled in, so a faulty one is a bug and panics.
pub(crate) struct Sheet(BTreeMap<&'static str, Vec<Image>>);

impl Sheet {
    /// A drawing in a later text replaces one of the same name in an earlier text.
    pub(crate) fn parse(
        texts: &[&'static str],
        wall_shades: &[Color],
        liquid_shades: &[Color],
    ) -> Self {
        let color = |symbol: char| match (symbol.to_digit(10), LIQUID_SYMBOLS.find(symbol)) {
            (Some(shade), _) => Some(wall_shades[shade as usize]),
            (_, Some(shade)) => Some(liquid_shades[shade]),
            _ => shared_color(symbol),
        };
        let mut drawings = BTreeMap::new();
        for section in texts.iter().flat_map(|text| text.split("\n@ ").skip(1)) {
            let mut lines =
                section.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
            let name = lines.next().expect("a name follows @");
            let rows: Vec<Vec<&str>> =
                lines.map(|line| line.split_whitespace().collect()).collect();
            drawings.insert(name, parse_pictures(name, &rows, color));
        }
        Self(drawings)
    }

    pub(crate) fn pictures(&self, name: &str) -> &[Image] {
        self.0.get(name).unwrap_or_else(|| panic!("no drawing is named {name}"))
    }

    pub(crate) fn picture(&self, name: &str) -> &Image {
        &self.pictures(name)[0]
    }

    /// The picture for a variant, starting again from the first when they run out.
    pub(crate) fn variant(&self, name: &str, variant: usize) -> &Image {
        let pictures = self.pictures(name);
        &pictures[variant % pictures.len()]
    }
}

fn parse_pictures(
    name: &str,
    rows: &[Vec<&str>],
    color: impl Fn(char) -> Option<Color>,
) -> Vec<Image> {
    let widths = |row: &[&str]| row.iter().map(|part| part.len()).collect::<Vec<_>>();
    for row in rows {
        assert_eq!(widths(row), widths(&rows[0]), "{name} has an uneven row: {row:?}");
    }
    let picture = |index: usize| {
        Image::from_fn(rows[0][index].len() as i32, rows.len() as i32, |x, y| {
            let symbol = char::from(rows[y as usize][index].as_bytes()[x as usize]);
            color(symbol).unwrap_or_else(|| panic!("{name} uses unknown colour {symbol}"))
        })
    };
    (0..rows[0].len()).map(picture).collect()
}

/// Each material's symbols and colours, lightest first.
const MATERIALS: [(&str, &[u32]); 10] = [
    ("wlmnd", &[0xf8f5ec, 0xcbd3de, 0x929db3, 0x5e6785, 0x393c57]), // steel
    ("TtuU", &[0xdda468, 0xb0703f, 0x7c472d, 0x4b2b25]),            // wood
    ("Yyo", &[0xfff3ad, 0xf9c63f, 0xe0832a]),                       // gold and fire
    ("prR", &[0xff9c94, 0xe04347, 0x932540]),                       // red
    ("HgGF", &[0xcbf07a, 0x74c84c, 0x3b8c45, 0x23543c]),            // green
    ("CcbB", &[0xc6f7ff, 0x54d0ee, 0x3d82dc, 0x2c4694]),            // blue
    ("VvXx", &[0xe6b0f8, 0xad6cdc, 0x70449f, 0x452c6b]),            // violet
    ("eEf", &[0xece0bc, 0xb9a680, 0x85735c]),                       // bone and paper
    ("MNO", &[0x86a052, 0x687f47, 0x526540]),                       // moss
    ("AaZ", &[0x7fe0c0, 0x3fa596, 0x2a6a70]),                       // lichen
];

fn shared_color(symbol: char) -> Option<Color> {
    match symbol {
        '.' => Some(Color::CLEAR),
        'k' => Some(Color::INK),
        // Translucent shadows and lights work on any ground.
        '-' => Some(Color::INK.with_alpha(40)),
        '=' => Some(Color::INK.with_alpha(90)),
        '#' => Some(Color::INK.with_alpha(160)),
        '+' => Some(Color::hex(0xfff4dc).with_alpha(32)),
        '*' => Some(Color::hex(0xf0f4ff).with_alpha(130)),
        _ => MATERIALS
            .iter()
            .find_map(|(symbols, colors)| Some(Color::hex(colors[symbols.find(symbol)?]))),
    }
}
