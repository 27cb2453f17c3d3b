use dungeon_core::settings::Algorithm;
use dungeon_core::{Dungeon, Plan, Settings};
use dungeon_formats::{dungeon_from_json, dungeon_to_json, dungeon_to_text};
use serde_json::{Value, json};

fn generate(algorithm: Algorithm, (width, height): (i64, i64), seed: i64) -> Dungeon {
    dungeon_core::generate(
        &Plan::new(&Settings { algorithm, width, height, ..Settings::default() }).unwrap(),
        seed,
    )
    .unwrap()
}

fn small() -> Value {
    json!({
        "format": 1, "generator_version": 1, "seed": "12345", "settings": {}, "width": 12, "height": 4,
        "cells": ["#####  #####", "#...####...#", "#..........#", "############"],
        "start": [1, 1], "exit": [10, 2],
        "rooms": [{"id": 0, "rect": [1, 1, 3, 2], "role": "start"}, {"id": 1, "rect": [8, 1, 3, 2], "role": "exit"}],
        "doors": [{"id": 0, "cells": [[4, 2]], "lock": null}, {"id": 1, "cells": [[7, 2]], "lock": "red"}],
        "spawns": [{"kind": "chest", "id": "oak", "cell": [3, 1], "room": 0}]
    })
}

#[test]
fn a_dungeon_survives_a_round_trip() {
    for &algorithm in Algorithm::ALL {
        for seed in [0, 1, 2, i64::MIN, i64::MAX] {
            let dungeon = generate(algorithm, (80, 60), seed);
            assert!(
                dungeon_from_json(&dungeon_to_json(&dungeon)).unwrap() == dungeon,
                "{algorithm:?} {seed}"
            );
        }
    }
}

#[test]
fn a_hand_written_dungeon_is_measured_on_reading() {
    let dungeon = dungeon_from_json(&small().to_string()).unwrap();
    assert_eq!(
        dungeon_to_text(&dungeon),
        "#####  #####\n#<.C####...#\n#...+..L..>#\n############\n"
    );
    assert_eq!(dungeon.map.rooms[0].neighbors[..], [1]);
    assert_eq!(dungeon.map.doors[1].rooms[..], [1]);
}

#[test]
fn damage_is_named() {
    let cases = [
        ("/format", json!(2), "format is 2"),
        ("/seed", json!("soon"), "seed is \"soon\""),
        ("/width", json!(100_000), "each side must be from 1 to 4096"),
        ("/cells/1", json!("#...#"), "cells must be 4 rows of 12 characters"),
        ("/cells/0", json!("#.###  #####"), "cell (1, 0) is floor, but lies on the map's border"),
        ("/rooms/1/rect", json!([1, 1, 3, 2]), "room 1 covers (1, 1)"),
        ("/rooms/1/id", json!(7), "room 1 has the id 7"),
        ("/exit", json!([12, 0]), "exit is at (12, 0), outside the map"),
        ("/spawns/0/room", json!(2), "a spawn is in room 2, but there are only 2 rooms"),
    ];
    for (pointer, value, expected) in cases {
        let mut json = small();
        *json.pointer_mut(pointer).unwrap() = value;
        let message = dungeon_from_json(&json.to_string()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn whatever_is_put_anywhere_is_refused_or_reads_as_a_usable_dungeon() {
    fn pointers(value: &Value, path: String) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Array(items) => items
                .iter()
                .take(5)
                .enumerate()
                .map(|(index, item)| (index.to_string(), item))
                .collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, field)| (key.clone(), field)).collect()
            }
            _ => Vec::new(),
        };
        children
            .into_iter()
            .flat_map(|(key, child)| pointers(child, format!("{path}/{key}")))
            .chain([path.clone()])
            .collect()
    }
    let oddities =
        json!([null, -1, 0, 1, 0.5, 2147483647, -2147483648, 1e30, "", "é", [], [[]], {}]);
    let mut accepted = 0;
    for &algorithm in Algorithm::ALL {
        let whole: Value =
            serde_json::from_str(&dungeon_to_json(&generate(algorithm, (26, 20), 1))).unwrap();
        for pointer in pointers(&whole, String::new()) {
            for oddity in oddities.as_array().unwrap() {
                let mut json = whole.clone();
                *json.pointer_mut(&pointer).unwrap() = oddity.clone();
                if let Ok(dungeon) = dungeon_from_json(&json.to_string()) {
                    dungeon_core::tiles::Props::of(&dungeon);
                    assert!(
                        dungeon_from_json(&dungeon_to_json(&dungeon)).unwrap() == dungeon,
                        "{pointer} = {oddity}"
                    );
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 100);
}
