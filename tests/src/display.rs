//! A private X display with a window manager. Linux only.

use std::process::Command;
use std::time::Duration;

use crate::process::Process;

const SCREEN: &str = "1600x900x24";
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Stops on drop.
pub struct Display {
    name: String,
    _window_manager: Process,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        // With `-displayfd`, Xvfb picks a free number and prints it once it is ready.
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"]);
        let mut server = Process::start(&mut xvfb, TIME_LIMIT);
        let number = server.wait_for_line("a display number", |line| line.parse::<u32>().is_ok());
        let name = format!(":{number}");

        // Without a window manager, Godot's editor is clipped and gets no keyboard focus.
        let mut openbox = Command::new("openbox");
        openbox.env("DISPLAY", &name).args(["--sm-disable", "--startup", "echo ready"]);
        let mut window_manager = Process::start(&mut openbox, TIME_LIMIT);
        window_manager.wait_for_line("ready", |line| line == "ready");

        Self { name, _window_manager: window_manager, _server: server }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}
