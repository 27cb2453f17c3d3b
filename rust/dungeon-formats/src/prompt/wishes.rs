//! What a description asks for, and the value that each degree of a thing stands for.

use super::vocabulary::{Amount, Thing};
use dungeon_core::Settings;
use dungeon_core::settings::{Setting, Value};

/// Width and height, from tiny to huge.
const MAP_SIZES: [(i64, i64); 5] = [(32, 24), (48, 36), (80, 60), (128, 96), (200, 150)];
const ROOM_SIZES: [(i64, i64); 5] = [(3, 5), (4, 7), (5, 12), (9, 18), (14, 26)];
const CORRIDOR_WIDTHS: [i64; 5] = [1, 1, 2, 3, 4];
const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];
/// What "more" and "bigger" multiply by.
const STEP: f64 = 1.5;

#[derive(Clone)]
pub(super) struct Wish {
    pub setting: &'static Setting,
    pub value: Value,
    /// The text gave this very number.
    pub is_stated: bool,
}

/// At most one for each setting.
pub(super) struct Wishes<'a> {
    pub base: &'a Settings,
    pub list: Vec<Wish>,
}

impl Thing {
    /// The setting that counts it, if one does.
    pub(super) fn count_key(self) -> Option<&'static str> {
        match self {
            Self::Rooms => Some("max_rooms"),
            Self::Locks => Some("lock_count"),
            Self::Secrets => Some("secret_room_count"),
            Self::Shops => Some("shop_count"),
            Self::Shortcuts => Some("shortcut_count"),
            _ => None,
        }
    }
}

impl<'a> Wishes<'a> {
    pub fn new(base: &'a Settings) -> Self {
        Self { base, list: Vec::new() }
    }

    pub fn find(&self, key: &str) -> Option<&Wish> {
        self.list.iter().find(|wish| wish.setting.key == key)
    }

    /// Replaces an earlier wish, unless that was a stated number and this is not.
    pub fn add(&mut self, wish: Wish) {
        match self.list.iter_mut().find(|old| old.setting.key == wish.setting.key) {
            Some(old) if old.is_stated && !wish.is_stated => {}
            Some(old) => *old = wish,
            None => self.list.push(wish),
        }
    }

    pub fn set(&mut self, key: &str, value: Value) {
        self.add(Wish { setting: setting(key), value, is_stated: false });
    }

    pub fn state(&mut self, key: &str, number: i64) {
        self.add(Wish { setting: setting(key), value: Value::Integer(number), is_stated: true });
    }

    /// Does nothing if the choice is empty, or the setting has a wish already.
    pub fn suggest(&mut self, key: &str, choice: &str) {
        if !choice.is_empty() && self.find(key).is_none() {
            self.set(key, Value::Text(choice.into()));
        }
    }

    pub fn amount(&mut self, thing: Thing, amount: Amount, is_plural: bool) {
        let is_wanted = amount != Amount::None;
        match thing {
            Thing::Enemies => self.share("enemy_density", amount, [0.15, 0.3, 0.6, 0.85]),
            Thing::Treasure => {
                self.share("loot_density", amount, [0.02, 0.05, 0.1, 0.16]);
                self.amount(Thing::Chests, amount, is_plural);
            }
            Thing::Chests => self.share("chest_probability", amount, [0.15, 0.4, 0.7, 0.9]),
            Thing::Boss => self.set("boss_room", Value::Flag(is_wanted)),
            Thing::Darkness => self.feature("dark", is_wanted && amount != Amount::Less),
            Thing::Water | Thing::Traps => {
                let (feature, key) = if thing == Thing::Water {
                    ("wet", "lake_chance")
                } else {
                    ("trapped", "trap_chance")
                };
                if amount != Amount::Less {
                    self.feature(feature, is_wanted);
                }
                if is_wanted {
                    self.share(key, amount, [0.25, 0.6, 0.9, 1.0]);
                }
            }
            Thing::Rooms if matches!(amount, Amount::None | Amount::Some) => {}
            Thing::Rooms => self.count("max_rooms", amount, [5, 20, 40, 60]),
            _ => {
                let counts = [2, if is_plural { 2 } else { 1 }, 4, 6];
                thing.count_key().inspect(|key| self.count(key, amount, counts));
            }
        }
    }

    /// `size` is from -2 to 2. Halfway, it is between that and medium.
    pub fn map_size(&mut self, size: i32, is_halfway: bool) {
        let ((width, height), medium) = (MAP_SIZES[place(size)], MAP_SIZES[place(0)]);
        for (key, side, medium) in [("width", width, medium.0), ("height", height, medium.1)] {
            self.set(key, Value::Integer(if is_halfway { (side + medium) / 2 } else { side }));
        }
    }

    pub fn room_size(&mut self, size: i32) {
        let (min, max) = ROOM_SIZES[place(size)];
        self.set("min_room_size", Value::Integer(min));
        self.set("max_room_size", Value::Integer(max));
    }

    pub fn corridor_width(&mut self, size: i32) {
        self.set("corridor_width", Value::Integer(CORRIDOR_WIDTHS[place(size)]));
    }

    /// Up or down by the sign of `direction`.
    pub fn resize(&mut self, keys: &[&str], direction: i32) {
        for key in keys {
            self.set(
                key,
                Value::Integer((self.current(key) * STEP.powi(direction)).round() as i64),
            );
        }
    }

    /// From -1 to 1.
    pub fn difficulty(&mut self, level: i32) {
        self.set("difficulty", Value::Text(DIFFICULTIES[(level.clamp(-1, 1) + 1) as usize].into()));
    }

    pub fn current_difficulty(&self) -> i32 {
        let current = (setting("difficulty").get)(self.base);
        DIFFICULTIES
            .iter()
            .position(|name| current == Value::Text((*name).into()))
            .map_or(0, |at| at as i32 - 1)
    }

    fn share(&mut self, key: &str, amount: Amount, degrees: [f64; 4]) {
        if let Some(share) = self.degree(key, amount, degrees) {
            self.set(key, Value::Number((share.min(1.0) * 1000.0).round() / 1000.0));
        }
    }

    fn count(&mut self, key: &str, amount: Amount, degrees: [i32; 4]) {
        // At 0 the number of rooms is left to the map, so there is none to step from.
        let is_automatic = key == "max_rooms" && self.current(key) == 0.0;
        let amount = match amount {
            Amount::More if is_automatic => Amount::Many,
            Amount::Less if is_automatic => Amount::Few,
            amount => amount,
        };
        if let Some(count) = self.degree(key, amount, degrees.map(f64::from)) {
            let count = if amount == Amount::Less { count.floor() } else { count.ceil() };
            self.set(key, Value::Integer((count as i64).max((key == "max_rooms").into())));
        }
    }

    /// A bare mention only switches a thing on, so it undoes neither a setting nor an earlier degree.
    fn degree(&self, key: &str, amount: Amount, [few, some, many, most]: [f64; 4]) -> Option<f64> {
        let current = self.current(key);
        Some(match amount {
            Amount::None => 0.0,
            Amount::Few => few,
            Amount::Some if current > 0.0 || self.find(key).is_some() => return None,
            Amount::More if current > 0.0 => current * STEP,
            Amount::Some | Amount::More => some,
            Amount::Many => many,
            Amount::Most => most,
            Amount::Less => current / STEP,
        })
    }

    fn feature(&mut self, name: &str, is_wanted: bool) {
        const KEY: &str = "special_features";
        let so_far =
            self.find(KEY).map_or_else(|| (setting(KEY).get)(self.base), |wish| wish.value.clone());
        let Value::Words(mut names) = so_far else { return };
        if !is_wanted {
            names.retain(|other| other != name);
        } else if !names.iter().any(|other| other == name) {
            names.push(name.into());
        }
        self.set(KEY, Value::Words(names));
    }

    fn current(&self, key: &str) -> f64 {
        match (setting(key).get)(self.base) {
            Value::Integer(integer) => integer as f64,
            Value::Number(number) => number,
            _ => 0.0,
        }
    }
}

pub(super) fn setting(key: &str) -> &'static Setting {
    Setting::named(key).expect("prompts name only real settings")
}

fn place(size: i32) -> usize {
    (size.clamp(-2, 2) + 2) as usize
}
