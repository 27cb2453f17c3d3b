use crate::suites::imported_project;
use dungeon_core::settings::Algorithm;
use dungeon_tests::dungeon_generator_program;
use std::fs;
use std::process::{Command, Stdio};

/// The exit code, standard output and standard error of `dungeon-generator generate`.
fn generate(arguments: &[&str]) -> (i32, String, String) {
    let output =
        Command::new(dungeon_generator_program()).arg("generate").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_program_and_the_node_make_the_same_dungeon() {
    let project = imported_project();
    for algorithm in Algorithm::ALL.iter().map(|algorithm| algorithm.name()) {
        let file = format!("cases/{algorithm}.json");
        let table = r#"[{"id": "a", "weight": 0.3}, {"id": "b", "tier": 2}]"#;
        project.write(&file, format!(r#"{{"algorithm": "{algorithm}", "width": 70, "lock_count": 2, "boss_room": true, "loot_density": 0.13, "loot_table": {table}}}"#));
        let settings = project.path(&file);
        for format in ["json", "text"] {
            let arguments = [
                "--seed",
                "-9007199254740993",
                "--settings",
                settings.to_str().unwrap(),
                "--format",
                format,
            ];
            project.write(format!("expected/{algorithm}.{format}"), generate(&arguments).1);
        }
    }
    project.godot().run_suite("res://fixtures/same_as_program.gd");
}

#[test]
fn a_range_gives_one_dungeon_a_line_without_its_end() {
    let singles: String =
        ["-1", "0", "1"].map(|seed| generate(&["--seed", seed, "--format", "json"]).1).concat();
    assert_eq!(singles.lines().count(), 3);
    assert_eq!(generate(&["--seeds", "-1..2", "--format", "json"]), (0, singles, String::new()));
}

#[test]
fn bad_input_exits_with_2_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_string();
    fs::write(path("bad.json"), "{\n\"width\": 2}").unwrap();
    fs::write(path("out.txt"), "old").unwrap();
    let cases: [(&[&str], &str); 4] = [
        (
            &["--settings", &path("bad.json")],
            "bad.json: width is 2, but must be a whole number from 4 to 4096, at line 2",
        ),
        (&["--settings", &path("none.json")], "none.json: "),
        (&["--seeds", "5..5"], "the range is empty"),
        (&["--seed", "9223372036854775808"], "--seed"),
    ];
    for (arguments, expected) in cases {
        let (code, output, errors) = generate(&[arguments, &["-o", &path("out.txt")]].concat());
        assert!(code == 2 && output.is_empty() && errors.contains(expected), "{code}: {errors}");
        assert_eq!(fs::read_to_string(path("out.txt")).unwrap(), "old");
    }
    assert_eq!(generate(&["-o", &path("out.txt")]).0, 0);
    assert_eq!(fs::read_to_string(path("out.txt")).unwrap(), generate(&[]).1);
    assert_eq!(generate(&["-o", &path("no/such/folder.txt")]).0, 1);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for options in [["--seeds", "0..100000"], ["--format", "png"], ["--format", "tmx"]] {
        let mut command = Command::new(dungeon_generator_program());
        command.arg("generate").args(options).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{options:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_settings_file_is_refused_under_a_cap_on_memory_and_time() {
    let capped = r#"ulimit -v 100000 -t 2 && exec "$0" generate --settings /dev/zero"#;
    let output = Command::new("bash")
        .args(["-c", capped])
        .arg(dungeon_generator_program())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("larger than the limit of 4 MiB"));
}

#[test]
fn a_file_of_a_format_that_it_cannot_write_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (code, _, error) = generate(&["-o", folder.path().join("level.tscn").to_str().unwrap()]);
    assert!(code == 2 && error.contains("export.gd"), "{error}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_floor_range_picks_the_skin() {
    let folder = tempfile::tempdir().unwrap();
    let map_of = |settings: &str| {
        let path = folder.path().join("settings.json");
        fs::write(&path, settings).unwrap();
        let map = generate(&["--settings", path.to_str().unwrap(), "--format", "tmx"]).1;
        map.lines().find(|line| line.contains("<tileset")).unwrap().to_owned()
    };
    let forest = map_of(r#"{"theme": "forest"}"#);
    assert_ne!(forest, map_of("{}"));
    assert_eq!(map_of(r#"{"floor_ranges": [{"settings": {"theme": "forest"}}]}"#), forest);
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_by_name_is_added_to_and_not_replaced() {
    let mut log = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut log, b"before\n").unwrap();
    let mut program = Command::new(dungeon_generator_program());
    program.args(["generate", "-o", "/dev/stdout"]).stdout(log.reopen().unwrap()).status().unwrap();
    assert_eq!(fs::read_to_string(log).unwrap(), format!("before\n{}", generate(&[]).1));
}
