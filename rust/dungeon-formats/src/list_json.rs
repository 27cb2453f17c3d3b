//! The items of tables, roles and floor ranges in a settings file.

use crate::json::{Named, Whole};
use crate::settings_json::Changes;
use dungeon_core::settings::{FloorRange, PathRule, RoleRule, Spot, TableEntry};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares a struct whose keys may be left out, and converts it field by field to and from the core's.
macro_rules! mirror {
    ($json:ident of $core:ident, $expecting:literal { $($field:ident: $type:ty,)* }) => {
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields, expecting = $expecting)]
        pub(crate) struct $json {
            $($field: $type,)*
        }

        impl Default for $json {
            fn default() -> Self {
                $core::default().into()
            }
        }

        impl From<$core> for $json {
            fn from(core: $core) -> Self {
                Self { $($field: core.$field.into(),)* }
            }
        }

        impl From<$json> for $core {
            fn from(json: $json) -> Self {
                Self { $($field: json.$field.into(),)* }
            }
        }
    };
}

mirror!(EntryJson of TableEntry, "an entry with an id, and optionally a weight and a tier" {
    id: String,
    weight: f64,
    tier: Whole<i64>,
    cost: f64,
    min_group: Whole<i64>,
    max_group: Whole<i64>,
    min_count: Whole<i64>,
    max_count: Whole<i64>,
    min_floor: Whole<i64>,
    max_floor: Whole<i64>,
    roles: Vec<String>,
    placement: Named<Spot>,
});

mirror!(RoleJson of RoleRule, "a role with a name, and optionally a count and rules" {
    name: String,
    count: Whole<i64>,
    dead_end: bool,
    main_path: Named<PathRule>,
    min_distance: Whole<i64>,
    max_distance: Whole<i64>,
    min_area: Whole<i64>,
    templates: Vec<String>,
    loot_table: TableJson,
    chest_table: TableJson,
    enemy_table: TableJson,
});

mirror!(FloorRangeJson of FloorRange, "a range with min_floor, max_floor and settings" {
    min_floor: Whole<i64>,
    max_floor: Whole<i64>,
    settings: Changes,
});

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
struct TableJson(Vec<EntryJson>);

impl From<Vec<TableEntry>> for TableJson {
    fn from(table: Vec<TableEntry>) -> Self {
        Self(table.into_iter().map(Into::into).collect())
    }
}

impl From<TableJson> for Vec<TableEntry> {
    fn from(json: TableJson) -> Self {
        json.0.into_iter().map(Into::into).collect()
    }
}

macro_rules! unwrap {
    ($($wrapper:ident<$type:ty>),*) => {$(
        impl From<$type> for $wrapper<$type> {
            fn from(value: $type) -> Self {
                Self(value)
            }
        }

        impl From<$wrapper<$type>> for $type {
            fn from(wrapper: $wrapper<$type>) -> Self {
                wrapper.0
            }
        }
    )*};
}

unwrap!(Whole<i64>, Named<Spot>, Named<PathRule>);
