//! The methods that scripts call.

use super::inputs::Styling;
use super::showing::{self, Cause};
use super::{DungeonGenerator, Generator, inputs, startup};
use crate::check::DungeonCheck;
use crate::convert;
use crate::coverage::DungeonCoverage;
use crate::generated::GeneratedDungeon;
use crate::stage::{CellSpace, Changes, spawned_nodes};
use godot::classes::{AtlasTexture, RandomNumberGenerator};
use godot::prelude::*;

#[godot_api(secondary)]
impl DungeonGenerator {
    /// Generates from `seed` and `settings`, paints, and instances scenes, all before it returns.
    /// On failure it logs an error, emits `generation_failed` and returns `null`; the previous dungeon stays.
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> Option<Gd<GeneratedDungeon>> {
        let seed = this.bind().seed;
        showing::generate(&this, seed, Cause::Call, direct(&this))
    }

    /// Paints and fills a dungeon that already exists, such as one from `GeneratedDungeon.from_json()`.
    /// Its spawns find their scenes in `settings` by id. Returns whether it succeeded.
    #[func(gd_self)]
    fn show_dungeon(this: Gd<Self>, dungeon: Option<Gd<GeneratedDungeon>>) -> bool {
        showing::show(&this, dungeon, direct(&this))
    }

    /// Removes the dungeon's cells and the scenes instanced for it. Your own nodes, and cells outside its bounds, stay.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        showing::clear(&this, direct(&this));
    }

    /// The current dungeon, or `null`. If the node was about to generate at start, it does so now.
    #[func(gd_self)]
    fn get_dungeon(this: Gd<Self>) -> Option<Gd<GeneratedDungeon>> {
        startup::generate_if_due(&this);
        this.is_instance_valid().then(|| this.bind().held.dungeon())?
    }

    /// Why the last `generate()`, `show_dungeon()` or `save_` method failed. Empty if it did not.
    #[func]
    fn get_error_message(&self) -> GString {
        self.error_message.clone()
    }

    /// Sets `seed` to a random 32-bit number and returns it. It does not generate, and leaves the global random generator alone.
    #[func]
    fn randomize_seed(&mut self) -> i64 {
        self.seed = random_seed();
        self.seed
    }

    /// A seed for a word, a name or a date, the same everywhere. Letter case and the space around it do not count, and a
    /// whole number is its own seed.
    #[func]
    fn seed_from_text(text: GString) -> i64 {
        dungeon_core::play::seed_from_text(&text.to_string())
    }

    /// The picture of a prop, such as `"enemy/rat"` or `"key/red"`, for your own sprites and interface. It comes from
    /// the skin, or else the bundled icons. `null` if neither has a tile for it.
    #[func(gd_self)]
    fn get_prop_texture(this: Gd<Self>, id: GString) -> Option<Gd<AtlasTexture>> {
        let live = this.bind().live();
        match live {
            Some(live) => live.scenery.art.texture_of(&id.to_string()),
            None => inputs::art(&this, Styling::of_next(&this))
                .inspect_err(|message| showing::log_error(&this, message))
                .ok()?
                .texture_of(&id.to_string()),
        }
    }

    /// The scenes instanced for the current dungeon that are still under the generator.
    #[func(gd_self)]
    fn get_spawned_nodes(this: Gd<Self>) -> Array<Gd<Node>> {
        spawned_nodes(&this.upcast()).into_iter().collect()
    }

    /// The tile patterns that the current dungeon needs and the TileSet lacks. Without a dungeon, it checks the one that
    /// `generate()` would make. Logs an error and returns `null` if that would fail.
    #[func(gd_self)]
    pub(super) fn get_coverage(this: Gd<Self>) -> Option<Gd<DungeonCoverage>> {
        let coverage = inputs::current_or_next(&this).and_then(|dungeon| {
            Ok(DungeonCoverage::new(&dungeon, &inputs::art(&this, Styling::of(&dungeon.settings))?))
        });
        coverage.inspect_err(|message| showing::log_error(&this, message)).ok()
    }

    /// Starts verifying every seed from `first` up to, and without, `end` with the current settings, on all cores.
    /// Nothing is painted. Logs an error and returns `null` if the settings are wrong.
    #[func(gd_self)]
    fn check_seeds(this: Gd<Self>, first: i64, end: i64) -> Option<Gd<DungeonCheck>> {
        let check =
            inputs::settings(&this).and_then(|settings| DungeonCheck::start(&settings, first..end));
        check.inspect_err(|message| showing::log_error(&this, message)).ok()
    }

    /// The middle of a cell, in global coordinates.
    #[func(gd_self)]
    pub(super) fn cell_to_global(this: Gd<Self>, cell: Vector2i) -> Vector2 {
        measure(&this, |space| space.to_global() * space.center(convert::cell(cell)))
    }

    /// The cell at a global position. It may be outside the map.
    #[func(gd_self)]
    fn global_to_cell(this: Gd<Self>, position: Vector2) -> Vector2i {
        measure(&this, |space| convert::vector(space.cell_at(space.undo_global() * position)))
    }

    /// The middle of a cell, in this node's coordinates.
    #[func(gd_self)]
    fn cell_to_local(this: Gd<Self>, cell: Vector2i) -> Vector2 {
        measure(&this, |space| {
            space.to_local_of(&this.clone().upcast()) * space.center(convert::cell(cell))
        })
    }

    /// The cell at a position in this node's coordinates. It may be outside the map.
    #[func(gd_self)]
    fn local_to_cell(this: Gd<Self>, position: Vector2) -> Vector2i {
        measure(&this, |space| {
            convert::vector(space.cell_at(space.undo_local_of(&this.clone().upcast()) * position))
        })
    }

    /// The TileMapLayer coordinates of a cell. They differ from the cell only on isometric sets without a Diamond layout.
    #[func(gd_self)]
    fn cell_to_map(this: Gd<Self>, cell: Vector2i) -> Vector2i {
        measure(&this, |space| convert::vector(space.to_layer_cell(convert::cell(cell))))
    }

    /// The cell at TileMapLayer coordinates; the opposite of `cell_to_map()`.
    #[func(gd_self)]
    fn map_to_cell(this: Gd<Self>, coords: Vector2i) -> Vector2i {
        measure(&this, |space| convert::vector(space.to_dungeon_cell(convert::cell(coords))))
    }
}

pub(super) fn direct(this: &Generator) -> Changes {
    Changes::direct(&this.clone().upcast())
}

/// 32 bits, because the Inspector rounds large numbers.
pub(super) fn random_seed() -> i64 {
    RandomNumberGenerator::new_gd().randi().into()
}

/// Measures on the painted layer or, before there is one, on the layer as it would be painted.
pub(super) fn measure<T: Default>(this: &Generator, measure: impl FnOnce(&CellSpace) -> T) -> T {
    let live = this.bind().live();
    if let Some(live) = live {
        return measure(&live.space);
    }
    let is_up_to_date = !this.bind().activity.is_waiting();
    if let Some(space) = inputs::painted_stage(this).space().filter(|_| is_up_to_date) {
        return measure(&space);
    }
    let measured = inputs::stage(this).and_then(|stage| {
        Ok(stage.with_future_space(&inputs::art(this, Styling::of_next(this))?, measure))
    });
    measured.inspect_err(|message| showing::log_error(this, message)).unwrap_or_default()
}
