use crate::strategies::{any_sample, config};
use crate::{dungeons, generate, oracle, settings};
use dungeon_core::settings::{Algorithm, WfcStyle};
use dungeon_core::{Dungeon, Plan, Settings};
use proptest::prelude::*;

const ROOMS: &str = "\
###########
#...###...#
#.........#
#...###...#
##.#####.##
##.......##
###########";

fn with_sample(text: &str) -> Settings {
    settings!(algorithm: Algorithm::Wfc, wfc_sample: text.into())
}

fn floor_percent(dungeon: &Dungeon) -> usize {
    oracle::cells(dungeon).filter(|&cell| oracle::is_floor(dungeon, cell)).count() * 100
        / oracle::cells(dungeon).count()
}

fn assert_valid(settings: &Settings, seed: i64) {
    let dungeon = generate(settings, seed);
    oracle::assert_enclosed_and_passable(&dungeon);
    oracle::assert_walls_are_thick(&dungeon);
    oracle::assert_rooms_open_only_through_doors(&dungeon);
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn noise_as_a_sample_gives_a_valid_dungeon(
        sample in any_sample(),
        corridor_width in 1..5_i64,
        wall_thickness in 1..4_i64,
        seed: i64,
    ) {
        assert_valid(&Settings { corridor_width, wall_thickness, ..with_sample(&sample) }, seed);
    }
}

#[test]
fn samples_without_any_way_through_give_a_valid_dungeon() {
    let (chequers, diagonal) = ("#.#.\n.#.#\n#.#.\n.#.#", ".###\n#.##\n##.#\n###.");
    for sample in ["#.", ".\n#", "###\n#.#\n###", "...\n.#.\n...", chequers, diagonal] {
        for wfc_pattern_size in 2..=5 {
            for corridor_width in [1, 2, 5] {
                assert_valid(
                    &Settings { wfc_pattern_size, corridor_width, ..with_sample(sample) },
                    1,
                );
            }
        }
    }
}

#[test]
fn every_style_fills_the_map_with_rooms() {
    for &style in WfcStyle::ALL {
        for dungeon in dungeons(settings!(algorithm: Algorithm::Wfc, wfc_style: style), 50) {
            let (rooms, floor) = (dungeon.map.rooms.len(), floor_percent(&dungeon));
            assert!(rooms >= 6 && (25..65).contains(&floor), "{style:?}: {rooms} rooms, {floor}%");
        }
    }
}

#[test]
fn every_style_works_with_every_pattern_size() {
    for &style in WfcStyle::ALL {
        for size in 2..=5 {
            assert_valid(
                &settings!(algorithm: Algorithm::Wfc, wfc_style: style, wfc_pattern_size: size),
                1,
            );
        }
    }
}

#[test]
fn a_sample_is_enlarged_rather_than_lost_when_its_passages_or_walls_are_too_thin() {
    for (corridor_width, wall_thickness) in [(1, 1), (2, 1), (3, 1), (1, 3), (4, 4)] {
        let settings = Settings {
            corridor_width,
            wall_thickness,
            width: 160,
            height: 120,
            ..with_sample(ROOMS)
        };
        for dungeon in dungeons(settings, 5) {
            let floor = floor_percent(&dungeon);
            assert!((20..65).contains(&floor), "{corridor_width}, {wall_thickness}: {floor}%");
        }
    }
}

#[test]
fn a_sample_means_the_same_however_it_is_typed() {
    let expected = generate(&with_sample(ROOMS), 3).map;
    assert_ne!(generate(&with_sample(" \n"), 3).map, expected, "blank text is the built-in style");
    for text in [
        ROOMS.replace('\n', "\r\n"),
        ROOMS.replace('\n', "  \n"),
        format!("\n  \n\t\t{}\n\t\n", ROOMS.replace('\n', "\n\t\t")),
    ] {
        assert_eq!(generate(&with_sample(&text), 3).map, expected, "{text:?}");
    }
}

#[test]
fn a_faulty_sample_is_refused_by_line_or_limit() {
    let refusal = |settings| Plan::new(&settings).err().expect("it is refused").to_string();
    for (text, expected) in [
        ("\n###\n#.\n###", "wfc_sample is 2 cells wide at line 3, but must be 3 wide, like line 2"),
        ("###\n\n#.#", "wfc_sample is 0 cells wide at line 2"),
        ("###\n#é#", "wfc_sample is 'é' at cell 2 of line 2, but must be rows of # for wall"),
        ("#.#\n# #", "wfc_sample is ' ' at cell 2 of line 2"),
        ("##\n##", "wfc_sample is all wall, but must be a drawing with both"),
        ("..", "wfc_sample is all floor"),
        (&"#.\n".repeat(129), "wfc_sample is 2x129 cells, but must be at most 128x128"),
    ] {
        let message = refusal(with_sample(text));
        assert!(message.starts_with(expected), "{message}");
    }

    let counting: String =
        (0..64_u32).map(|row| format!("{:032b}\n", row.pow(3).wrapping_mul(0x9E37_79B9))).collect();
    let varied = with_sample(&counting.replace('0', "#").replace('1', "."));
    let message = refusal(Settings { wfc_pattern_size: 4, ..varied });
    assert!(
        message.starts_with("wfc_pattern_size is 4") && message.contains("limit is 2048"),
        "{message}"
    );
}
