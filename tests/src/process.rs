//! A child process that cannot outlive its test or hang it.

use std::fs;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub struct Process {
    name: String,
    child: Child,
    /// Both output streams, in the order of writing. Unlike a pipe, a file never fills up.
    log: NamedTempFile,
    started: Instant,
    time_limit: Duration,
}

impl Process {
    pub fn start(command: &mut Command, time_limit: Duration) -> Self {
        let name = command.get_program().to_string_lossy().into_owned();
        let log = NamedTempFile::new().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        let child = command.stdin(Stdio::null()).stdout(stream()).stderr(stream()).spawn();
        let child = child.unwrap_or_else(|error| panic!("cannot start {name}: {error}"));
        Self { name, child, log, started: Instant::now(), time_limit }
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned()
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            self.pause("an exit");
        }
    }

    /// Returns the first complete line that is accepted, whenever it was printed.
    pub fn wait_for_line(&mut self, description: &str, accept: impl Fn(&str) -> bool) -> String {
        loop {
            // Asked before reading, so that a last line before the exit is not missed.
            let exit = self.child.try_wait().unwrap();
            let log = self.log();
            let complete_lines = log.rsplit_once('\n').unwrap_or_default().0;
            if let Some(line) = complete_lines.lines().find(|line| accept(line)) {
                return line.to_owned();
            }
            if let Some(status) = exit {
                panic!("{} ended with {status} before printing {description}:\n{log}", self.name);
            }
            self.pause(description);
        }
    }

    fn pause(&self, awaited: &str) {
        assert!(
            self.started.elapsed() < self.time_limit,
            "timed out after {:?} waiting for {awaited} from {}:\n{}",
            self.time_limit,
            self.name,
            self.log()
        );
        thread::sleep(POLL_INTERVAL);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Errors are ignored: a panic while a failed test unwinds would abort all the others.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
