//! The core's peak heap. Nothing is timed here, because counting slows the allocator.

pub mod support;

use std::hint::black_box;

use dungeon_core::settings::Algorithm;
use dungeon_core::{Rect, Settings};
use peak_alloc::PeakAlloc;
use support::dungeons::{SIZES, Size, complete_dungeon};
use support::table::{Table, Target, number};

const SEEDS: i64 = 10;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    let table = Table::start(
        "Core: memory",
        &format!(
            "Peak heap while making a complete dungeon; the worst of {SEEDS} seeds. \
             A buffer that grows counts with both its old and its new size."
        ),
        ["Algorithm", "Size", "Peak MB", "Bytes a cell", "Target"],
    );
    for &algorithm in Algorithm::ALL {
        for size in SIZES {
            let settings = size.settings(algorithm);
            let peak = (0..SEEDS).map(|seed| peak_bytes(&settings, seed)).fold(0.0, f64::max);
            let per_cell = peak / size.cells();
            let verdict = Target::Under(24.0).judge(per_cell);
            table.row([&algorithm.name(), &size, &number(peak / 1e6), &number(per_cell), &verdict]);
        }
    }
    print_retained();
}

fn print_retained() {
    let table = Table::start(
        "Core: a huge dungeon in play",
        "The heap that a 4096x4096 dungeon keeps, with its index of spawns and its explored cells.",
        ["Algorithm", "MB", "Bytes a cell"],
    );
    let size = Size { width: 4096, height: 4096 };
    for &algorithm in Algorithm::ALL {
        let before = HEAP.current_usage();
        let mut dungeon = complete_dungeon(&size.settings(algorithm), 0);
        dungeon.explore(Rect::square(dungeon.start, 1));
        black_box(dungeon.spawns.at(dungeon.start));
        let kept = (HEAP.current_usage() - before) as f64;
        table.row([&algorithm.name(), &number(kept / 1e6), &number(kept / size.cells())]);
    }
}

fn peak_bytes(settings: &Settings, seed: i64) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    black_box(complete_dungeon(settings, seed));
    (HEAP.peak_usage() - before) as f64
}
