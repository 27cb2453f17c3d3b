//! What a game needs once the dungeon is there: changing it, finding ways through it, and seeing it.

mod changes;
mod field;
mod fingerprint;
mod history;
mod mesh;
mod path;
mod sight;

pub use field::DistanceField;
pub use history::{HandTile, History};
pub use mesh::navigation_mesh;
pub use path::Pathfinder;
pub use sight::{has_line_of_sight, visible_cells};

/// A whole number is its own seed. Any other text gives a 32-bit one, whatever its letter case or the space around it.
pub fn seed_from_text(text: &str) -> i64 {
    let hashed = || {
        crate::random::scramble(crate::random::fnv(text.trim().to_lowercase().as_bytes()), 0) >> 32
    };
    text.trim().parse().unwrap_or_else(|_| hashed() as i64)
}
