mod floors;
mod freeform;
mod layout;
mod locks;
mod oracle;
mod pacing;
mod pins;
mod play;
mod player;
mod refusals;
mod roles;
mod spawns;
mod strategies;
mod streams;
mod templates;
mod verify;
mod wfc;

use dungeon_core::{Dungeon, Plan, Settings};

fn generate(settings: &Settings, seed: i64) -> Dungeon {
    dungeon_core::generate(&Plan::new(settings).unwrap(), seed).unwrap()
}

fn dungeons(settings: Settings, count: i64) -> impl Iterator<Item = Dungeon> {
    (0..count).map(move |seed| generate(&settings, seed))
}

/// The default settings, with some changed.
macro_rules! settings {
    ($($key:ident: $value:expr),* $(,)?) => {
        dungeon_core::Settings { $($key: $value,)* ..Default::default() }
    };
}
use settings;
