//! `wfc` against the `wfc` crate, on the same samples.

pub mod support;

use std::num::NonZeroU32;

use dungeon_core::Settings;
use dungeon_core::settings::Algorithm;
use mapgen_rand::SeedableRng;
use mapgen_rand::rngs::StdRng;
use support::dungeons::{SMALL, Size, complete_dungeon};
use support::table::{Table, Target, duration, times};
use support::timing::{medians, time};
use wfc::overlapping::OverlappingPatterns;
use wfc::retry::NumTimes;
use wfc::wrap::WrapXY;
use wfc::{ForbidNothing, RunOwn, orientation};

const SAMPLES: [(&str, &str); 3] = [
    ("halls", include_str!("../../rust/dungeon-core/src/layout/wfc/samples/halls.txt")),
    ("temple", include_str!("../../rust/dungeon-core/src/layout/wfc/samples/temple.txt")),
    ("warren", include_str!("../../rust/dungeon-core/src/layout/wfc/samples/warren.txt")),
];

fn main() {
    let table = Table::start(
        "Core: `wfc` against the wfc crate",
        "A complete, verified dungeon against only learning and collapsing, with 3x3 patterns in \
         all eight orientations. `corridor_width` is 1, so that both collapse every cell.",
        ["Sample", "Size", "Ours", "wfc crate", "Times as fast", "Target"],
    );
    for (name, sample) in SAMPLES {
        for size in [SMALL, Size { width: 160, height: 120 }] {
            let settings = Settings {
                wfc_sample: sample.into(),
                corridor_width: 1,
                ..size.settings(Algorithm::Wfc)
            };
            let [ours, theirs] = medians(|seed| {
                [time(|| complete_dungeon(&settings, seed)), time(|| collapse(sample, size, seed))]
            });
            let ratio = theirs / ours;
            let verdict = Target::AtLeast(4.0).judge(ratio);
            table.row([&name, &size, &duration(ours), &duration(theirs), &times(ratio), &verdict]);
        }
    }
}

fn collapse(sample: &str, size: Size, seed: i64) -> Option<wfc::Wave> {
    let rows: Vec<&[u8]> = sample.lines().map(str::as_bytes).collect();
    let sample_size = wfc::Size::new(rows[0].len() as u32, rows.len() as u32);
    let grid = wfc_grid::Grid::new_fn(sample_size, |at| rows[at.y as usize][at.x as usize]);
    let patterns = OverlappingPatterns::new(grid, NonZeroU32::new(3)?, &orientation::ALL);
    let (stats, mut random) = (patterns.global_stats(), StdRng::seed_from_u64(seed as u64));
    let size = wfc::Size::new(size.width as u32, size.height as u32);
    RunOwn::new_wrap_forbid(size, &stats, WrapXY, ForbidNothing, &mut random)
        .collapse_retrying(NumTimes(10), &mut random)
        .ok()
}
