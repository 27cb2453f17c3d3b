use crate::{dungeons, generate, oracle, player, settings};
use dungeon_core::map::{Role, Room};
use dungeon_core::settings::{Algorithm, PathRule, RoleRule, TableEntry, Template};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, Dungeon, Plan};

fn rule(name: &str) -> RoleRule {
    RoleRule { name: name.into(), ..RoleRule::default() }
}

fn rooms_of<'a>(dungeon: &'a Dungeon, role: &str) -> Vec<&'a Room> {
    dungeon.map.rooms.iter().filter(|room| room.role.name() == role).collect()
}

fn rooms_from_start(dungeon: &Dungeon, goal: &Room) -> usize {
    let mut reached = vec![dungeon.map.room_at(dungeon.start).unwrap()];
    (0..)
        .find(|_| {
            let is_there = reached.contains(&goal.id);
            reached = reached
                .iter()
                .flat_map(|&id| dungeon.map.rooms[id as usize].neighbors.clone())
                .collect();
            reached.sort_unstable();
            reached.dedup();
            is_there
        })
        .unwrap()
}

#[test]
fn roles_keep_their_counts_and_rules() {
    let roles = vec![
        RoleRule { count: 2, dead_end: true, min_distance: 2, ..rule("shrine") },
        RoleRule { main_path: PathRule::On, max_distance: 3, ..rule("Shop") },
        RoleRule { count: 2, main_path: PathRule::Off, min_area: 25, ..rule("treasure") },
        RoleRule { min_area: 30, ..rule("start") },
    ];
    for algorithm in [Algorithm::Bsp, Algorithm::Scatter, Algorithm::Caves, Algorithm::Wfc] {
        for dungeon in dungeons(settings!(algorithm: algorithm, roles: roles.clone()), 20) {
            let [shrines, shops, treasure, starts] =
                ["shrine", "shop", "treasure", "start"].map(|role| rooms_of(&dungeon, role));
            assert_eq!(
                [shrines.len(), shops.len(), treasure.len()],
                [2, 1, 2],
                "{:?}",
                dungeon.shortfalls
            );
            assert!(
                shrines
                    .iter()
                    .all(|room| room.doors.len() == 1 && rooms_from_start(&dungeon, room) >= 2)
            );
            assert!(shops[0].is_on_main_path && rooms_from_start(&dungeon, shops[0]) <= 3);
            assert!(treasure.iter().all(|room| !room.is_on_main_path && room.area >= 25));
            assert!(starts[0].area >= 30);
            assert!(
                dungeon
                    .spawns
                    .of_kind(SpawnKind::Enemy)
                    .all(|enemy| enemy.0.room != Some(shops[0].id))
            );
        }
    }
}

#[test]
fn a_role_that_no_room_fits_is_a_shortfall() {
    let dungeon =
        generate(&settings!(roles: vec![RoleRule { min_area: 9999, ..rule("arena") }]), 1);
    assert!(
        dungeon.shortfalls[0].starts_with("0 of 1 arena rooms")
            && dungeon.shortfalls[0].ends_with("roles[0]")
    );
}

#[test]
fn a_role_has_its_own_templates_and_tables() {
    let template = |name: &str, side| Template {
        name: name.into(),
        size: Cell::new(side, side),
        doors: ["N2", "S2", "W2", "E2"].map(String::from).into(),
        ..Template::default()
    };
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    let roles = vec![
        RoleRule { templates: names(&["arena", "pit"]), ..rule("boss") },
        RoleRule {
            templates: names(&["stall"]),
            loot_table: vec![TableEntry::new("wares", 1.0, 1)],
            ..rule("shop")
        },
    ];
    let templates =
        vec![template("plain", 5), template("arena", 10), template("pit", 9), template("stall", 6)];
    for algorithm in [Algorithm::Bsp, Algorithm::Scatter, Algorithm::Templates] {
        let mut arenas = 0;
        for dungeon in dungeons(
            settings!(algorithm: algorithm, roles: roles.clone(), templates: templates.clone()),
            20,
        ) {
            let made: Vec<_> = (dungeon.map.rooms.iter())
                .filter_map(|room| Some((room.template.as_ref()?.name.as_str(), room.role.name())))
                .filter(|made| made.0 != "plain")
                .collect();
            assert!(made.len() == 2 && made.contains(&("stall", "shop")), "{algorithm:?} {made:?}");
            assert!(
                made.contains(&("arena", "boss")) || made.contains(&("pit", "boss")),
                "{algorithm:?} {made:?}"
            );
            arenas += usize::from(made.contains(&("arena", "boss")));
            let shop = Some(rooms_of(&dungeon, "shop")[0].id);
            assert!(
                dungeon
                    .spawns
                    .of_kind(SpawnKind::Loot)
                    .all(|(loot, entry)| (entry.id == "wares") == (loot.room == shop))
            );
            player::assert_nothing_is_bypassed(&dungeon);
        }
        assert!((4..=16).contains(&arenas));
    }
}

#[test]
fn the_main_path_is_a_shortest_walk_of_the_length_asked_for() {
    for &algorithm in Algorithm::ALL {
        for dungeon in dungeons(settings!(algorithm: algorithm, main_path_length: 5), 10) {
            let (path, others): (Vec<_>, Vec<_>) =
                dungeon.map.rooms.iter().partition(|room| room.is_on_main_path);
            assert_eq!(path.len(), 5);
            let walled = others.iter().flat_map(|room| dungeon.map.room_cells(room));
            assert!(player::reach(&dungeon, 1, walled)[dungeon.exit]);
        }
    }
}

#[test]
fn without_dead_ends_only_the_start_and_the_exit_have_one_door() {
    for &algorithm in Algorithm::ALL {
        for dungeon in dungeons(settings!(algorithm: algorithm, dead_end_chance: 0.0), 10) {
            let mut dead_ends = dungeon.map.rooms.iter().filter(|room| {
                room.doors.len() == 1
                    && room
                        .template
                        .as_ref()
                        .is_none_or(|own| !["vault", "hub"].contains(&&*own.name))
            });
            assert!(
                dead_ends.all(|room| matches!(room.role, Role::Start | Role::Exit)),
                "{algorithm:?} {}",
                dungeon.seed
            );
            oracle::assert_enclosed_and_passable(&dungeon);
        }
    }
}

#[test]
fn a_shop_changes_only_its_own_room() {
    for seed in 0..30 {
        let [plain, with_shop] = [0, 1]
            .map(|count| generate(&settings!(shop_count: count, treasure_room_share: 0.0), seed));
        let shop = Some(rooms_of(&with_shop, "shop")[0].id);
        let elsewhere = |dungeon: &Dungeon| {
            dungeon
                .spawns
                .list
                .iter()
                .copied()
                .filter(|spawn| spawn.room != shop)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            (&plain.map.cells, elsewhere(&plain)),
            (&with_shop.map.cells, elsewhere(&with_shop))
        );
    }
}

#[test]
fn mistakes_in_roles_are_named() {
    let refusal = |settings| Plan::new(&settings).err().unwrap().to_string();
    assert!(
        refusal(settings!(roles: vec![rule("a"), rule("a")])).starts_with("roles[1].name is \"a\"")
    );
    assert!(
        refusal(settings!(roles: vec![RoleRule { count: 2, ..rule("exit") }]))
            .starts_with("roles[0].count is 2")
    );
    let with_template = RoleRule { templates: vec!["nope".into()], ..rule("a") };
    assert!(
        refusal(settings!(roles: vec![with_template]))
            .starts_with("roles[0].templates is \"nope\"")
    );
    let entry = TableEntry { roles: vec!["shpo".into()], ..TableEntry::new("gold", 1.0, 1) };
    assert!(
        refusal(settings!(loot_table: vec![entry])).starts_with("loot_table[0].roles is \"shpo\"")
    );
}

#[test]
fn the_start_is_not_in_a_set_piece_with_enemies() {
    let drawing = "###++###\n#......#\n+.e..e.+\n+......+\n########".into();
    let templates = vec![Template { name: "den".into(), drawing, ..Template::default() }];
    for dungeon in dungeons(settings!(templates: templates, set_piece_share: 0.5), 40) {
        let start = dungeon.map.room_at(dungeon.start);
        assert!(dungeon.spawns.of_kind(SpawnKind::Enemy).all(|enemy| enemy.0.room != start));
    }
}

fn square(name: &str) -> Template {
    let doors = ["N2", "S2", "W2", "E2"].map(String::from).into();
    Template { name: name.into(), size: Cell::new(5, 5), doors, ..Template::default() }
}

fn made_of(name: &str, count: i64, templates: &[&str]) -> Vec<RoleRule> {
    let templates = templates.iter().map(|&name| name.into()).collect();
    vec![RoleRule { count, templates, ..rule(name) }]
}

#[test]
fn a_role_keeps_the_counts_of_its_templates() {
    let templates = vec![
        square("plain"),
        Template { min_count: 2, weight: 0.0, ..square("twice") },
        Template { max_count: 1, weight: 100.0, ..square("once") },
        Template { weight: 0.01, ..square("rest") },
    ];
    let roles = made_of("shrine", 4, &["twice", "once", "rest"]);
    for algorithm in [Algorithm::Bsp, Algorithm::Scatter, Algorithm::Templates] {
        let settings =
            settings!(algorithm: algorithm, roles: roles.clone(), templates: templates.clone());
        for dungeon in dungeons(settings, 10) {
            let made = dungeon.map.rooms.iter().filter_map(|room| room.template.as_ref());
            let count = |name| made.clone().filter(|own| own.name == name).count();
            assert_eq!(["twice", "once", "rest"].map(count), [2, 1, 1], "{algorithm:?}");
        }
    }
}

#[test]
fn what_a_role_asks_of_its_templates_is_checked_before_generating() {
    let cases = [
        (Template { weight: 0.0, doors: Vec::new(), ..square("a") }, 1, 0, "a door of no type"),
        (square("a"), 6, 3, "max_rooms is 3, but must be at least 6"),
        (Template { min_count: 3, ..square("a") }, 1, 0, "count is 1, but must be at least 3"),
        (Template { max_count: 1, ..square("a") }, 2, 0, "count is 2, but must be at most 1"),
        (Template { min_count: 1_000_000, ..square("a") }, 1, 0, "to fit in 78x58"),
    ];
    for (template, count, max_rooms, cause) in cases {
        let settings = settings!(templates: vec![template], roles: made_of("shrine", count, &["a"]), max_rooms: max_rooms);
        let refusal = Plan::new(&settings).err().expect(cause).to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_boss_room_without_a_boss_is_a_shortfall() {
    let boss_table = vec![TableEntry { min_floor: 3, ..TableEntry::new("dragon", 1.0, 1) }];
    let on_floor = |number| {
        generate(
            &settings!(boss_room: true, boss_table: boss_table.clone(), floor_number: number),
            1,
        )
    };
    assert!(on_floor(2).shortfalls[0].starts_with("0 of 1 bosses"));
    assert!(on_floor(3).shortfalls.is_empty());
}

#[test]
fn locks_take_no_template_or_role_past_its_max_distance() {
    let near =
        Template { weight: 0.0, min_count: 2, min_distance: 2, max_distance: 4, ..square("near") };
    let roles = vec![RoleRule { count: 3, min_distance: 3, max_distance: 4, ..rule("camp") }];
    let settings = settings!(templates: vec![near], roles: roles, lock_count: 2, loop_chance: 1.0, loop_min_saving: 10);
    for dungeon in dungeons(settings, 200) {
        let is_limited = |room: &&Room| room.template.is_some() || room.role.name() == "camp";
        let mut limited = dungeon.map.rooms.iter().filter(is_limited);
        assert!(limited.all(|room| rooms_from_start(&dungeon, room) <= 4), "seed {}", dungeon.seed);
    }
}

#[test]
fn a_grown_secret_room_opens_one_of_its_doors() {
    let (templates, roles) = (vec![square("plain"), square("den")], made_of("secret", 2, &["den"]));
    let settings = settings!(algorithm: Algorithm::Templates, templates: templates, roles: roles, loop_chance: 0.5);
    for dungeon in dungeons(settings, 20) {
        assert_eq!(rooms_of(&dungeon, "secret").len(), 2, "{:?}", dungeon.shortfalls);
    }
}
