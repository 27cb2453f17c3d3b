//! Turns wishes into settings that generate, and says where it had to give way.

use super::wishes::{Wishes, setting};
use dungeon_core::settings::{Allowed, Value};
use dungeon_core::{Plan, Settings};

/// The largest square that the node paints.
const MAX_SIDE: i64 = 2048;
/// A smaller map is no level, unless the text gave its very size.
const MIN_SIDE: i64 = 16;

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
            let allowed = (*asked).clamp(min, if is_side { MAX_SIDE } else { max });
            if allowed != *asked {
                notes.push(format!("{key} is {allowed}, the nearest to {asked} that is allowed."));
            }
            *asked = allowed;
        }
        wish.setting.set(&mut settings, &value).map_err(|error| error.to_string())?;
    }
    make_room(&mut settings, wishes, &mut notes)?;
    Ok((settings, notes))
}

fn make_room(settings: &mut Settings, _: &Wishes, _: &mut Vec<String>) -> Result<(), String> {
    Plan::new(settings).map(drop).map_err(|error| error.to_string())
}
