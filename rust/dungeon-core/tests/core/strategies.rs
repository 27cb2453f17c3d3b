use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, SETTINGS, Setting, Template, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Every declared setting, at its default, at its limits or between them. Each value is allowed by
/// itself, but they may contradict each other.
pub fn any_settings() -> impl Strategy<Value = Settings> {
    let values: Vec<_> = SETTINGS.iter().map(any_value).collect();
    values.prop_map(|values| {
        let mut settings = Settings::default();
        SETTINGS
            .iter()
            .zip(values)
            .for_each(|(setting, value)| setting.set(&mut settings, &value).unwrap());
        settings
    })
}

fn any_value(setting: &Setting) -> BoxedStrategy<Value> {
    let default = Just((setting.get)(&Settings::default()));
    let changed = match setting.allowed {
        Allowed::Integer { min, .. } if ["width", "height"].contains(&setting.key) => {
            (min..140).prop_map(Value::Integer).boxed()
        }
        Allowed::Integer { min, max } => {
            prop_oneof![8 => min..=max.min(min + 6), 3 => min..=max.min(40), 1 => Just(max)]
                .prop_map(Value::Integer)
                .boxed()
        }
        Allowed::Number { min, max } => {
            prop_oneof![min..=max, Just(min), Just(max)].prop_map(Value::Number).boxed()
        }
        Allowed::Flag => any::<bool>().prop_map(Value::Flag).boxed(),
        Allowed::Choice(names) => {
            proptest::sample::select(names).prop_map(|name| Value::Text(name.into())).boxed()
        }
        Allowed::Choices(names) => proptest::sample::subsequence(names, 1..=names.len())
            .prop_map(|names| Value::Words(names.into_iter().map(String::from).collect()))
            .boxed(),
        Allowed::Templates => {
            proptest::collection::vec(any_template(), 1..5).prop_map(named).boxed()
        }
        Allowed::Sample => any_sample().prop_map(Value::Text).boxed(),
        _ => default.clone().boxed(),
    };
    prop_oneof![default, changed].boxed()
}

/// Rooms with nooks, markers, inset and typed doors, and every kind of limit.
fn any_template() -> impl Strategy<Value = Template> {
    let drawings: &[&str] = &[
        "....+\n....+\n....\n....\n ++",
        " ++\n.....\n..$..\n.....\n  ...+\n  ...\n  .\n  .",
        "   +\n   ...\n   ...\n+......+\n ...e..+\n ......\n +",
        "  11\n .......\n .......\n+..#.#..+\n .......\n .......C\n    11",
        "   +++\n .......\n .......\n .......\n+.......+\n .......\n .......\n    +",
    ];
    let seldom = |range: std::ops::RangeInclusive<i64>| prop_oneof![4 => Just(0), 1 => range];
    let limits = (seldom(1..=2), seldom(2..=4), seldom(1..=3), seldom(3..=6));
    (proptest::sample::select(drawings), any::<[bool; 3]>(), limits).prop_map(
        |(drawing, [rotate, mirror, random_spawns], limits)| {
            let (min_count, max_count, min_distance, max_distance) = limits;
            let template = Template {
                drawing: drawing.into(),
                rotate,
                mirror,
                random_spawns,
                ..Template::default()
            };
            Template { min_count, max_count, min_distance, max_distance, ..template }
        },
    )
}

fn named(templates: Vec<Template>) -> Value {
    Value::Templates(
        templates
            .into_iter()
            .enumerate()
            .map(|(index, template)| Template { name: index.to_string(), ..template })
            .collect(),
    )
}

/// Noise, as hostile as a sample gets. It starts with a wall and a floor cell, so it has both kinds.
pub fn any_sample() -> impl Strategy<Value = String> {
    (2..14_usize, 1..10_usize, 0.1..0.9).prop_flat_map(|(width, height, floor_share)| {
        let cells =
            proptest::collection::vec(proptest::bool::weighted(floor_share), width * height);
        cells.prop_map(move |mut cells| {
            cells[..2].copy_from_slice(&[false, true]);
            let symbol = |&is_floor| if is_floor { '.' } else { '#' };
            cells.chunks(width).flat_map(|row| row.iter().map(symbol).chain(['\n'])).collect()
        })
    })
}

/// Without the settings that fill in or dig through a finished layout.
pub fn without_gates(settings: Settings) -> Settings {
    Settings {
        lock_count: 0,
        small_key_count: 0,
        shortcut_count: 0,
        boss_room: false,
        dead_end_chance: 1.0,
        ..settings
    }
}
