use crate::{generate, oracle, settings};
use dungeon_core::settings::{Algorithm, CorridorStyle, Feature, TableEntry};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Dungeon, Settings};

/// Each system's output as text, by name.
fn systems(dungeon: &Dungeon) -> Vec<(&'static str, String)> {
    let mut systems = vec![
        (
            "layout",
            format!("{:?}", (&dungeon.map.cells, &dungeon.map.doors, dungeon.start, dungeon.exit)),
        ),
        (
            "surface",
            format!(
                "{:?}",
                oracle::cells(dungeon).map(|cell| dungeon.surfaces[cell]).collect::<Vec<_>>()
            ),
        ),
    ];
    systems.extend(SpawnKind::ALL.iter().map(|&kind| {
        let spawns = dungeon.spawns.iter().filter(|(_, entry)| entry.kind == kind);
        (
            kind.name(),
            format!("{:?}", spawns.map(|(spawn, entry)| (spawn.cell, entry)).collect::<Vec<_>>()),
        )
    }));
    systems
}

#[test]
fn changing_one_system_moves_nothing_of_any_other() {
    let table = || vec![TableEntry::new("other", 1.0, 1)];
    let changes = [
        ("loot", settings!(loot_density: 1.0)),
        ("loot", settings!(loot_density: 0.0)),
        ("loot", settings!(treasure_room_share: 0.8)),
        ("loot", settings!(loot_table: table())),
        ("chest", settings!(chest_probability: 1.0)),
        ("chest", settings!(chest_table: table())),
        ("enemy", settings!(enemy_density: 1.0)),
        ("enemy", settings!(enemy_density: 0.0)),
        ("enemy", settings!(enemy_table: table())),
        ("trap", settings!(special_features: vec![Feature::Trapped])),
        ("decor", settings!(decor_density: 0.9)),
        ("decor", settings!(decor_table: table())),
        ("surface", settings!(special_floor_density: 0.7)),
    ];
    for (&algorithm, seed) in
        Algorithm::ALL.iter().flat_map(|algorithm| (0..8).map(move |seed| (algorithm, seed)))
    {
        let before = systems(&generate(&settings!(algorithm: algorithm), seed));
        for (system, change) in &changes {
            let after = systems(&generate(&Settings { algorithm, ..change.clone() }, seed));
            let moved: Vec<_> =
                before.iter().zip(&after).filter(|(a, b)| a != b).map(|(a, _)| a.0).collect();
            assert_eq!(moved, [*system], "{algorithm:?} seed {seed}");
        }
    }
}

#[test]
fn a_variation_rerolls_only_its_own_spawns() {
    let rerolls = [
        (["loot", "chest"], settings!(loot_variation: 1)),
        (["enemy", "trap"], settings!(enemy_variation: 1)),
        (["surface", "decor"], settings!(decor_variation: 1)),
    ];
    for (&algorithm, seed) in Algorithm::ALL.iter().zip(0..) {
        let systems = |base: &Settings| {
            let special_features = vec![Feature::Trapped];
            let settings = Settings { algorithm, special_features, lock_count: 2, ..base.clone() };
            systems(&generate(&settings, seed))
        };
        let before = systems(&settings!());
        for (own, reroll) in &rerolls {
            let after = systems(reroll);
            let moved: Vec<_> =
                before.iter().zip(&after).filter(|(a, b)| a != b).map(|(a, _)| a.0).collect();
            assert_eq!(moved, own, "{algorithm:?}");
        }
    }
}

#[test]
fn corridor_settings_move_no_room() {
    let rooms = |settings: &Settings, seed| -> Vec<_> {
        generate(settings, seed).map.rooms.iter().map(|room| room.bounds).collect()
    };
    let mut changes = vec![
        settings!(loop_chance: 1.0),
        settings!(wide_corridor_chance: 0.5),
        settings!(corridor_width: 1),
    ];
    changes.extend(CorridorStyle::ALL.iter().map(|&style| settings!(corridor_style: style)));
    for seed in 0..500 {
        let before = rooms(&settings!(), seed);
        assert!(changes.iter().all(|change| rooms(change, seed) == before), "seed {seed}");
    }
}

#[test]
fn every_seed_and_floor_replays_and_differs_from_the_rest() {
    let seeds = [0, 1, -1, 1 << 32, 0x1234_5678, i64::MAX, i64::MIN];
    let mut seen = Vec::new();
    for (seed, floor) in seeds.into_iter().flat_map(|seed| [(seed, 1), (seed, 2)]) {
        let dungeon = generate(&settings!(floor_number: floor), seed);
        assert_eq!(dungeon, generate(&settings!(floor_number: floor), seed));
        assert!(!seen.contains(&dungeon.map.cells));
        seen.push(dungeon.map.cells);
    }
}
