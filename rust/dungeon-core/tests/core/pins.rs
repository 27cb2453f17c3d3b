use crate::{generate, oracle, player, settings};
use dungeon_core::pins::PinnedRoom;
use dungeon_core::settings::{Algorithm, Feature, Template};
use dungeon_core::{Cell, CellKind, Dungeon, Plan, Rect, Settings, partitions};

fn pinning(settings: &Settings, lines: &[&str]) -> Settings {
    Settings { pinned_rooms: lines.iter().map(|&line| line.into()).collect(), ..settings.clone() }
}

fn pin_of(dungeon: &Dungeon, room: usize) -> PinnedRoom {
    PinnedRoom::of(dungeon, &dungeon.map.rooms[room % dungeon.map.rooms.len()]).unwrap()
}

fn assert_sound(dungeon: &Dungeon) {
    oracle::assert_enclosed_and_passable(dungeon);
    oracle::assert_walls_are_thick(dungeon);
    oracle::assert_rooms_open_only_through_doors(dungeon);
    player::assert_walkthrough_works(dungeon);
    player::assert_nothing_is_bypassed(dungeon);
}

fn vault() -> Template {
    let doors = vec!["N2".into(), "S2".into()];
    Template {
        name: "vault".into(),
        size: Cell::new(6, 6),
        doors,
        min_count: 1,
        ..Template::default()
    }
}

#[test]
fn pinned_rooms_stay_in_every_algorithm_with_all_promises() {
    let variants = [
        settings!(),
        settings!(lock_count: 2, boss_room: true, shortcut_count: 1),
        settings!(corridor_width: 1, dead_end_chance: 0.0),
        settings!(corridor_width: 3, wall_thickness: 2, max_rooms: 8),
    ];
    for &algorithm in Algorithm::ALL {
        for (variant, seed) in variants.iter().flat_map(|it| (0..12).map(move |seed| (it, seed))) {
            let lines = ["34,25 11x8", "6,6 ###...###/###...###/........./........./........."];
            let dungeon =
                generate(&pinning(&Settings { algorithm, ..variant.clone() }, &lines), seed);
            assert_sound(&dungeon);
            let map = &dungeon.map;
            let [block, tee] = [Cell::new(34, 25), Cell::new(9, 6)]
                .map(|cell| &map.rooms[map.room_at(cell).unwrap() as usize]);
            assert_eq!((block.bounds, block.area), (Rect::new(34, 25, 11, 8), 88));
            assert_eq!((tee.bounds, tee.area), (Rect::new(6, 6, 9, 5), 33));
            assert!(variant.max_rooms == 0 || map.rooms.len() <= 8, "{algorithm:?} seed {seed}");
        }
    }
}

#[test]
fn any_generated_room_can_be_pinned_and_its_own_dungeon_stays() {
    for (&algorithm, seed) in
        Algorithm::ALL.iter().flat_map(|it| (0..12).map(move |seed| (it, seed)))
    {
        let settings = settings!(algorithm: algorithm, round_weight: 1.0, special_features: vec![Feature::Wet]);
        let first = generate(&settings, seed);
        let pin = pin_of(&first, seed as usize * 5);
        let pinned = pinning(&settings, &[&pin.to_line()]);
        assert_eq!(PinnedRoom::all_in(&pinned).collect::<Vec<_>>(), [(0, pin.clone())]);
        let again = generate(&pinned, seed);
        assert!(
            again.map == first.map && again.spawns == first.spawns,
            "{algorithm:?} seed {seed}"
        );

        let other = generate(&pinned, seed + 100);
        assert_sound(&other);
        let kept = pin.cells.iter().filter(|&&cell| other.map.kind(cell) > CellKind::Wall).count();
        let is_ragged = matches!(algorithm, Algorithm::Caves | Algorithm::Wfc);
        assert!(kept == pin.cells.len() || (is_ragged && kept * 2 > pin.cells.len()));
        assert!(other.map.cells != first.map.cells);
    }
}

#[test]
fn a_pin_keeps_required_templates_and_holds_on_its_own_floor_only() {
    let settings = pinning(&settings!(templates: vec![vault()]), &["30,20 20x20 floor 1"]);
    for seed in 0..20 {
        let dungeon = generate(&settings, seed);
        assert_sound(&dungeon);
        let vault = dungeon.map.rooms.iter().find(|room| room.template.is_some()).unwrap();
        assert!(PinnedRoom::of(&dungeon, vault).unwrap_err().contains("\"vault\""));
    }
    let below = Settings { floor_number: 2, ..settings };
    assert!(generate(&below, 1).map == generate(&pinning(&below, &[]), 1).map);
}

#[test]
fn a_pin_that_cannot_work_is_refused_with_its_cause() {
    let far_vault = Template { min_distance: 2, ..vault() };
    let cases: [(Settings, &[&str], &str); 6] = [
        (settings!(), &["the big one"], "pinned_rooms[0] is \"the big one\", but must be a place"),
        (settings!(), &["75,5 8x8"], "inside the map"),
        (settings!(), &["5,5 8x8", "13,5 4x4"], "away from pinned_rooms[0]"),
        (settings!(corridor_width: 3), &["5,5 2x8"], "corridor_width (3)"),
        (settings!(max_rooms: 1), &["5,5 4x4", "25,5 4x4"], "max_rooms (1)"),
        (settings!(templates: vec![far_vault]), &["5,5 4x4"], "\"vault\" has min_distance"),
    ];
    for (settings, lines, cause) in cases {
        let refusal = Plan::new(&pinning(&settings, lines)).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn each_bsp_room_lies_in_a_partition_of_its_own() {
    for seed in 0..20 {
        let dungeon = generate(&settings!(lock_count: 4, boss_room: true), seed);
        let leaves = partitions(&dungeon);
        assert_eq!(leaves.len(), dungeon.map.rooms.len());
        let holds_a_room =
            |leaf: &Rect| dungeon.map.rooms.iter().any(|it| leaf.encloses(it.bounds));
        assert!(leaves.iter().all(holds_a_room));
    }
    assert_eq!(partitions(&generate(&settings!(algorithm: Algorithm::Caves), 1)), []);
}
