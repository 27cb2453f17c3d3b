//! Writing and reading a dungeon as JSON, which is also how a scene stores it.

pub mod support;

use std::hint::black_box;

use dungeon_core::settings::Algorithm;
use dungeon_formats::{dungeon_from_json, dungeon_to_json};
use support::dungeons::{SIZES, complete_dungeon};
use support::table::{Table, duration, number};
use support::timing::{medians, time};

fn main() {
    let table = Table::start(
        "Core: JSON",
        "A `bsp` dungeon to and from a string, beside the time to generate it.",
        ["Size", "kB", "Generate", "Write", "Read"],
    );
    for size in SIZES {
        let settings = size.settings(Algorithm::Bsp);
        let [bytes, generate, write, read] = medians(|seed| {
            let generate = time(|| complete_dungeon(&settings, seed));
            let dungeon = black_box(complete_dungeon(&settings, seed));
            let write = time(|| dungeon_to_json(&dungeon));
            let json = dungeon_to_json(&dungeon);
            [json.len() as f64, generate, write, time(|| dungeon_from_json(&json).unwrap())]
        });
        let kilobytes = number(bytes / 1e3);
        table.row([&size, &kilobytes, &duration(generate), &duration(write), &duration(read)]);
    }
}
