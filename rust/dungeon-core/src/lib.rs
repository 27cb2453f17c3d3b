//! Turns settings and a seed into a verified dungeon, and a dungeon into tiles.
//!
//! Nothing here touches an engine, a file or a clock. [`generate`] is the recipe.

pub mod dungeon;
mod endpoints;
mod features;
pub mod grid;
mod layout;
pub mod map;
mod plan;
mod random;
pub mod settings;
pub mod spawns;
pub mod templates;
pub mod tiles;
mod union_find;
pub mod verify;

pub use dungeon::Dungeon;
pub use grid::{Cell, Rect};
pub use map::CellKind;
pub use plan::Plan;
pub use settings::{Settings, SettingsError};

use layout::Unplaced;
use random::Streams;
use verify::Defect;

/// Raised whenever a released seed gives a different dungeon.
pub const GENERATOR_VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error(
        "seed {seed} has no place for the required template {template:?}; enlarge the map, raise max_rooms, \
         or loosen the template's min_count and distance limits"
    )]
    NoPlace { seed: i64, template: String },
    #[error(
        "seed {seed} gave a faulty dungeon: {defect}. This is a bug in the generator; please report the seed and settings"
    )]
    Faulty { seed: i64, defect: Defect },
}

/// Makes the dungeon of `seed`, and verifies it on its final cells.
pub fn generate(plan: &Plan, seed: i64) -> Result<Dungeon, GenerateError> {
    let streams = Streams::new(seed, plan.floor_number);
    let no_place = |Unplaced(design)| GenerateError::NoPlace {
        seed,
        template: plan.catalog.designs[design].name.clone(),
    };
    let layout = layout::lay_out(plan, streams).map_err(no_place)?;
    let (mut map, features) = features::measure(layout, plan);
    let (start, exit) = endpoints::choose(&mut map, &features, streams);
    let (spawns, surfaces) = spawns::populate(&mut map, &features, [start, exit], plan, streams);
    let dungeon = Dungeon {
        generator_version: GENERATOR_VERSION,
        seed,
        settings: plan.settings.clone(),
        shortfalls: layout::shortfalls(plan, map.rooms.len()),
        map,
        start,
        exit,
        spawns,
        surfaces,
    };
    verify::verify(&dungeon).map_err(|defect| GenerateError::Faulty { seed, defect })?;
    Ok(dungeon)
}
