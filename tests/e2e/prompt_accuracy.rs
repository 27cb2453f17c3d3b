//! Scores both readers on the model-labelled descriptions of `tests/descriptions/`.

use crate::suites::imported_project;
use dungeon_tests::{RealOllama, program, repository};
use serde_json::{Value, json};
use std::fs;

const SETS: [&str; 2] = ["development", "held_out"];
/// As first measured. The reader is not tuned to that set.
const HELD_OUT_FLOOR: usize = 22;
/// Each must stay at its default unless a label names it.
const WATCHED: [&str; 11] = [
    "theme",
    "width",
    "max_rooms",
    "enemy_density",
    "loot_density",
    "boss_room",
    "difficulty",
    "lock_count",
    "dark",
    "wet",
    "trapped",
];

#[derive(Debug, Default)]
struct Score {
    descriptions: usize,
    /// With every label met, and nothing else changed.
    wholly_right: usize,
    labels: usize,
    labels_met: usize,
    unasked_changes: usize,
    fallbacks: usize,
}

/// The settings, with each special feature as a flag, and whether the built-in reader gave them.
fn read(text: &str, options: &[&str]) -> (Value, bool) {
    let run = program(".", &[&["prompt", text], options].concat());
    let is_built_in = run.errors.starts_with("The built-in reader");
    let mut settings: Value = serde_json::from_slice(&run.bytes()).unwrap();
    for feature in ["dark", "wet", "trapped"] {
        settings[feature] =
            settings["special_features"].as_array().unwrap().contains(&json!(feature)).into();
    }
    (settings, is_built_in)
}

/// A label is `key=value`, `key<number` or `key>number`. Returns its key, and whether it holds.
fn judge<'a>(label: &'a str, settings: &Value) -> (&'a str, bool) {
    let (key, rest) = label.split_at(label.find(['=', '<', '>']).expect(label));
    let (actual, (relation, expected)) = (settings.get(key).expect(label), rest.split_at(1));
    let holds = match (relation, actual.as_f64().zip(expected.parse::<f64>().ok())) {
        ("<", Some((actual, limit))) => actual < limit,
        (">", Some((actual, limit))) => actual > limit,
        (_, Some((actual, expected))) => actual == expected,
        _ => actual.to_string().trim_matches('"') == expected,
    };
    (key, holds)
}

fn score(set: &str, options: &[&str]) -> Score {
    let (defaults, _) = read("a level", &["--no-model"]);
    let lines = fs::read_to_string(repository(&format!("tests/descriptions/{set}.txt"))).unwrap();
    let mut score = Score::default();
    for line in lines.lines().filter(|line| !line.starts_with('#')) {
        let (text, labels) = line.split_once(" => ").expect(line);
        let (settings, is_built_in) = read(text, options);
        let judged: Vec<_> = labels.split(' ').map(|label| judge(label, &settings)).collect();
        let missed: Vec<_> = judged.iter().filter(|it| !it.1).map(|it| it.0).collect();
        let is_unasked =
            |key: &&str| settings[key] != defaults[key] && judged.iter().all(|it| it.0 != *key);
        let unasked: Vec<_> = WATCHED.into_iter().filter(is_unasked).collect();
        if missed.is_empty() && unasked.is_empty() {
            score.wholly_right += 1;
        } else {
            println!("{text}: missed {missed:?}, changed {unasked:?}");
        }
        score.descriptions += 1;
        score.labels += judged.len();
        score.labels_met += judged.len() - missed.len();
        score.unasked_changes += unasked.len();
        score.fallbacks += usize::from(is_built_in);
    }
    println!("{set}: {score:?}");
    score
}

#[test]
fn the_built_in_reader_keeps_its_accuracy() {
    let [development, held_out] = SETS.map(|set| score(set, &["--no-model"]));
    assert!(development.descriptions >= 30 && development.wholly_right == development.descriptions);
    assert!(held_out.descriptions >= 30 && held_out.wholly_right >= HELD_OUT_FLOOR);
}

#[test]
#[ignore = "run `cargo xtask test-ollama`"]
fn real_ollama_answers_the_program_and_the_node() {
    let ollama = RealOllama::start();
    let lacking = program(".", &["prompt", "a cave", "--host", &ollama.address]).errors;
    assert!(lacking.contains("lacks the model llama3.2:3b"), "{lacking}");

    let options = ["--host", &ollama.address, "--model", RealOllama::MODEL, "--timeout", "120"];
    for score in SETS.map(|set| score(set, &options)) {
        assert!(2 * score.fallbacks < score.descriptions, "the model seldom answered");
    }

    let project = imported_project();
    let case = json!({"host": ollama.address, "model": RealOllama::MODEL, "timeout": 60, "expected": "The model"});
    project.write("cases.json", json!([case]).to_string());
    project.godot().run_suite("res://fixtures/prompts.gd");
}
