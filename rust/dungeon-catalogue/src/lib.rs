//! The seed catalogue, apart from the other tests so that it builds for targets that they do not.

use dungeon_core::{GENERATOR_VERSION, Plan};
use dungeon_formats::{dungeon_to_json, dungeon_to_text, settings_from_json};

/// The catalogue as this build would write it. Each case is a line `seed N, settings {...}`.
pub fn regenerate(catalogue: &str) -> String {
    let cases: Vec<&str> = catalogue.lines().filter(|line| line.starts_with("seed ")).collect();
    assert!(cases.len() > 10, "the catalogue has lost its cases");
    let entries: String = cases.into_iter().map(entry).collect();
    format!("generator version {GENERATOR_VERSION}\n{entries}")
}

/// Small maps are drawn; the checksum covers everything else.
fn entry(case: &str) -> String {
    let (seed, settings) = case["seed ".len()..].split_once(", settings ").unwrap();
    let plan = Plan::new(&settings_from_json(settings).unwrap()).unwrap();
    let dungeon = dungeon_core::generate(&plan, seed.parse().unwrap()).unwrap();

    // A new setting changes the JSON of every dungeon, but not the dungeon.
    let mut json: serde_json::Value = serde_json::from_str(&dungeon_to_json(&dungeon)).unwrap();
    json["settings"].take();
    json.sort_all_objects();
    let (rooms, spawns) = (dungeon.map.rooms.len(), dungeon.spawns.list.len());
    let checksum = crc32fast::hash(json.to_string().as_bytes());
    let mut entry = format!("\n{case}\n{rooms} rooms, {spawns} spawns, checksum {checksum:08x}\n");
    if dungeon.map.cells.width() <= 80 {
        entry.extend(dungeon_to_text(&dungeon).lines().map(|row| format!("{}\n", row.trim_end())));
    }
    entry
}
