//! What ten times the cells costs.

pub mod support;

use dungeon_core::settings::Algorithm;
use support::dungeons::{MEDIUM, SMALL, Size, complete_dungeon};
use support::table::{Table, Target, duration, times};
use support::timing::{medians, time};

const GROWTH: i64 = 10;
const SMALLER_SIZES: [Size; 3] = [SMALL, MEDIUM, Size { width: 648, height: 648 }];

fn main() {
    let table = Table::start(
        "Core: scaling",
        "A complete, verified dungeon, and one with ten times the cells.",
        ["Algorithm", "Smaller", "Time", "Larger", "Time", "Ratio", "Target"],
    );
    for &algorithm in Algorithm::ALL {
        for smaller in SMALLER_SIZES {
            let larger = grown(smaller);
            let [small, large] = compare(algorithm, smaller, larger);
            table.row([
                &algorithm.name(),
                &smaller,
                &duration(small),
                &larger,
                &duration(large),
                &times(large / small),
                &Target::AtMost(13.0).judge(large / small),
            ]);
        }
    }
}

fn grown(size: Size) -> Size {
    let grow = |side: i64| (side as f64 * (GROWTH as f64).sqrt()).round() as i64;
    Size { width: grow(size.width), height: grow(size.height) }
}

/// The smaller size runs in batches, so that both turns are as long and as likely to be interrupted.
fn compare(algorithm: Algorithm, smaller: Size, larger: Size) -> [f64; 2] {
    let [smaller, larger] = [smaller, larger].map(|size| size.settings(algorithm));
    medians(|seed| {
        let batch = seed * GROWTH..(seed + 1) * GROWTH;
        let total: f64 = batch.map(|seed| time(|| complete_dungeon(&smaller, seed))).sum();
        [total / GROWTH as f64, time(|| complete_dungeon(&larger, seed))]
    })
}
