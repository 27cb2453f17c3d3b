//! Generating, showing and clearing: everything that replaces the node's dungeon.

use super::held::Held;
use super::{DungeonGenerator, Generator, editor, following, inputs, startup};
use crate::Outcome;
use crate::convert;
use crate::generated::{GeneratedDungeon, GeneratedSpawn};
use crate::live::{Chunks, Live};
use crate::stage::{Changes, Scenery, spawned_nodes};
use dungeon_core::{Cell, Rect};
use godot::prelude::*;
use std::rc::Rc;

/// A signal handler that always generates again would otherwise overflow the stack.
const MAX_NESTED_CALLS: u32 = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// A script or a button asked for a new dungeon.
    Call,
    /// The game started. Nobody asked, so none of the user's cells may be lost.
    Start,
    /// A dungeon that already existed.
    Show,
}

#[derive(Default)]
pub struct Activity {
    is_placing: bool,
    nested_calls: u32,
    /// Rises whenever the dungeon is replaced, so that announcing an older one stops.
    revision: u64,
    /// Set while the node cannot take children, until it can.
    waiting: Option<Waiting>,
}

enum Waiting {
    Show(Gd<GeneratedDungeon>, Box<Scenery>, Cause),
    Clear,
}

impl Activity {
    pub fn is_placing(&self) -> bool {
        self.is_placing
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }
}

/// On success `seed` becomes the node's.
pub fn generate(
    this: &Generator,
    seed: i64,
    cause: Cause,
    mut changes: Changes,
) -> Option<Gd<GeneratedDungeon>> {
    attempt(this, || {
        let dungeon = GeneratedDungeon::new(inputs::new_dungeon(this, seed)?);
        let scenery = prepare(this, &dungeon, cause)?;
        changes.update(this, "seed", &seed.to_variant());
        place(this, &dungeon, scenery, cause, changes)?;
        Ok(dungeon)
    })
}

pub fn show(this: &Generator, dungeon: Option<Gd<GeneratedDungeon>>, changes: Changes) -> bool {
    let shown = attempt(this, || {
        let dungeon = dungeon.ok_or(
            "the dungeon to show is null, but must be a GeneratedDungeon; use clear() to show none",
        )?;
        place(this, &dungeon, prepare(this, &dungeon, Cause::Show)?, Cause::Show, changes)
    });
    shown.is_some()
}

pub fn clear(this: &Generator, mut changes: Changes) {
    attempt(this, || {
        editor::check_spawns_are_removable(this)?;
        following::leave_room(this);
        if !this.is_instance_valid() {
            return Ok(());
        }
        this.clone().bind_mut().loading = Default::default();
        hold(this, Held::Nothing, &mut changes);
        this.clone().bind_mut().refill_astar_grid();
        if startup::is_setting_up_children(this) {
            this.clone().bind_mut().activity.waiting = Some(Waiting::Clear);
            return Ok(());
        }
        let stage = inputs::painted_stage(this);
        changes
            .track(this, "_painted_layers", || this.clone().bind_mut().painted_layer_ids.clear());
        while_placing(this, || stage.clear(&mut changes));
        changes.commit();
        Ok(())
    });
}

/// Does what had to wait while the node's children were being set up.
pub fn catch_up(this: &Generator) {
    let waiting = this.clone().bind_mut().activity.waiting.take();
    match waiting {
        Some(Waiting::Show(dungeon, scenery, cause)) => {
            attempt(this, || place(this, &dungeon, *scenery, cause, super::api::direct(this)));
        }
        Some(Waiting::Clear) => clear(this, super::api::direct(this)),
        None => {}
    }
}

/// Emits the signals for a dungeon that is in place. A handler may replace it or free the node.
pub fn announce(this: &Generator, dungeon: &Gd<GeneratedDungeon>, cause: Cause) {
    let is_current = announce_nodes(this, || spawned_nodes(&this.clone().upcast()));
    if is_current {
        announce_dungeon(this, dungeon, cause);
    }
}

/// Returns whether the dungeon is still the node's.
pub fn announce_nodes(this: &Generator, nodes: impl FnOnce() -> Vec<Gd<Node>>) -> bool {
    let revision = this.bind().activity.revision;
    let has_listeners = this.has_connections("spawned");
    for node in if has_listeners { nodes() } else { Vec::new() } {
        if is_at(this, revision)
            && node.is_instance_valid()
            && let Some(spawn) = GeneratedSpawn::of_node(Some(node.clone()))
        {
            this.signals().spawned().emit(&node, &spawn);
        }
    }
    is_at(this, revision)
}

pub fn announce_dungeon(this: &Generator, dungeon: &Gd<GeneratedDungeon>, cause: Cause) {
    let revision = this.bind().activity.revision;
    if cause != Cause::Show {
        this.signals().generated().emit(dungeon);
    }
    if is_at(this, revision) {
        this.signals().dungeon_ready().emit(dungeon);
    }
}

fn is_at(this: &Generator, revision: u64) -> bool {
    this.is_instance_valid() && this.bind().activity.revision == revision
}

pub fn move_player(this: &Generator, dungeon: &Gd<GeneratedDungeon>, changes: &mut Changes) {
    let Some(mut player) = this.bind().get_player() else { return };
    let start = convert::vector(dungeon.bind().model.get().start);
    let position = DungeonGenerator::cell_to_global(this.clone(), start);
    changes.track(&player.clone(), "position", || player.set_global_position(position));
    player.reset_physics_interpolation();
}

pub fn log_error(this: &Generator, message: &str) {
    let name = this.get_name();
    if name.is_empty() || name == "DungeonGenerator" || name.begins_with("@") {
        godot_error!("DungeonGenerator: {message}");
    } else {
        godot_error!("DungeonGenerator \"{name}\": {message}");
    }
}

/// Runs `work` unless it would interrupt other work, and reports its failure.
pub fn attempt<T>(this: &Generator, work: impl FnOnce() -> Outcome<T>) -> Option<T> {
    let mut node = this.clone();
    let (is_placing, depth) = (node.bind().activity.is_placing, node.bind().activity.nested_calls);
    if is_placing || depth >= MAX_NESTED_CALLS {
        // No signal here: its handler could be what keeps calling.
        let from = if is_placing {
            "while scenes are being added or removed".into()
        } else {
            format!("from {depth} nested signals")
        };
        let message = format!("the dungeon cannot be replaced {from}; use call_deferred()");
        log_error(this, &message);
        node.bind_mut().error_message = message.as_str().into();
        return None;
    }
    {
        let mut node = node.bind_mut();
        node.startup.cancel();
        node.error_message = GString::new();
        node.activity.nested_calls += 1;
    }
    let outcome = work();
    if let (Err(message), true) = (&outcome, node.is_instance_valid()) {
        node.bind_mut().error_message = message.as_str().into();
        log_error(this, message);
        this.signals().generation_failed().emit(message.as_str());
    }
    if node.is_instance_valid() {
        let mut node = node.bind_mut();
        node.activity.nested_calls -= 1;
        // A call from a script that it ran may have failed meanwhile.
        node.error_message =
            if outcome.is_ok() { GString::new() } else { node.error_message.clone() };
    }
    outcome.ok()
}

pub fn prepare(this: &Generator, dungeon: &Gd<GeneratedDungeon>, cause: Cause) -> Outcome<Scenery> {
    editor::check_spawns_are_removable(this)?;
    let bounds = dungeon.bind().model.get().map.cells.bounds();
    inputs::check_paintable(this, bounds.width().into(), bounds.height().into())?;
    let scenery = inputs::scenery(this, dungeon)?;
    let distance = this.bind().stream_distance_for(bounds.area().into());
    inputs::check_collision_fits(this, &scenery, &dungeon.bind().model.get(), distance)?;
    if cause == Cause::Start {
        inputs::stage(this)?.check_unobstructed(&scenery)?;
    }
    Ok(scenery)
}

fn place(
    this: &Generator,
    dungeon: &Gd<GeneratedDungeon>,
    scenery: Scenery,
    cause: Cause,
    mut changes: Changes,
) -> Outcome<()> {
    following::leave_room(this);
    if !this.is_instance_valid() {
        return Ok(());
    }
    inputs::stage(this)?;
    this.clone().bind_mut().loading = Default::default();
    if startup::is_setting_up_children(this) {
        hold(this, Held::of(dungeon), &mut changes);
        this.clone().bind_mut().activity.waiting =
            Some(Waiting::Show(dungeon.clone(), Box::new(scenery), cause));
        return Ok(());
    }
    put_on_stage(this, dungeon, scenery, Chunks::around, &mut changes)?;
    changes.commit();
    if this.is_instance_valid() {
        announce(this, dungeon, cause);
    }
    Ok(())
}

/// Replaces the node's dungeon, and paints and fills the chunks that `begin` counts as painted.
pub fn put_on_stage(
    this: &Generator,
    dungeon: &Gd<GeneratedDungeon>,
    scenery: Scenery,
    begin: fn(Rect, Option<i32>, Cell) -> Chunks,
    changes: &mut Changes,
) -> Outcome<()> {
    let stage = inputs::stage(this)?;
    hold(this, Held::of(dungeon), changes);
    let (bounds, start) =
        (dungeon.bind().model.get().map.cells.bounds(), dungeon.bind().model.get().start);
    let distance = this.bind().stream_distance_for(bounds.area().into());
    let chunks = begin(scenery.extent(), distance, start);
    while_placing(this, || {
        let Some((live, drawing)) = Live::paint(stage, scenery, dungeon, chunks, changes) else {
            return;
        };
        let (live, mut node) = (Rc::new(live), this.clone());
        let ids = live.stage.painted.iter().map(Gd::instance_id).collect();
        changes.track(this, "_painted_layers", || node.bind_mut().painted_layer_ids = ids);
        node.bind_mut().live = Some(live.clone());
        node.bind_mut().fit_astar_grid();
        if live.fraction_in_place() == 1.0 {
            node.bind_mut().catch_up_astar_grid(None);
        }
        move_player(this, dungeon, changes);
        live.replace_instances(drawing, changes);
    });
    Ok(())
}

pub fn hold(this: &Generator, held: Held, changes: &mut Changes) {
    changes.track(this, "_stored_dungeon", || {
        let mut node = this.clone();
        let mut node = node.bind_mut();
        node.replace_held(held);
        node.activity.revision += 1;
        node.activity.waiting = None;
    });
}

pub fn while_placing(this: &Generator, work: impl FnOnce()) {
    let mut node = this.clone();
    node.bind_mut().activity.is_placing = true;
    work();
    if node.is_instance_valid() {
        node.bind_mut().activity.is_placing = false;
    }
}
