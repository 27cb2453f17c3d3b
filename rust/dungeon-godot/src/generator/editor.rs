//! The Inspector's buttons and dropdowns, and configuration warnings.

use super::api::random_seed;
use super::inputs::Styling;
use super::showing::{self, Cause};
use super::startup::OnStart;
use super::{DungeonGenerator, Generator, inputs};
use crate::Outcome;
use crate::convert::dropdown;
use crate::resources::{AUTOMATIC, DungeonSkin, NONE};
use crate::stage::{Changes, is_built_into_other_scene, other_scene_of, spawned_nodes};
use dungeon_core::tiles::{Part, PartLook, Source, choose_sources};
use godot::classes::editor_toaster::Severity;
use godot::classes::{EditorInterface, EditorUndoRedoManager, Engine};
use godot::prelude::*;
use godot::register::info::{PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::sync::Arc;

/// A dropdown holds one number for a terrain: its set times this, plus its index.
const TERRAINS_PER_SET: i64 = 1000;
/// Between them these follow every edit, undo and redo, whichever node or resource it touches.
const EDIT_SIGNALS: [&str; 2] = ["history_changed", "version_changed"];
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

impl DungeonGenerator {
    pub(super) fn terrain_choice(&self, part: Part) -> i64 {
        match self.skin.as_ref().map_or((AUTOMATIC, AUTOMATIC), |skin| skin.bind().terrain(part)) {
            (_, terrain @ ..0) => terrain,
            (set, terrain) => set.max(0).saturating_mul(TERRAINS_PER_SET).saturating_add(terrain),
        }
    }

    pub(super) fn choose_terrain(&mut self, part: Part, choice: i64) {
        let (set, terrain) = if choice < 0 {
            (AUTOMATIC, choice)
        } else {
            (choice / TERRAINS_PER_SET, choice % TERRAINS_PER_SET)
        };
        let mut skin = self.skin_to_edit();
        // Through `set`, which is what makes the editor save a skin that has its own file.
        skin.set(&format!("{}_terrain_set", part.name()), &set.to_variant());
        skin.set(&format!("{}_terrain", part.name()), &terrain.to_variant());
        self.skin = Some(skin);
        self.base_mut().notify_property_list_changed();
    }

    /// Changes to a skin that is built into another scene would not be saved, so that one is copied.
    fn skin_to_edit(&self) -> Gd<DungeonSkin> {
        let Some(skin) = self.skin.clone() else { return DungeonSkin::new_gd() };
        let is_in_other_scene =
            self.base().is_part_of_edited_scene() && is_built_into_other_scene(&skin.get_path());
        if is_in_other_scene { skin.duplicate_resource() } else { skin }
    }
}

/// Adds to the Inspector's undo step for a terrain dropdown that it may give the generator a new skin.
pub fn record_skin_change(
    this: &Generator,
    mut step: Gd<EditorUndoRedoManager>,
    key: &str,
    choice: &Variant,
) {
    if key.strip_suffix("_terrain").and_then(Part::from_name).is_none() {
        return;
    }
    let (old, new) = (this.bind().skin.clone(), this.bind().skin_to_edit());
    if old.as_ref() != Some(&new) {
        step.add_do_property(this, "skin", &new.to_variant());
        step.add_do_property(this, key, choice);
        step.add_undo_property(this, "skin", &old.to_variant());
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
        && let Some(mut toaster) = EditorInterface::singleton().get_editor_toaster()
    {
        let message = format!("{action} failed: {}.", this.bind().error_message);
        toaster.push_toast_ex(&message).severity(Severity::ERROR).done();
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
        Ok(inputs::art(this, Styling::of(floor))?.painter.advice(floor))
    };
    let mut warnings =
        advice().unwrap_or_else(|message| vec![format!("Cannot generate: {message}.")]);
    warnings.extend(this.bind().held.problem().map(|message| format!("Cannot play: {message}.")));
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

/// The terrains of the user's TileSet by name, with the guess spelt out. None while the bundled skin paints.
fn terrain_dropdown(this: &Generator, part: Part) -> Option<PropertyHintInfo> {
    let supplies = inputs::supplies(this, Styling::of_next(this)).ok()?;
    let tile_sets = supplies.terrain_tile_sets()?;
    let models = inputs::with_cache(this, |cache| cache.models(tile_sets.each_ref())).ok()?;
    let model = &models[part as usize];

    let mut look = supplies.look();
    look.parts[part as usize] = PartLook::default();
    let guess = match choose_sources(models.each_ref().map(Arc::as_ref), &look)
        .map(|sources| sources[part as usize].clone())
    {
        Ok(Source::Terrain(terrain)) => model.name(terrain),
        Ok(Source::Tiles(_)) => "Plain tiles",
        Ok(Source::Nothing) | Err(_) => "None",
    };
    let terrains = model.terrains().map(|terrain| {
        let set = if model.terrain_sets.len() > 1 {
            format!(" (set {})", terrain.set)
        } else {
            String::new()
        };
        (
            format!("{}{set}", model.name(terrain)),
            i64::from(terrain.set) * TERRAINS_PER_SET + i64::from(terrain.index),
        )
    });
    // The guess comes first, because a narrow Inspector cuts the label short.
    Some(dropdown(
        [(format!("{guess} (automatic)"), AUTOMATIC), ("None".into(), NONE)]
            .into_iter()
            .chain(terrains),
    ))
}
