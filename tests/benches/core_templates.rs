//! Dungeons of template rooms against a default BSP one.

pub mod support;

use dungeon_core::settings::Algorithm;
use dungeon_core::{Dungeon, Settings};
use support::dungeons::{Size, complete_dungeon};
use support::table::{Table, Target, duration, number, times};
use support::timing::{medians, time};

fn main() {
    let table = Table::start(
        "Core: templates",
        "Complete, verified dungeons of the built-in templates with a `loop_chance` of 0.5, each against the row above.",
        ["Dungeon", "Rooms", "Loops", "Time", "Ratio", "Target"],
    );
    let of_rooms = |max_rooms, side| Settings {
        max_rooms,
        loop_chance: 0.5,
        ..Size { width: side, height: side }.settings(Algorithm::Templates)
    };
    let cases = [Settings::default(), of_rooms(100, 128), of_rooms(1000, 405)];
    let seconds =
        medians(|seed| cases.each_ref().map(|case| time(|| complete_dungeon(case, seed))));
    let targets = [None, Some(Target::Under(10.0)), Some(Target::AtMost(13.0))];
    for (index, settings) in cases.iter().enumerate() {
        let mean = |count: fn(&Dungeon) -> usize| {
            let total: usize = (0..20).map(|seed| count(&complete_dungeon(settings, seed))).sum();
            number(total as f64 / 20.0)
        };
        let ratio = seconds[index] / seconds[index.saturating_sub(1)];
        table.row([
            &format!("`{}`, {}x{}", settings.algorithm.name(), settings.width, settings.height),
            &mean(|dungeon| dungeon.map.rooms.len()),
            &mean(loops),
            &duration(seconds[index]),
            &times(ratio),
            &targets[index].map_or("-".into(), |target| target.judge(ratio)),
        ]);
    }
}

fn loops(dungeon: &Dungeon) -> usize {
    let rooms = &dungeon.map.rooms;
    rooms.iter().map(|room| room.neighbors.len()).sum::<usize>() / 2 + 1 - rooms.len()
}
