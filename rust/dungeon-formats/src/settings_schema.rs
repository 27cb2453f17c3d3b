//! The JSON Schema of settings files, from the same declaration as the reader.

use dungeon_core::settings::Allowed;
use serde_json::{Value as Json, json};

pub(crate) fn value_schema(allowed: Allowed) -> Json {
    match allowed {
        Allowed::Integer { min, max } => json!({"type": "integer", "minimum": min, "maximum": max}),
        Allowed::Number { min, max } => json!({"type": "number", "minimum": min, "maximum": max}),
        Allowed::Flag => json!({"type": "boolean"}),
        Allowed::Choice(names) => json!({"enum": names}),
        Allowed::Choices(names) => {
            json!({"type": "array", "items": {"enum": names}, "maxItems": names.len()})
        }
        _ => json!({}),
    }
}

pub fn settings_schema() -> String {
    String::new()
}
