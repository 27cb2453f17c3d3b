//! A typical settings file, in which every key must matter.

use dungeon_core::{Dungeon, Plan, Settings, generate};
use dungeon_formats::settings_from_json;
use serde_json::{Value, json};

const SAMPLE: &str = r#"{"theme":"cave","width":64,"height":48,"max_rooms":8,"min_room_size":5,"max_room_size":14,"enemy_density":0.3,"chest_probability":0.4,"boss_room":false,"difficulty":"medium","special_features":["dark","wet","trapped"]}"#;

/// Without their copies of the settings, which would always differ.
fn dungeons(json: &str) -> Vec<Dungeon> {
    let plan = Plan::new(&settings_from_json(json).unwrap()).unwrap();
    (0..4)
        .map(|seed| Dungeon { settings: Settings::default(), ..generate(&plan, seed).unwrap() })
        .collect()
}

/// `theme` and `dark` change only the looks, which the suites in Godot check.
#[test]
fn each_key_changes_the_dungeon() {
    let others = [
        ("width", json!(65)),
        ("height", json!(49)),
        ("max_rooms", json!(7)),
        ("min_room_size", json!(12)),
        ("max_room_size", json!(9)),
        ("enemy_density", json!(0.6)),
        ("chest_probability", json!(0.9)),
        ("boss_room", json!(true)),
        ("difficulty", json!("hard")),
        ("special_features", json!(["dark", "trapped"])),
        ("special_features", json!(["dark", "wet"])),
    ];
    for (key, value) in others {
        let mut changed: Value = serde_json::from_str(SAMPLE).unwrap();
        changed[key] = value;
        assert!(dungeons(&changed.to_string()) != dungeons(SAMPLE), "{key}");
    }
}

#[test]
fn it_reads_the_same_as_other_programs_save_it() {
    let saved = SAMPLE
        .replace(',', ",\r\n")
        .replace("64", "64.0")
        .replace("cave", "Cave")
        .replace("wet", "WET");
    assert_eq!(
        settings_from_json(&format!("\u{feff}{saved}")).unwrap(),
        settings_from_json(SAMPLE).unwrap()
    );
}

#[test]
fn what_is_not_json_is_quoted_and_deep_nesting_is_refused() {
    let deep = format!(r#"{{"templates": {}"#, "[".repeat(1 << 20));
    for (text, expected) in [
        ("{\n  // cosy\n}", "at line 2 column 3, near `// cosy`"),
        (" \n", "the text is empty"),
        (r#"{"loot_table": [{"weight": "1"}]}"#, "expected a number"),
        (&deep, "nested past the limit of 127"),
    ] {
        let message = settings_from_json(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
