//! A hand-made room in a settings file. Every key but the name is optional.

use crate::json::{Named, Whole};
use dungeon_core::Cell;
use dungeon_core::settings::{Template, TemplateSpawn};
use dungeon_core::spawns::SpawnKind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a template with a name, a size or a drawing, and doors"
)]
pub(crate) struct TemplateJson {
    name: String,
    weight: f64,
    size: [Whole<i32>; 2],
    drawing: Drawing,
    doors: Vec<String>,
    spawns: Vec<SpawnJson>,
    tags: Vec<String>,
    rotate: bool,
    mirror: bool,
    random_spawns: bool,
    min_count: Whole<i64>,
    max_count: Whole<i64>,
    min_floor: Whole<i64>,
    max_floor: Whole<i64>,
    min_distance: Whole<i64>,
    max_distance: Whole<i64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a list of rows, or one string with line breaks")]
enum Drawing {
    Rows(Vec<String>),
    Text(String),
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a spawn with a kind, a cell and optionally an id")]
struct SpawnJson {
    kind: Named<SpawnKind>,
    #[serde(default)]
    id: String,
    cell: [Whole<i32>; 2],
}

impl Default for TemplateJson {
    fn default() -> Self {
        Template::default().into()
    }
}

impl From<Template> for TemplateJson {
    fn from(template: Template) -> Self {
        let pair = |cell: Cell| [cell.x, cell.y].map(Whole);
        let spawns = template.spawns.into_iter().map(|spawn| SpawnJson {
            kind: Named(spawn.kind),
            id: spawn.id,
            cell: pair(spawn.cell),
        });
        Self {
            name: template.name,
            weight: template.weight,
            size: pair(template.size),
            drawing: Drawing::Rows(
                template
                    .drawing
                    .split('\n')
                    .filter(|_| !template.drawing.is_empty())
                    .map(String::from)
                    .collect(),
            ),
            doors: template.doors,
            spawns: spawns.collect(),
            tags: template.tags,
            rotate: template.rotate,
            mirror: template.mirror,
            random_spawns: template.random_spawns,
            min_count: Whole(template.min_count),
            max_count: Whole(template.max_count),
            min_floor: Whole(template.min_floor),
            max_floor: Whole(template.max_floor),
            min_distance: Whole(template.min_distance),
            max_distance: Whole(template.max_distance),
        }
    }
}

impl From<TemplateJson> for Template {
    fn from(json: TemplateJson) -> Self {
        let cell = |[x, y]: [Whole<i32>; 2]| Cell::new(x.0, y.0);
        let spawns = json.spawns.into_iter().map(|spawn| TemplateSpawn {
            kind: spawn.kind.0,
            id: spawn.id,
            cell: cell(spawn.cell),
        });
        Self {
            name: json.name,
            weight: json.weight,
            size: cell(json.size),
            drawing: match json.drawing {
                Drawing::Rows(rows) => rows.join("\n"),
                Drawing::Text(text) => text,
            },
            doors: json.doors,
            spawns: spawns.collect(),
            tags: json.tags,
            rotate: json.rotate,
            mirror: json.mirror,
            random_spawns: json.random_spawns,
            min_count: json.min_count.0,
            max_count: json.max_count.0,
            min_floor: json.min_floor.0,
            max_floor: json.max_floor.0,
            min_distance: json.min_distance.0,
            max_distance: json.max_distance.0,
        }
    }
}
