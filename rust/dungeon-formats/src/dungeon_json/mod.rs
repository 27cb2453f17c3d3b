//! A dungeon as JSON. docs/seeds-and-files.md describes every key.

mod read;
mod write;

use crate::FormatError;
use crate::json::{self, Named, Version, Whole};
use crate::settings_json::SettingsJson;
use dungeon_core::Dungeon;
use dungeon_core::map::DoorState;
use dungeon_core::verify::Action;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Not;

/// Above a 4096x4096 dungeon with every density at its highest.
const MAX_DUNGEON_BYTES: usize = 2000 << 20;

/// One line.
pub fn dungeon_to_json(dungeon: &Dungeon) -> String {
    serde_json::to_string(&write::describe(dungeon)).expect("a dungeon has only text keys")
}

pub fn dungeon_from_json(text: &str) -> Result<Dungeon, FormatError> {
    read::rebuild(json::parse(text, MAX_DUNGEON_BYTES)?).map_err(FormatError)
}

type CellJson = [Whole<i32>; 2];

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a dungeon")]
struct DungeonJson<'a> {
    format: Version,
    generator_version: Whole<u32>,
    seed: String,
    settings: SettingsJson,
    width: Whole<i32>,
    height: Whole<i32>,
    cells: Vec<String>,
    start: CellJson,
    exit: CellJson,
    rooms: Vec<RoomJson<'a>>,
    doors: Vec<DoorJson<'a>>,
    spawns: Vec<SpawnJson<'a>>,
    #[serde(default)]
    special_floor: BTreeMap<Cow<'a, str>, Vec<CellJson>>,
    #[serde(default)]
    walkthrough: Vec<StepJson<'a>>,
    #[serde(default)]
    shortfalls: Cow<'a, [String]>,
    /// Each a row, its first column and a length.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    explored: Vec<[Whole<u16>; 3]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hand_tiles: Vec<HandTileJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<Whole<u32>>,
}

#[derive(Serialize, Deserialize)]
struct HandTileJson<'a> {
    layer: Cow<'a, str>,
    cell: CellJson,
    /// Source, atlas x, atlas y and alternative.
    tile: Option<[Whole<u16>; 4]>,
    #[serde(default, skip_serializing_if = "Not::not")]
    leftover: bool,
}

/// `neighbors`, and a door's `rooms`, are as generated, whatever has been dug since. Without them they are worked out.
#[derive(Serialize, Deserialize)]
struct RoomJson<'a> {
    id: Whole<u32>,
    rect: [Whole<i32>; 4],
    role: Cow<'a, str>,
    center: Option<CellJson>,
    distance: Option<Whole<u32>>,
    #[serde(default)]
    main_path: bool,
    neighbors: Option<Vec<Whole<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    template: Option<PlacedTemplateJson<'a>>,
}

#[derive(Serialize, Deserialize)]
struct PlacedTemplateJson<'a> {
    name: Cow<'a, str>,
    tags: Cow<'a, [String]>,
    quarter_turns: Whole<u8>,
    mirrored: bool,
}

#[derive(Serialize, Deserialize)]
struct DoorJson<'a> {
    id: Whole<u32>,
    cells: Vec<CellJson>,
    lock: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    secret: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opens_from: Option<CellJson>,
    /// Left out while it is as generated.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Named<DoorState>>,
    rooms: Option<Vec<Whole<u32>>>,
}

#[derive(Serialize, Deserialize)]
struct SpawnJson<'a> {
    kind: Cow<'a, str>,
    id: Cow<'a, str>,
    cell: CellJson,
    room: Option<Whole<u32>>,
    tier: Option<Whole<i64>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    taken: bool,
}

#[derive(Serialize, Deserialize)]
struct StepJson<'a> {
    action: Named<Action>,
    id: Cow<'a, str>,
    cell: CellJson,
}
