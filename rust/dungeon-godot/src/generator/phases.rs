//! What `generate_async()` and streaming do in a frame: one of computing, clearing and painting.

use super::api::direct;
use super::held::Held;
use super::inputs::Styling;
use super::loading::{Computing, Next};
use super::showing::{self, Cause};
use super::{Generator, following, inputs};
use crate::art::SkinRequest;
use crate::generated::GeneratedDungeon;
use crate::live::{Chunks, Clearing};
use crate::worker::Worker;
use std::time::{Duration, Instant};

/// Where each phase ends, as a share of the whole.
const COMPUTED: f64 = 0.1;
const CLEARED: f64 = 0.3;

pub fn advance(this: &Generator) {
    let budget =
        Duration::try_from_secs_f64(this.bind().frame_budget_ms.clamp(0.0, 60_000.0) / 1000.0);
    let deadline = Instant::now() + budget.unwrap_or_default();
    // The grid is kept for the next dungeon, until it turns out that none comes.
    if !this.bind().is_generating() && this.bind().live().is_none() {
        this.clone().bind_mut().refill_astar_grid();
    }
    let is_resting = std::mem::take(&mut this.clone().bind_mut().loading.is_resting);
    let fraction =
        if read_art(this) || take_result(this) || (!is_resting && take_leave(this, deadline)) {
            COMPUTED
        } else if let Some(cleared) = clear_some(this, (!is_resting).then_some(deadline)) {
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

/// A TileSet that is new to the node takes a frame to read. Returns whether it has been read now.
fn read_art(this: &Generator) -> bool {
    let is_due = |own: &&mut Computing| {
        !own.has_read_art && own.skin.as_ref().is_none_or(SkinRequest::is_done)
    };
    let mut node = this.clone();
    let due = node
        .bind_mut()
        .loading
        .computing
        .as_mut()
        .filter(is_due)
        .map(|own| own.has_read_art = true);
    // A fault in it is reported with the result.
    due.inspect(|_| _ = inputs::art(this, Styling::of_next(this))).is_some()
}

/// Returns whether there was one. On failure the previous dungeon stays.
fn take_result(this: &Generator) -> bool {
    let result = this
        .bind()
        .loading
        .computing
        .as_ref()
        .and_then(|own| own.has_read_art.then(|| own.worker.poll())?);
    let Some(result) = result else { return false };
    let _keeps_the_skin_loaded = this.clone().bind_mut().loading.computing.take();
    showing::attempt(this, || {
        let dungeon = GeneratedDungeon::new(result??);
        let scenery = showing::prepare(this, &dungeon, Cause::Call)?;
        // Its handler may ask for yet another dungeon.
        if !following::leave_room(this) || this.bind().loading.computing.is_some() {
            return Ok(());
        }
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

pub fn start_clearing(this: &Generator) {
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

/// None if there is nothing to clear. Without a deadline, it only tells how far it has got.
fn clear_some(this: &Generator, deadline: Option<Instant>) -> Option<f64> {
    let mut clearing = this.clone().bind_mut().loading.clearing.take()?;
    deadline.inspect(|&deadline| showing::while_placing(this, || clearing.advance(deadline)));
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
    let Some(live) = this.bind().live() else { return 1.0 };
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
