//! `cargo xtask`: everything needed to get from a fresh checkout to a running, tested addon.

mod addon;
mod cache;
mod demo;
mod godot;
mod lint;
mod ollama;
mod system;
mod test;
mod type_check;
mod workspace;

use anyhow::Result;
use clap::Parser;

use crate::workspace::Workspace;

/// Builds, runs, tests and measures the project, setting up whatever that needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the addon and the `dungeon-generator` program
    Build,
    /// Start the demo; without a display, print its map
    Run {
        /// Open the demo in the editor instead
        #[arg(long)]
        editor: bool,
    },
    /// Run the lints and the tests
    Test {
        /// Run only the tests whose name contains this, and no lints
        filter: Option<String>,
    },
    /// Test descriptions against a real Ollama, fetching a small model on first use
    TestOllama,
    /// Print the benchmark tables
    Bench {
        /// Run only the sections whose name contains this, such as `core` or `godot_update`
        filter: Option<String>,
    },
    /// Redraw the addon's bundled art
    Art,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let workspace = Workspace::locate()?;
    match task {
        Task::Build => addon::build(&workspace),
        Task::Run { editor } => demo::run(&workspace, editor),
        Task::Test { filter } => test::test(&workspace, filter.as_deref()),
        Task::TestOllama => test::test_ollama(&workspace),
        Task::Bench { filter } => test::bench(&workspace, filter.as_deref()),
        Task::Art => addon::draw_art(&workspace),
    }
}
