//! Turns wishes into settings that generate, and says where it had to give way.

use super::wishes::Wishes;
use dungeon_core::settings::{Algorithm, Allowed, Value};
use dungeon_core::{Plan, Settings};

/// About the largest square for whose walls Godot holds the collision shapes.
const MAX_SIDE: i64 = 1024;
/// A smaller map is no level, unless the text gave its very size.
const MIN_SIDE: i64 = 16;
/// The settings that decide whether everything fits.
#[rustfmt::skip]
const SHAPING_KEYS: [&str; 12] = [
    "algorithm", "width", "height", "min_room_size", "max_room_size", "corridor_width", "max_rooms", "lock_count",
    "boss_room", "secret_room_count", "shop_count", "shortcut_count",
];

pub(super) fn fit(wishes: &Wishes) -> (Settings, Vec<String>) {
    let all: Vec<_> = wishes.list.iter().map(|wish| wish.setting.key).collect();
    if let Ok(fitted) = grant(wishes, &all) {
        return fitted;
    }
    // Something clashes, so each wish is granted only if it goes with those before it.
    let (mut granted, mut fitted, mut refusals) =
        (Vec::new(), (wishes.base.clone(), Vec::new()), Vec::new());
    for key in all {
        granted.push(key);
        match grant(wishes, &granted) {
            Ok(better) => fitted = better,
            Err(cause) => {
                granted.pop();
                refusals.push(format!("{key} is left as it was, because otherwise {cause}."));
            }
        }
    }
    fitted.1.extend(refusals);
    fitted
}

fn grant(wishes: &Wishes, keys: &[&str]) -> Result<(Settings, Vec<String>), String> {
    let (mut settings, mut notes) = (wishes.base.clone(), Vec::new());
    for wish in wishes.list.iter().filter(|wish| keys.contains(&wish.setting.key)) {
        let (key, mut value) = (wish.setting.key, wish.value.clone());
        if let (Value::Integer(asked), Allowed::Integer { min, max }) =
            (&mut value, wish.setting.allowed)
        {
            let is_side = matches!(key, "width" | "height");
            let min = if is_side && !wish.is_stated { MIN_SIDE } else { min };
            let side_before = if key == "width" { wishes.base.width } else { wishes.base.height };
            let allowed =
                (*asked).clamp(min, if is_side { MAX_SIDE.max(side_before) } else { max });
            if allowed != *asked {
                notes.push(format!("{key} is {allowed}, the nearest to {asked} that is allowed."));
            }
            *asked = allowed;
        }
        wish.setting.set(&mut settings, &value).map_err(|error| error.to_string())?;
    }
    if keys.iter().any(|key| SHAPING_KEYS.contains(key)) {
        make_room(&mut settings, wishes, &mut notes);
    }
    Plan::new(&settings).map_err(|error| error.to_string())?;
    Ok((settings, notes))
}

/// Raises the number of rooms and the map's size to what the locks and the boss need. A size that the text
/// did not state also grows to hold the rooms that it asked for.
fn make_room(settings: &mut Settings, wishes: &Wishes, notes: &mut Vec<String>) {
    let needed = 1 + settings.lock_count + 2 * i64::from(settings.boss_room);
    // Spare rooms, since locks need rooms in a row and not every layout has them.
    let with_spares = if needed > 1 { 2 * needed } else { 0 };
    let least_rooms =
        if settings.algorithm == Algorithm::Templates { 2 * with_spares } else { needed };
    if (1..least_rooms).contains(&settings.max_rooms) {
        settings.max_rooms = least_rooms;
        notes.push(format!("max_rooms is {least_rooms}, to make room for the locks and any boss."));
    }
    if matches!(settings.algorithm, Algorithm::Caves | Algorithm::Wfc) && needed > 1 {
        let usual = Settings::default();
        for (key, size, usual_size) in [
            ("min_room_size", &mut settings.min_room_size, usual.min_room_size),
            ("max_room_size", &mut settings.max_room_size, usual.max_room_size),
        ] {
            if *size > usual_size {
                *size = usual_size;
                notes.push(format!(
                    "{key} is {usual_size}, since this algorithm finds too few larger rooms."
                ));
            }
        }
    }
    let is_size_stated =
        ["width", "height"].iter().any(|key| wishes.find(key).is_some_and(|it| it.is_stated));
    let wanted = match wishes.find("max_rooms") {
        Some(_) if !is_size_stated => settings.max_rooms,
        _ => 0,
    };

    let before = (settings.width, settings.height);
    let pitch = room_pitch(settings);
    let least_side = settings.min_room_size.max(settings.corridor_width) + 2 * wall(settings);
    (settings.width, settings.height) = (before.0.max(least_side), before.1.max(least_side));
    while (settings.width / pitch) * (settings.height / pitch) < wanted.max(with_spares) {
        let shorter = if 3 * settings.width <= 4 * settings.height {
            &mut settings.width
        } else {
            &mut settings.height
        };
        if *shorter >= MAX_SIDE {
            break;
        }
        *shorter += 1;
    }
    if (settings.width, settings.height) != before {
        notes.push(format!(
            "The map is {}x{}, to hold what was asked for.",
            settings.width, settings.height
        ));
    }
}

/// About the side of the square that a room takes, with its walls and the way to the next.
fn room_pitch(settings: &Settings) -> i64 {
    let room = settings.min_room_size.max(settings.corridor_width);
    let tight = room + 2 * wall(settings) + settings.corridor_width;
    match settings.algorithm {
        Algorithm::Bsp => tight + 1,
        _ => tight.max(10) + 2,
    }
}

fn wall(settings: &Settings) -> i64 {
    settings.wall_thickness + settings.wall_face_height
}
