//! Turns settings and a seed into a verified dungeon, and a dungeon into tiles.
//!
//! Nothing here touches an engine, a file or a clock. [`generate`] is the recipe.

pub mod dungeon;
mod features;
pub mod grid;
mod layout;
pub mod map;
mod owners;
mod partitions;
pub mod pins;
mod plan;
pub mod play;
mod progression;
mod random;
mod recipe;
pub mod settings;
pub mod spawns;
pub mod survey;
pub mod templates;
pub mod tiles;
mod union_find;
pub mod verify;

pub use dungeon::Dungeon;
pub use grid::{Cell, Rect};
pub use map::CellKind;
pub use partitions::partitions;
pub use plan::Plan;
pub use recipe::{GenerateError, generate};
pub use settings::{Settings, SettingsError};

/// Raised whenever a released seed gives a different dungeon.
pub const GENERATOR_VERSION: u32 = 1;
