use crate::strategies::{any_settings, config};
use crate::{dungeons, generate, oracle, settings};
use dungeon_core::map::Role;
use dungeon_core::settings::{Algorithm, CorridorStyle};
use dungeon_core::{Cell, CellKind, Dungeon, Plan, Settings};
use proptest::prelude::*;
use std::collections::BTreeSet;

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_settings_are_refused_or_keep_every_promise(settings in any_settings(), seed: i64) {
        if let Ok(plan) = Plan::new(&settings) {
            let dungeon = dungeon_core::generate(&plan, seed).unwrap();
            oracle::assert_enclosed_and_passable(&dungeon);
            oracle::assert_walls_are_thick(&dungeon);
            oracle::assert_rooms_open_only_through_doors(&dungeon);
            crate::spawns::assert_placement_rules(&dungeon);
            assert!(settings.max_rooms == 0 || dungeon.map.rooms.len() <= settings.max_rooms as usize);
            if settings.algorithm == Algorithm::Bsp {
                assert_bsp_sizes(&dungeon);
            }
        }
    }
}

fn assert_bsp_sizes(dungeon: &Dungeon) {
    let Settings { min_room_size: min, max_room_size: max, corridor_width, .. } = dungeon.settings;
    let sizes = if min <= max {
        min..=max
    } else if max == 15 {
        min..=min
    } else {
        max..=max
    };
    for room in &dungeon.map.rooms {
        assert_eq!(room.area, room.bounds.area());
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
        dungeons(settings!(min_room_size: size), 20).for_each(|dungeon| assert_bsp_sizes(&dungeon));
        dungeons(settings!(max_room_size: size), 20).for_each(|dungeon| assert_bsp_sizes(&dungeon));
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
                |cell| dungeon.map.rooms[dungeon.map.room_at(cell).unwrap() as usize].role;
            assert_eq!([dungeon.start, dungeon.exit].map(role_at), [Role::Start, Role::Exit]);
            quarters.insert((dungeon.start.x < 40, dungeon.start.y < 30));
        }
        assert_eq!(quarters.len(), 4);
    }
}

#[test]
fn caves_have_many_ragged_chambers() {
    for dungeon in dungeons(settings!(algorithm: Algorithm::Caves), 50) {
        assert!(
            dungeon.map.rooms.iter().filter(|room| room.area < room.bounds.area()).count() >= 6
        );
    }
}
