//! Generates a range of seeds on all cores, and gathers what came out.

use crate::dungeon::Dungeon;
use crate::plan::Plan;
use crate::recipe::generate;
use crate::settings::choice;
use crate::spawns::SpawnKind;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

/// How many failures and shortfalls are kept, the lowest seeds first.
const EXAMPLES: usize = 1000;

choice!(Measure {
    Rooms = "rooms",
    /// Steps from the start to the exit's room, ignoring keys.
    PathLength = "path_length",
    Loops = "loops",
    Loot = "loot",
    Enemies = "enemies",
});

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub seed: i64,
    pub floor_number: u32,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub count: u64,
    pub examples: Vec<Finding>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub dungeons: u64,
    pub failures: Findings,
    pub shortfalls: Findings,
    /// How often each value came up.
    tallies: BTreeMap<(Measure, u64), u64>,
}

pub struct Spread {
    pub min: u64,
    pub low: u64,
    pub median: u64,
    pub high: u64,
    pub max: u64,
    pub mean: f64,
}

/// Shared with another thread, which watches or stops the survey.
#[derive(Default)]
pub struct Progress {
    pub seeds_done: AtomicU64,
    pub is_cancelled: AtomicBool,
}

impl Measure {
    pub fn of(self, dungeon: &Dungeon) -> u64 {
        let map = &dungeon.map;
        match self {
            Self::Rooms => map.rooms.len() as u64,
            Self::PathLength => {
                map.room_at(dungeon.exit).map_or(0, |room| map.rooms[room as usize].distance.into())
            }
            Self::Loops => {
                let ends: usize = map.doors.iter().map(|door| door.rooms.len()).sum();
                let passages =
                    map.doors.iter().map(|door| door.passage as usize + 1).max().unwrap_or(0);
                (ends + 1).saturating_sub(passages + map.rooms.len()) as u64
            }
            Self::Loot => dungeon.spawns.of_kind(SpawnKind::Loot).count() as u64,
            Self::Enemies => dungeon.spawns.of_kind(SpawnKind::Enemy).count() as u64,
        }
    }
}

impl Survey {
    /// Every seed with every plan. The result does not depend on the number of cores.
    pub fn run(plans: &[Plan], seeds: RangeInclusive<i64>, progress: &Progress) -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let work = |first: usize| {
            let mut survey = Self::default();
            let is_wanted = |_: &i64| !progress.is_cancelled.load(Ordering::Relaxed);
            for seed in seeds.clone().skip(first).step_by(cores).take_while(is_wanted) {
                plans.iter().for_each(|plan| survey.add(plan, seed));
                progress.seeds_done.fetch_add(1, Ordering::Relaxed);
            }
            survey
        };
        thread::scope(|scope| {
            let workers: Vec<_> =
                (0..cores).map(|first| scope.spawn(move || work(first))).collect();
            let surveys =
                workers.into_iter().map(|worker| worker.join().expect("generating does not panic"));
            surveys.fold(Self::default(), Self::merged)
        })
    }

    /// None if no dungeon was made. `low` and `high` are the 5th and 95th percentile.
    pub fn spread(&self, measure: Measure) -> Option<Spread> {
        let tally = self.tallies.range((measure, 0)..=(measure, u64::MAX));
        let total: u64 = tally.clone().map(|(_, count)| count).sum();
        let percentile = |percent: u64| {
            let mut passed = 0;
            let mut values = tally.clone().filter(|&(_, count)| {
                passed += count;
                passed * 100 >= total * percent
            });
            values.next().map(|(key, _)| key.1)
        };
        let sum: f64 = tally.clone().map(|(key, &count)| key.1 as f64 * count as f64).sum();
        let [min, low, median, high, max] = [0, 5, 50, 95, 100].map(percentile);
        Some(Spread {
            min: min?,
            low: low?,
            median: median?,
            high: high?,
            max: max?,
            mean: sum / total as f64,
        })
    }

    fn add(&mut self, plan: &Plan, seed: i64) {
        let finding = |message| Finding { seed, floor_number: plan.floor_number, message };
        self.dungeons += 1;
        match generate(plan, seed) {
            Err(error) => self.failures.add(finding(error.to_string())),
            Ok(dungeon) => {
                for &measure in Measure::ALL {
                    *self.tallies.entry((measure, measure.of(&dungeon))).or_default() += 1;
                }
                if !dungeon.shortfalls.is_empty() {
                    self.shortfalls.add(finding(dungeon.shortfalls.join("; ")));
                }
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.dungeons += other.dungeons;
        self.failures.merge(other.failures);
        self.shortfalls.merge(other.shortfalls);
        for (key, count) in other.tallies {
            *self.tallies.entry(key).or_default() += count;
        }
        self
    }
}

impl Findings {
    fn add(&mut self, finding: Finding) {
        self.count += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(finding);
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.examples.extend(other.examples);
        self.examples.sort();
        self.examples.truncate(EXAMPLES);
    }
}
