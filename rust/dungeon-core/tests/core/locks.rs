use crate::{dungeons, generate, oracle, player, settings};
use dungeon_core::map::{Gate, Role};
use dungeon_core::settings::{Algorithm, Feature, TableEntry};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::survey::{Progress, Survey};
use dungeon_core::verify::Action;
use dungeon_core::{Dungeon, Plan, Settings};

pub fn everything(algorithm: Algorithm) -> Settings {
    settings!(
        algorithm: algorithm,
        lock_count: 3,
        boss_room: true,
        small_key_count: 3,
        shortcut_count: 2,
        secret_room_count: 1,
        special_features: vec![Feature::Wet, Feature::Trapped],
    )
}

fn lock_names(dungeon: &Dungeon) -> Vec<&str> {
    let steps = dungeon.walkthrough.iter().filter(|step| step.action == Action::Door);
    steps.map(|step| step.id.as_str()).filter(|&id| id != "small").collect()
}

#[test]
fn every_algorithm_can_be_played_through_and_nothing_is_bypassed() {
    for &algorithm in Algorithm::ALL {
        for dungeon in dungeons(everything(algorithm), 12) {
            assert_eq!(dungeon.shortfalls, [""; 0]);
            assert_eq!(lock_names(&dungeon), ["red", "blue", "green"]);
            let count = |test: fn(&Gate) -> bool| {
                dungeon
                    .map
                    .doors
                    .iter()
                    .flat_map(|door| &door.gate)
                    .filter(|gate| test(gate))
                    .count()
            };
            assert_eq!(count(|gate| matches!(gate, Gate::Lock(_))), 6);
            assert_eq!(count(|gate| matches!(gate, Gate::OneWay(_))), 2);
            assert_eq!(count(|gate| *gate == Gate::Secret), 1);
            player::assert_walkthrough_works(&dungeon);
            player::assert_nothing_is_bypassed(&dungeon);
            oracle::assert_enclosed_and_passable(&dungeon);
        }
    }
}

/// A slice of the million seeds in docs/locks-and-floors.md.
#[test]
fn no_seed_fails_with_three_locks_and_a_boss() {
    for &algorithm in Algorithm::ALL {
        let plan = Plan::new(&settings!(algorithm: algorithm, lock_count: 3, boss_room: true));
        let survey = Survey::run(&[plan.unwrap()], 0..=999, &Progress::default());
        assert_eq!(
            (survey.dungeons, survey.failures.examples, survey.shortfalls.count),
            (1000, vec![], 0)
        );
    }
}

#[test]
fn small_keys_strand_nobody_whichever_door_they_are_spent_on() {
    for dungeon in dungeons(settings!(small_key_count: 4, lock_count: 0, width: 60, height: 40), 10)
    {
        let mut todo = vec![vec![]];
        while let Some(opened) = todo.pop() {
            let is_shut =
                |door: &dungeon_core::map::Door| door.gate.is_some() && !opened.contains(&door.id);
            let reached = player::reach(&dungeon, 2, player::door_cells(&dungeon, is_shut));
            let keys =
                dungeon.spawns.of_kind(SpawnKind::Key).filter(|key| reached[key.0.cell]).count();
            assert!(keys > opened.len() || opened.len() == 4, "seed {}: {opened:?}", dungeon.seed);
            let next = dungeon.map.doors.iter().filter(|door| is_shut(door));
            let next = next.filter(|door| door.cells[0].sides().iter().any(|&side| reached[side]));
            todo.extend(next.map(|door| [&opened[..], &[door.id]].concat()));
        }
    }
}

#[test]
fn most_keys_are_down_a_side_branch() {
    let rooms = dungeons(settings!(lock_count: 3), 100).flat_map(|dungeon| {
        let keys = dungeon.spawns.of_kind(SpawnKind::Key);
        keys.map(|key| dungeon.map.rooms[key.0.room.unwrap() as usize].is_on_main_path)
            .collect::<Vec<_>>()
    });
    assert!(rooms.filter(|&is_on_main_path| !is_on_main_path).count() >= 280);
}

#[test]
fn the_boss_waits_in_a_large_room_just_before_the_exit() {
    let mut large = 0;
    for dungeon in dungeons(settings!(boss_room: true), 100) {
        let rooms = &dungeon.map.rooms;
        let boss = rooms.iter().find(|room| room.role == Role::Boss).unwrap();
        assert!(boss.neighbors.contains(&dungeon.map.room_at(dungeon.exit).unwrap()));
        let inside =
            dungeon.spawns.of_kind(SpawnKind::Enemy).filter(|enemy| enemy.0.room == Some(boss.id));
        assert_eq!(inside.map(|enemy| enemy.1.id.as_str()).collect::<Vec<_>>(), ["boss"]);
        large += usize::from(
            rooms.iter().filter(|room| room.area > boss.area).count() <= rooms.len() / 4,
        );
        player::assert_nothing_is_bypassed(&dungeon);
    }
    assert!(large >= 97, "{large}");
}

#[test]
fn more_locks_than_the_main_path_has_doors_go_on_side_branches() {
    for dungeon in dungeons(settings!(lock_count: 20, main_path_length: 6), 5) {
        assert_eq!(lock_names(&dungeon).len(), 20);
        player::assert_walkthrough_works(&dungeon);
        player::assert_nothing_is_bypassed(&dungeon);
    }
}

#[test]
fn an_open_cavern_is_divided_for_its_locks() {
    let open = settings!(algorithm: Algorithm::Caves, cave_rock: 0.3, cave_smoothing: 8, width: 44, height: 34);
    for seed in 0..10 {
        assert!(generate(&open, seed).map.rooms.len() < 7);
        let dungeon = generate(&Settings { lock_count: 6, ..open.clone() }, seed);
        player::assert_walkthrough_works(&dungeon);
        player::assert_nothing_is_bypassed(&dungeon);
    }
}

#[test]
fn a_map_too_small_names_the_setting() {
    let failure = |settings: Settings| match Plan::new(&settings) {
        Ok(plan) => dungeon_core::generate(&plan, 1).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    assert!(failure(settings!(width: 14, height: 10, lock_count: 5)).contains("lock_count 5"));
    assert!(failure(settings!(width: 8, height: 8, boss_room: true)).contains("boss_room"));
    assert_eq!(
        failure(settings!(max_rooms: 3, lock_count: 3)),
        "max_rooms is 3, but must be 0 or at least 4, for a lock_count of 3"
    );
    let cramped = generate(&settings!(max_rooms: 3, small_key_count: 5, shortcut_count: 9), 1);
    assert!(
        cramped.shortfalls[0].contains("small_key_count")
            && cramped.shortfalls[1].contains("shortcut_count")
    );
}

#[test]
fn the_key_table_names_the_locks() {
    let key_table = ["skull", "small", "red"].map(|id| TableEntry::new(id, 1.0, 1)).to_vec();
    let dungeon = generate(&settings!(lock_count: 3, key_table: key_table), 1);
    assert_eq!(lock_names(&dungeon), ["skull", "red", "blue"]);
}

#[test]
fn locks_and_traps_move_no_room_loot_or_enemy() {
    let contents = |dungeon: Dungeon| {
        let spawns = dungeon.spawns.iter().filter(|(_, entry)| entry.kind <= SpawnKind::Enemy);
        let spawns: Vec<_> =
            spawns.map(|(spawn, entry)| (spawn.room, spawn.cell, entry.clone())).collect();
        (dungeon.map.rooms.iter().map(|room| room.bounds).collect::<Vec<_>>(), dungeon.exit, spawns)
    };
    for seed in 0..50 {
        let plain = contents(generate(&settings!(), seed));
        assert_eq!(
            plain,
            contents(generate(
                &settings!(special_features: vec![Feature::Trapped, Feature::Dark]),
                seed
            ))
        );

        let locked = generate(&settings!(lock_count: 3), seed);
        // A key takes a cell from the loot of a room that has none to spare.
        let key_rooms: Vec<_> =
            locked.spawns.of_kind(SpawnKind::Key).map(|key| key.0.room).collect();
        let [mut plain, mut locked] = [plain, contents(locked)];
        for contents in [&mut plain, &mut locked] {
            contents.2.retain(|spawn| !key_rooms.contains(&spawn.0));
        }
        assert_eq!(plain, locked, "seed {seed}");
    }
}
