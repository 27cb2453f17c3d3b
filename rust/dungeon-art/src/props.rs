//! Turns a sheet's drawings into the overlay tiles of each prop id.

use crate::sheet::Sheet;
use crate::texture::{glow, noise};
use crate::themes::Theme;
use crate::{Color, Image, TILE_SIZE};

/// The variants of a prop, each as its frames.
pub(crate) fn draw(id: &str, theme: &Theme, sheet: &Sheet) -> Vec<Vec<Image>> {
    let each = |name: &str, finish: &dyn Fn(&Image) -> Image| {
        sheet.pictures(name).iter().map(|picture| vec![finish(picture)]).collect()
    };
    match id.split('/').collect::<Vec<_>>()[..] {
        ["door", direction, part] => vec![vec![door(sheet, direction, part)]],
        ["decor", "torch", side] => vec![torch(sheet, theme.light, side)],
        ["decor", kind, "down"] => each(&format!("decor/{kind}/face"), &face_mark),
        ["decor", kind, side] => each(&format!("decor/{kind}/rim"), &|mark| rim_mark(mark, side)),
        ["floor", "mossy"] => {
            scatter(sheet.pictures(id), &[(0, 0), (2, 0), (1, 1), (0, 2), (2, 2)])
        }
        ["floor", "mossy", "edge"] => scatter(sheet.pictures(id), &[(0, 0), (2, 1), (1, 2)]),
        ["floor", ..] => sheet.pictures(id).iter().flat_map(both_ways_round).collect(),
        ["bridge", "horizontal"] => each("bridge", &Image::transposed),
        ["bridge", _] => each("bridge", &Image::clone),
        ["closed"] => each("gate/closed", &Image::clone),
        ["shortcut"] => each("gate/bars", &Image::clone),
        ["secret"] => each("decor/crack/face", &face_mark),
        ["lock", ref name @ ..] => each("gate/closed", &|door| {
            let padlock = dyed(sheet.picture("gate/padlock"), name.first().unwrap_or(&"yellow"));
            door.clone().with_centered(&padlock.outlined())
        }),
        ["key", name] if name != "small" => each("key", &|key| figure(&dyed(key, name))),
        ["trap"] => each(id, &|trap| Image::clear_tile().with_centered(trap)),
        ["stairs", _] => each(id, &|stairs| Image::clear_tile().with_centered(stairs)),
        _ => each(id, &figure),
    }
}

/// Something that stands on the floor: outlined, centred and given a shadow.
fn figure(drawing: &Image) -> Image {
    let body = drawing.outlined();
    let top = (TILE_SIZE - body.height()) / 2;
    let feet = (top + body.height() - 1).min(TILE_SIZE - 2);
    let shadow = Image::tile(|x, y| {
        let width = body.width().min(14) - 4 * (y - feet).abs();
        let inside = (y - feet).abs() <= 1 && (2 * x + 1 - TILE_SIZE).abs() <= width;
        if inside { Color::INK.with_alpha(70) } else { Color::CLEAR }
    });
    shadow.with_centered(&body)
}

/// Turns the gold of a key or a lock into the colour that it is named after.
fn dyed(drawing: &Image, name: &str) -> Image {
    const GOLD: [u32; 3] = [0xfff3ad, 0xf9c63f, 0xe0832a];
    let shades = Color::ramp(match name {
        "red" => [0xff9c94, 0xe04347, 0x932540],
        "blue" => [0xa8dcff, 0x3d82dc, 0x2c4694],
        "green" => [0xcbf07a, 0x5cb84c, 0x2f7540],
        "purple" => [0xe6b0f8, 0xad6cdc, 0x70449f],
        "orange" => [0xffc58a, 0xf07f24, 0xa84a1c],
        "white" => [0xffffff, 0xf0eee6, 0xb4b8c8],
        "black" => [0x6a6f8c, 0x40445e, 0x2b2b44],
        "small" => [0xcbd3de, 0x929db3, 0x5e6785],
        _ => GOLD,
    });
    Image::from_fn(drawing.width(), drawing.height(), |x, y| {
        let shade = GOLD.iter().position(|&gold| Color::hex(gold) == drawing.pixel(x, y));
        shade.map_or(drawing.pixel(x, y), |shade| shades[shade])
    })
}

/// Each drawing is used both ways round, so that a patch of a dozen cells shows few repeats.
fn both_ways_round(drawing: &Image) -> [Vec<Image>; 2] {
    [
        vec![Image::clear_tile().with(drawing, 1, 1)],
        vec![Image::clear_tile().with(&drawing.mirrored(), TILE_SIZE - drawing.width(), 3)],
    ]
}

/// Tiles strewn with `pieces`, one somewhere in each of the given ninths of the tile.
fn scatter(pieces: &[Image], ninths: &[(i32, i32)]) -> Vec<Vec<Image>> {
    const VARIANTS: usize = 6;
    let strew = |variant: usize| {
        let mut tile = Image::clear_tile();
        for &(column, row) in ninths {
            let pick =
                |purpose: i32, limit| noise(column + 3 * purpose, row, variant, limit) as i32;
            let piece = &pieces[pick(0, pieces.len() as u32) as usize];
            let left = (TILE_SIZE + 1 - piece.width()) * (4 * column + pick(1, 4)) / 12;
            let top = (TILE_SIZE + 1 - piece.height()) * (4 * row + pick(2, 4)) / 12;
            tile = tile.with(piece, left, top);
        }
        vec![if variant.is_multiple_of(2) { tile } else { tile.mirrored() }]
    };
    (0..VARIANTS).map(strew).collect()
}

/// One cell of an open doorway: a sill, with a jamb at each end that meets a wall.
fn door(sheet: &Sheet, direction: &str, part: &str) -> Image {
    let sill = Image::clear_tile().with_centered(sheet.picture("door/sill"));
    let (mut tile, first_jamb, last_jamb) = if direction == "horizontal" {
        let left = Image::clear_tile().with(sheet.picture("door/left"), 0, 0);
        let right = left.mirrored();
        (sill, left, right)
    } else {
        let bottom = sheet.picture("door/bottom");
        (
            sill.transposed(),
            Image::clear_tile().with(sheet.picture("door/top"), 0, 0),
            Image::clear_tile().with(bottom, 0, TILE_SIZE - bottom.height()),
        )
    };
    if matches!(part, "single" | "first") {
        tile = tile.with(&first_jamb, 0, 0);
    }
    if matches!(part, "single" | "last") {
        tile = tile.with(&last_jamb, 0, 0);
    }
    tile
}

/// The frames of a light on the `side` of a wall.
fn torch(sheet: &Sheet, light: Color, side: &str) -> Vec<Image> {
    let (holder, center) = match side {
        "down" => ("torch/front", (8, 8)),
        "up" => ("torch/back", (8, 5)),
        _ => ("torch/side", (4, 7)),
    };
    let frame = |(index, flame): (i32, &Image)| {
        let flame_base = center.1 + 2;
        let tile = glow(light, center, 7 + index % 2)
            .with(sheet.picture(holder), center.0 - 4, flame_base)
            .with(flame, center.0 - flame.width() / 2, flame_base - flame.height());
        if side == "right" { tile.mirrored() } else { tile }
    };
    (0..).zip(sheet.pictures("torch/flame")).map(frame).collect()
}

fn face_mark(drawing: &Image) -> Image {
    let left = (TILE_SIZE - drawing.width()) / 2;
    Image::clear_tile().with(drawing, left, TILE_SIZE - drawing.height())
}

/// A mark drawn for a wall's upper edge, turned towards the `side` where the floor is.
fn rim_mark(drawing: &Image, side: &str) -> Image {
    let upper = Image::clear_tile().with(drawing, (TILE_SIZE - drawing.width()) / 2, 0);
    match side {
        "up" => upper,
        "left" => upper.transposed(),
        _ => upper.transposed().mirrored(),
    }
}
