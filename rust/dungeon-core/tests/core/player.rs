//! Plays a dungeon one cell at a time, with none of the generator's or the verifier's machinery.

use crate::oracle;
use dungeon_core::grid::Grid;
use dungeon_core::map::{Door, Gate, Role};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::verify::Action;
use dungeon_core::{Cell, CellKind, Dungeon, Rect};

/// The cells that a body covers on its walks from the start, with these cells walled up.
pub fn reach(dungeon: &Dungeon, body: i32, walled: impl IntoIterator<Item = Cell>) -> Grid<bool> {
    let mut dungeon = dungeon.clone();
    walled.into_iter().for_each(|cell| dungeon.map.cells[cell] = CellKind::Wall);
    let over_start = Rect::square(dungeon.start - Cell::new(body - 1, body - 1), body).cells();
    let steps =
        oracle::walk(&dungeon, over_start.filter(|&cell| oracle::is_floor(&dungeon, cell)), body);
    let mut covered = Grid::like(&steps, false);
    for cell in oracle::cells(&dungeon).filter(|&cell| steps[cell].is_some()) {
        covered.fill(Rect::square(cell, body), true);
    }
    covered
}

pub fn door_cells(dungeon: &Dungeon, is_shut: impl Fn(&Door) -> bool) -> Vec<Cell> {
    dungeon
        .map
        .doors
        .iter()
        .filter(|door| is_shut(door))
        .flat_map(|door| door.cells.clone())
        .collect()
}

pub fn is_shortcut(door: &Door) -> bool {
    matches!(door.gate, Some(Gate::OneWay(_)))
}

/// Follows the walkthrough without stepping on a trap or using a secret door or a shortcut.
pub fn assert_walkthrough_works(dungeon: &Dungeon) {
    let (mut opened, mut held) = (Vec::new(), Vec::new());
    for step in &dungeon.walkthrough {
        let traps = dungeon.spawns.of_kind(SpawnKind::Trap).map(|trap| trap.0.cell);
        let shut = door_cells(dungeon, |door| door.gate.is_some() && !opened.contains(&door.id));
        let reached = reach(dungeon, dungeon.settings.corridor_width as i32, traps.chain(shut));
        if step.action == Action::Door {
            let door = &dungeon.map.doors[dungeon.map.door_at(step.cell).unwrap() as usize];
            assert!(door.cells.iter().flat_map(|cell| cell.sides()).any(|side| reached[side]));
            let key = held.iter().position(|&id| Some(id) == door.lock());
            held.remove(key.expect("the key is held"));
            opened.push(door.id);
        } else {
            assert!(reached[step.cell], "{step:?} is out of reach");
        }
        if step.action == Action::Key {
            let mut keys = dungeon.spawns.of_kind(SpawnKind::Key);
            held.push(&keys.find(|key| key.0.cell == step.cell).unwrap().1.id);
        }
    }
    let last = dungeon.walkthrough.last().unwrap();
    assert_eq!((last.action, last.cell), (Action::Exit, dungeon.exit));
}

/// A thin walker with every other key gets nowhere past a lock, nor to the exit round the boss.
pub fn assert_nothing_is_bypassed(dungeon: &Dungeon) {
    let past = |walled: Vec<Cell>| {
        let mut shut: Vec<&Door> =
            dungeon.map.doors.iter().filter(|door| is_shortcut(door)).collect();
        loop {
            let reached = reach(
                dungeon,
                1,
                shut.iter().flat_map(|door| door.cells.clone()).chain(walled.clone()),
            );
            let count = shut.len();
            shut.retain(|door| !matches!(door.gate, Some(Gate::OneWay(side)) if reached[side]));
            if shut.len() == count {
                return reached;
            }
        }
    };
    for door in dungeon.map.doors.iter().filter(|door| door.gate.is_some() && !is_shortcut(door)) {
        let reached = past(door.cells.to_vec());
        assert!(dungeon.map.rooms.iter().any(|room| !reached[room.center]), "{door:?} is bypassed");
        if door.lock().is_some_and(|name| name != "small") {
            let mut keys = dungeon.spawns.of_kind(SpawnKind::Key).filter(|key| key.1.id != "small");
            assert!(
                !reached[dungeon.exit] || keys.any(|key| !reached[key.0.cell]),
                "{door:?} is needless"
            );
        }
    }
    for room in dungeon.map.rooms.iter().filter(|room| room.role == Role::Boss) {
        assert!(!past(dungeon.map.room_cells(room).collect())[dungeon.exit]);
    }
}
