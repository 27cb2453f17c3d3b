//! Draws the bundled skins, with integer maths only, so every machine draws the same pixels.
//!
//! [`skins`] gives them as plain data and [`addon_files`] as the files that Godot loads. After
//! changing a drawing in `sheets/` or the code in `src/themes/`, run `cargo xtask art`.
//!
//! # Tiles are only ever appended
//!
//! Users' saved scenes hold atlas coordinates, so a tile may be redrawn but never moved, removed
//! or given another meaning. Every skin has the same layout, 16 tiles wide:
//!
//! | Rows | Contents |
//! |---|---|
//! | 0-2 | the 47 floor patterns |
//! | 3-7 | variants of the common floor patterns, eight cells reserved for each |
//! | 8-10 | the 47 wall patterns |
//! | 11-15 | variants of the common wall patterns, eight cells reserved for each |
//! | 16-31 | props, four or eight cells reserved for each id |
//! | 32-34 | the 47 liquid patterns |
//! | 35-39 | variants of the common liquid patterns, eight cells reserved for each |
//! | 40 | the 16 wall face patterns |
//! | 41-42 | variants of the common wall face patterns, eight cells reserved for each |
//! | 43-45 | more props: keys, shut doors, the boss and traps |
//!
//! A new variant takes the next free cell of its pattern or id. A new id goes at the end of a row
//! that has room, or in the next free row of the props.

mod atlas;
mod color;
mod face;
mod godot;
mod image;
mod pattern;
mod pool;
mod props;
mod relief;
mod sheet;
mod skin;
mod texture;
mod themes;

pub use color::Color;
pub use image::Image;
pub use pattern::Pattern;
pub use skin::{FRAME_MILLISECONDS, Role, Skin, TILE_SIZE, Terrain, Tile};

/// Draws the skin of every theme.
pub fn skins() -> Vec<Skin> {
    themes::ALL.iter().map(atlas::assemble).collect()
}

/// Draws the skin of one theme.
pub fn skin(theme: &str) -> Option<Skin> {
    themes::ALL.iter().find(|known| known.name == theme).map(atlas::assemble)
}

/// Every generated file: its path relative to `addons/dungeon_generator`, and its contents.
pub fn addon_files() -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for skin in skins() {
        let path = |file: &str| format!("skins/{}/{file}", skin.theme);
        files.push((path(godot::TEXTURE_FILE), godot::texture(&skin.atlas).to_png()));
        files.push((path(godot::TILE_SET_FILE), godot::tile_set(&skin).into_bytes()));
        files.push((path(godot::SKIN_FILE), godot::dungeon_skin(&skin).into_bytes()));
        files.push((path(godot::ICONS_FILE), godot::icons(&skin).into_bytes()));
    }
    files
}
