//! The JSON Schema and the presets that ship with the addon.

use dungeon_core::settings::Theme;
use dungeon_formats::{settings_from_json, settings_to_json};
use dungeon_tests::{program, repository};
use serde_json::{Value, json};
use std::fs;

fn fits_schema(file: &Value) -> bool {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    let schema = serde_json::from_slice(&program(".", &["schema"]).bytes()).unwrap();
    compiler.add_resource("urn:settings", schema).unwrap();
    let index = compiler.compile("urn:settings", &mut schemas).unwrap();
    schemas.validate(file, index).is_ok()
}

#[test]
fn the_schema_and_the_reader_agree() {
    let full = json!({
        "$schema": "anywhere.json", "format": 1, "width": 64.0, "special_features": ["dark"],
        "wfc_sample": ["#####", "#...#", "#...#", "#...#", "#####"],
        "loot_table": [{"id": "coin", "placement": "wall"}],
        "templates": [{"name": "a", "drawing": ["#+#", "#.#"], "spawns": [{"kind": "loot", "cell": [0, 0]}]}],
        "roles": [{"name": "forge", "enemy_table": [{"id": "smith"}]}],
        "floor_ranges": [{"min_floor": 2, "settings": {"theme": "cave"}}],
    });
    assert!(fits_schema(&full));
    let written = settings_to_json(&settings_from_json(&full.to_string()).unwrap());
    assert!(fits_schema(&serde_json::from_str(&written).unwrap()));

    for wrong in [
        json!({"widht": 64}),
        json!({"width": 3}),
        json!({"width": 64.5}),
        json!({"theme": "moon"}),
        json!({"format": 2}),
        json!({"loot_table": [{"id": "coin", "wieght": 2}]}),
        json!({"templates": [{"name": "a", "size": [1]}]}),
        json!({"floor_ranges": [{"settings": {"width": "wide"}}]}),
        json!({"floor_ranges": [{"settings": {"floor_number": 2}}]}),
    ] {
        assert!(!fits_schema(&wrong) && settings_from_json(&wrong.to_string()).is_err(), "{wrong}");
    }
}

#[test]
fn each_theme_has_a_preset_that_generates() {
    let folder = repository("addons/dungeon_generator/presets");
    for theme in Theme::NAMES {
        let file = format!("{theme}.json");
        let preset: Value = serde_json::from_slice(&fs::read(folder.join(&file)).unwrap()).unwrap();
        assert!(fits_schema(&preset) && preset["theme"] == *theme, "{theme}");
        assert!(folder.join(preset["$schema"].as_str().unwrap()).is_file());
        program(&folder, &["check", "--seeds", "0..100", "--settings", &file]).bytes();
    }
}
