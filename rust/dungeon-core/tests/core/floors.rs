use crate::{generate, player, settings};
use dungeon_core::settings::{Algorithm, FloorRange, Template, Theme, Value};
use dungeon_core::{Plan, Settings};

fn range(min_floor: i64, max_floor: i64, key: &'static str, value: Value) -> FloorRange {
    FloorRange { min_floor, max_floor, settings: vec![(key, value)] }
}

#[test]
fn stairs_line_up_from_floor_to_floor_and_stay_far_apart() {
    let floor_ranges = vec![
        range(3, 3, "algorithm", Value::Text("caves".into())),
        range(4, 0, "width", Value::Integer(100)),
    ];
    for &algorithm in Algorithm::ALL {
        let run = settings!(algorithm: algorithm, align_stairs: true, lock_count: 2, boss_room: true, floor_ranges: floor_ranges.clone());
        for seed in 0..6 {
            let floors = [1, 2, 3, 4, 5, 999_999, 1_000_000]
                .map(|floor_number| generate(&Settings { floor_number, ..run.clone() }, seed));
            for upper in [0, 1, 2, 3, 5] {
                assert_eq!(
                    floors[upper].exit,
                    floors[upper + 1].start,
                    "{algorithm:?} seed {seed}"
                );
                assert!(floors[upper + 1].start.steps_to(floors[upper + 1].exit) >= 10);
                player::assert_walkthrough_works(&floors[upper]);
            }
        }
    }
}

#[test]
fn ranges_change_settings_on_their_floors_and_the_later_wins() {
    let theme = |name: &str| Value::Text(name.into());
    let floor_ranges =
        vec![range(2, 0, "theme", theme("cave")), range(4, 5, "theme", theme("castle"))];
    let themes = [1, 2, 4, 5, 6].map(|floor| {
        generate(&settings!(floor_number: floor, floor_ranges: floor_ranges.clone()), 0)
            .settings
            .theme
    });
    assert_eq!(themes, [Theme::Dungeon, Theme::Cave, Theme::Castle, Theme::Castle, Theme::Cave]);
}

#[test]
fn a_mistake_on_a_later_floor_is_found_at_once() {
    let run =
        settings!(lock_count: 4, floor_ranges: vec![range(7, 9, "max_rooms", Value::Integer(2))]);
    assert!(Plan::new(&run).is_ok());
    assert!(
        Plan::of_all_floors(&run)
            .err()
            .unwrap()
            .to_string()
            .starts_with("on floor 7, max_rooms is 2")
    );
    let wrong = settings!(floor_ranges: vec![range(7, 9, "floor_number", Value::Integer(2))]);
    assert!(
        Plan::new(&wrong)
            .err()
            .unwrap()
            .to_string()
            .starts_with("floor_ranges[0].floor_number is 2")
    );
}

#[test]
fn small_caves_line_up_too_or_say_that_they_do_not() {
    let run = settings!(algorithm: Algorithm::Caves, width: 48, height: 36, lock_count: 2, boss_room: true, align_stairs: true);
    let mut missed = 0;
    for seed in 0..60 {
        let [upper, lower] =
            [2, 3].map(|floor_number| generate(&Settings { floor_number, ..run.clone() }, seed));
        if upper.exit != lower.start {
            missed += 1;
            let mut shortfalls = upper.shortfalls.iter().chain(&lower.shortfalls);
            assert!(shortfalls.any(|text| text.contains("align_stairs")), "seed {seed}");
        }
    }
    assert!(missed <= 15, "{missed}");
}

#[test]
fn a_floor_that_no_template_covers_is_found_at_once_unless_it_is_past_the_last() {
    let run = |floors: [(i64, i64); 2]| {
        let templates = floors.map(|(min_floor, max_floor)| Template {
            name: format!("from {min_floor}"),
            size: dungeon_core::Cell::new(5, 5),
            doors: ["W2", "E2"].map(String::from).into(),
            min_floor,
            max_floor,
            ..Template::default()
        });
        Plan::of_all_floors(
            &settings!(algorithm: Algorithm::Templates, templates: templates.into()),
        )
    };
    assert!(run([(1, 2), (3, 5)]).is_ok());
    let refusal = run([(1, 2), (4, 0)]).err().unwrap().to_string();
    assert!(refusal.starts_with("on floor 3, templates is without a start"), "{refusal}");
}
