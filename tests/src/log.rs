//! Decides whether Godot's log is clean.

/// GDScript prints this and a text to declare an error; see `godot/harness/suite.gd`.
const EXPECT_ERROR: &str = "[expect error] ";
/// Printed after each test of a suite. The errors that it declared are due by then.
const TEST_ENDED: &str = "[end] ";

/// Script errors, leaks and the panics that godot-rust catches all have one of the first two.
const PROBLEMS: [&str; 3] = ["ERROR:", "WARNING:", "panicked at"];
/// These cannot be declared, since they are never the right way to fail.
const ALWAYS_PROBLEMS: [&str; 3] = ["SCRIPT ERROR:", "[panic", "panicked at"];

/// The places in the engine that complain at start-up on a display without a graphics card.
/// Their messages are too general to go by.
pub const VIRTUAL_DISPLAY_NOISE: &[&str] =
    &["at: set_use_vsync", "rendering_context_driver_vulkan.cpp"];

/// Lists what is wrong. Each `declared` text excuses one line and must occur.
/// An error is ignored if the line after it, which gives its origin, is `noise`.
pub fn problems(log: &str, declared: &[String], noise: &[&str]) -> Vec<String> {
    let mut due_in_run: Vec<&str> = declared.iter().map(String::as_str).collect();
    let mut due_in_test = Vec::new();
    let mut problems = Vec::new();
    let mut lines = log.lines().peekable();
    while let Some(line) = lines.next() {
        let is_noise = lines.peek().is_some_and(|origin| contains_any(origin, noise));
        if let Some(text) = line.strip_prefix(EXPECT_ERROR) {
            due_in_test.push(text);
        } else if line.starts_with(TEST_ENDED) {
            problems.extend(due_in_test.drain(..).map(never_logged));
        } else if contains_any(line, &PROBLEMS) && !is_noise {
            let is_excused = !contains_any(line, &ALWAYS_PROBLEMS)
                && (take_match(&mut due_in_test, line) || take_match(&mut due_in_run, line));
            if !is_excused {
                problems.push(format!("unexpected: {line}"));
            }
        }
    }
    problems.extend(due_in_test.into_iter().chain(due_in_run).map(never_logged));
    problems
}

fn contains_any(line: &str, texts: &[&str]) -> bool {
    texts.iter().any(|text| line.contains(text))
}

fn take_match(due: &mut Vec<&str>, line: &str) -> bool {
    due.iter().position(|text| line.contains(text)).map(|index| due.remove(index)).is_some()
}

fn never_logged(text: &str) -> String {
    format!("declared but never logged: {text}")
}

#[cfg(test)]
mod tests {
    use super::problems;

    #[test]
    fn a_panic_is_a_problem_even_when_declared() {
        for line in ["ERROR: [panic src/lib.rs:1] oops", "thread 'a' panicked at lib.rs:1: oops"] {
            assert_eq!(problems(line, &["oops".into()], &[])[0], format!("unexpected: {line}"));
        }
    }

    #[test]
    fn noise_is_told_by_its_origin() {
        let log = "ERROR: one\n at: vulkan.cpp\nERROR: two\n at: tile_set.cpp";
        assert_eq!(problems(log, &[], &["vulkan.cpp"]), ["unexpected: ERROR: two"]);
    }

    #[test]
    fn a_declaration_excuses_one_line() {
        let log = "ERROR: bad width\nERROR: bad height";
        assert_eq!(problems(log, &["bad".into()], &[]), ["unexpected: ERROR: bad height"]);
    }

    #[test]
    fn a_declaration_reaches_neither_back_nor_into_the_next_test() {
        let log = "ERROR: bad width\n[expect error] bad\n[end] test_a\nERROR: bad height";
        let expected = [
            "unexpected: ERROR: bad width",
            "declared but never logged: bad",
            "unexpected: ERROR: bad height",
        ];
        assert_eq!(problems(log, &[], &[]), expected);
    }
}
