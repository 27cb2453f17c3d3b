//! Checks a dungeon's promises on its final cells, trusting nothing that the layout recorded.

mod regions;
mod walkthrough;

pub use walkthrough::{Action, Step};

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Components, Mask};
use crate::map::CellKind;
use crate::spawns::SpawnKind;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Defect {
    #[error("the floor at {0} is not enclosed by wall")]
    NotEnclosed(Cell),
    #[error("a body as wide as a corridor cannot reach {0}")]
    Unreachable(Cell),
    #[error("a corridor meets a room without a door at {0}")]
    MissingDoor(Cell),
    #[error("the start, the exit or a spawn is on the wrong kind of cell at {0}")]
    Misplaced(Cell),
    #[error("two things share the cell {0}")]
    Stacked(Cell),
    #[error("traps block the way to {0}")]
    Trapped(Cell),
    #[error("there are {0} named locks, which is not lock_count")]
    LockCount(usize),
    #[error("the lock at {0} does not have exactly one key")]
    KeyCount(Cell),
    #[error("there is a way round the gate or the boss at {0}")]
    Bypassed(Cell),
    #[error("the boss's room is missing")]
    NoBoss,
    #[error("{0} stays locked away, unless by a secret door")]
    LockedAway(Cell),
    #[error("spending small keys in the wrong order strands the player before {0}")]
    Stranded(Cell),
}

/// Returns the proof that it can be finished.
pub fn verify(dungeon: &Dungeon) -> Result<Vec<Step>, Defect> {
    let cells_of = |kind| Mask::of(&dungeon.map.cells, |other| other == kind);
    let walkable = dungeon.map.walkable();
    check_occupants(dungeon)?;

    let enclosed = cells_of(CellKind::Rock).inverted().shrunk(1);
    none_in(&walkable.clone().without(&enclosed), Defect::NotEnclosed)?;

    let reachable = reachable_by_body(&walkable, dungeon.settings.corridor_width as i32);
    check_nooks(dungeon, &walkable, &reachable)?;

    let beside_rooms = cells_of(CellKind::Room).grown_by_a_step();
    none_in(&cells_of(CellKind::Corridor).and(&beside_rooms), Defect::MissingDoor)?;

    let safe = check_traps(dungeon, &walkable, reachable)?;
    walkthrough::prove(dungeon, &walkable, &safe)
}

/// Returns the floor without the traps. A body must get everywhere else on it that it could before.
fn check_traps(dungeon: &Dungeon, walkable: &Mask, reachable: Mask) -> Result<Mask, Defect> {
    let mut traps = dungeon.spawns.of_kind(SpawnKind::Trap).map(|trap| trap.0.cell).peekable();
    if traps.peek().is_none() {
        return Ok(walkable.clone());
    }
    let traps = Mask::of_cells(walkable.bounds(), traps);
    let safe = walkable.clone().without(&traps);
    let still = reachable_by_body(&safe, dungeon.settings.corridor_width as i32);
    none_in(&reachable.without(&traps).without(&still), Defect::Trapped).map(|()| safe)
}

/// Only a template's floor may be too narrow for a body, and only where that hides nothing.
fn check_nooks(dungeon: &Dungeon, walkable: &Mask, reachable: &Mask) -> Result<(), Defect> {
    let (map, nooks) = (&dungeon.map, walkable.clone().without(reachable));
    if nooks.count() == 0 {
        return Ok(());
    }
    let is_drawn =
        |cell| map.room_at(cell).is_some_and(|room| map.rooms[room as usize].template.is_some());
    let cut_off = Components::of(walkable)
        .runs
        .into_iter()
        .find(|run| run.1 > 0)
        .map(|run| run.0.rect().top_left());
    let within_reach = reachable.grown_by_a_step();
    let hidden_spawns = dungeon
        .spawns
        .list
        .iter()
        .map(|spawn| spawn.cell)
        .filter(|&cell| !within_reach.contains(cell));
    let mut unreachable = (nooks.cells().filter(|&cell| !is_drawn(cell))).chain(cut_off).chain(
        hidden_spawns.chain([dungeon.start, dungeon.exit]).filter(|&cell| nooks.contains(cell)),
    );
    unreachable.next().map(Defect::Unreachable).map_or(Ok(()), Err)
}

fn none_in(cells: &Mask, defect: fn(Cell) -> Defect) -> Result<(), Defect> {
    cells.cells().next().map(defect).map_or(Ok(()), Err)
}

/// The cells that a square body sweeps in the largest area within which it can move.
pub(crate) fn reachable_by_body(walkable: &Mask, body: i32) -> Mask {
    let placements = walkable.placements(body);
    let areas = Components::of(&placements);
    if areas.count == 1 {
        return placements.covered(body);
    }
    let sizes = areas.areas();
    let largest = (0..areas.count).max_by_key(|&area| sizes[area]);
    areas.mask(walkable.bounds(), |area| Some(area) == largest).covered(body)
}

fn check_occupants(dungeon: &Dungeon) -> Result<(), Defect> {
    let spawns = dungeon.spawns.iter().map(|(spawn, entry)| match entry.kind {
        SpawnKind::Decor => (spawn.cell, CellKind::Wall),
        _ => (spawn.cell, CellKind::Room),
    });
    let mut occupied = Mask::empty(dungeon.map.cells.width(), dungeon.map.cells.height());
    for (cell, kind) in
        [(dungeon.start, CellKind::Room), (dungeon.exit, CellKind::Room)].into_iter().chain(spawns)
    {
        if dungeon.map.kind(cell) != kind {
            return Err(Defect::Misplaced(cell));
        }
        if !occupied.insert(cell) {
            return Err(Defect::Stacked(cell));
        }
    }
    Ok(())
}
