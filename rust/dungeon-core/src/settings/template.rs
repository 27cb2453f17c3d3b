use crate::grid::Cell;
use crate::spawns::SpawnKind;

pub type Templates = Vec<Template>;

/// A hand-made room, as plain and possibly wrong data. docs/hand-made-rooms.md describes each field.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub name: String,
    pub weight: f64,
    /// A rectangular floor. Zero when `drawing` gives the shape.
    pub size: Cell,
    pub drawing: String,
    /// A side and an offset, then optionally a width and a type: `N2`, `N2x3`, `N2x3:boss`.
    pub doors: Vec<String>,
    pub spawns: Vec<TemplateSpawn>,
    pub tags: Vec<String>,
    pub rotate: bool,
    pub mirror: bool,
    pub random_spawns: bool,
    pub min_count: i64,
    /// Each maximum is off at 0.
    pub max_count: i64,
    pub min_floor: i64,
    pub max_floor: i64,
    /// Counted in rooms from the start.
    pub min_distance: i64,
    pub max_distance: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TemplateSpawn {
    pub kind: SpawnKind,
    /// Empty draws from the kind's table.
    pub id: String,
    /// From the top left of the floor.
    pub cell: Cell,
}

impl Default for Template {
    fn default() -> Self {
        Self {
            name: String::new(),
            weight: 1.0,
            size: Cell::default(),
            drawing: String::new(),
            doors: Vec::new(),
            spawns: Vec::new(),
            tags: Vec::new(),
            rotate: false,
            mirror: false,
            random_spawns: true,
            min_count: 0,
            max_count: 0,
            min_floor: 1,
            max_floor: 0,
            min_distance: 0,
            max_distance: 0,
        }
    }
}
