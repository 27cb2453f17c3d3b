//! Generating, showing and clearing: everything that replaces the node's dungeon.

use super::{DungeonGenerator, Generator, inputs, startup};
use crate::Outcome;
use crate::convert;
use crate::generated::{GeneratedDungeon, GeneratedSpawn};
use crate::stage::{Changes, Drawing, spawned_nodes};
use godot::prelude::*;

/// A signal handler that always generates again would otherwise overflow the stack.
const MAX_NESTED_CALLS: u32 = 32;

#[derive(Default)]
pub enum Held {
    #[default]
    Nothing,
    Dungeon(Gd<GeneratedDungeon>),
    /// Kept as it is, so that saving the scene again loses nothing.
    Unreadable {
        json: GString,
        message: String,
    },
}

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
    Show(Gd<GeneratedDungeon>, Box<Drawing>, Cause),
    Clear,
}

impl Activity {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }
}

impl Held {
    pub fn from_json(json: GString) -> Self {
        if json.is_empty() {
            return Self::Nothing;
        }
        GeneratedDungeon::parse(&json).map(Self::Dungeon).unwrap_or_else(|cause| {
            let message = format!("the dungeon stored in the scene cannot be read ({cause}); update the addon, or press Regenerate");
            Self::Unreadable { json, message }
        })
    }

    pub fn to_json(&self) -> GString {
        match self {
            Self::Nothing => GString::new(),
            Self::Dungeon(dungeon) => dungeon.bind().to_json(),
            Self::Unreadable { json, .. } => json.clone(),
        }
    }

    pub fn dungeon(&self) -> Option<Gd<GeneratedDungeon>> {
        if let Self::Dungeon(dungeon) = self { Some(dungeon.clone()) } else { None }
    }

    pub fn problem(&self) -> Option<String> {
        if let Self::Unreadable { message, .. } = self { Some(message.clone()) } else { None }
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
        let drawing = prepare(this, &dungeon, cause)?;
        changes.update(this, "seed", &seed.to_variant());
        place(this, &dungeon, drawing, cause, changes)?;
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
        hold(this, Held::Nothing, &mut changes);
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
        Some(Waiting::Show(dungeon, drawing, cause)) => {
            attempt(this, || place(this, &dungeon, *drawing, cause, super::api::direct(this)));
        }
        Some(Waiting::Clear) => clear(this, super::api::direct(this)),
        None => {}
    }
}

/// Emits the signals for a dungeon that is in place. A handler may replace it or free the node.
pub fn announce(this: &Generator, dungeon: &Gd<GeneratedDungeon>, cause: Cause) {
    let revision = this.bind().activity.revision;
    let is_current = || this.is_instance_valid() && this.bind().activity.revision == revision;
    let listeners = this.get_signal_connection_list("spawned");
    let nodes =
        if listeners.is_empty() { Vec::new() } else { spawned_nodes(&this.clone().upcast()) };
    for node in nodes {
        if is_current()
            && node.is_instance_valid()
            && let Some(spawn) = GeneratedSpawn::of_node(Some(node.clone()))
        {
            this.signals().spawned().emit(&node, &spawn);
        }
    }
    if is_current() && cause != Cause::Show {
        this.signals().generated().emit(dungeon);
    }
    if is_current() {
        this.signals().dungeon_ready().emit(dungeon);
    }
}

pub fn move_player(this: &Generator, dungeon: &Gd<GeneratedDungeon>, changes: &mut Changes) {
    let Some(mut player) = this.bind().get_player() else { return };
    let start = convert::vector(dungeon.bind().dungeon.start);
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
        node.bind_mut().activity.nested_calls -= 1;
    }
    outcome.ok()
}

fn prepare(this: &Generator, dungeon: &Gd<GeneratedDungeon>, cause: Cause) -> Outcome<Drawing> {
    let drawing = inputs::drawing(this, &dungeon.bind().dungeon)?;
    if cause == Cause::Start {
        inputs::stage(this)?.check_unobstructed(&drawing)?;
    }
    Ok(drawing)
}

fn place(
    this: &Generator,
    dungeon: &Gd<GeneratedDungeon>,
    drawing: Drawing,
    cause: Cause,
    mut changes: Changes,
) -> Outcome<()> {
    let mut stage = inputs::stage(this)?;
    hold(this, Held::Dungeon(dungeon.clone()), &mut changes);
    if startup::is_setting_up_children(this) {
        this.clone().bind_mut().activity.waiting =
            Some(Waiting::Show(dungeon.clone(), Box::new(drawing), cause));
        return Ok(());
    }
    while_placing(this, || {
        stage.painted = stage.paint(&drawing, &mut changes);
        let ids = stage.painted.iter().map(Gd::instance_id).collect();
        changes.track(this, "_painted_layers", || this.clone().bind_mut().painted_layer_ids = ids);
        move_player(this, dungeon, &mut changes);
        stage.spawn(&drawing, &mut changes);
    });
    changes.commit();
    if this.is_instance_valid() {
        announce(this, dungeon, cause);
    }
    Ok(())
}

fn hold(this: &Generator, held: Held, changes: &mut Changes) {
    changes.track(this, "_stored_dungeon", || {
        let mut node = this.clone();
        let mut node = node.bind_mut();
        node.held = held;
        node.activity.revision += 1;
        node.activity.waiting = None;
    });
}

fn while_placing(this: &Generator, work: impl FnOnce()) {
    let mut node = this.clone();
    node.bind_mut().activity.is_placing = true;
    work();
    if node.is_instance_valid() {
        node.bind_mut().activity.is_placing = false;
    }
}
