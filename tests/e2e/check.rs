//! `dungeon-generator check`, and the script that does the same for a scene.

use crate::suites::imported_project;
use dungeon_tests::dungeon_generator_program;
use std::process::Command;

fn check(settings: &str, options: &[&str]) -> (i32, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, settings).unwrap();
    let mut command = Command::new(dungeon_generator_program());
    command.args(["check", "--seeds", "-5..15", "--settings"]).arg(file.path()).args(options);
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_program_reports_the_spread_and_fails_with_its_seeds() {
    let (code, report) = check(r#"{"max_rooms": 9, "lock_count": 3}"#, &[]);
    assert_eq!(code, 0);
    assert!(report.starts_with("20 dungeons: 0 failed, 0 fell short\n"), "{report}");
    assert!(report.contains("rooms              9       9       9       9       9      9.0"));

    let deep = r#"{"lock_count": 5, "floor_ranges": [{"min_floor": 4, "settings": {"width": 14, "height": 10}}]}"#;
    let (code, report) = check(deep, &[]);
    assert_eq!(code, 1);
    assert!(report.starts_with("40 dungeons: 20 failed") && report.contains("seed -5, floor 4: "));

    let short = r#"{"max_rooms": 2, "shop_count": 1}"#;
    assert_eq!([check(short, &[]).0, check(short, &["--strict"]).0], [0, 1]);
    assert_eq!(check(r#"{"lock_count": 99}"#, &[]), (2, String::new()));
}

#[test]
fn the_script_checks_a_scene_and_gives_the_same_report() {
    let project = imported_project();
    for (settings, code) in [("lock_count = 2", 0), ("lock_count = 5\nwidth = 14\nheight = 10", 1)]
    {
        project.write(
            "level.tscn",
            format!(
                "[gd_scene format=3]\n[sub_resource type=\"DungeonSettings\" id=\"1\"]\n{settings}\n\
                 [node name=\"Level\" type=\"DungeonGenerator\"]\nsettings = SubResource(\"1\")\n"
            ),
        );
        let mut godot = Command::new(std::env::var_os("GODOT_BIN").unwrap());
        godot.args(["--headless", "--script", "res://addons/dungeon_generator/check.gd", "--path"]);
        let output = godot
            .arg(project.path(""))
            .args(["--", "res://level.tscn", "-5..15"])
            .output()
            .unwrap();
        let json = format!("{{\"{}}}", settings.replace(" =", "\":").replace('\n', ",\""));
        assert!(String::from_utf8(output.stdout).unwrap().contains(&check(&json, &[]).1));
        assert_eq!(output.status.code(), Some(code));
    }
}
