//! Where results go: a file, or standard output.

use crate::Failure;
use std::io::{self, Write};
use std::path::Path;

/// Why output stopped before its end.
pub enum Stop {
    Write(io::Error),
    Other(Failure),
}

impl From<io::Error> for Stop {
    fn from(cause: io::Error) -> Self {
        Self::Write(cause)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Other(failure)
    }
}

/// An old file stays whole until the new one is complete.
pub fn write(
    path: Option<&Path>,
    contents: impl FnOnce(&mut dyn Write) -> Result<(), Stop>,
) -> Result<(), Failure> {
    let written = match path {
        Some(path) => dungeon_files::save(path, contents),
        None => dungeon_files::buffered(&mut io::stdout(), contents),
    };
    written.map_err(|stop| match stop {
        Stop::Write(cause) => failure(path, cause),
        Stop::Other(failure) => failure,
    })
}

pub fn write_text(path: Option<&Path>, text: &str) -> Result<(), Failure> {
    write(path, |output| Ok(output.write_all(text.as_bytes())?))
}

pub fn failure(path: Option<&Path>, cause: io::Error) -> Failure {
    let target = path.map_or("to standard output".into(), |path| path.display().to_string());
    Failure::Write { target, cause }
}
