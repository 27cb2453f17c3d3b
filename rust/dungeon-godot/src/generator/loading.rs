//! `generate_async()` and streaming: the work that is spread over frames.

use super::api::direct;
use super::held::Held;
use super::inputs::Styling;
use super::showing::{self, Cause};
use super::{DungeonGenerator, Generator, following, inputs};
use crate::Outcome;
use crate::art::SkinRequest;
use crate::generated::GeneratedDungeon;
use crate::live::{Chunks, Clearing};
use crate::stage::{Scenery, SpareLayer};
use crate::worker::Worker;
use dungeon_core::{Dungeon, Plan, Rect};
use godot::classes::Engine;
use godot::prelude::*;
use std::time::{Duration, Instant};

const MOST_CELLS_UNSTREAMED: i64 = 512 * 512;
/// Where each phase ends, as a share of the whole.
const COMPUTED: f64 = 0.1;
const CLEARED: f64 = 0.3;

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
    computing: Option<(Worker<Outcome<Dungeon>>, Option<SkinRequest>)>,
    clearing: Option<Clearing>,
    next: Option<Next>,
    is_painting: bool,
}

/// What is painted once the stage is clear.
struct Next {
    dungeon: Gd<GeneratedDungeon>,
    scenery: Scenery,
    spare_layers: Option<Worker<Vec<SpareLayer>>>,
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
            (loading.computing, loading.next) = (Some((worker, skin)), None);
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
            start_clearing(&this);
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

    /// None if a map of so many cells is painted whole.
    pub(super) fn stream_distance_for(&self, cells: i64) -> Option<i32> {
        let is_wanted = match self.streaming {
            Streaming::Automatic => cells > MOST_CELLS_UNSTREAMED,
            other => other == Streaming::Always,
        };
        let is_possible = || self.get_player().is_some() && !Engine::singleton().is_editor_hint();
        (is_wanted && is_possible()).then(|| self.stream_distance.clamp(1, 1000))
    }
}

/// One frame's worth.
pub fn advance(this: &Generator) {
    let budget =
        Duration::try_from_secs_f64(this.bind().frame_budget_ms.clamp(0.0, 60_000.0) / 1000.0);
    let deadline = Instant::now() + budget.unwrap_or_default();
    let fraction = if take_result(this) || take_leave(this, deadline) {
        COMPUTED
    } else if let Some(cleared) = clear_some(this, deadline) {
        COMPUTED + (CLEARED - COMPUTED) * cleared
    } else if begin_painting(this) {
        CLEARED
    } else {
        CLEARED + (1.0 - CLEARED) * paint_some(this, deadline)
    };
    if !this.is_instance_valid() || !this.bind().loading.is_busy() {
        return;
    }
    let is_computing = |this: &Generator| this.bind().loading.computing.is_some();
    this.signals().generation_progressed().emit(if is_computing(this) { 0.0 } else { fraction });
    if this.is_instance_valid() && !is_computing(this) {
        finish_if_done(this);
    }
}

/// Returns whether there was one. On failure the previous dungeon stays.
fn take_result(this: &Generator) -> bool {
    let result = this.bind().loading.computing.as_ref().and_then(|(worker, skin)| {
        skin.as_ref().is_none_or(SkinRequest::is_done).then(|| worker.poll())?
    });
    let Some(result) = result else { return false };
    let _keeps_the_skin_loaded = this.clone().bind_mut().loading.computing.take();
    showing::attempt(this, || {
        let dungeon = GeneratedDungeon::new(result??);
        let scenery = showing::prepare(this, &dungeon, Cause::Call)?;
        let (stage, model) = (inputs::stage(this)?, dungeon.bind().model.clone());
        let cells = model.get().map.cells.bounds().area();
        let is_streamed = this.bind().stream_distance_for(cells.into()).is_some();
        let spare_layers =
            if is_streamed { None } else { stage.start_spare_layers(&scenery, model)? };
        start_clearing(this);
        this.clone().bind_mut().loading.next = Some(Next { dungeon, scenery, spare_layers });
        Ok(())
    });
    true
}

fn start_clearing(this: &Generator) {
    let (stage, mut node) = (inputs::painted_stage(this), this.clone());
    let live = this.bind().live();
    let painted = live.as_ref().map(|live| live.chunks.borrow().painted());
    if live.is_some() {
        // Or else it would look at all its instances at once.
        node.bind_mut().held = Held::Nothing;
    }
    showing::hold(this, Held::Nothing, &mut direct(this));
    let mut node = node.bind_mut();
    (node.leaving, node.loading.is_painting) = (live, false);
    node.loading.clearing.get_or_insert_with(|| Clearing::start(stage, painted));
}

/// Returns whether there was a dungeon to leave.
fn take_leave(this: &Generator, deadline: Instant) -> bool {
    let Some(live) = this.bind().leaving.clone() else { return false };
    if live.forget_instances(deadline) {
        let model = live.model.clone();
        drop((live, this.clone().bind_mut().leaving.take()));
        // Freeing a huge dungeon takes a frame.
        _ = Worker::start(move |_| drop(model));
    }
    true
}

/// None if there is nothing to clear.
fn clear_some(this: &Generator, deadline: Instant) -> Option<f64> {
    let mut clearing = this.clone().bind_mut().loading.clearing.take()?;
    showing::while_placing(this, || clearing.advance(deadline));
    let fraction = clearing.fraction();
    if this.is_instance_valid() && !clearing.is_done() {
        this.clone().bind_mut().loading.clearing = Some(clearing);
    } else if this.is_instance_valid() && !this.bind().loading.is_busy() {
        showing::clear(this, direct(this));
    }
    Some(fraction)
}

fn begin_painting(this: &Generator) -> bool {
    let Some(next) = this.clone().bind_mut().loading.next.take() else { return false };
    let Some(spares) = next.spare_layers.as_ref().map_or(Some(Ok(Vec::new())), Worker::poll) else {
        this.clone().bind_mut().loading.next = Some(next);
        return true;
    };
    showing::attempt(this, || {
        let (stage, spares, mut changes) = (inputs::stage(this)?, spares?, direct(this));
        showing::while_placing(this, || stage.take_spare_layers(spares, &mut changes));
        if this.is_instance_valid() {
            showing::put_on_stage(this, &next.dungeon, next.scenery, Chunks::empty, &mut changes)?;
        }
        if this.is_instance_valid() {
            this.clone().bind_mut().loading.is_painting = true;
        }
        Ok(())
    });
    true
}

fn paint_some(this: &Generator, deadline: Instant) -> f64 {
    let Some(live) = this.bind().live() else {
        // The grid is kept for the next dungeon, until it turns out that none comes.
        if !this.bind().is_generating() {
            this.clone().bind_mut().refill_astar_grid();
        }
        return 1.0;
    };
    if this.bind().is_astar_grid_stale() {
        this.clone().bind_mut().catch_up_astar_grid(Some(deadline));
    } else if live.has_backlog() {
        showing::while_placing(this, || live.advance(deadline));
    }
    let nodes = live.take_unannounced();
    if this.is_instance_valid() && !nodes.is_empty() {
        showing::announce_nodes(this, || nodes);
    }
    live.fraction_in_place()
}

fn finish_if_done(this: &Generator) {
    let live = this.bind().live();
    if !this.bind().loading.is_painting
        || live.as_ref().is_some_and(|live| live.fraction_in_place() < 1.0)
    {
        return;
    }
    this.clone().bind_mut().loading.is_painting = false;
    showing::attempt(this, || {
        let live = live.ok_or("a layer was freed while the dungeon was being painted")?;
        showing::announce_dungeon(this, &live.dungeon, Cause::Call);
        Ok(())
    });
}
