use crate::settings;
use dungeon_core::settings::{Allowed, MAX_MAP_SIDE, SETTINGS, Setting, TableEntry, Value};
use dungeon_core::{Plan, Settings};

fn refusal(settings: Settings) -> String {
    Plan::new(&settings).err().expect("the settings are refused").to_string()
}

#[test]
fn refusals_name_the_setting_its_value_and_what_is_allowed() {
    let entry = TableEntry::new;
    let cases = [
        (
            settings!(width: i64::MIN),
            "width is -9223372036854775808, but must be a whole number from 4 to 4096",
        ),
        (
            settings!(loot_density: f64::NAN),
            "loot_density is NaN, but must be a number from 0 to 1",
        ),
        (
            settings!(min_room_size: 9, max_room_size: 5),
            "min_room_size is 9, but must be at most max_room_size (5)",
        ),
        (
            settings!(height: 5),
            "height is 5, but must be at least 6, to hold a room of 4 (min_room_size) and its walls",
        ),
        (
            settings!(corridor_width: 6, max_room_size: 5),
            "corridor_width is 6, but must be at most max_room_size (5)",
        ),
        (
            settings!(loot_table: vec![entry("a", -1.0, 1)]),
            "loot_table[0].weight is -1.0, but must be a number from 0",
        ),
        (
            settings!(enemy_table: vec![entry("", 1.0, 1)]),
            "enemy_table[0].id is \"\", but must be a name of 1 to 200",
        ),
        (
            settings!(enemy_table: vec![entry("a", 1.0, 1); 2]),
            "enemy_table[1].id is \"a\", but must be different",
        ),
        (
            settings!(decor_table: vec![entry("a", 0.0, 1)]),
            "every weight in decor_table is 0, but must be above 0",
        ),
    ];
    for (settings, expected) in cases {
        let message = refusal(settings);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn every_number_is_refused_just_outside_its_range() {
    for setting in SETTINGS {
        let outside = match setting.allowed {
            Allowed::Integer { min, max } => vec![
                Value::Integer(min - 1),
                Value::Integer(max + 1),
                Value::Number(min as f64 + 0.5),
            ],
            Allowed::Number { min, max } => {
                [min - 0.01, max + 0.01, f64::INFINITY].map(Value::Number).into()
            }
            _ => vec![
                Value::Integer(1),
                Value::Words(vec!["nonsense".into(); 1]),
                Value::Text("nonsense".into()),
            ]
            .into_iter()
            .filter(|value| {
                std::mem::discriminant(value)
                    != std::mem::discriminant(&(setting.get)(&Settings::default()))
            })
            .collect(),
        };
        for value in outside {
            assert_eq!(setting.set(&mut Settings::default(), &value).unwrap_err().key, setting.key);
        }
    }
}

#[test]
fn the_map_limit_is_the_declared_one() {
    for key in ["width", "height"] {
        assert!(
            matches!(Setting::named(key).unwrap().allowed, Allowed::Integer { max, .. } if max == i64::from(MAX_MAP_SIDE))
        );
    }
}
