//! Files that are written from the code. `BLESS=1 cargo xtask test generated_files` rewrites them.

use dungeon_formats::settings_reference;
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

#[test]
fn every_seed_of_the_catalogue_gives_the_dungeon_that_it_always_has() {
    const PATH: &str = "tests/seed_catalogue.txt";
    let catalogue = fs::read_to_string(repository(PATH)).unwrap();
    check_or_bless(
        PATH,
        &dungeon_catalogue::regenerate(&catalogue),
        "If released seeds are meant to change, raise GENERATOR_VERSION and run again with BLESS=1.",
    );
}
