use dungeon_core::settings::Theme;
use dungeon_core::{Plan, Settings, generate};
use dungeon_formats::prompt::{Interpretation, Prompt};
use dungeon_formats::settings_from_json;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn read_onto(text: &str, base: &str) -> Interpretation {
    Prompt::new(text, settings_from_json(base).unwrap()).unwrap().read()
}

fn changes(text: &str) -> Vec<String> {
    read_onto(text, "{}")
        .changes
        .iter()
        .map(|it| format!("{} {}", it.setting.key, it.new))
        .collect()
}

#[test]
fn only_whole_words_count() {
    assert_eq!(changes("An ORCHARD"), ["theme \"forest\""]);
    let reading = read_onto("an embossed blockade, uneasy trapeze, trapeze", "{}");
    assert!(reading.changes.is_empty());
    assert_eq!(reading.unused_words, ["embossed", "blockade", "uneasy", "trapeze"]);
}

#[test]
fn numbers_are_read_in_digits_and_words() {
    for text in ["120x1,024", "120 × 1024", "a hundred and twenty by one thousand twenty-four"] {
        assert_eq!(changes(text), ["width 120", "height 1024"], "{text}");
    }
    assert_eq!(changes("two three-way locks and 3 enemies").len(), 1);
}

#[test]
fn degrees_are_in_order() {
    let texts = ["no foes", "a few foes", "foes", "lots of foes", "teeming with foes"];
    let densities = texts.map(|text| read_onto(text, "{}").settings.enemy_density);
    assert!(densities[0] == 0.0 && densities.is_sorted_by(|a, b| a < b), "{densities:?}");
}

#[test]
fn bigger_never_shrinks_a_map() {
    let settings = read_onto("bigger", r#"{"width": 3000, "height": 100}"#).settings;
    assert_eq!((settings.width, settings.height), (3000, 150));
}

#[test]
fn a_description_changes_the_settings_that_there_are() {
    let base = r#"{"theme": "castle", "width": 40, "special_features": ["trapped", "wet"], "boss_room": true}"#;
    let settings = read_onto("make the dungeon bigger, without traps or a boss", base).settings;
    let expected = r#"{"theme": "castle", "width": 60, "height": 90, "special_features": ["wet"]}"#;
    assert_eq!(settings, settings_from_json(expected).unwrap());
    assert_eq!(read_onto("a dungeon", base).settings.theme, Theme::Dungeon);
}

#[test]
fn what_cannot_be_had_is_adjusted_with_a_note() {
    let reading = read_onto("99999999999999999999x50 with 2 rooms and five locks", "{}");
    assert_eq!((reading.settings.width, reading.settings.max_rooms), (1024, 6));
    assert_eq!(reading.notes.len(), 2, "{:?}", reading.notes);

    let base = r#"{"templates": [{"name": "a", "size": [5, 5], "doors": ["N2"], "min_count": 1}]}"#;
    let reading = read_onto("a cavern", base);
    assert_eq!(reading.changes.len(), 1, "the theme is kept, though the algorithm clashes");
    assert!(reading.notes[0].starts_with("algorithm is left as it was"));
}

#[rustfmt::skip]
const PHRASES: &[&str] = &[
    "tiny", "small", "big", "not", "no", "too", "very", "and", "or", ",", "lots of", "few", "more", "smaller", "cave",
    "maze", "temple", "catacombs", "prefabs", "scatter", "bsp", "rooms", "huge rooms", "tiny rooms", "wide corridors",
    "narrow corridors", "boss", "locks", "shops", "secrets", "flooded", "traps", "dark", "hard", "wide", "by", "0",
    "1", "3", "9", "twenty", "1x1", "12x9", "5x90", "30x30", "2 rooms", "1 lock", "8 locks", "40 keys", "İ", "é3.",
];

#[test]
fn huge_caves_give_way_to_many_locks() {
    let settings = read_onto("huge rooms 40 keys cave secrets", "{}").settings;
    generate(&Plan::new(&settings).unwrap(), 0).unwrap();
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_it_returns_generates(words in prop::collection::vec(select(PHRASES), 1..8), seed: i64) {
        let settings = read_onto(&words.join(" "), "{}").settings;
        let generated = generate(&Plan::new(&settings).unwrap(), seed);
        prop_assert!(generated.is_ok(), "{:?}", generated.err());
    }

    #[test]
    fn any_text_is_read(text in "[a-z0-9 ,.'x×İ-]{0,40}\\PC{0,10}a") {
        prop_assert!(Plan::new(&Prompt::new(&text, Settings::default()).unwrap().read().settings).is_ok());
    }
}
