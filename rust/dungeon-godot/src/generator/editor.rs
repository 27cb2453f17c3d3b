//! The Inspector's buttons, which properties it shows, and configuration warnings.

use super::api::random_seed;
use super::inputs::Styling;
use super::showing::{self, Cause};
use super::startup::OnStart;
use super::terrains::terrain_dropdown;
use super::{DungeonGenerator, Generator, inputs};
use crate::Outcome;
use crate::convert::dropdown;
use crate::stage::{Changes, other_scene_of, spawned_nodes};
use dungeon_core::tiles::Part;
use godot::classes::editor_toaster::Severity;
use godot::classes::{EditorInterface, Engine};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Between them these follow every edit, undo and redo, whichever node or resource it touches.
const EDIT_SIGNALS: [&str; 2] = ["history_changed", "version_changed"];
const RESTYLED: &str = "The skin has other tiles than the dungeon was painted with. The game will paint it afresh, \
    without hand edits; press Regenerate to see the same here.";
const ON_START_LABELS: [(&str, OnStart); 4] = [
    ("Generate If Empty", OnStart::GenerateIfEmpty),
    ("Always Generate", OnStart::AlwaysGenerate),
    ("Generate With New Seed", OnStart::GenerateWithNewSeed),
    ("Never Generate", OnStart::NeverGenerate),
];

#[godot_api(secondary)]
impl DungeonGenerator {
    #[func(gd_self)]
    fn _press_regenerate(this: Gd<Self>) {
        let seed = this.bind().seed;
        regenerate(&this, seed, "Regenerate Dungeon");
    }

    #[func(gd_self)]
    fn _press_new_seed(this: Gd<Self>) {
        regenerate(&this, random_seed(), "New Dungeon Seed");
    }

    #[func(gd_self)]
    fn _press_clear(this: Gd<Self>) {
        press(&this, "Clear Dungeon", |changes| showing::clear(&this, changes));
    }

    #[func(gd_self)]
    fn _press_coverage(this: Gd<Self>) {
        if let Some(coverage) =
            Self::get_coverage(this).filter(|_| Engine::singleton().is_editor_hint())
        {
            coverage.bind().show_in_editor();
        }
    }
}

pub(super) fn regenerate(this: &Generator, seed: i64, action: &'static str) {
    press(this, action, |changes| _ = showing::generate(this, seed, Cause::Call, changes));
}

/// Does a button's work as one undo step.
pub(super) fn press(this: &Generator, action: &'static str, work: impl FnOnce(Changes)) {
    work(Changes::undoable(&this.clone().upcast(), action));
    report_failure(this, action);
}

/// Shows a failure where the user is looking.
pub(super) fn report_failure(this: &Generator, action: &str) {
    if Engine::singleton().is_editor_hint()
        && this.is_instance_valid()
        && !this.bind().error_message.is_empty()
    {
        let message = format!("{action} failed: {}.", this.bind().error_message);
        crate::editor::toast(&message, Severity::ERROR);
    }
}

pub(super) fn check_spawns_are_removable(this: &Generator) -> Outcome<()> {
    let spawned = this.is_part_of_edited_scene().then(|| spawned_nodes(&this.clone().upcast()));
    let Some(file) = spawned.and_then(|nodes| other_scene_of(&nodes)) else { return Ok(()) };
    Err(format!(
        "the spawned scenes are saved in {file}, so they cannot be removed here; regenerate in that scene, or press Clear there first"
    ))
}

pub fn watch_edits(this: &Generator) {
    for_each_edit_signal(this, |signal, refresh| _ = signal.connect(refresh));
}

pub fn stop_watching_edits(this: &Generator) {
    for_each_edit_signal(this, Signal::disconnect);
}

fn for_each_edit_signal(this: &Generator, action: impl Fn(&Signal, &Callable)) {
    if Engine::singleton().is_editor_hint()
        && let Some(history) = EditorInterface::singleton().get_editor_undo_redo()
    {
        let refresh = this.callable("update_configuration_warnings");
        EDIT_SIGNALS
            .iter()
            .for_each(|&name| action(&Signal::from_object_signal(&history, name), &refresh));
    }
}

pub fn warnings(this: &Generator) -> Vec<String> {
    let advice = || -> Outcome<Vec<String>> {
        let plan = inputs::plan(this)?;
        dungeon_core::Plan::of_all_floors(plan.settings()).map_err(|error| error.to_string())?;
        this.bind().settings().bind().scenes(None)?;
        let floor = plan.floor_settings();
        this.bind().settings().bind().scenes(Some(floor.floor_number))?;
        Ok(inputs::art(this, Styling::of(floor))?.painter.advice(floor))
    };
    let mut warnings =
        advice().unwrap_or_else(|message| vec![format!("Cannot generate: {message}.")]);
    warnings.extend(this.bind().held.problem().map(|message| format!("Cannot play: {message}.")));
    warnings.extend(inputs::is_restyled(this).then(|| RESTYLED.into()));
    warnings
}

pub fn adjust_property(this: &Generator, property: &mut PropertyInfo) {
    let key = property.property_name.to_string();
    let is_shown = if key == "settings" {
        // Hidden from the fresh node that Godot reads defaults from, since reading would create the settings.
        this.bind().lazy_settings.get().is_some()
    } else if key == "on_start" {
        property.hint_info =
            dropdown(ON_START_LABELS.map(|(label, choice)| (label.into(), choice as i64)));
        true
    } else if key == "coverage_button" {
        terrain_dropdown(this, Part::Floor).is_some()
    } else if let Some(part) = key.strip_suffix("_terrain").and_then(Part::from_name) {
        terrain_dropdown(this, part).map(|hint| property.hint_info = hint).is_some()
    } else {
        true
    };
    if !is_shown {
        property.usage = PropertyUsageFlags::NONE;
    }
}
