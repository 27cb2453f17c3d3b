//! The chambers and doors that `caves` and `wfc` share.

use crate::strategies::{any_settings, config, without_gates};
use crate::{dungeons, oracle, settings};
use dungeon_core::settings::Algorithm;
use dungeon_core::{Cell, CellKind, Dungeon, Plan, Settings};
use proptest::prelude::*;

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Caves, Algorithm::Wfc];

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn doors_are_necks_and_rooms_are_large_enough(
        settings in any_settings(),
        algorithm in proptest::sample::select(&ALGORITHMS),
        seed: i64,
    ) {
        let settings = Settings { algorithm, max_room_size: 256, lake_chance: 0.0, ..without_gates(settings) };
        if let Ok(plan) = Plan::new(&settings) {
            let dungeon = dungeon_core::generate(&plan, seed).unwrap();
            assert_doors_run_straight_from_wall_to_wall(&dungeon);
            assert_floor_never_meets_only_at_a_corner(&dungeon);
            let least = settings.min_room_size as i32;
            for room in &dungeon.map.rooms {
                assert!(room.bounds.width().min(room.bounds.height()) >= least && room.area >= least * least);
            }
        }
    }
}

fn assert_doors_run_straight_from_wall_to_wall(dungeon: &Dungeon) {
    for door in &dungeon.map.doors {
        let (first, last) = (door.cells[0], door.cells[door.cells.len() - 1]);
        let spans = |way: Cell| {
            door.cells.windows(2).all(|pair| pair[0] + way == pair[1])
                && [first - way, last + way].map(|post| dungeon.map.kind(post))
                    == [CellKind::Wall; 2]
        };
        assert!(spans(Cell::RIGHT) || spans(Cell::DOWN), "the door at {first}");
        assert!(door.cells.len() as i64 <= dungeon.settings.corridor_width + 4);
        let meets_corridor = (door.cells.iter().flat_map(|cell| cell.sides()))
            .any(|side| dungeon.map.kind(side) == CellKind::Corridor);
        assert_eq!(door.rooms.len() + usize::from(meets_corridor), 2, "the door at {first}");
    }
}

fn assert_floor_never_meets_only_at_a_corner(dungeon: &Dungeon) {
    for cell in oracle::cells(dungeon) {
        let [a, b, c, d] = [(0, 0), (1, 1), (1, 0), (0, 1)]
            .map(|(x, y)| oracle::is_floor(dungeon, cell + Cell::new(x, y)));
        assert!(!(a == b && c == d && a != c), "at {cell}");
    }
}

#[test]
fn caves_have_many_ragged_chambers_with_narrow_doors() {
    let (mut areas, mut widths) = (Vec::new(), Vec::new());
    for Dungeon { map, .. } in dungeons(settings!(algorithm: Algorithm::Caves), 100) {
        assert!(map.rooms.iter().filter(|room| room.area < room.bounds.area()).count() >= 7);
        areas.extend(map.rooms.iter().map(|room| room.area));
        widths.extend(map.doors.iter().map(|door| door.cells.len()));
    }
    assert!(areas.iter().filter(|&&area| area <= 15 * 15).count() * 10 >= areas.len() * 8);
    assert!(widths.iter().filter(|&&width| width <= 3).count() * 10 >= widths.len() * 9);
}

#[test]
fn max_rooms_is_met_exactly_when_there_would_be_more() {
    for algorithm in ALGORITHMS {
        for max_rooms in [1, 2, 6] {
            for dungeon in dungeons(settings!(algorithm: algorithm, max_rooms: max_rooms), 20) {
                assert_eq!(dungeon.map.rooms.len() as i64, max_rooms);
            }
        }
    }
}

#[test]
fn loop_chance_adds_tunnels_to_caves() {
    let loops = |loop_chance| -> usize {
        let maps = dungeons(settings!(algorithm: Algorithm::Caves, loop_chance: loop_chance), 30);
        let loops_in = |Dungeon { map, .. }| {
            map.rooms.iter().map(|room| room.neighbors.len()).sum::<usize>() / 2 + 1
                - map.rooms.len()
        };
        maps.map(loops_in).sum()
    };
    assert!(loops(1.0) > loops(0.0) + 100);
}

#[test]
fn long_and_thin_maps_are_used_from_end_to_end() {
    for algorithm in ALGORITHMS {
        for (width, height) in [(300, 16), (16, 300), (30, 24)] {
            for dungeon in
                dungeons(settings!(algorithm: algorithm, width: width, height: height), 20)
            {
                let rooms = dungeon.map.rooms.iter().map(|room| room.bounds);
                let used = rooms.reduce(|a, b| a.hull(b)).unwrap();
                assert!(
                    i64::from(used.width().max(used.height())) * 2 > width.max(height),
                    "{algorithm:?} seed {}: {used:?}",
                    dungeon.seed
                );
            }
        }
    }
}
