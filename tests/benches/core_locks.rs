//! What locks add to a dungeon's cost.

pub mod support;

use dungeon_core::Settings;
use dungeon_core::settings::Algorithm;
use support::dungeons::{SIZES, complete_dungeon};
use support::table::{NONE, Table, Target, duration, times};
use support::timing::{medians, time};

fn main() {
    let table = Table::start(
        "Core: locks",
        "A complete, verified dungeon without locks, with three, and with a boss as well.",
        ["Algorithm", "Size", "Without", "Three locks", "Ratio", "Target", "And a boss"],
    );
    for &algorithm in Algorithm::ALL {
        for size in &SIZES[..if algorithm == Algorithm::Bsp { 3 } else { 1 }] {
            let cases = [(0, false), (3, false), (3, true)].map(|(lock_count, boss_room)| {
                Settings { lock_count, boss_room, ..size.settings(algorithm) }
            });
            let [plain, locked, with_boss] =
                medians(|seed| cases.each_ref().map(|case| time(|| complete_dungeon(case, seed))));
            let is_default = cases[0] == Settings::default();
            table.row([
                &algorithm.name(),
                size,
                &duration(plain),
                &duration(locked),
                &times(locked / plain),
                &if is_default { Target::AtMost(1.5).judge(locked / plain) } else { NONE.into() },
                &duration(with_boss),
            ]);
        }
    }
}
