//! Views of a dungeon for scripts.

mod dungeon;
mod field;
mod model;
mod parts;
mod spawn;
mod state;

pub use dungeon::GeneratedDungeon;
pub use field::DungeonDistanceField;
pub use model::Model;
pub use parts::{GeneratedDoor, GeneratedRoom};
pub use spawn::GeneratedSpawn;
