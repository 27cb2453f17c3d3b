use dungeon_core::Settings;
use dungeon_core::settings::{CorridorStyle, TableEntry, Theme};
use dungeon_formats::{MAX_SETTINGS_BYTES, settings_from_json, settings_to_json};

fn refusal(text: &str) -> String {
    settings_from_json(text).unwrap_err().to_string()
}

#[test]
fn settings_survive_a_round_trip() {
    let loot_table = vec![TableEntry::new("a \"quoted\" \\ é\n", 0.1 + 0.2, 3)];
    let settings = Settings {
        theme: Theme::SciFi,
        loot_density: 1.0 / 3.0,
        fill_rock: true,
        loot_table,
        ..Settings::default()
    };
    assert_eq!(settings_from_json(&settings_to_json(&settings)).unwrap(), settings);
    assert_eq!(settings_from_json("{}").unwrap(), Settings::default());
}

#[test]
fn a_file_as_people_save_it_means_the_same() {
    let expected = Settings {
        width: 64,
        corridor_style: CorridorStyle::L,
        theme: Theme::Cave,
        loop_chance: 1.0,
        ..Settings::default()
    };
    let text = "\u{feff}{\r\n\t\"$schema\": \"x\", \"format\": 1.0,\r\n\t\"width\": 64.0, \"theme\": \"Cave\",\r\n\t\"corridor_style\": \"l\", \"loop_chance\": 1\r\n}\r\n";
    assert_eq!(settings_from_json(text).unwrap(), expected);
}

#[test]
fn a_mistake_names_the_key_the_line_and_what_is_allowed() {
    let cases = [
        (
            "{\n\"width\": 64.5,\n\"height\": 9}",
            "width is 64.5, but must be a whole number from 4 to 4096, at line 2",
        ),
        (
            "{\"width\": \"64\"}",
            "width is \"64\", but must be a whole number from 4 to 4096, at line 1",
        ),
        ("{\"width\": null}", "width is null, but must be a whole number"),
        ("{\"fill_rock\": 1}", "fill_rock is 1, but must be true or false"),
        (
            "{\"theme\": \"space\"}",
            "theme is \"space\", but must be one of dungeon, cave, forest, castle, sci-fi",
        ),
        (
            "{\n\n\"maxRooms\": 3}",
            "\"maxRooms\" is not a setting (did you mean \"max_rooms\"?) at line 3",
        ),
        ("{\"width\": 9,\n\"width\": 10}", "width is given twice; the second is at line 2"),
        (
            "{\"loot_table\": [{\"id\": \"a\", \"wieght\": 1}]}",
            "loot_table[0].wieght: unknown field `wieght`",
        ),
        ("{\"format\": 2}", "format is 2, but this version of the generator reads format 1"),
        ("[]", "expected an object of settings"),
    ];
    for (text, expected) in cases {
        assert!(refusal(text).contains(expected), "{}", refusal(text));
    }
}

#[test]
fn oversized_and_deeply_nested_text_is_refused() {
    assert_eq!(
        refusal(&" ".repeat(MAX_SETTINGS_BYTES + 1)),
        "the text is larger than the limit of 4 MiB"
    );
    assert!(
        refusal(&format!("{{\"loot_table\": {}", "[".repeat(100_000)))
            .contains("nested past the limit")
    );
}
