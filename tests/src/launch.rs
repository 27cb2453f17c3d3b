//! One run of the editor or of an exported game.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::display::Display;
use crate::log;
use crate::process::Process;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(120);
/// The last line of `godot/harness/run_suite.gd`.
const SUITE_FINISHED: &str = "[suite finished]";
/// Where Godot keeps settings, caches and `user://` on Linux, macOS and Windows.
const USER_FOLDER_VARIABLES: [&str; 6] =
    ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "HOME", "APPDATA", "LOCALAPPDATA"];

/// Describes a run. It is headless unless it is put [`on`](Self::on) a display.
#[must_use]
pub struct Launch<'a> {
    program: PathBuf,
    folder: &'a Path,
    user_folder: PathBuf,
    arguments: Vec<OsString>,
    display: Option<&'a Display>,
    time_limit: Duration,
    address_space: Option<u64>,
    declared_errors: Vec<String>,
}

impl<'a> Launch<'a> {
    pub(crate) fn new(program: PathBuf, folder: &'a Path, user_folder: PathBuf) -> Self {
        Self {
            program,
            folder,
            user_folder,
            arguments: Vec::new(),
            display: None,
            time_limit: DEFAULT_TIME_LIMIT,
            address_space: None,
            declared_errors: Vec::new(),
        }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    pub fn on(self, display: &'a Display) -> Self {
        Self { display: Some(display), ..self }
    }

    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Makes a runaway allocation fail instead of exhausting the machine. Linux only.
    pub fn address_space_limit(self, bytes: u64) -> Self {
        Self { address_space: Some(bytes), ..self }
    }

    /// Declares that one error or warning containing `text` will be logged.
    pub fn expect_error(mut self, text: &str) -> Self {
        self.declared_errors.push(text.to_owned());
        self
    }

    /// Runs Godot until it quits, checks its exit and its log, and returns the log.
    pub fn run(self) -> String {
        let mut process = Process::start(&mut self.command(), self.time_limit);
        let status = process.wait_for_exit();
        let log = process.log();
        let noise = if self.display.is_some() { log::VIRTUAL_DISPLAY_NOISE } else { &[] };
        let mut problems = log::problems(&log, &self.declared_errors, noise);
        if !status.success() {
            problems.push(format!("Godot ended with {status}"));
        }
        assert!(problems.is_empty(), "Godot's log:\n{log}\nProblems:\n{}", problems.join("\n"));
        log
    }

    /// Runs the GDScript suite at a `res://` path, and returns the log.
    pub fn run_suite(self, path: &str) -> String {
        let log = self.args(["--", path]).run();
        assert!(log.contains(SUITE_FINISHED), "Godot quit before the suite finished:\n{log}");
        log
    }

    fn command(&self) -> Command {
        let mut command = match self.address_space {
            Some(bytes) => {
                let mut prlimit = Command::new("prlimit");
                prlimit.arg(format!("--as={bytes}")).arg(&self.program);
                prlimit
            }
            None => Command::new(&self.program),
        };
        match self.display {
            Some(display) => command
                .env("DISPLAY", display.name())
                .args(["--display-driver", "x11", "--audio-driver", "Dummy"])
                .args(["--rendering-method", "gl_compatibility"]),
            None => command.arg("--headless"),
        };
        command.envs(USER_FOLDER_VARIABLES.map(|variable| (variable, &self.user_folder)));
        command.current_dir(self.folder).args(&self.arguments);
        command
    }
}
