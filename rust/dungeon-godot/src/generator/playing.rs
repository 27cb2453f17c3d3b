//! Changing the dungeon during play: digging, doors and taking spawns.

use super::{DungeonGenerator, Generator, held, inputs, showing, startup};
use crate::generated::{GeneratedDoor, GeneratedDungeon, GeneratedSpawn};
use crate::live::{Chunks, Live};
use crate::{Outcome, convert};
use dungeon_core::map::DoorState;
use dungeon_core::{Dungeon, Rect};
use godot::prelude::*;
use std::rc::Rc;

#[godot_api(secondary)]
impl DungeonGenerator {
    /// Turns wall or rock into floor, and updates tiles, collision, paths and sight around it. It opens a secret door.
    /// Returns `false` for any other cell, on the map's border, and inside a room made from a scene.
    #[func(gd_self)]
    fn dig(this: Gd<Self>, cell: Vector2i) -> bool {
        reshape(&this, cell, Dungeon::dig)
    }

    /// The opposite of `dig()`. Returns `false` if the cell is not floor, or holds a door, stairs, a spawn or `player`.
    #[func(gd_self)]
    fn fill(this: Gd<Self>, cell: Vector2i) -> bool {
        let is_taken = this.bind().player_cell() == Some(convert::cell(cell));
        !is_taken && reshape(&this, cell, Dungeon::fill)
    }

    /// Returns whether the door is open now, which a locked one is not.
    #[func(gd_self)]
    fn open_door(this: Gd<Self>, door_id: i64) -> bool {
        change_door(&this, door_id, DoorState::Closed, DoorState::Open) == Some(DoorState::Open)
    }

    /// Shuts an open door, so that it blocks bodies, paths and sight. Returns whether it is shut now, which it is not
    /// while `player` stands in it.
    #[func(gd_self)]
    fn close_door(this: Gd<Self>, door_id: i64) -> bool {
        let player = this.bind().player_cell();
        let stood_in =
            player.and_then(|cell| held::read(&this, |dungeon| dungeon.map.door_at(cell))?);
        stood_in.map(i64::from) != Some(door_id)
            && change_door(&this, door_id, DoorState::Open, DoorState::Closed).is_some()
    }

    /// Leaves a locked door closed, for `open_door()`, and reveals a secret one. Whether the player has the key, or is
    /// on the right side, is for your game to say. Returns `false` only if there is no such door.
    #[func(gd_self)]
    fn unlock_door(this: Gd<Self>, door_id: i64) -> bool {
        change_door(&this, door_id, DoorState::Locked, DoorState::Closed).is_some()
    }

    /// Removes a spawn for good, with its tile or scene. Freeing its scene does the same. Returns `false` if it was gone already.
    #[func(gd_self)]
    fn take_spawn(this: Gd<Self>, spawn: Option<Gd<GeneratedSpawn>>) -> bool {
        let Some((spawn, live)) = spawn.zip(live_or_log(&this)) else { return false };
        let spawn = spawn.bind();
        live.dungeon
            .clone()
            .bind_mut()
            .note_freed_within(Rect::square(convert::cell(spawn.cell), 1));
        let is_ours = |&index: &usize| {
            live.model
                .get()
                .spawns
                .list
                .get(index)
                .is_some_and(|own| own.cell == convert::cell(spawn.cell))
        };
        let index = usize::try_from(spawn.index).ok().filter(is_ours);
        let was_there =
            index.is_some_and(|index| change(&this, &live, |dungeon| dungeon.take(index)));
        live.node_of(&spawn).filter(|_| was_there).inspect(|node| node.clone().queue_free());
        was_there
    }
}

/// The painted dungeon. One that a scene brought is read on first use, with any hand edits.
pub fn live(this: &Generator) -> Outcome<Rc<Live>> {
    if let Some(live) = this.bind().live() {
        return Ok(live);
    }
    let dungeon = this.bind().held.dungeon().ok_or("there is no dungeon; generate one first")?;
    let live = Rc::new(adopt(this, &dungeon)?);
    this.clone().bind_mut().live = Some(live.clone());
    Ok(live)
}

/// Makes what is on the layers a part of `dungeon`, which they were painted from.
pub fn adopt(this: &Generator, dungeon: &Gd<GeneratedDungeon>) -> Outcome<Live> {
    let (stage, scenery) = (inputs::stage(this)?, inputs::scenery(this, dungeon)?);
    let is_painted =
        !this.bind().activity.is_waiting() && !stage.painted.first().is_some_and(Live::is_partial);
    let distance = this.bind().stream_distance_for(scenery.extent().area().into());
    let chunks = Chunks::whole(scenery.extent(), distance);
    let live = is_painted.then(|| Live::adopt(stage, scenery, dungeon, chunks)).flatten();
    Ok(live.ok_or("the dungeon is not painted on the generator's layers; wait for dungeon_ready, or generate again")?)
}

pub fn live_or_log(this: &Generator) -> Option<Rc<Live>> {
    startup::generate_if_due(this);
    this.is_instance_valid()
        .then(|| live(this).inspect_err(|message| showing::log_error(this, message)).ok())?
}

/// Returns whether `edit` changed anything.
fn change(this: &Generator, live: &Live, edit: impl FnOnce(&mut Dungeon) -> Option<Rect>) -> bool {
    let Some(window) = live.model.edit(edit) else { return false };
    this.bind().update_astar_cells(window);
    live.refresh(window);
    true
}

fn reshape(
    this: &Generator,
    at: Vector2i,
    edit: fn(&mut Dungeon, dungeon_core::Cell) -> Option<Rect>,
) -> bool {
    let cell = convert::cell(at);
    let Some(live) = live_or_log(this).filter(|live| !live.is_in_room_scene(cell)) else {
        return false;
    };
    live.dungeon.clone().bind_mut().note_freed_within(Rect::square(cell, 1));
    let is_changed = change(this, &live, |dungeon| edit(dungeon, cell));
    let door = live.model.get().map.door_at(cell);
    match door {
        _ if !is_changed || !this.is_instance_valid() => {}
        Some(door) => announce_door(this, &live, door as usize),
        None => this.signals().cell_changed().emit(at),
    }
    is_changed
}

/// Returns the door's state afterwards, or None if there is no such door.
fn change_door(this: &Generator, id: i64, from: DoorState, to: DoorState) -> Option<DoorState> {
    let live = live_or_log(this)?;
    let state = live.dungeon.bind().door_state(id);
    if state.is_none() {
        let count = live.model.get().map.doors.len();
        showing::log_error(
            this,
            &format!("door_id is {id}, but the dungeon has {count} doors, counted from 0"),
        );
    }
    if state? != from {
        return state;
    }
    if change(this, &live, |dungeon| dungeon.set_door_state(id as usize, to))
        && this.is_instance_valid()
    {
        announce_door(this, &live, id as usize);
    }
    Some(to)
}

fn announce_door(this: &Generator, live: &Live, id: usize) {
    let door = GeneratedDoor::new(&live.model.get().map.doors[id]);
    this.signals().door_changed().emit(&door);
}
