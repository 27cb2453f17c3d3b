//! The JSON Schema of settings files, from the same declarations as their reader.

use crate::json::{FORMAT, Named, Whole};
use crate::list_json::{EntryJson, FloorRangeJson, RoleJson};
use crate::settings_json::{Changes, value_to_json};
use crate::template_json::TemplateJson;
use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, FloorRange, SETTINGS, Setting, SettingType};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value as Json, json};
use std::borrow::Cow;

/// Draft 7, which editors know best. It has each choice in one letter case, though the reader takes any.
pub fn settings_schema() -> String {
    let mut generator = SchemaSettings::draft07().into_generator();
    let (defaults, mut properties) = (Settings::default(), Map::new());
    for setting in SETTINGS {
        let mut schema = value_schema(setting.allowed, &mut generator);
        schema["description"] = setting.description.into();
        schema["default"] = value_to_json((setting.get)(&defaults));
        properties.insert(setting.key.into(), schema);
    }
    properties.insert("$schema".into(), json!({"type": "string"}));
    properties
        .insert("format".into(), json!({"const": FORMAT, "description": "The file's version."}));
    let schema = json!({
        "$schema": generator.settings().meta_schema,
        "title": "Dungeon settings",
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
        "definitions": generator.take_definitions(true),
    });
    format!("{schema:#}\n")
}

pub(crate) fn value_schema(allowed: Allowed, generator: &mut SchemaGenerator) -> Json {
    let list = |items: Schema| json!({"type": "array", "items": items});
    match allowed {
        Allowed::Integer { min, max } => json!({"type": "integer", "minimum": min, "maximum": max}),
        Allowed::Number { min, max } => json!({"type": "number", "minimum": min, "maximum": max}),
        Allowed::Flag => json!({"type": "boolean"}),
        Allowed::Choice(names) => json!({"enum": names}),
        Allowed::Choices(names) => {
            json!({"type": "array", "items": {"enum": names}, "maxItems": names.len()})
        }
        Allowed::Name => json!({"type": "string"}),
        Allowed::Words => list(generator.subschema_for::<String>()),
        Allowed::Sample => json!({"type": ["array", "string"], "items": {"type": "string"}}),
        Allowed::Table => list(generator.subschema_for::<EntryJson>()),
        Allowed::Templates => list(generator.subschema_for::<TemplateJson>()),
        Allowed::Roles => list(generator.subschema_for::<RoleJson>()),
        Allowed::FloorRanges => list(generator.subschema_for::<FloorRangeJson>()),
    }
}

macro_rules! inline_schema {
    ($([$($generics:tt)*] $type:ty => $schema:expr;)*) => {$(
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        }
    )*};
}

inline_schema! {
    [T] Whole<T> => |_| json_schema!({"type": "integer"});
    [T: SettingType] Named<T> => |generator| value_schema(T::ALLOWED, generator).try_into().unwrap_or_default();
    [] Changes => |_| {
        let reference = |it: &Setting| (it.key.into(), json!({"$ref": format!("#/properties/{}", it.key)}));
        let properties: Map<_, _> = SETTINGS.iter().filter(|it| FloorRange::can_change(it)).map(reference).collect();
        json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
    };
}
