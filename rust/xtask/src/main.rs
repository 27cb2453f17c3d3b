//! `cargo xtask`: everything needed to get from a fresh checkout to a running, tested addon.

mod addon;
mod cache;
mod conda;
mod cross;
mod demo;
mod dist;
mod godot;
mod lint;
mod ollama;
mod python;
mod release_checks;
mod system;
mod test;
mod type_check;
mod workspace;

use std::path::{self, PathBuf};

use anyhow::Result;
use clap::Parser;

use crate::dist::Platform;
use crate::release_checks::Check;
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
    /// Run the slow checks that a release should pass as well
    TestRelease {
        /// All of them by default
        checks: Vec<Check>,
    },
    /// Write the addon's zip under target/dist
    Dist {
        /// By default this machine's, and on Linux also Windows
        platforms: Vec<Platform>,
        /// Build nothing, and pack the libraries in this folder
        #[arg(long, value_name = "FOLDER", conflicts_with = "platforms")]
        prebuilt: Option<PathBuf>,
    },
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
        Task::TestRelease { checks } => release_checks::run(&workspace, &checks),
        Task::Dist { prebuilt: Some(libraries), .. } => {
            dist::pack(&workspace, &path::absolute(libraries)?, &workspace.dist()).map(drop)
        }
        Task::Dist { platforms, .. } => {
            let platforms = if platforms.is_empty() { Platform::defaults() } else { platforms };
            dist::build(&workspace, &platforms, &workspace.dist()).map(drop)
        }
        Task::Bench { filter } => test::bench(&workspace, filter.as_deref()),
        Task::Art => addon::draw_art(&workspace),
    }
}
