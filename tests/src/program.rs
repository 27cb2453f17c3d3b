//! Runs the `dungeon-generator` program.

use std::path::Path;
use std::process::Command;

use crate::environment::dungeon_generator_program;

pub struct Finished {
    pub code: i32,
    pub output: Vec<u8>,
    pub errors: String,
}

/// Runs it in `folder`, to its end.
pub fn program(folder: impl AsRef<Path>, arguments: &[&str]) -> Finished {
    let mut command = Command::new(dungeon_generator_program());
    Finished::of(command.current_dir(folder).args(arguments))
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        let run = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let errors = String::from_utf8_lossy(&run.stderr).into_owned();
        Self { code: run.status.code().expect("no signal ended it"), output: run.stdout, errors }
    }

    /// The output of a run that must have succeeded.
    pub fn bytes(self) -> Vec<u8> {
        assert_eq!(self.code, 0, "{}", self.errors);
        self.output
    }

    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }
}
