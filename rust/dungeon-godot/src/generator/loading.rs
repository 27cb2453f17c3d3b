//! Starting and stopping `generate_async()`, and whether a map is streamed. The work is in `phases`.

use super::inputs::Styling;
use super::{DungeonGenerator, following, inputs, phases, showing};
use crate::Outcome;
use crate::art::SkinRequest;
use crate::generated::GeneratedDungeon;
use crate::live::Clearing;
use crate::stage::{Scenery, SpareLayer};
use crate::worker::Worker;
use dungeon_core::{Dungeon, Plan, Rect};
use godot::classes::Engine;
use godot::prelude::*;

const MOST_CELLS_UNSTREAMED: i64 = 512 * 512;

#[derive(GodotConvert, Var, Export, Clone, Copy, Default, PartialEq)]
#[godot(via = i64)]
pub enum Streaming {
    #[default]
    Automatic,
    Always,
    Never,
}

/// The phases follow each other, but a newer request is computed while an older one is still being cleared for.
#[derive(Default)]
pub struct Loading {
    pub(super) computing: Option<Computing>,
    pub(super) clearing: Option<Clearing>,
    pub(super) next: Option<Next>,
    pub(super) is_painting: bool,
    pub(super) is_resting: bool,
}

pub(super) struct Computing {
    pub(super) worker: Worker<Outcome<Dungeon>>,
    pub(super) skin: Option<SkinRequest>,
    pub(super) has_read_art: bool,
}

/// What is painted once the stage is clear.
pub(super) struct Next {
    pub(super) dungeon: Gd<GeneratedDungeon>,
    pub(super) scenery: Scenery,
    pub(super) spare_layers: Option<Worker<Vec<SpareLayer>>>,
}

impl Loading {
    pub fn is_painting(&self) -> bool {
        self.is_painting
    }

    pub fn is_busy(&self) -> bool {
        self.computing.is_some() || self.next.is_some() || self.is_painting
    }
}

#[godot_api(secondary)]
impl DungeonGenerator {
    /// For `streaming`: on maps of over 512x512 cells, if there is a `player`.
    #[constant]
    const STREAM_AUTOMATICALLY: i32 = Streaming::Automatic as i32;
    /// For `streaming`: whenever there is a `player`.
    #[constant]
    const STREAM_ALWAYS: i32 = Streaming::Always as i32;
    /// For `streaming`: paint the whole map.
    #[constant]
    const STREAM_NEVER: i32 = Streaming::Never as i32;

    /// Gives what `generate()` does, without dropping a frame: it computes on a thread, then clears, paints and spawns
    /// within `frame_budget_ms`, nearest the start first. It ends with `generated` or `generation_failed`, unless it is
    /// cancelled, or superseded by another call.
    #[func(gd_self)]
    fn generate_async(this: Gd<Self>) {
        following::start(&this);
        showing::attempt(&this, || {
            // A mistake in the settings is reported in the next frame like any other, when the caller is waiting.
            let (settings, seed) = (inputs::settings(&this), this.bind().seed);
            let worker = Worker::start(move |_| {
                let plan = Plan::new(&settings?).map_err(|error| error.to_string())?;
                let dungeon =
                    dungeon_core::generate(&plan, seed).map_err(|error| error.to_string())?;
                // Builds the index of spawns here rather than in a frame.
                dungeon.spawns.within(Rect::default()).count();
                Ok(dungeon)
            })?;
            let supplies = inputs::supplies(&this, Styling::of_next(&this)).ok();
            let bundled = supplies.filter(|own| own.terrain_tile_sets().is_none());
            let skin = bundled.and_then(|supplies| SkinRequest::start(supplies.theme));
            let mut node = this.clone();
            let loading = &mut node.bind_mut().loading;
            loading.computing = Some(Computing { worker, skin, has_read_art: false });
            loading.next = None;
            Ok(())
        });
    }

    /// Stops `generate_async()`. While it is computing the previous dungeon stays; after that there is none, and what
    /// is left of either is cleared away over the next frames.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) {
        let mut node = this.clone();
        let was_painting = std::mem::take(&mut node.bind_mut().loading.is_painting);
        node.bind_mut().loading.computing = None;
        node.bind_mut().loading.next = None;
        if was_painting {
            phases::start_clearing(&this);
        }
    }

    /// Whether `generate_async()` is under way.
    #[func]
    pub fn is_generating(&self) -> bool {
        self.loading.is_busy()
    }
}

impl DungeonGenerator {
    /// Whether some of a dungeon that is no longer held may still be painted.
    pub fn is_clearing(&self) -> bool {
        self.loading.clearing.is_some()
    }

    /// Leaves the next frame's time to other work on the old dungeon.
    pub fn rest_for_a_frame(&mut self) {
        self.loading.is_resting = true;
    }

    /// None if a map of so many cells is painted whole.
    pub(super) fn stream_distance_for(&self, cells: i64) -> Option<i32> {
        let is_wanted = match self.streaming {
            Streaming::Automatic => cells > MOST_CELLS_UNSTREAMED,
            other => other == Streaming::Always,
        };
        let is_possible = || self.get_player().is_some() && !Engine::singleton().is_editor_hint();
        (is_wanted && is_possible()).then(|| self.stream_distance_in_limits())
    }

    pub(super) fn stream_distance_in_limits(&self) -> i32 {
        self.stream_distance.clamp(1, 1000)
    }
}
