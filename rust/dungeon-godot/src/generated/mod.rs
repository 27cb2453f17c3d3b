//! Read-only views of a dungeon for scripts.

mod dungeon;
mod parts;
mod spawn;

pub use dungeon::GeneratedDungeon;
pub use spawn::GeneratedSpawn;
