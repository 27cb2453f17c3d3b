use crate::strategies::{any_settings, config};
use crate::{dungeons, generate, oracle, settings};
use dungeon_core::map::Role;
use dungeon_core::settings::{Algorithm, CorridorStyle, Feature};
use dungeon_core::spawns::Surface;
use dungeon_core::{Cell, CellKind, Dungeon, GenerateError, Plan, Settings};
use proptest::prelude::*;
use std::collections::BTreeSet;

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn any_settings_are_refused_or_keep_every_promise(settings in any_settings(), seed: i64) {
        if let Ok(plan) = Plan::new(&settings) {
            let dungeon = match dungeon_core::generate(&plan, seed) {
                Err(GenerateError::NoPlace { .. }) if !settings.templates.is_empty() => return Ok(()),
                Err(GenerateError::TooSmall { .. }) if settings.lock_count + settings.small_key_count > 0 || settings.boss_room => return Ok(()),
                result => result.unwrap(),
            };
            oracle::assert_enclosed_and_passable(&dungeon);
            oracle::assert_rooms_open_only_through_doors(&dungeon);
            crate::player::assert_walkthrough_works(&dungeon);
            crate::spawns::assert_placement_rules(&dungeon);
            crate::templates::assert_limits_hold(&dungeon);
            assert!(settings.max_rooms == 0 || dungeon.map.rooms.len() <= settings.max_rooms as usize);
            if settings.templates.is_empty() {
                oracle::assert_walls_are_thick(&dungeon);
                if settings.algorithm.takes_set_pieces() && settings.special_features.is_empty() {
                    assert_sizes(&dungeon);
                }
            }
        }
    }
}

fn assert_sizes(dungeon: &Dungeon) {
    let Settings { min_room_size: min, max_room_size: max, corridor_width, .. } = dungeon.settings;
    let sizes = if min <= max {
        min..=max
    } else if max == 15 {
        min..=min
    } else {
        max..=max
    };
    for room in &dungeon.map.rooms {
        assert!(
            [room.bounds.width(), room.bounds.height()]
                .iter()
                .all(|&side| sizes.contains(&side.into()))
        );
    }
    let widest = corridor_width + i64::from(dungeon.settings.wide_corridor_chance > 0.0);
    assert!(
        dungeon
            .map
            .doors
            .iter()
            .all(|door| (corridor_width..=widest).contains(&(door.cells.len() as i64)))
    );
}

fn corridor_count(dungeon: &Dungeon) -> usize {
    dungeon.map.doors.len() / 2
}

#[test]
fn changing_one_room_setting_alone_works() {
    for size in [2, 3, 9, 20, 40] {
        dungeons(settings!(min_room_size: size), 20).for_each(|dungeon| assert_sizes(&dungeon));
        dungeons(settings!(max_room_size: size), 20).for_each(|dungeon| assert_sizes(&dungeon));
    }
    let mut rooms =
        dungeons(settings!(max_room_size: 30), 20).flat_map(|dungeon| dungeon.map.rooms);
    assert!(rooms.any(|room| room.bounds.width() > 25), "a larger maximum gives larger rooms");
    for count in [1, 2, 8, 30, 70] {
        assert!(
            dungeons(settings!(max_rooms: count), 20)
                .all(|dungeon| dungeon.map.rooms.len() == count as usize)
        );
    }
}

#[test]
fn a_few_rooms_spread_over_the_whole_map() {
    for dungeon in dungeons(settings!(max_rooms: 8), 50) {
        let used =
            dungeon.map.rooms.iter().map(|room| room.bounds).reduce(|a, b| a.hull(b)).unwrap();
        assert!(used.width() > 55 && used.height() > 38, "seed {}: {used:?}", dungeon.seed);
    }
}

#[test]
fn without_loops_the_rooms_form_a_tree() {
    for dungeon in dungeons(settings!(loop_chance: 0.0), 100) {
        assert_eq!(corridor_count(&dungeon), dungeon.map.rooms.len() - 1);
        assert!(dungeon.map.rooms.iter().all(|room| room.neighbors.len() == room.doors.len()));
    }
}

#[test]
fn a_loop_is_added_only_where_it_saves_a_long_walk() {
    let mut loops = 0;
    for (tree, looped) in
        dungeons(settings!(loop_chance: 0.0), 40).zip(dungeons(settings!(loop_chance: 1.0), 40))
    {
        for (before, after) in tree.map.rooms.iter().zip(&looped.map.rooms) {
            for &other in after.neighbors.iter().filter(|other| !before.neighbors.contains(other)) {
                let goal = tree.map.rooms[other as usize].center;
                let [long, short] = [&tree, &looped]
                    .map(|dungeon| oracle::walk(dungeon, [before.center], 1)[goal].unwrap());
                // The generator measures between the middles of doors, and a walker cuts their corners.
                assert!(long >= short + 28, "seed {}: {long} became {short}", tree.seed);
                loops += 1;
            }
        }
    }
    assert!(loops > 400, "{loops}");
}

#[test]
fn the_straight_style_goes_straight_wherever_rooms_face() {
    for dungeon in dungeons(settings!(corridor_style: CorridorStyle::Straight), 60) {
        let map = &dungeon.map;
        for room in &map.rooms {
            for other in room.neighbors.iter().map(|&other| &map.rooms[other as usize]) {
                let overlap = room.bounds.intersection(other.bounds);
                let in_line = |&door: &u32| {
                    Cell::SIDES.into_iter().any(|way| {
                        let line = std::iter::successors(
                            Some(map.doors[door as usize].cells[0]),
                            |&cell| Some(cell + way),
                        );
                        line.take_while(|&cell| map.kind(cell).is_walkable())
                            .find_map(|cell| map.room_at(cell))
                            == Some(other.id)
                    })
                };
                assert_eq!(
                    overlap.width().max(overlap.height()) >= 2,
                    room.doors.iter().any(in_line)
                );
            }
        }
    }
}

#[test]
fn styles_differ_in_how_much_they_turn() {
    let turns = |corridor_style| -> usize {
        let corners = |dungeon: Dungeon| {
            let is_wall = |cell| dungeon.map.kind(cell) == CellKind::Wall;
            let is_corner =
                |&cell: &Cell| cell.sides().into_iter().filter(|&side| is_wall(side)).count() == 2;
            oracle::cells(&dungeon)
                .filter(|&cell| dungeon.map.kind(cell) == CellKind::Corridor)
                .filter(is_corner)
                .count()
        };
        dungeons(settings!(corridor_style: corridor_style), 40).map(corners).sum()
    };
    let counts =
        [CorridorStyle::Straight, CorridorStyle::Both, CorridorStyle::L, CorridorStyle::Winding]
            .map(turns);
    assert!(counts.windows(2).all(|pair| pair[0] * 5 < pair[1] * 4), "{counts:?}");
}

#[test]
fn some_corridors_can_be_wider() {
    let doors =
        dungeons(settings!(wide_corridor_chance: 0.5), 20).flat_map(|dungeon| dungeon.map.doors);
    let (wide, usual): (Vec<_>, Vec<_>) = doors.partition(|door| door.cells.len() == 3);
    assert!(wide.len() * 2 > usual.len() && wide.len() < usual.len() * 2);
}

#[test]
fn walls_are_a_ring_unless_the_rock_is_filled() {
    let (ring, filled) = (generate(&settings!(), 1), generate(&settings!(fill_rock: true), 1));
    for cell in oracle::cells(&ring).filter(|&cell| !oracle::is_floor(&ring, cell)) {
        let touches_floor =
            oracle::around(cell).iter().any(|&other| oracle::is_floor(&ring, other));
        assert_eq!(ring.map.kind(cell) == CellKind::Wall, touches_floor);
        assert_eq!(filled.map.kind(cell), CellKind::Wall);
    }
}

#[test]
fn the_exit_is_far_from_a_start_that_moves_around() {
    for &algorithm in Algorithm::ALL {
        let mut quarters = BTreeSet::new();
        for dungeon in dungeons(settings!(algorithm: algorithm), 60) {
            let steps = oracle::walk(&dungeon, [dungeon.start], 1);
            let farthest = oracle::cells(&dungeon).filter_map(|cell| steps[cell]).max().unwrap();
            assert!(
                steps[dungeon.exit].unwrap() * 4 >= farthest * 3,
                "{algorithm:?} seed {}",
                dungeon.seed
            );
            assert!(dungeon.map.rooms.iter().all(|room| steps[room.center] == Some(room.distance)));
            let role_at =
                |cell| dungeon.map.rooms[dungeon.map.room_at(cell).unwrap() as usize].role.clone();
            assert_eq!([dungeon.start, dungeon.exit].map(role_at), [Role::Start, Role::Exit]);
            quarters.insert((dungeon.start.x < 40, dungeon.start.y < 30));
        }
        assert_eq!(quarters.len(), 4);
    }
}

#[test]
fn every_algorithm_spans_any_reasonable_map() {
    for &algorithm in Algorithm::ALL {
        for (width, height) in [(80, 60), (40, 30), (300, 20), (20, 300), (200, 200)] {
            for dungeon in
                dungeons(settings!(algorithm: algorithm, width: width, height: height), 25)
            {
                let used = dungeon
                    .map
                    .rooms
                    .iter()
                    .map(|room| room.bounds)
                    .reduce(|a, b| a.hull(b))
                    .unwrap();
                let floor = oracle::cells(&dungeon)
                    .filter(|&cell| oracle::is_floor(&dungeon, cell))
                    .count() as i64;
                let case = format!(
                    "{algorithm:?} {width}x{height} seed {}: {used:?}, {floor} floor cells",
                    dungeon.seed
                );
                assert!(
                    i64::from(used.width()) * 10 >= width * 6
                        && i64::from(used.height()) * 10 >= height * 6,
                    "{case}"
                );
                assert!(floor * 100 >= width * height * 20, "{case}");
            }
        }
    }
}

#[test]
fn scatter_makes_the_rooms_asked_for_as_a_tree_plus_loops() {
    for count in [1, 2, 6, 20] {
        for dungeon in dungeons(
            settings!(algorithm: Algorithm::Scatter, max_rooms: count, loop_chance: 0.0),
            40,
        ) {
            assert_eq!(
                (dungeon.map.rooms.len(), corridor_count(&dungeon)),
                (count as usize, count as usize - 1)
            );
            assert!(dungeon.shortfalls.is_empty());
        }
    }
    let loops = dungeons(settings!(algorithm: Algorithm::Scatter), 40)
        .map(|dungeon| corridor_count(&dungeon) + 1 - dungeon.map.rooms.len());
    assert!(loops.sum::<usize>() > 40);
}

#[test]
fn a_shortfall_is_in_the_result() {
    for algorithm in [Algorithm::Bsp, Algorithm::Scatter, Algorithm::Templates] {
        let dungeon =
            generate(&settings!(algorithm: algorithm, width: 20, height: 16, max_rooms: 12), 0);
        assert!(
            dungeon.shortfalls[0]
                .starts_with(&format!("{} of 12 rooms: ", dungeon.map.rooms.len()))
        );
    }
}

#[test]
fn each_shape_is_what_it_says() {
    let only_room = |shape: Settings| {
        let sized =
            Settings { width: 11, height: 11, min_room_size: 9, rectangle_weight: 0.0, ..shape };
        let dungeon = generate(&sized, 3);
        let symbol = |cell| if oracle::is_floor(&dungeon, cell) { '.' } else { '#' };
        (1..10)
            .map(|y| (1..10).map(|x| symbol(Cell::new(x, y))).collect::<String>())
            .collect::<Vec<_>>()
    };
    let mirrored = |top: [&'static str; 4]| {
        top.into_iter().chain(["........."]).chain(top.into_iter().rev()).collect::<Vec<_>>()
    };
    assert_eq!(
        only_room(settings!(round_weight: 1.0)),
        mirrored(["##.....##", "#.......#", ".........", "........."])
    );
    assert_eq!(
        only_room(settings!(cross_weight: 1.0)),
        mirrored(["##.....##", "##.....##", ".........", "........."])
    );
    assert_eq!(
        only_room(settings!(pillared_weight: 1.0)),
        mirrored([".........", ".........", "..#...#..", "........."])
    );
    let mut l_rows = only_room(settings!(l_shape_weight: 1.0))
        .iter()
        .map(|row| row.trim_matches('#').len())
        .collect::<Vec<_>>();
    l_rows.sort_unstable();
    assert_eq!(l_rows, [5, 5, 5, 5, 9, 9, 9, 9, 9]);
}

#[test]
fn shapes_are_drawn_by_weight() {
    for algorithm in [Algorithm::Bsp, Algorithm::Scatter] {
        let rooms =
            dungeons(settings!(algorithm: algorithm, min_room_size: 7, cross_weight: 3.0), 60)
                .flat_map(|dungeon| dungeon.map.rooms);
        let (plain, shaped): (Vec<_>, Vec<_>) =
            rooms.partition(|room| room.area == room.bounds.area());
        assert!(
            (20..=33).contains(&(plain.len() * 100 / (plain.len() + shaped.len()))),
            "{} plain, {} shaped",
            plain.len(),
            shaped.len()
        );
    }
}

#[test]
fn wet_adds_lakes_and_bridges_and_moves_no_wall() {
    for &algorithm in Algorithm::ALL {
        let mut bridged = 0;
        for wet in
            dungeons(settings!(algorithm: algorithm, special_features: vec![Feature::Wet]), 30)
        {
            let dry = generate(&settings!(algorithm: algorithm), wet.seed);
            let changed: Vec<Cell> = oracle::cells(&wet)
                .filter(|&cell| wet.map.kind(cell) != dry.map.kind(cell))
                .collect();
            assert!(!changed.is_empty(), "{algorithm:?} seed {}", wet.seed);
            assert!(changed.iter().all(|&cell| (dry.map.kind(cell), wet.map.kind(cell))
                == (CellKind::Room, CellKind::Liquid)));
            oracle::assert_enclosed_and_passable(&wet);
            bridged += i32::from(
                oracle::cells(&wet).any(|cell| wet.surfaces[cell] >= Surface::HorizontalBridge),
            );
        }
        assert!(bridged >= 10, "{algorithm:?}: {bridged}");
    }
}
