//! What the editor's tools do to a generator. Each change is one undo step.

use super::editor::{press, regenerate, report_failure};
use super::showing::{self, Cause};
use super::{DungeonGenerator, Generator, api, inputs};
use crate::Outcome;
use crate::convert;
use crate::generated::GeneratedDungeon;
use crate::live::Chunks;
use crate::resources::DungeonSettings;
use crate::stage::{Changes, Slot, is_built_into_other_scene};
use dungeon_core::pins::PinnedRoom;
use dungeon_core::settings::{Allowed, Setting, Value};
use dungeon_core::{Cell, Dungeon, Plan, Settings};
use godot::classes::EditorInterface;
use godot::prelude::*;
use std::sync::Arc;

/// The settings that re-roll, each with what it moves.
pub const REROLLS: [(&str, &str); 3] =
    [("loot_variation", "Loot"), ("enemy_variation", "Enemies"), ("decor_variation", "Decor")];

pub fn settings(this: &Generator) -> Outcome<Settings> {
    inputs::settings(this)
}

/// Without reading the other settings, whose room scenes are slow to read.
pub fn pins(this: &Generator) -> Vec<PinnedRoom> {
    let own = this.bind().settings();
    let pinned_rooms = convert::strings(&own.get("pinned_rooms").to());
    let settings =
        Settings { pinned_rooms, floor_number: own.bind().floor_number(), ..Settings::default() };
    PinnedRoom::all_in(&settings).map(|(_, pin)| pin).collect()
}

/// The dungeon that is painted.
pub fn dungeon(this: &Generator) -> Option<Arc<Dungeon>> {
    this.bind().held.snapshot()
}

/// From cells, with (0, 0) at the first one's top left corner, to global coordinates.
pub fn cells_to_global(this: &Generator) -> Transform2D {
    api::measure(this, |space| space.to_global() * space.cells_to_layer())
}

pub fn apply_seed(this: &Generator, seed: i64) {
    regenerate(this, seed, "Choose Dungeon Seed");
}

pub fn change_settings(this: &Generator, action: &'static str, values: &VarDictionary) {
    let mut changes = Changes::undoable(&this.clone().upcast(), action);
    for (key, value) in values.iter_shared() {
        set_setting(this, &key.to_string(), &value, &mut changes);
    }
    changes.commit();
}

/// Changes the seed or a setting and regenerates. The value stays even if it gives no dungeon.
pub fn change_and_regenerate(this: &Generator, key: &str, value: &Variant) {
    const ACTION: &str = "Change Dungeon";
    let mut changes = Changes::undoable(&this.clone().upcast(), ACTION);
    match key {
        "seed" => changes.set(this, key, value),
        _ => set_setting(this, key, value, &mut changes),
    }
    let seed = this.bind().seed;
    let shown = showing::attempt(this, || {
        let dungeon = GeneratedDungeon::new(inputs::new_dungeon(this, seed)?);
        let scenery = showing::prepare(this, &dungeon, Cause::Call)?;
        put_in_place(this, &dungeon, scenery, &mut changes).map(|()| dungeon)
    });
    changes.commit();
    announce(this, shown);
    report_failure(this, ACTION);
}

/// Moves one of [`REROLLS`] on, and keeps the hand edits of the layers that it has no say in.
pub fn reroll(this: &Generator, key: &'static str) {
    press(this, "Re-roll Dungeon", |mut changes| {
        let shown = showing::attempt(this, || {
            let (variation, dungeon) = next_variation(this, key)?;
            let scenery = showing::prepare(this, &dungeon, Cause::Call)?;
            let stage = inputs::stage(this)?;
            let decor = (key != "decor_variation").then_some(Slot::Decor);
            let kept: Vec<_> = ([Slot::Floor, Slot::Wall].into_iter().chain(decor))
                .filter_map(|slot| stage.layer(slot).filter(|layer| stage.painted.contains(layer)))
                .map(|layer| (layer.get_tile_set(), layer.get("tile_map_data"), layer))
                .collect();
            set_setting(this, key, &variation.to_variant(), &mut changes);
            put_in_place(this, &dungeon, scenery, &mut changes)?;
            for (tile_set, cells, layer) in kept {
                if layer.is_instance_valid() && layer.get_tile_set() == tile_set {
                    changes.update(&layer, "tile_map_data", &cells);
                }
            }
            Ok(dungeon)
        });
        changes.commit();
        announce(this, shown);
    });
}

fn next_variation(this: &Generator, key: &str) -> Outcome<(i64, Gd<GeneratedDungeon>)> {
    let current = dungeon(this).ok_or("there is no dungeon yet; press Regenerate first")?;
    let mut settings = settings(this)?;
    let setting = Setting::named(key).expect("a re-roll is a setting");
    let (Value::Integer(now), Allowed::Integer { max, .. }) =
        ((setting.get)(&settings), setting.allowed)
    else {
        unreachable!("a variation is a whole number");
    };
    let next = now % max + 1;
    setting.set(&mut settings, &Value::Integer(next)).map_err(|error| error.to_string())?;
    let plan = Plan::new(&settings).map_err(|error| error.to_string())?;
    let seed = this.bind().seed;
    let rolled = dungeon_core::generate(&plan, seed).map_err(|error| error.to_string())?;
    if rolled.seed != current.seed || rolled.map.cells != current.map.cells {
        return Err("the seed and settings no longer give the rooms that are shown; \
                    press Regenerate first, or undo the change"
            .into());
    }
    Ok((next, GeneratedDungeon::new(rolled)))
}

/// Removes the pin at a global position, or else pins the room there.
pub fn toggle_pin(this: &Generator, position: Vector2) -> Outcome<()> {
    let cell = api::measure(this, |space| space.cell_at(space.undo_global() * position));
    let (action, lines) = pins_toggled_at(this, cell)?;
    let mut values = VarDictionary::new();
    values.set("pinned_rooms", &convert::texts(&lines).to_variant());
    change_settings(this, action, &values);
    Ok(())
}

fn pins_toggled_at(this: &Generator, cell: Cell) -> Outcome<(&'static str, Vec<String>)> {
    let mut settings = settings(this)?;
    let pinned = PinnedRoom::all_in(&settings).find(|(_, pin)| pin.cells.contains(&cell));
    if let Some((index, _)) = pinned {
        settings.pinned_rooms.remove(index);
        return Ok(("Unpin Room", settings.pinned_rooms));
    }
    let dungeon = dungeon(this).ok_or("there is no dungeon yet; press Regenerate first")?;
    let room = dungeon.map.room_at(cell).ok_or("there is no room's floor under the mouse")?;
    let pin = PinnedRoom::of(&dungeon, &dungeon.map.rooms[room as usize])?;
    settings.pinned_rooms.push(pin.to_line());
    Plan::new(&settings).map_err(|error| error.to_string())?;
    Ok(("Pin Room", settings.pinned_rooms))
}

fn put_in_place(
    this: &Generator,
    dungeon: &Gd<GeneratedDungeon>,
    scenery: crate::stage::Scenery,
    changes: &mut Changes,
) -> Outcome<()> {
    this.clone().bind_mut().loading = Default::default();
    showing::put_on_stage(this, dungeon, scenery, Chunks::around, changes)
}

fn announce(this: &Generator, shown: Option<Gd<GeneratedDungeon>>) {
    if let Some(dungeon) = shown.filter(|_| this.is_instance_valid()) {
        showing::announce(this, &dungeon, Cause::Call);
    }
}

/// Settings from another scene would not be saved with this one, and a duplicate's are its original's too.
/// The generator gets a copy of those. Settings in a file of their own are shared on purpose.
fn set_setting(this: &Generator, key: &str, value: &Variant, changes: &mut Changes) {
    let mut settings = this.bind().settings();
    let path = settings.get_path();
    let is_built_in = path.is_empty() || path.contains("::");
    if is_built_into_other_scene(&path) || (is_built_in && is_shared(this, &settings)) {
        settings = settings.duplicate_resource();
        changes.set(this, "settings", &settings.to_variant());
    }
    changes.set_in_resource(&settings.upcast(), key, value);
}

fn is_shared(this: &Generator, settings: &Gd<DungeonSettings>) -> bool {
    let Some(root) = EditorInterface::singleton().get_edited_scene_root() else { return false };
    let generators = root.find_children_ex("*").type_("DungeonGenerator").owned(false).done();
    (generators.iter_shared().chain([root]))
        .filter_map(|node| node.try_cast::<DungeonGenerator>().ok())
        .any(|other| other != *this && other.bind().settings() == *settings)
}
