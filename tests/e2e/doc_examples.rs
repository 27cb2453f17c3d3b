//! Runs every `gdscript` block of the manual. An error or a warning in Godot's log fails it.

use std::fs;

use dungeon_tests::{Stub, repository};

use crate::suites::imported_project;

/// What examples may use without declaring it. `fixtures/doc_examples.gd` builds these nodes.
const GIVEN: [(&str, &str); 2] = [
    ("generator", "@onready var generator: DungeonGenerator = $DungeonGenerator\n"),
    ("player", "@onready var player: CharacterBody2D = $Player\n"),
];
/// How the lines start that belong to a class rather than to a function.
const MEMBER_STARTS: [&str; 7] = ["func ", "static ", "@", "const ", "signal ", "enum ", "class "];

/// Each block with a file name that tells its page and line.
fn examples() -> Vec<(String, String)> {
    let mut pages = vec![repository("README.md"), repository("addons/dungeon_generator/README.md")];
    pages.extend(fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));

    let mut examples = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let page = page.strip_prefix(repository("")).unwrap().to_string_lossy();
        let mut lines = (1..).zip(text.lines());
        while let Some((number, _)) = lines.find(|(_, line)| line.trim() == "```gdscript") {
            let block = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
            let name = format!("{}_line_{number}.gd", page.replace(['/', '\\', '.'], "_"));
            examples.push((name, block.map(|(_, line)| format!("{line}\n")).collect()));
        }
    }
    examples
}

/// Moves an example's loose statements into a function, and declares what it takes as given.
fn as_script(example: &str) -> String {
    if example.lines().any(|line| line.starts_with("extends ")) {
        return example.to_owned();
    }
    let (mut members, mut statements) = (String::new(), String::new());
    let mut is_member = false;
    for line in example.lines() {
        if line.starts_with(|first: char| !first.is_whitespace() && !")]}#".contains(first)) {
            is_member = MEMBER_STARTS.iter().any(|start| line.starts_with(start));
        }
        if is_member {
            members += &format!("{line}\n");
        } else {
            statements += &format!("\t{line}\n");
        }
    }
    let given = GIVEN.iter().filter(|(name, _)| !members.contains(&format!("var {name}")));
    let given: String = given.map(|(_, declaration)| *declaration).collect();
    format!("extends Node2D\n{given}{members}\nfunc statements() -> void:\n{statements}\tpass\n")
}

#[test]
fn the_examples_in_the_docs_run() {
    let project = imported_project();
    let examples = examples();
    assert!(examples.len() >= 10, "only {} examples were found", examples.len());
    for (name, example) in &examples {
        project.write(format!("doc_examples/{name}"), as_script(example));
        let paths = example.split('"').filter_map(|text| text.strip_prefix("res://"));
        // The reader's own scenes.
        for scene in paths.filter(|path| path.ends_with(".tscn") && !project.path(path).exists()) {
            project.write(scene, "[gd_scene format=3]\n\n[node name=\"Own\" type=\"Node2D\"]\n");
        }
    }
    // So that no example talks to the developer's own Ollama.
    let ollama = Stub::hanging_up();
    project.write("ollama_host.txt", &ollama.address);

    let log = project.godot().run_suite("res://fixtures/doc_examples.gd");
    for (name, _) in examples {
        assert!(log.contains(&format!("[ran] {name}")), "{name} did not run to its end:\n{log}");
    }
}
