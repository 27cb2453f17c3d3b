use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, SETTINGS, Setting, Value};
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
        Allowed::Table => default.clone().boxed(),
    };
    prop_oneof![default, changed].boxed()
}
