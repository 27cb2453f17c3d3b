//! Runs the scripts of `godot/bench` in headless Godot, and collects what they record.

use std::time::Duration;

use dungeon_tests::{Launch, Project, repository};

use super::timing::median;

/// See `record` in `godot/bench/bench.gd`.
const SAMPLE: &str = "[sample] ";
/// Only there to end a hang.
const TIME_LIMIT: Duration = Duration::from_secs(900);

pub fn imported_project() -> Project {
    let project = Project::with_addon();
    project.copy_folder(repository("tests/godot/bench"), "bench");
    project.copy_folder(repository("tests/godot/fixtures"), "fixtures");
    project.import();
    project
}

/// Runs `godot/bench/<script>.gd` in a new process, and returns its log.
pub fn run(project: &Project, script: &str) -> String {
    launch(project, script).run()
}

/// For a script that takes arguments.
pub fn launch<'a>(project: &'a Project, script: &str) -> Launch<'a> {
    let path = format!("res://bench/{script}.gd");
    // At a fixed rate every frame has one physics step, and none sleeps.
    project.godot().args(["--fixed-fps", "60", "--script", &path, "--"]).time_limit(TIME_LIMIT)
}

/// The samples for one row of a table.
pub struct Case {
    pub name: String,
    samples: Vec<(String, f64)>,
}

impl Case {
    /// In the order in which they first appear.
    pub fn all_in(log: &str) -> Vec<Self> {
        let mut cases: Vec<Self> = Vec::new();
        for line in log.lines().filter_map(|line| line.strip_prefix(SAMPLE)) {
            let [name, figure, value] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("not a case, a figure and a value: {line}");
            };
            let sample = (figure.to_owned(), value.parse().unwrap());
            match cases.iter_mut().find(|case| case.name == name) {
                Some(case) => case.samples.push(sample),
                None => cases.push(Self { name: name.to_owned(), samples: vec![sample] }),
            }
        }
        assert!(!cases.is_empty(), "nothing was recorded:\n{log}");
        cases
    }

    pub fn has(&self, figure: &str) -> bool {
        self.samples.iter().any(|(name, _)| name == figure)
    }

    pub fn median(&self, figure: &str) -> f64 {
        assert!(self.has(figure), "{figure} was not recorded for {}", self.name);
        let samples = self.samples.iter().filter(|(name, _)| name == figure);
        median(samples.map(|&(_, value)| value).collect())
    }
}
