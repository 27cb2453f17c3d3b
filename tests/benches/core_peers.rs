//! The core against the `mapgen` crate.

pub mod support;

use dungeon_core::settings::Algorithm;
use mapgen::{
    AreaStartingPosition, BspRooms, CellularAutomata, CullUnreachable, DistantExit, MapBuffer,
    MapBuilder, MapFilter, NearestCorridors, NoiseGenerator, XStart, YStart,
};
use mapgen_rand::SeedableRng;
use mapgen_rand::rngs::StdRng;
use support::dungeons::{LARGE, MEDIUM, SMALL, Size, complete_dungeon};
use support::table::{NONE, Table, Target, duration, times};
use support::timing::{medians, time};

type Layout = fn() -> [Box<dyn MapFilter>; 2];

fn main() {
    compare(
        Algorithm::Bsp,
        "BspRooms + NearestCorridors (which tries a fixed number of rooms at any size)",
        || [BspRooms::new(), NearestCorridors::new()],
        [Some(Target::AtLeast(2.0)), None],
    );
    compare(
        Algorithm::Caves,
        "noise + cellular automata",
        || [NoiseGenerator::uniform(), CellularAutomata::new()],
        [Some(Target::AtLeast(5.0)); 2],
    );
}

fn compare(algorithm: Algorithm, peer: &str, layout: Layout, targets: [Option<Target>; 2]) {
    let table = Table::start(
        &format!("Core: `{}` against mapgen", algorithm.name()),
        &format!("A complete, verified dungeon against {peer} + start + cull + exit."),
        ["Size", "Ours", "mapgen", "Times as fast", "Target"],
    );
    for (size, target) in [SMALL, MEDIUM].into_iter().zip(targets) {
        let settings = size.settings(algorithm);
        let [ours, theirs] = medians(|seed| {
            [time(|| complete_dungeon(&settings, seed)), time(|| mapgen_map(layout, size, seed))]
        });
        let ratio = theirs / ours;
        let verdict = target.map_or(NONE.into(), |target| target.judge(ratio));
        table.row([&size, &duration(ours), &duration(theirs), &times(ratio), &verdict]);
    }
    let settings = LARGE.settings(algorithm);
    let [ours] = medians(|seed| [time(|| complete_dungeon(&settings, seed))]);
    table.row([&LARGE, &duration(ours), &NONE, &NONE, &NONE]);
}

fn mapgen_map(layout: Layout, size: Size, seed: i64) -> MapBuffer {
    let [first, second] = layout();
    MapBuilder::new(size.width as usize, size.height as usize)
        .with(first)
        .with(second)
        .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
        .with(CullUnreachable::new())
        .with(DistantExit::new())
        .build_with_rng(&mut StdRng::seed_from_u64(seed as u64))
}
