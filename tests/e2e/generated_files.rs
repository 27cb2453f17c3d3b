//! Files that are written from the code. `BLESS=1 cargo xtask test generated_files` rewrites them.

use dungeon_core::{GENERATOR_VERSION, Plan};
use dungeon_formats::{dungeon_to_json, dungeon_to_text, settings_from_json, settings_reference};
use dungeon_tests::repository;
use std::fs;

fn check_or_bless(path: &str, expected: &str, advice: &str) {
    if std::env::var_os("BLESS").is_some() {
        fs::write(repository(path), expected).unwrap();
    }
    let actual = fs::read_to_string(repository(path)).unwrap();
    let first_difference =
        actual.lines().zip(expected.lines()).position(|(a, b)| a != b).map_or(0, |index| index + 1);
    assert!(actual == expected, "{path} is out of date near line {first_difference}. {advice}");
}

#[test]
fn the_settings_reference_is_current() {
    const HEADING: &str = "## All settings\n";
    let page = fs::read_to_string(repository("docs/settings.md")).unwrap();
    let (introduction, _) = page.split_once(HEADING).unwrap();
    check_or_bless(
        "docs/settings.md",
        &format!("{introduction}{HEADING}{}", settings_reference()),
        "Run again with BLESS=1.",
    );
}

#[test]
fn the_settings_schema_is_current() {
    let path = "addons/dungeon_generator/settings.schema.json";
    check_or_bless(path, &dungeon_formats::settings_schema(), "Run again with BLESS=1.");
}

/// Each case is a line `seed N, settings {...}`. Small maps are drawn; the checksum covers everything else.
#[test]
fn every_seed_of_the_catalogue_gives_the_dungeon_that_it_always_has() {
    const PATH: &str = "tests/seed_catalogue.txt";
    let catalogue = fs::read_to_string(repository(PATH)).unwrap();
    let cases: Vec<&str> = catalogue.lines().filter(|line| line.starts_with("seed ")).collect();
    assert!(cases.len() > 10);
    let mut expected = format!("generator version {GENERATOR_VERSION}\n");
    for case in cases {
        let (seed, settings) = case["seed ".len()..].split_once(", settings ").unwrap();
        let plan = Plan::new(&settings_from_json(settings).unwrap()).unwrap();
        let dungeon = dungeon_core::generate(&plan, seed.parse().unwrap()).unwrap();

        // A new setting changes the JSON of every dungeon, but not the dungeon.
        let mut json: serde_json::Value = serde_json::from_str(&dungeon_to_json(&dungeon)).unwrap();
        json["settings"].take();
        json.sort_all_objects();
        let (rooms, spawns) = (dungeon.map.rooms.len(), dungeon.spawns.list.len());
        let checksum = crc32fast::hash(json.to_string().as_bytes());
        expected += &format!("\n{case}\n{rooms} rooms, {spawns} spawns, checksum {checksum:08x}\n");
        if dungeon.map.cells.width() <= 80 {
            expected.extend(
                dungeon_to_text(&dungeon).lines().map(|row| format!("{}\n", row.trim_end())),
            );
        }
    }
    check_or_bless(
        PATH,
        &expected,
        "If released seeds are meant to change, raise GENERATOR_VERSION and run again with BLESS=1.",
    );
}
