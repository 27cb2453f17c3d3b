use crate::{generate, oracle, settings};
use dungeon_core::map::DoorState;
use dungeon_core::play::{
    DistanceField, Pathfinder, has_line_of_sight, navigation_mesh, seed_from_text, visible_cells,
};
use dungeon_core::settings::{Algorithm, Feature};
use dungeon_core::{Cell, CellKind, Dungeon, Rect};
use std::collections::{BTreeMap, BTreeSet};

fn samples() -> impl Iterator<Item = Dungeon> {
    Algorithm::ALL.iter().map(|&algorithm| {
        generate(&settings!(algorithm: algorithm, width: 48, height: 32, lock_count: 1, special_features: vec![Feature::Wet]), 3)
    })
}

fn some_floor(dungeon: &Dungeon, step: usize) -> Vec<Cell> {
    oracle::cells(dungeon).filter(|&cell| dungeon.map.is_passable(cell)).step_by(step).collect()
}

#[test]
fn paths_are_as_short_as_an_independent_search_finds_and_stop_at_shut_doors() {
    let mut finder = Pathfinder::default();
    for (dungeon, diagonals) in samples().flat_map(|own| [(own.clone(), true), (own, false)]) {
        let (map, cells) = (&dungeon.map, some_floor(&dungeon, 37));
        let steps = |&cell: &Cell| {
            let is_open = move |by: &Cell| {
                [*by, Cell::new(by.x, 0), Cell::new(0, by.y)]
                    .iter()
                    .all(|&by| map.is_passable(cell + by))
            };
            let costs = Cell::RING
                .into_iter()
                .filter(is_open)
                .map(move |by| (cell + by, if by.x * by.y == 0 { 12 } else { 17 }));
            costs.filter(move |step| diagonals || step.1 == 12)
        };
        for (&from, &to) in cells.iter().flat_map(|from| cells.iter().map(move |to| (from, to))) {
            let path = finder.find(map, map.cells.bounds(), [from, to], diagonals);
            let cost = path
                .windows(2)
                .map(|pair| steps(&pair[0]).find(|step| step.0 == pair[1]).unwrap().1)
                .sum::<u32>();
            let best = pathfinding::prelude::dijkstra(&from, steps, |&cell| cell == to)
                .map(|found| found.1);
            assert_eq!((!path.is_empty()).then_some(cost), best);
            assert!(path.is_empty() || (path[0], path[path.len() - 1]) == (from, to));
        }
        assert!(
            finder
                .find(map, map.cells.bounds(), [dungeon.start, dungeon.exit], diagonals)
                .is_empty()
        );
    }
}

#[test]
fn a_distance_field_leads_every_chaser_to_its_target() {
    for mut dungeon in samples() {
        dungeon.map.doors.iter_mut().for_each(|door| door.state = DoorState::Open);
        let field = DistanceField::new(&dungeon.map, dungeon.map.cells.bounds(), dungeon.start, 30);
        let steps = oracle::walk(&dungeon, [dungeon.start], 1);
        for cell in oracle::cells(&dungeon) {
            assert_eq!(field.steps(cell), steps[cell].filter(|&steps| steps <= 30));
            let end =
                std::iter::successors(Some(cell), |&cell| field.next(&dungeon.map, cell)).last();
            assert_eq!(end == Some(dungeon.start), field.steps(cell).is_some());
        }
    }
}

#[test]
fn sight_is_symmetric_and_agrees_with_line_of_sight() {
    for dungeon in samples() {
        let seen_from = |cell| visible_cells(&dungeon.map, cell, 200);
        for from in some_floor(&dungeon, 23) {
            let seen: BTreeSet<Cell> = seen_from(from).into_iter().collect();
            assert_eq!(seen.len(), seen_from(from).len());
            assert!(oracle::around(from).iter().all(|cell| seen.contains(cell)));
            for to in oracle::cells(&dungeon) {
                assert_eq!(
                    has_line_of_sight(&dungeon.map, from, to),
                    seen.contains(&to),
                    "{from} {to}"
                );
                assert!(
                    !dungeon.map.is_passable(to)
                        || has_line_of_sight(&dungeon.map, to, from) == seen.contains(&to)
                );
            }
            assert!(
                !seen.contains(&dungeon.start) || !seen.contains(&dungeon.exit),
                "a lock is between them"
            );
        }
    }
    let hall = generate(&settings!(width: 30, height: 30, min_room_size: 28), 0);
    assert_eq!(visible_cells(&hall.map, Cell::new(4, 9), 99).len(), 900);
    assert_eq!(visible_cells(&hall.map, Cell::new(15, 15), 2).len(), 21);
}

#[test]
fn the_mesh_covers_just_where_an_agent_fits_and_its_polygons_share_whole_edges() {
    for (dungeon, radius) in samples().zip([0, 5, 8, 11, 16]) {
        let chunks = Rect::new(0, 0, 3, 2).cells().map(|chunk| Rect::square(chunk.times(16), 16));
        let polygons: Vec<_> =
            chunks.flat_map(|chunk| navigation_mesh(&dungeon.map, chunk, 16, radius)).collect();
        let fits = |point: Cell| {
            let mut corners = Rect::square(point, 1).grown(radius).cells();
            corners.all(|at| {
                dungeon.map.is_passable(Cell::new(at.x.div_euclid(16), at.y.div_euclid(16)))
            })
        };
        let blocks: Vec<Rect> = (polygons.iter())
            .map(|points| {
                points.iter().map(|&point| Rect::square(point, 0)).reduce(Rect::hull).unwrap()
            })
            .collect();
        for point in Rect::new(0, 0, 48 * 16, 32 * 16).cells().step_by(41) {
            assert_eq!(
                blocks.iter().filter(|block| block.contains(point)).count(),
                usize::from(fits(point))
            );
        }
        let corners: usize = polygons.iter().map(Vec::len).sum();
        assert!(corners < 6 * polygons.len(), "each costs the engine's path search time");
        assert!(polygons.iter().all(|own| own[0].x != own[2].x && own[0].y != own[2].y));
        let mut uses = BTreeMap::new();
        for points in &polygons {
            for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
                *uses.entry((a.min(b), a.max(b))).or_insert(0) += 1;
            }
        }
        for ((a, b), count) in uses {
            let other_side = a - if a.x == b.x { Cell::RIGHT } else { Cell::DOWN };
            assert_eq!(count, usize::from(fits(a)) + usize::from(fits(other_side)));
        }
    }
}

#[test]
fn digging_keeps_the_floor_enclosed_and_filling_undoes_it() {
    for (thickness, faces) in [(1, 0), (2, 1)] {
        let before = generate(&settings!(wall_thickness: thickness, wall_face_height: faces), 1);
        let mut dungeon = before.clone();
        let row = (0..80).map(|x| Cell::new(x, before.start.y));
        let dug: Vec<Cell> = row.filter(|&cell| dungeon.dig(cell).is_some()).collect();
        assert!(dug.len() > 10 && dug.iter().all(|cell| (1..79).contains(&cell.x)));
        for &cell in &dug {
            assert!(
                oracle::around(cell).iter().all(|&other| dungeon.map.kind(other) != CellKind::Rock)
            );
        }
        assert_ne!(dungeon.fingerprint(), before.fingerprint());
        assert!(
            [dungeon.start, dungeon.map.doors[0].cells[0], dungeon.spawns.list[0].cell]
                .iter()
                .all(|&cell| dungeon.fill(cell).is_none())
        );
        // Decor on a dug wall is out of sight, and must not keep the wall from coming back.
        assert!(dug.iter().all(|&cell| dungeon.fill(cell).is_some()));
        assert_eq!(dungeon.fingerprint(), before.fingerprint());
    }
}

#[test]
fn free_cells_are_free_and_replay() {
    let [mut first, mut second] = [(); 2].map(|()| generate(&settings!(), 1));
    let drawn: Vec<Cell> = (0..20).map(|_| first.draw_free_cell(3).unwrap()).collect();
    assert!(drawn.iter().all(|&cell| second.draw_free_cell(3) == Some(cell)));
    assert!(drawn.iter().all(|&cell| first.map.room_at(cell) == Some(3)
        && first.spawns.list.iter().all(|spawn| spawn.cell != cell)));
    assert!(drawn.iter().collect::<BTreeSet<_>>().len() > 5);
    assert_eq!(first.draw_free_cell(999), None);
}

#[test]
fn text_gives_the_same_seed_everywhere() {
    assert_eq!(
        [" -42 ", " Dragon\n", "2027-01-04"].map(seed_from_text),
        [-42, seed_from_text("dragon"), 2_008_240_542]
    );
}
