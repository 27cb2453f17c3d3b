//! Descriptions through the program and the node, against servers that these tests start.

use crate::suites::imported_project;
use dungeon_tests::{Finished, Stub, dungeon_generator_program, program, vacated_address};
use serde_json::{Value, json};
use std::process::Command;

fn answering(content: &str) -> Stub {
    Stub::responding(
        "200 OK",
        &json!({"message": {"role": "assistant", "content": content}}).to_string(),
    )
}

/// Each address, with what the report must say. The slow one is first.
fn failing_servers() -> Vec<(String, &'static str)> {
    let elsewhere = answering(r#"{"theme": "castle"}"#).address;
    let redirect = format!("307 Moved\r\nLocation: http://{elsewhere}/api/chat");
    let stubs = [
        (Stub::silent(), "did not answer within 1 s"),
        (Stub::hanging_up(), "cannot be reached"),
        (Stub::responding("404 Not Found", r#"{"error": "not found"}"#), "ollama pull llama3.2:3b"),
        (Stub::responding("500 Oops", r#"{"error": "out of memory"}"#), "failed: out of memory"),
        (Stub::responding("200 OK", "<html>"), "is not Ollama's"),
        (Stub::responding(&redirect, ""), "(status 307) is not Ollama's"),
        (Stub::responding("200 OK", &" ".repeat(1 << 20)), "over 64 KiB"),
        (answering("Sure! Here is"), "not a JSON object"),
        (answering(&"[".repeat(10_000)), "not a JSON object"),
        (answering("{}"), "it sets nothing"),
        (answering(r#"{"width": 1e9}"#), "width is 1000000000.0, but must be"),
        (answering(r#"{"enemy_table": [{"id": "res://a.tscn"}]}"#), "may not set \"enemy_table\""),
    ];
    let others = [
        (vacated_address(), "cannot be reached"),
        ("not a host".into(), "not a plain HTTP address"),
    ];
    stubs.into_iter().map(|(stub, expected)| (stub.address, expected)).chain(others).collect()
}

/// Only the slow server is to be given up on.
fn timeout_for(expected: &str) -> u32 {
    if expected.contains("within") { 1 } else { 60 }
}

#[test]
fn the_program_falls_back_and_says_why() {
    let text = "a cave with 7 rooms";
    let of_reader = program(".", &["prompt", text, "--no-model"]).text();
    for (address, expected) in failing_servers() {
        let timeout = timeout_for(expected).to_string();
        let run = program(".", &["prompt", text, "--host", &address, "--timeout", &timeout]);
        assert!(
            run.errors.contains("built-in reader") && run.errors.contains(expected),
            "{}",
            run.errors
        );
        assert_eq!(run.text(), of_reader);
    }
}

#[test]
fn the_node_falls_back_and_says_why() {
    let good = (answering(r#"{"max_rooms": 30}"#).address, "The model llama3.2:3b answered");
    let cases = failing_servers().into_iter().chain([good]).map(|(host, expected)| {
        json!({"host": host, "expected": expected, "model": "llama3.2:3b", "timeout": timeout_for(expected)})
    });
    let project = imported_project();
    project.write("cases.json", cases.collect::<Value>().to_string());
    project.godot().run_suite("res://fixtures/prompts.gd");
}

#[test]
fn a_model_is_asked_with_a_schema_and_stated_numbers_win() {
    let stub = answering(r#"{"theme": "Castle", "width": 200, "height": 150, "lock_count": 5}"#);
    let text = "a \"keep\"\n{é} 64 wide with two locks";
    let mut command = Command::new(dungeon_generator_program());
    let run = Finished::of(command.args(["prompt", text]).env("OLLAMA_HOST", &stub.address));
    assert!(run.errors.starts_with("The model llama3.2:3b answered."), "{}", run.errors);
    let settings: Value = serde_json::from_slice(&run.bytes()).unwrap();
    let values = ["theme", "width", "height", "lock_count"].map(|key| &settings[key]);
    assert_eq!(json!(values), json!(["castle", 64, 150, 2]));

    let (line, body) = stub.requests.try_recv().unwrap();
    let body: Value = serde_json::from_str(&body).unwrap();
    assert_eq!(line, "POST /api/chat HTTP/1.1");
    assert_eq!(body["messages"].as_array().unwrap().last().unwrap()["content"], text);
    assert_eq!(
        body["format"]["properties"]["difficulty"]["enum"],
        json!(["easy", "medium", "hard"])
    );
    assert!(body["options"]["seed"].is_u64() && body["stream"] == false);
}

#[test]
fn nothing_is_sent_without_a_model_or_for_bad_input() {
    let stub = answering("{}");
    let long = "cave ".repeat(1000);
    let cases: [(&[&str], i32); 4] = [
        (&["a", "cave", "--no-model"], 0),
        (&[""], 2),
        (&[&long], 2),
        (&["cave", "--timeout", "nan"], 2),
    ];
    for (options, code) in cases {
        assert_eq!(
            program(".", &[&["prompt", "--host", &stub.address], options].concat()).code,
            code
        );
    }
    assert!(stub.requests.try_recv().is_err());
}
