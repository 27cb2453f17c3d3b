//! Turns settings and a seed into a verified dungeon, and a dungeon into tiles.
//!
//! Nothing here touches an engine, a file or a clock. [`generate`] is the recipe.

pub mod dungeon;
mod endpoints;
pub mod grid;
mod layout;
pub mod map;
mod plan;
mod random;
pub mod settings;
pub mod spawns;
pub mod tiles;
mod union_find;
pub mod verify;

pub use dungeon::Dungeon;
pub use grid::{Cell, Rect};
pub use map::CellKind;
pub use plan::Plan;
pub use settings::{Settings, SettingsError};

use random::Streams;
use verify::Defect;

/// Raised whenever a released seed gives a different dungeon.
pub const GENERATOR_VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[error(
    "seed {seed} gave a faulty dungeon: {defect}. This is a bug in the generator; please report the seed and settings."
)]
pub struct GenerateError {
    pub seed: i64,
    pub defect: Defect,
}

/// Makes the dungeon of `seed`, and verifies it on its final cells.
pub fn generate(plan: &Plan, seed: i64) -> Result<Dungeon, GenerateError> {
    let streams = Streams::new(seed, plan.floor_number);
    let layout = layout::lay_out(plan, streams);
    let mut map = map::Map::measure(layout);
    let (start, exit) = endpoints::choose(&mut map, streams);
    let (spawns, surfaces) = spawns::populate(&mut map, [start, exit], plan, streams);
    let dungeon = Dungeon {
        generator_version: GENERATOR_VERSION,
        seed,
        settings: plan.settings.clone(),
        map,
        start,
        exit,
        spawns,
        surfaces,
    };
    verify::verify(&dungeon).map_err(|defect| GenerateError { seed, defect })?;
    Ok(dungeon)
}
