use crate::grid::{Cell, Grid};
use crate::map::Map;
use crate::play::History;
use crate::settings::Settings;
use crate::spawns::{Spawns, Surface};
use crate::verify::Step;

/// A finished floor. It stands alone: showing or saving it never runs the generator again.
#[derive(Clone, Debug, PartialEq)]
pub struct Dungeon {
    pub generator_version: u32,
    pub seed: i64,
    pub settings: Settings,
    pub map: Map,
    pub start: Cell,
    pub exit: Cell,
    pub spawns: Spawns,
    pub surfaces: Grid<Surface>,
    /// The keys, doors and boss in an order that leads to the exit.
    pub walkthrough: Vec<Step>,
    /// What the settings asked for and the map could not hold, each as a sentence.
    pub shortfalls: Vec<String>,
    pub history: History,
}
