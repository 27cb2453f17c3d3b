use crate::{generate, oracle, settings};
use dungeon_core::map::{Gate, Role};
use dungeon_core::spawns::{Spawn, SpawnEntry, SpawnKind};
use dungeon_core::verify::{Defect, verify};
use dungeon_core::{Cell, CellKind, Dungeon};

fn verdict(damage: impl Fn(&mut Dungeon)) -> Defect {
    let mut dungeon = generate(&settings!(loop_chance: 0.0), 1);
    damage(&mut dungeon);
    verify(&dungeon).unwrap_err()
}

#[test]
fn a_missing_corner_of_wall_is_found() {
    let defect = verdict(|dungeon| {
        dungeon.map.cells[dungeon.map.rooms[0].bounds.grown(1).top_left()] = CellKind::Rock
    });
    assert!(matches!(defect, Defect::NotEnclosed(_)));
}

#[test]
fn a_door_too_narrow_for_the_body_is_found() {
    let defect = verdict(|dungeon| {
        dungeon.map.cells[dungeon.map.doors[3].cells[0]] = CellKind::Wall;
        assert!(
            oracle::walk(dungeon, [dungeon.start], 1)[dungeon.exit].is_some(),
            "a thin walker still gets through"
        );
    });
    assert!(matches!(defect, Defect::Unreachable(_)));
}

#[test]
fn an_unrecorded_opening_is_found() {
    let defect =
        verdict(|dungeon| dungeon.map.cells[dungeon.map.doors[0].cells[0]] = CellKind::Corridor);
    assert!(matches!(defect, Defect::MissingDoor(_)));
}

#[test]
fn misplaced_and_stacked_things_are_found() {
    assert!(matches!(verdict(|dungeon| dungeon.exit = Default::default()), Defect::Misplaced(_)));
    assert!(matches!(
        verdict(|dungeon| dungeon.spawns.list[0].cell = dungeon.start),
        Defect::Stacked(_)
    ));
}

/// A row of rooms from the start to the exit, then gates put in by hand. Returns the doors in the order met.
fn row_of_rooms() -> (Dungeon, Vec<usize>, Vec<Cell>) {
    let bare = settings!(loop_chance: 0.0, dead_end_chance: 0.0, loot_density: 0.0, enemy_density: 0.0, chest_probability: 0.0);
    let dungeon = generate(&bare, 1);
    let steps = oracle::walk(&dungeon, [dungeon.start], 1);
    let mut doors: Vec<usize> = (0..dungeon.map.doors.len()).collect();
    doors.sort_by_key(|&door| steps[dungeon.map.doors[door].cells[0]]);
    let mut middles: Vec<Cell> =
        dungeon.map.rooms.iter().map(|room| room.center + Cell::UP).collect();
    middles.sort_by_key(|&cell| steps[cell]);
    // Each corridor has a door at both ends. Door n then leads from room n to the next.
    (dungeon, doors.into_iter().step_by(2).collect(), middles)
}

fn put(dungeon: &mut Dungeon, kind: SpawnKind, id: &str, cell: Cell) {
    let entry = dungeon.spawns.entries.len() as u32;
    dungeon.spawns.entries.push(SpawnEntry { kind, id: id.into(), tier: 1 });
    dungeon.spawns.list.push(Spawn {
        entry,
        cell,
        room: dungeon.map.room_at(cell),
        is_taken: false,
    });
}

/// Each lock is a name and a door's place in the row, and each key a name and a room's.
fn locked(locks: &[(&str, usize)], keys: &[(&str, usize)]) -> Dungeon {
    let (mut dungeon, doors, middles) = row_of_rooms();
    for &(name, place) in locks {
        dungeon.map.doors[doors[place]].gate = Some(Gate::Lock(name.into()));
        dungeon.settings.lock_count += i64::from(name != "small");
    }
    keys.iter().for_each(|&(name, place)| put(&mut dungeon, SpawnKind::Key, name, middles[place]));
    dungeon
}

#[test]
fn keys_must_exist_and_come_before_their_locks() {
    assert_eq!(verify(&locked(&[("a", 1), ("b", 3)], &[("a", 0), ("b", 2)])).unwrap().len(), 5);
    let defect = |locks, keys| verify(&locked(locks, keys)).unwrap_err();
    assert!(matches!(defect(&[("a", 1)], &[("a", 2)]), Defect::LockedAway(_)));
    assert!(matches!(defect(&[("a", 1), ("b", 3)], &[("a", 4), ("b", 2)]), Defect::LockedAway(_)));
    assert!(matches!(defect(&[("a", 1)], &[]), Defect::KeyCount(_)));
    assert!(matches!(
        defect(&[("small", 1), ("small", 3)], &[("small", 0), ("small", 4)]),
        Defect::LockedAway(_)
    ));
    let mut lacking = locked(&[("a", 1)], &[("a", 0)]);
    lacking.settings.lock_count = 2;
    assert_eq!(verify(&lacking), Err(Defect::LockCount(1)));
}

#[test]
fn a_secret_or_backwards_door_on_the_main_path_is_found() {
    let (mut dungeon, doors, _) = row_of_rooms();
    let steps = oracle::walk(&dungeon, [dungeon.start], 1);
    let sides = dungeon.map.doors[doors[2]].cells[0].sides().into_iter();
    let far_side = sides
        .filter(|&side| dungeon.map.door_at(side) != Some(doors[2] as u32))
        .max_by_key(|&side| steps[side]);
    for gate in [Gate::Secret, Gate::OneWay(far_side.unwrap())] {
        dungeon.map.doors[doors[2]].gate = Some(gate);
        assert!(matches!(verify(&dungeon), Err(Defect::LockedAway(_))));
    }
}

#[test]
fn a_lock_or_a_boss_with_a_loop_round_it_is_found() {
    let mut dungeon = generate(&settings!(loop_chance: 1.0, loop_min_saving: 0), 1);
    let exit_is_reached = |dungeon: &Dungeon, cells: Vec<Cell>| {
        let reached = crate::player::reach(dungeon, 1, cells);
        (reached[dungeon.exit], dungeon.map.rooms.iter().all(|room| reached[room.center]))
    };
    let mut with_boss = dungeon.clone();
    let passed = |room: &&dungeon_core::map::Room| {
        room.role == Role::Normal
            && exit_is_reached(&dungeon, dungeon.map.room_cells(room).collect()).0
    };
    with_boss.map.rooms[dungeon.map.rooms.iter().find(passed).unwrap().id as usize].role =
        Role::Boss;
    assert!(matches!(verify(&with_boss), Err(Defect::Bypassed(_))));

    let door =
        dungeon.map.doors.iter().position(|door| exit_is_reached(&dungeon, door.cells.to_vec()).1);
    dungeon.map.doors[door.unwrap()].gate = Some(Gate::Lock("small".into()));
    assert!(matches!(verify(&dungeon), Err(Defect::Bypassed(_))));

    dungeon.settings.boss_room = true;
    assert_eq!(verify(&dungeon), Err(Defect::NoBoss));
}

#[test]
fn a_small_key_that_can_be_wasted_is_found() {
    // Of two doors within reach of one key, only one has the next key behind it.
    let mut dungeon =
        generate(&settings!(loop_chance: 0.0, loot_density: 0.0, enemy_density: 0.0), 1);
    let mut dead_ends =
        dungeon.map.rooms.iter().filter(|room| room.doors.len() == 1 && room.role == Role::Normal);
    let [first, second] = [(); 2].map(|()| dead_ends.next().unwrap().clone());
    let beside_start = dungeon.start + Cell::UP;
    for room in [&first, &second] {
        dungeon.map.doors[room.doors[0] as usize].gate = Some(Gate::Lock("small".into()));
    }
    put(&mut dungeon, SpawnKind::Key, "small", beside_start);
    let verdicts = [first, second].map(|room| {
        let mut dungeon = dungeon.clone();
        put(&mut dungeon, SpawnKind::Key, "small", room.center);
        verify(&dungeon).unwrap_err()
    });
    assert!(verdicts.iter().any(|defect| matches!(defect, Defect::Stranded(_))), "{verdicts:?}");
}

#[test]
fn a_trap_that_cannot_be_passed_is_found() {
    let (mut dungeon, doors, _) = row_of_rooms();
    let sides = dungeon.map.doors[doors[2]].cells[0].sides();
    let doorstep = sides.into_iter().find(|&side| dungeon.map.room_at(side).is_some()).unwrap();
    put(&mut dungeon, SpawnKind::Trap, "spikes", doorstep);
    assert!(matches!(verify(&dungeon), Err(Defect::Trapped(_))));
}
