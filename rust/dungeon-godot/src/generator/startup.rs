//! What the node does by itself when the game starts.

use super::api::{direct, random_seed};
use super::held::Held;
use super::showing::{self, Cause};
use super::{DungeonGenerator, Generator, editor, following, inputs, playing};
use crate::live::Live;
use godot::classes::Engine;
use godot::prelude::*;

#[derive(GodotConvert, Var, Export, Clone, Copy, Default, PartialEq)]
#[godot(via = i64)]
pub enum OnStart {
    #[default]
    GenerateIfEmpty,
    AlwaysGenerate,
    GenerateWithNewSeed,
    NeverGenerate,
}

#[derive(Default)]
pub struct Startup {
    is_over: bool,
    /// Between entering the tree and the last child's `_ready`.
    is_entering: bool,
}

impl Startup {
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn cancel(&mut self) {
        self.is_over = true;
    }
}

#[godot_api(secondary)]
impl DungeonGenerator {
    /// For `on_start`: play the stored dungeon, or generate if there is none.
    #[constant]
    const GENERATE_IF_EMPTY: i32 = OnStart::GenerateIfEmpty as i32;
    /// For `on_start`: generate from `seed`, replacing any stored dungeon.
    #[constant]
    const ALWAYS_GENERATE: i32 = OnStart::AlwaysGenerate as i32;
    /// For `on_start`: generate from a random seed, replacing any stored dungeon.
    #[constant]
    const GENERATE_WITH_NEW_SEED: i32 = OnStart::GenerateWithNewSeed as i32;
    /// For `on_start`: play the stored dungeon if there is one, and otherwise wait for a script.
    #[constant]
    const NEVER_GENERATE: i32 = OnStart::NeverGenerate as i32;

    #[func(gd_self)]
    fn _finish_startup(this: Gd<Self>) {
        generate_if_due(&this);
        if !this.is_instance_valid() || !is_starting(&this) {
            return;
        }
        let (dungeon, problem) = (this.bind().held.dungeon(), this.bind().held.problem());
        let is_partial = inputs::painted_stage(&this).painted.first().is_some_and(Live::is_partial);
        let is_restyled = || this.bind().live().is_none() && inputs::is_restyled(&this);
        if dungeon.is_some() && (is_partial || is_restyled()) {
            showing::show(&this, dungeon, direct(&this));
            return;
        }
        showing::attempt(&this, || {
            dungeon.inspect(|dungeon| showing::announce(&this, dungeon, Cause::Show));
            problem.map_or(Ok(()), Err)
        });
    }
}

pub fn enter_tree(this: &Generator) {
    this.bind().settings();
    this.clone().bind_mut().startup.is_entering = true;
    editor::watch_edits(this);
    if !Engine::singleton().is_editor_hint() {
        following::start(this);
    }
}

pub fn exit_tree(this: &Generator) {
    // The last moment at which a freed instance cannot have gone with the whole scene.
    this.bind().note_freed_spawns();
    editor::stop_watching_edits(this);
}

/// Runs just before `_ready`, whose code may still change the settings or cancel the start.
pub fn children_are_ready(this: &Generator) {
    this.clone().bind_mut().startup.is_entering = false;
    showing::catch_up(this);
    if !this.is_instance_valid() || !is_starting(this) {
        return;
    }
    let stored = this.bind().held.dungeon().filter(|_| !wants_to_generate(this));
    if let Some(dungeon) = stored {
        // A mistake in the skin is reported when something has to be painted.
        _ = playing::live(this);
        showing::move_player(this, &dungeon, &mut direct(this));
    }
    this.clone().call_deferred("_finish_startup", &[]);
}

pub fn generate_if_due(this: &Generator) {
    if is_starting(this) && wants_to_generate(this) {
        let (on_start, seed) = (this.bind().on_start, this.bind().seed);
        let seed = if on_start == OnStart::GenerateWithNewSeed { random_seed() } else { seed };
        showing::generate(this, seed, Cause::Start, direct(this));
    }
}

/// Godot refuses to add or remove a node's children while it sets them up. That is under way once the
/// first of them is in the tree but the last is not, and again from the first one's `_ready`.
pub fn is_setting_up_children(this: &Generator) -> bool {
    if !this.bind().startup.is_entering || this.get_child_count() == 0 {
        return false;
    }
    let deepest = |index| {
        let next =
            |node: &Gd<Node>| (node.get_child_count() > 0).then(|| node.get_child(index)).flatten();
        std::iter::successors(this.get_child(index), next).last()
    };
    deepest(0).is_some_and(|first| first.is_node_ready())
        || deepest(-1).is_some_and(|last| !last.is_inside_tree())
}

fn is_starting(this: &Generator) -> bool {
    !this.bind().startup.is_over && this.is_inside_tree() && !Engine::singleton().is_editor_hint()
}

fn wants_to_generate(this: &Generator) -> bool {
    let node = this.bind();
    match node.on_start {
        OnStart::GenerateIfEmpty => matches!(node.held, Held::Nothing),
        OnStart::AlwaysGenerate | OnStart::GenerateWithNewSeed => true,
        OnStart::NeverGenerate => false,
    }
}
