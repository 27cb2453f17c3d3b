//! What the node does each frame: it loads, and follows the player.

use super::{DungeonGenerator, Generator, held, inputs, phases, playing, showing};
use crate::convert;
use crate::generated::GeneratedRoom;
use crate::live::Live;
use dungeon_core::Cell;
use dungeon_core::play::{has_line_of_sight, visible_cells};
use godot::classes::Engine;
use godot::prelude::*;

/// Holds every generator of a running game, for the nodes that look for one.
pub const GROUP: &str = "_dungeon_generators";

#[derive(Default)]
pub struct Follower {
    /// The player's cell, the radius and the dungeon's count of changes, as last looked from.
    last_look: Option<(Cell, i32, u64)>,
    room: Option<u32>,
    /// A `stream_distance` that has been refused, and reported.
    refused_distance: Option<i32>,
    sight: Sight,
}

#[derive(Default)]
pub struct Sight {
    pub origin: Option<Cell>,
    /// Sorted.
    pub cells: Vec<Cell>,
    /// Rises with every change.
    pub revision: u64,
}

impl Follower {
    pub fn forget(&mut self) {
        *self = Self {
            sight: Sight { revision: self.sight.revision + 1, ..Sight::default() },
            ..Self::default()
        };
    }
}

#[godot_api(secondary)]
impl DungeonGenerator {
    /// The cells seen from `origin` within `radius`, with the walls and shut doors that end the view. It is symmetric:
    /// floor that is seen from here sees here too. Nothing is marked as explored.
    #[func(gd_self)]
    fn get_visible_cells(this: Gd<Self>, origin: Vector2i, radius: i32) -> Array<Vector2i> {
        let cells =
            held::read(&this, |dungeon| visible_cells(&dungeon.map, convert::cell(origin), radius));
        convert::vectors(cells.unwrap_or_default())
    }

    /// Whether `to` is seen from `from`, at any distance.
    #[func(gd_self)]
    fn has_line_of_sight(this: Gd<Self>, from: Vector2i, to: Vector2i) -> bool {
        let [from, to] = [from, to].map(convert::cell);
        held::read(&this, |dungeon| has_line_of_sight(&dungeon.map, from, to)).unwrap_or(false)
    }

    /// Makes the cells seen from here the ones in sight, and marks them as explored. With a `player`, this happens by itself.
    #[func(gd_self)]
    fn look_from(this: Gd<Self>, origin: Vector2i, radius: i32) {
        playing::live_or_log(&this)
            .inspect(|live| look(&this, live, convert::cell(origin), radius));
    }

    /// Whether `player`, or the last `look_from()`, sees the cell.
    #[func]
    fn is_in_sight(&self, cell: Vector2i) -> bool {
        self.follower.sight.cells.binary_search(&convert::cell(cell)).is_ok()
    }

    /// The room that `player` was in at the start of this frame, or `null`.
    #[func]
    fn get_player_room(&self) -> Option<Gd<GeneratedRoom>> {
        Some(GeneratedRoom::new(self.held.model()?, self.follower.room?))
    }

    #[func(gd_self)]
    fn _process_frame(this: Gd<Self>) {
        if !this.bind().activity.is_placing() {
            follow(&this);
        }
        if this.is_instance_valid() && !this.bind().activity.is_placing() {
            phases::advance(&this);
        }
    }

    /// A player that has been moved far must find walls before its next step.
    #[func(gd_self)]
    fn _physics_frame(this: Gd<Self>) {
        let live = this.bind().live().filter(|live| !live.chunks.borrow().is_whole());
        let Some(live) = live else { return };
        let is_free = !this.bind().activity.is_placing() && !this.bind().is_generating();
        let cell = this.bind().player_cell();
        if let Some(cell) = cell.filter(|&cell| is_free && live.is_bare_around(cell)) {
            move_window(&this, &live, cell);
            showing::while_placing(&this, || live.paint_around(cell));
        }
    }
}

impl DungeonGenerator {
    pub fn sight(&self) -> &Sight {
        &self.follower.sight
    }

    pub fn player_cell(&self) -> Option<Cell> {
        let (player, live) =
            (self.get_player().filter(|player| player.is_inside_tree())?, self.live()?);
        Some(live.space.cell_at(live.space.undo_global() * player.get_global_position()))
    }
}

/// By the tree's signal rather than `_process`, so that it goes on behind a pause menu and under a script that has its own.
pub fn start(this: &Generator) {
    let tree = Engine::singleton().get_main_loop().filter(|tree| tree.has_signal("process_frame"));
    for (signal, method) in
        [("process_frame", "_process_frame"), ("physics_frame", "_physics_frame")]
    {
        let step = this.callable(method);
        if let Some(mut tree) = tree.clone().filter(|tree| !tree.is_connected(signal, &step)) {
            tree.connect(signal, &step);
        }
    }
    this.clone().add_to_group(GROUP);
}

/// Emits `room_exited` if the player counts as in a room. Returns whether the node still has the same dungeon.
pub fn leave_room(this: &Generator) -> bool {
    let Some(room) = this.bind().get_player_room() else { return true };
    let dungeon = this.bind().held.dungeon();
    this.clone().bind_mut().follower.room = None;
    this.signals().room_exited().emit(&room);
    this.is_instance_valid() && this.bind().held.dungeon() == dungeon
}

fn follow(this: &Generator) {
    let (live, cell) = (this.bind().live(), this.bind().player_cell());
    let Some((live, cell)) = live.zip(cell) else {
        leave_room(this);
        return;
    };
    let mut node = this.clone();
    move_window(this, &live, cell);
    let radius = this.bind().sight_radius;
    let now = Some((cell, radius, live.change_count()));
    if std::mem::replace(&mut node.bind_mut().follower.last_look, now) != now && radius > 0 {
        look(this, &live, cell, radius);
    }
    if !this.bind().loading.is_painting() {
        announce_room(this, &live, cell);
    }
}

fn move_window(this: &Generator, live: &Live, cell: Cell) {
    let mut node = this.clone();
    let distance = this.bind().stream_distance_in_limits();
    if live.chunks.borrow().differs_from(distance)
        && this.bind().follower.refused_distance != Some(distance)
    {
        match inputs::check_collision_fits(this, &live.scenery, &live.model.get(), Some(distance)) {
            Ok(()) => live.chunks.borrow_mut().set_distance(distance),
            Err(message) => {
                node.bind_mut().follower.refused_distance = Some(distance);
                showing::log_error(this, &message);
            }
        }
    }
    let has_moved = live.chunks.borrow_mut().follow(cell);
    if has_moved {
        node.bind_mut().move_navigation_window();
    }
}

fn look(this: &Generator, live: &Live, origin: Cell, radius: i32) {
    let cells = live.model.edit(|dungeon| dungeon.look(origin, radius));
    let mut node = this.clone();
    let sight = &mut node.bind_mut().follower.sight;
    *sight = Sight { origin: Some(origin), cells, revision: sight.revision + 1 };
}

fn announce_room(this: &Generator, live: &Live, cell: Cell) {
    let room = live.model.get().map.room_at(cell);
    if this.bind().follower.room != room
        && leave_room(this)
        && let Some(room) = room
    {
        this.clone().bind_mut().follower.room = Some(room);
        this.signals().room_entered().emit(&GeneratedRoom::new(&live.model, room));
    }
}
