use crate::{dungeons, generate, oracle, settings};
use dungeon_core::map::Room;
use dungeon_core::settings::{Algorithm, TableEntry, Template, TemplateSpawn};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, CellKind, Dungeon, GenerateError, Plan, Settings};
use std::collections::{BTreeMap, BTreeSet};

const ALL_THREE: [Algorithm; 3] = [Algorithm::Templates, Algorithm::Bsp, Algorithm::Scatter];

fn room(name: &str, width: i32, height: i32, doors: &str) -> Template {
    let doors = doors.split_whitespace().map(String::from).collect();
    Template { name: name.into(), size: Cell::new(width, height), doors, ..Template::default() }
}

fn drawn(name: &str, rows: &[&str]) -> Template {
    Template { name: name.into(), drawing: rows.join("\n"), ..Template::default() }
}

fn hub() -> Template {
    room("hub", 5, 5, "N2 S2 W2 E2")
}

fn grown(templates: Vec<Template>) -> Settings {
    settings!(algorithm: Algorithm::Templates, templates: templates)
}

fn rooms_named<'a>(dungeon: &'a Dungeon, name: &'a str) -> impl Iterator<Item = &'a Room> {
    dungeon
        .map
        .rooms
        .iter()
        .filter(move |room| room.template.as_ref().is_some_and(|template| template.name == name))
}

fn loop_count(dungeon: &Dungeon) -> usize {
    dungeon.map.doors.len() + 1 - dungeon.map.rooms.len()
}

pub fn assert_limits_hold(dungeon: &Dungeon) {
    let start = dungeon.map.room_at(dungeon.start).unwrap();
    let mut distances = BTreeMap::from([(start, 0)]);
    for distance in 0..dungeon.map.rooms.len() as i64 {
        let ring: Vec<u32> =
            distances.iter().filter(|each| *each.1 == distance).map(|each| *each.0).collect();
        for &neighbor in ring.iter().flat_map(|&room| &dungeon.map.rooms[room as usize].neighbors) {
            distances.entry(neighbor).or_insert(distance + 1);
        }
    }
    let within = |value: i64, min: i64, max: i64| value >= min && (max == 0 || value <= max);
    for template in &dungeon.settings.templates {
        assert!(within(
            rooms_named(dungeon, &template.name).count() as i64,
            template.min_count,
            template.max_count
        ));
        for room in rooms_named(dungeon, &template.name) {
            assert!(
                within(distances[&room.id], template.min_distance, template.max_distance),
                "room {}",
                room.id
            );
        }
    }
}

#[test]
fn the_built_in_rooms_share_walls_and_start_in_the_hub() {
    let mut sizes = BTreeMap::new();
    for dungeon in dungeons(settings!(algorithm: Algorithm::Templates), 30) {
        assert!(rooms_named(&dungeon, "hub").any(|room| room.bounds.contains(dungeon.start)));
        assert!(oracle::cells(&dungeon).all(|cell| dungeon.map.kind(cell) != CellKind::Corridor));
        assert!(
            dungeon.map.doors.iter().all(|door| door.rooms.len() == 2 && door.cells.len() == 2)
        );
        sizes.extend(dungeon.map.rooms.into_iter().map(|room| {
            (room.template.unwrap().name.clone(), (room.bounds.width(), room.bounds.height()))
        }));
    }
    assert_eq!(
        ["closet", "hall", "hub", "vault"].map(|name| sizes[name]),
        [(3, 3), (7, 3), (5, 5), (6, 6)]
    );
    assert_eq!(sizes.len(), 13);
}

#[test]
fn max_rooms_is_reached_and_loops_follow_the_setting() {
    let large = |loop_chance| settings!(algorithm: Algorithm::Templates, width: 140, height: 140, max_rooms: 100, loop_chance: loop_chance);
    assert!(
        dungeons(large(0.0), 20)
            .all(|dungeon| dungeon.map.rooms.len() == 100 && loop_count(&dungeon) == 0)
    );
    let [some, many] = [0.25, 1.0].map(|chance| {
        dungeons(large(chance), 20).map(|dungeon| loop_count(&dungeon)).sum::<usize>() / 20
    });
    assert!(some >= 4 && many >= 10 && many > some, "{some} and {many}");
}

#[test]
fn a_required_room_is_in_every_seed_exactly_once() {
    let vault = Template {
        weight: 0.0,
        min_count: 1,
        max_count: 1,
        min_distance: 3,
        ..room("vault", 6, 6, "N3")
    };
    for algorithm in ALL_THREE {
        for max_rooms in [0, 12] {
            for dungeon in dungeons(
                Settings { algorithm, max_rooms, ..grown(vec![hub(), vault.clone()]) },
                300,
            ) {
                assert_limits_hold(&dungeon);
                let vault = rooms_named(&dungeon, "vault").next().unwrap();
                let door = &dungeon.map.doors[vault.doors[0] as usize];
                let offsets: Vec<Cell> =
                    door.cells.iter().map(|&cell| cell - vault.bounds.top_left()).collect();
                assert_eq!(
                    (vault.doors.len(), &offsets[..]),
                    (1, &[Cell::new(3, -1), Cell::new(4, -1)][..])
                );
            }
        }
    }
}

#[test]
fn set_pieces_mix_in_among_generated_rooms() {
    for algorithm in [Algorithm::Bsp, Algorithm::Scatter] {
        let mixed =
            settings!(algorithm: algorithm, templates: vec![hub()], start_template: "hub".into());
        let (mut pieces, mut rooms) = (0, 0);
        for dungeon in dungeons(mixed, 50) {
            assert!(rooms_named(&dungeon, "hub").any(|room| room.bounds.contains(dungeon.start)));
            pieces += rooms_named(&dungeon, "hub").count();
            rooms += dungeon.map.rooms.len();
        }
        assert!((12..=30).contains(&(pieces * 100 / rooms)), "{algorithm:?}: {pieces} of {rooms}");
    }
}

#[test]
fn rotation_and_mirroring_are_optional_and_carry_markers_along() {
    let shape = drawn("l", &[" ++", " ..", " ..", "+...C+", "+....+", "   ++"]);
    for (rotate, mirror, expected) in
        [(false, false, 1), (false, true, 2), (true, false, 4), (true, true, 8)]
    {
        let mut seen = BTreeSet::new();
        for dungeon in dungeons(
            grown(vec![Template { rotate, mirror, random_spawns: false, ..shape.clone() }]),
            10,
        ) {
            for (spawn, _) in
                dungeon.spawns.iter().filter(|(_, entry)| entry.kind == SpawnKind::Chest)
            {
                let room = &dungeon.map.rooms[spawn.room.unwrap() as usize];
                let orientation = room.template.as_ref().unwrap().orientation;
                assert_eq!(
                    spawn.cell - room.bounds.top_left(),
                    orientation.place(Cell::new(3, 2), Cell::new(4, 4))
                );
                seen.insert(spawn.cell - room.bounds.top_left());
            }
        }
        assert_eq!(seen.len(), expected);
    }
}

#[test]
fn typed_and_wide_doors_join_only_their_like() {
    let templates = vec![
        room("hub", 6, 6, "N2:boss S1x4 W2 E2"),
        room("lair", 6, 6, "S2:boss"),
        room("gate", 6, 4, "N1x4"),
    ];
    let mut met = BTreeSet::new();
    for dungeon in dungeons(grown(templates), 10) {
        for door in &dungeon.map.doors {
            let mut names: Vec<String> = door
                .rooms
                .iter()
                .map(|&room| {
                    dungeon.map.rooms[room as usize].template.as_ref().unwrap().name.clone()
                })
                .collect();
            names.sort();
            met.insert(format!("{} {}", names.join("-"), door.cells.len()));
        }
    }
    assert_eq!(Vec::from_iter(met), ["gate-hub 4", "hub-hub 2", "hub-lair 2"]);
}

#[test]
fn floors_and_tags_choose_the_templates() {
    let tagged =
        |name, tag: &str| Template { tags: vec![tag.into()], ..room(name, 5, 5, "N2 S2 W2 E2") };
    let templates = vec![
        tagged("a", "x"),
        Template { min_floor: 2, max_floor: 3, min_count: 1, ..tagged("b", "x") },
        tagged("c", "y"),
    ];
    let names = |floor_number, tags: &[&str]| {
        let template_tags = tags.iter().map(|&tag| tag.into()).collect();
        let dungeon =
            generate(&Settings { floor_number, template_tags, ..grown(templates.clone()) }, 0);
        BTreeSet::from_iter(
            dungeon.map.rooms.into_iter().map(|room| room.template.unwrap().name.clone()),
        )
        .into_iter()
        .collect::<String>()
    };
    assert_eq!(
        [names(1, &[]), names(2, &[]), names(4, &[]), names(3, &["x"]), names(3, &["y"])],
        ["ac", "abc", "ac", "ab", "c"]
    );
}

#[test]
fn a_marker_spawns_its_id_whatever_the_densities() {
    let boss = TemplateSpawn { kind: SpawnKind::Enemy, id: "dragon".into(), cell: Cell::new(2, 2) };
    let enemy_table = vec![TableEntry::new("rat", 1.0, 1), TableEntry::new("dragon", 0.0, 9)];
    let dungeon = generate(
        &Settings {
            enemy_density: 0.0,
            enemy_table,
            ..grown(vec![Template { spawns: vec![boss], ..hub() }])
        },
        0,
    );
    let enemies = dungeon.spawns.iter().filter(|(_, entry)| entry.kind == SpawnKind::Enemy);
    let expected = dungeon.map.rooms.iter().map(|room| (room.bounds.center(), "dragon", 9));
    assert!(enemies.map(|(spawn, entry)| (spawn.cell, entry.id.as_str(), entry.tier)).eq(expected));
}

#[test]
fn a_drawing_as_people_type_it_means_the_same() {
    let cells = |drawing: &str| generate(&grown(vec![drawn("a", &[drawing])]), 0).map.cells;
    let clean = cells("##++#\n+...+\n+...+\n#...#\n##++#");
    assert_eq!(
        cells("\r\n\t\t##++#  \r\n\t\t+...+\r\n\t\t+...+\r\n\t\t#...#\r\n\t\t##++#\r\n\t"),
        clean
    );
    assert_eq!(cells("      ++\n    +...+\n    +...+\n     ...\n      ++\n\n"), clean);
}

#[test]
fn a_template_that_can_never_be_placed_is_named_with_its_fault() {
    let cases = [
        (room("big", 90, 5, "N2"), "size is 90x5, but must be at most 78x58"),
        (
            room("slot", 1, 5, "N0"),
            "size is 1x5, but must be passable for a body of corridor_width (2)",
        ),
        (
            room("off", 5, 5, "N5"),
            "a door is N5, but must be along a straight stretch of the 5x5 floor's edge",
        ),
        (room("typo", 5, 5, "Q1"), "a door is \"Q1\", but must be a side (N, E, S or W)"),
        (room("twins", 5, 5, "N1 N2"), "a door is N2, but must be clear of door N1"),
        (
            room("lone", 5, 5, "N2:gold"),
            "doors is [N2:gold], but must be a list with a door that faces one of the same type",
        ),
        (room("shut", 5, 5, ""), "doors is [], but must be"),
        (
            drawn("neck", &["+.. ..", " .....", " .. .."]),
            "the floor is cut off at (3, 0), but must be passable",
        ),
        (drawn("inner", &["...", ".+.", "..."]), "a door of the drawing is at line 2, column 2"),
        (drawn("odd", &["...", ".?."]), "line 2, column 2 of the drawing is '?'"),
        (
            Template { min_count: 3, max_count: 2, ..room("many", 5, 5, "N2") },
            "max_count is 2, but must be 0 for no limit",
        ),
    ];
    for (template, expected) in cases {
        let expected = format!("template {:?}: {expected}", template.name);
        let message = Plan::new(&grown(vec![hub(), template])).err().expect(&expected).to_string();
        assert!(message.starts_with(&expected), "{message}");
    }
}

#[test]
fn what_cannot_be_required_is_refused() {
    let required = |min_count| vec![Template { min_count, ..hub() }];
    let refusal = |settings| Plan::new(&settings).err().unwrap().to_string();
    assert!(
        refusal(Settings { max_rooms: 3, ..grown(required(4)) })
            .starts_with("max_rooms is 3, but must be at least 4")
    );
    assert!(
        refusal(settings!(algorithm: Algorithm::Caves, templates: required(1)))
            .contains("caves algorithm places no templates")
    );
    assert!(
        refusal(Settings { start_template: "hob".into(), ..grown(required(0)) })
            .contains("the name of a template (hub)")
    );
    for algorithm in ALL_THREE {
        let plan = Plan::new(&Settings { algorithm, ..grown(required(150)) }).unwrap();
        assert!(
            matches!(dungeon_core::generate(&plan, 0), Err(GenerateError::NoPlace { template, .. }) if template == "hub")
        );
    }
}
