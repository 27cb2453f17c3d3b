//! Runs real Godot on scratch projects, and fails on anything unexpected in its log.
//!
//! Everything here panics on failure, as a test should.

mod display;
mod environment;
mod export;
mod launch;
mod log;
mod ollama;
mod picture;
mod process;
mod program;
mod project;

pub use display::Display;
pub use environment::{addon_zip, dungeon_generator_program, repository};
pub use export::Game;
pub use launch::Launch;
pub use ollama::{RealOllama, Stub, vacated_address};
pub use picture::Picture;
pub use program::{Finished, program};
pub use project::{Project, Snapshot};
