//! The program's ranges of seeds, and its pictures.

use dungeon_tests::{Picture, program};
use serde_json::Value;
use std::fs;

#[test]
fn a_long_range_keeps_its_order() {
    let lines = program(".", &["generate", "--seeds", "-5..1200", "--format", "json"]).text();
    let seed =
        |line| serde_json::from_str::<Value>(line).unwrap()["seed"].as_str().unwrap().parse();
    assert!(lines.lines().map(seed).eq((-5_i64..1200).map(Ok)));
}

#[test]
fn each_seed_gets_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    program(&folder, &["generate", "--seeds", "-1..2", "-o", "level {seed}.PNG"]).bytes();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    let single = program(&folder, &["generate", "--seed", "-1", "--format", "png"]).bytes();
    assert!(fs::read(folder.path().join("level -1.PNG")).unwrap() == single);
}

#[test]
fn a_contact_sheet_holds_each_seeds_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |option, seeds| {
        program(&folder, &["generate", option, seeds, "--cell-size", "2", "-o", "out.png"]).bytes();
        Picture::open(folder.path().join("out.png"))
    };
    let (sheet, fifth) = (picture("--seeds", "0..5"), picture("--seed", "4"));
    // Three to a row, so the fifth is the second of the second row.
    let (left, top) = (12 + 160 + 12, 12 + 120 + 28);
    assert_eq!((sheet.width, sheet.height), (3 * 172 + 12, 2 * 148 + 12));
    let pixels = (0..160).flat_map(|x| (0..120).map(move |y| (x, y)));
    let opaque: Vec<_> = pixels.filter(|&(x, y)| fifth.pixel(x, y)[3] == 255).collect();
    assert!(opaque.len() > 5000);
    assert!(opaque.iter().all(|&(x, y)| sheet.pixel(left + x, top + y) == fifth.pixel(x, y)));
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&[&str], &str); 4] = [
        (&["--seeds", "0..2", "-o", "a.tmx"], "level_{seed}.tmx"),
        (&["--seeds", "0..9000000000", "-o", "a.png"], "at most 1024 maps"),
        (&["--cell-size", "1000", "-o", "a.png"], "from 1 to 204"),
        (&["--schematic"], "need --format png"),
    ];
    for (options, expected) in cases {
        let run = program(&folder, &[&["generate"], options].concat());
        assert!(run.code == 2 && run.errors.contains(expected), "{}: {}", run.code, run.errors);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["old.png", "old.tmx", "old.json"] {
        fs::write(folder.path().join(name), "old").unwrap();
        let capped = r#"trap '' XFSZ; ulimit -f 4 && exec "$0" generate -o "$1""#;
        let mut shell = std::process::Command::new("bash");
        shell.current_dir(&folder).args(["-c", capped]);
        let run = dungeon_tests::Finished::of(
            shell.arg(dungeon_tests::dungeon_generator_program()).arg(name),
        );
        assert!(run.code == 1 && run.errors.contains(name), "{}", run.errors);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "old");
    }
}

#[test]
fn a_schematic_shows_each_lock_with_its_key_and_each_role() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.json"), r#"{"lock_count": 2, "boss_room": true}"#).unwrap();
    let generate = |options: &[&str]| {
        program(&folder, &[&["generate", "--settings", "s.json"], options].concat()).bytes()
    };
    generate(&["--schematic", "--cell-size", "3", "-o", "plan.png"]);
    let dungeon: Value = serde_json::from_slice(&generate(&["--format", "json"])).unwrap();
    let plan = Picture::open(folder.path().join("plan.png"));
    let place = |number: &Value| 3 * number.as_u64().unwrap() as usize + 1;
    let color = |cell: &Value| plan.pixel(place(&cell[0]), place(&cell[1]));
    let find = |list: &str, key: &str, value: &str| {
        dungeon[list].as_array().unwrap().iter().find(|it| it[key] == value).unwrap()
    };
    let locks = ["red", "blue"].map(|name| color(&find("doors", "lock", name)["cells"][0]));
    assert_eq!(locks, ["red", "blue"].map(|name| color(&find("spawns", "id", name)["cell"])));
    assert_ne!(locks[0], locks[1]);
    // The corner of a cell, which nothing that stands on it covers.
    let floor = |role| {
        let center = &find("rooms", "role", role)["center"];
        plan.pixel(place(&center[0]) - 1, place(&center[1]) - 1)
    };
    assert_ne!(floor("boss"), floor("normal"));
}
