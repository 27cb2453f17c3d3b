use crate::{dungeons, generate, oracle, player, settings};
use dungeon_core::settings::{Algorithm, Difficulty, Feature, Spot, TableEntry};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, Dungeon, Settings};

fn entry(id: &str) -> TableEntry {
    TableEntry::new(id, 1.0, 1)
}

fn cells_of(dungeon: &Dungeon, id: &str) -> Vec<Cell> {
    dungeon.spawns.iter().filter(|spawn| spawn.1.id == id).map(|spawn| spawn.0.cell).collect()
}

/// Enemies a room and the mean tier of loot, in the rooms within these percentages of the longest walk.
fn pace(settings: Settings, depths: std::ops::RangeInclusive<u32>) -> (f64, f64) {
    let [mut rooms, mut enemies, mut items, mut tiers] = [0.0; 4];
    for dungeon in dungeons(settings, 60) {
        let farthest = dungeon.map.rooms.iter().map(|room| room.distance).max().unwrap();
        let counts =
            |id: u32| depths.contains(&(dungeon.map.rooms[id as usize].distance * 100 / farthest));
        rooms += dungeon.map.rooms.iter().filter(|room| counts(room.id)).count() as f64;
        for (_, entry) in dungeon.spawns.iter().filter(|spawn| spawn.0.room.is_some_and(counts)) {
            enemies += f64::from(entry.kind == SpawnKind::Enemy);
            items += f64::from(entry.kind == SpawnKind::Loot);
            tiers += if entry.kind == SpawnKind::Loot { entry.tier as f64 } else { 0.0 };
        }
    }
    (enemies / rooms, tiers / items)
}

#[test]
fn difficulty_floor_and_distance_each_raise_enemies_and_loot() {
    let all = |settings| pace(settings, 0..=100);
    let pairs = [
        (all(settings!(difficulty: Difficulty::Easy)), all(settings!())),
        (all(settings!()), all(settings!(difficulty: Difficulty::Hard))),
        (all(settings!()), all(settings!(floor_number: 8))),
        (pace(settings!(), 1..=30), pace(settings!(), 70..=100)),
    ];
    for (less, more) in pairs {
        assert!(more.0 > 1.15 * less.0 && more.1 > less.1 + 0.03, "{less:?} {more:?}");
    }
}

#[test]
fn enemies_keep_to_their_budget_and_stand_in_groups() {
    let enemy_table = vec![
        TableEntry { cost: 0.5, min_group: 3, max_group: 4, ..entry("rat") },
        TableEntry { cost: 3.0, ..entry("ogre") },
        TableEntry { cost: 4.0, ..entry("dragon") },
    ];
    let (mut ogres, mut rats) = (0, 0);
    for dungeon in dungeons(settings!(enemy_table: enemy_table.clone()), 30) {
        for room in &dungeon.map.rooms {
            let inside = |id| {
                cells_of(&dungeon, id)
                    .into_iter()
                    .filter(|&cell| dungeon.map.room_at(cell) == Some(room.id))
                    .count()
            };
            assert!(
                inside("rat") + 6 * inside("ogre") <= 6
                    && ![1, 2].contains(&inside("rat"))
                    && inside("dragon") == 0
            );
            (ogres, rats) = (ogres + inside("ogre"), rats + inside("rat"));
        }
    }
    assert!(ogres > 10 && rats > 100);
    assert!(
        !cells_of(&generate(&settings!(enemy_table: enemy_table, floor_number: 20), 0), "dragon")
            .is_empty()
    );
}

#[test]
fn entries_keep_their_counts_floors_and_roles() {
    let table = || {
        vec![
            entry("common"),
            TableEntry { weight: 0.0, min_count: 3, ..entry("promised") },
            TableEntry { weight: 50.0, max_count: 2, ..entry("capped") },
            TableEntry { min_floor: 2, max_floor: 3, ..entry("deep") },
            TableEntry { weight: 9.0, roles: vec!["treasure".into()], ..entry("hoarded") },
        ]
    };
    let kinds = [
        settings!(loot_table: table()),
        settings!(enemy_table: table()),
        settings!(chest_table: table()),
        settings!(decor_table: table()),
    ];
    for (settings, floor_number) in
        kinds.into_iter().flat_map(|own| [1, 2, 4].map(|floor| (own.clone(), floor)))
    {
        let (mut deep, mut capped_low) = (0, 0);
        for dungeon in dungeons(Settings { floor_number, ..settings }, 15) {
            assert_eq!(cells_of(&dungeon, "promised").len(), 3);
            assert!(cells_of(&dungeon, "capped").len() <= 2);
            let mut hoarded = dungeon.spawns.iter().filter(|spawn| spawn.1.id == "hoarded");
            assert!(
                hoarded.all(|spawn| dungeon.map.rooms[spawn.0.room.unwrap() as usize].role.name()
                    == "treasure")
            );
            deep += cells_of(&dungeon, "deep").len();
            capped_low += cells_of(&dungeon, "capped").iter().filter(|cell| cell.y > 30).count();
        }
        assert_eq!(deep > 0, floor_number == 2);
        assert!(capped_low > 3, "a capped entry is not used up at the top of the map");
    }
    let greedy =
        generate(&settings!(loot_table: vec![TableEntry { min_count: 9999, ..entry("coin") }]), 0);
    assert!(greedy.shortfalls[0].contains("of 9999 \"coin\""));
}

#[test]
fn entries_go_to_their_placement() {
    let large_rooms = |placement| settings!(min_room_size: 8, loot_density: 0.001, treasure_room_share: 0.0, loot_table: vec![TableEntry { placement, ..entry("it") }]);
    for spot in [Spot::Wall, Spot::Corner, Spot::Center] {
        let dungeon = generate(&large_rooms(spot), 2);
        let cells = cells_of(&dungeon, "it");
        let is_right = |&&cell: &&Cell| {
            let walls =
                cell.sides().iter().filter(|&&side| !oracle::is_floor(&dungeon, side)).count();
            let middle = dungeon.map.rooms[dungeon.map.room_at(cell).unwrap() as usize].center;
            match spot {
                Spot::Wall => walls >= 1,
                Spot::Corner => walls == 2,
                _ => cell.steps_to(middle) <= 2,
            }
        };
        assert!(
            cells.len() > 5 && cells.iter().filter(is_right).count() == cells.len(),
            "{spot:?}"
        );
    }
}

#[test]
fn traps_leave_a_safe_way_to_everything() {
    for (&algorithm, width) in
        Algorithm::ALL.iter().flat_map(|algorithm| [(algorithm, 1), (algorithm, 2)])
    {
        let settings = settings!(algorithm: algorithm, corridor_width: width, trap_chance: 1.0, special_features: vec![Feature::Trapped]);
        for dungeon in dungeons(settings, 5) {
            let traps = cells_of(&dungeon, "spikes");
            assert!(!traps.is_empty(), "{algorithm:?}");
            let safe = player::reach(&dungeon, width as i32, traps.clone());
            assert!(oracle::cells(&dungeon).all(|cell| safe[cell]
                || traps.contains(&cell)
                || !oracle::is_floor(&dungeon, cell)));
        }
    }
}
