//! The Inspector's terrain dropdowns, which are shortcuts into the skin.

use super::inputs::Styling;
use super::{DungeonGenerator, Generator, inputs};
use crate::convert::dropdown;
use crate::resources::{AUTOMATIC, DungeonSkin, NONE};
use crate::stage::is_built_into_other_scene;
use dungeon_core::tiles::{Part, PartLook, Source, choose_sources};
use godot::classes::EditorUndoRedoManager;
use godot::prelude::*;
use godot::register::info::PropertyHintInfo;
use std::sync::Arc;

/// A dropdown holds one number for a terrain: its set times this, plus its index.
const TERRAINS_PER_SET: i64 = 1000;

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

/// The terrains of the user's TileSet by name, with the guess spelt out. None while the bundled skin paints.
pub(super) fn terrain_dropdown(this: &Generator, part: Part) -> Option<PropertyHintInfo> {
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
