//! Puts a theme's tiles in their places. The places never change: see the crate's documentation.

use crate::sheet::Sheet;
use crate::themes::{TerrainArt, Theme};
use crate::{Color, Image, Pattern, Role, Skin, TILE_SIZE, Terrain, Tile, props};

const COLUMNS: i32 = 16;
const FLOOR_ROW: i32 = 0;
const WALL_ROW: i32 = 8;
const PROP_ROW: i32 = 16;
const LIQUID_ROW: i32 = 32;
const FACE_ROW: i32 = 40;
const MORE_PROP_ROW: i32 = 43;
const ROWS: i32 = 46;
const CELLS_PER_COMMON_PATTERN: i32 = 8;

/// Row by row: the cells reserved for each id, and the ids.
#[rustfmt::skip]
const PROP_ROWS: [(i32, &[&str]); 14] = [
    (4, &["stairs/up", "stairs/down", "chest", "key"]),
    (4, &["loot", "loot/gold", "loot/potion", "loot/scroll"]),
    (4, &["loot/sword", "loot/shield", "loot/gem"]),
    (4, &["enemy", "enemy/rat", "enemy/slime", "enemy/bat"]),
    (4, &["enemy/skeleton", "enemy/goblin"]),
    (4, &["door/horizontal/single", "door/horizontal/first", "door/horizontal/middle", "door/horizontal/last"]),
    (4, &["door/vertical/single", "door/vertical/first", "door/vertical/middle", "door/vertical/last"]),
    (4, &["decor/torch/down", "decor/torch/up", "decor/torch/left", "decor/torch/right"]),
    (4, &["decor/crack/down", "decor/crack/up", "decor/crack/left", "decor/crack/right"]),
    (4, &["decor/moss/down", "decor/moss/up", "decor/moss/left", "decor/moss/right"]),
    (4, &["decor/cobweb/down", "decor/cobweb/up", "decor/cobweb/left", "decor/cobweb/right"]),
    (8, &["floor/cracked", "floor/cracked/edge"]),
    (8, &["floor/mossy", "floor/mossy/edge"]),
    (4, &["bridge/horizontal", "bridge/vertical"]),
];

#[rustfmt::skip]
const MORE_PROP_ROWS: [(i32, &[&str]); 3] = [
    (1, &["key/small", "key/red", "key/blue", "key/green", "key/yellow", "key/purple", "key/orange", "key/white", "key/black"]),
    (1, &["lock/small", "lock/red", "lock/blue", "lock/green", "lock/yellow", "lock/purple", "lock/orange", "lock/white", "lock/black", "lock", "closed", "shortcut"]),
    (4, &["enemy/boss", "trap", "secret", "player"]),
];

/// A tile and its pictures, one a frame.
type Placed = (Tile, Vec<Image>);

pub(crate) fn assemble(theme: &Theme) -> Skin {
    let sheet = Sheet::parse(theme.sheets, theme.wall_shades, &theme.liquid_shades);
    let mut placed = place_terrain(Terrain::Floor, &theme.floor, FLOOR_ROW, &sheet);
    placed.extend(place_terrain(Terrain::Wall, &theme.wall, WALL_ROW, &sheet));
    placed.extend(place_props(theme, &sheet));
    placed.extend(place_terrain(Terrain::Liquid, &theme.liquid, LIQUID_ROW, &sheet));
    placed.extend(place_terrain(Terrain::WallFace, &theme.face, FACE_ROW, &sheet));

    let mut atlas = Image::from_fn(COLUMNS * TILE_SIZE, ROWS * TILE_SIZE, |_, _| Color::CLEAR);
    for (tile, frames) in &placed {
        for (column, frame) in (tile.column..).zip(frames) {
            atlas = atlas.with(frame, column * TILE_SIZE, tile.row * TILE_SIZE);
        }
    }
    Skin { theme: theme.name, atlas, tiles: placed.into_iter().map(|(tile, _)| tile).collect() }
}

fn place_terrain(terrain: Terrain, art: &TerrainArt, first_row: i32, sheet: &Sheet) -> Vec<Placed> {
    let place = |cell: i32, pattern: Pattern, variant: usize| {
        let role = Role::Terrain { terrain, pattern, weight: art.weights[variant] };
        let tile = Tile { column: cell % COLUMNS, row: first_row + cell / COLUMNS, role };
        (tile, vec![(art.draw)(sheet, pattern, variant)])
    };
    let (patterns, common): (Vec<_>, &[_]) = match terrain {
        Terrain::WallFace => (Pattern::sides_only().collect(), &Pattern::COMMON_IN_FACES),
        _ => (Pattern::all().collect(), &Pattern::COMMON),
    };
    let first_variant_cell = patterns.len().next_multiple_of(COLUMNS as usize) as i32;
    let mut placed: Vec<_> =
        (0..).zip(patterns).map(|(cell, pattern)| place(cell, pattern, 0)).collect();

    let extra_variants = 1..art.weights.len();
    assert!(extra_variants.len() as i32 <= CELLS_PER_COMMON_PATTERN, "too many variants");
    for (index, &pattern) in (0..).zip(common) {
        let cells = first_variant_cell + index * CELLS_PER_COMMON_PATTERN..;
        placed.extend(
            cells.zip(extra_variants.clone()).map(|(cell, variant)| place(cell, pattern, variant)),
        );
    }
    placed
}

fn place_props(theme: &Theme, sheet: &Sheet) -> Vec<Placed> {
    let mut placed = Vec::new();
    for (row, (reserved, ids)) in
        (PROP_ROW..).zip(PROP_ROWS).chain((MORE_PROP_ROW..).zip(MORE_PROP_ROWS))
    {
        for (index, &id) in (0..).zip(ids) {
            let mut column = index * reserved;
            for frames in props::draw(id, theme, sheet) {
                let frame_count = frames.len() as i32;
                let role = Role::Prop { id, frames: frame_count };
                placed.push((Tile { column, row, role }, frames));
                column += frame_count;
            }
            assert!(column <= (index + 1) * reserved, "{id} has too many pictures");
        }
    }
    placed
}
