//! Runs the tests and the benchmarks with everything that they expect in place.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::dist::{self, Platform};
use crate::godot::Godot;
use crate::workspace::Workspace;
use crate::{addon, lint, ollama, system};

/// Names the zip that the end-to-end tests install.
pub const ZIP_VARIABLE: &str = "DUNGEON_ADDON_ZIP";

pub fn test(workspace: &Workspace, filter: Option<&str>) -> Result<()> {
    system::require(system::WINDOW_LIBRARIES.iter().chain(system::TEST_PROGRAMS))?;
    let godot = set_up(workspace)?;
    let shell = &workspace.shell;
    shell.set_var("GODOT_RELEASE_TEMPLATE", godot.find_or_install_release_template()?);
    let zip = match shell.var_os(ZIP_VARIABLE) {
        Some(zip) => std::path::absolute(zip)?,
        None => dist::build(workspace, &[Platform::host()], &workspace.target.join("tmp/dist"))?,
    };
    shell.set_var(ZIP_VARIABLE, zip);
    if filter.is_none() {
        lint::lint(workspace, &godot)?;
    }

    // dungeon-godot works only inside Godot, where the end-to-end tests cover it.
    let tests = cmd!(shell, "cargo test --workspace --exclude dungeon-godot --no-fail-fast");
    let passed = run_and_count_passed(tests.args(filter).into())?;
    ensure!(passed > 0, "no test ran");
    println!("{passed} passed, 0 failed");
    Ok(())
}

pub fn test_ollama(workspace: &Workspace) -> Result<()> {
    set_up(workspace)?;
    ollama::set_up(&workspace.shell)?;
    let tests = cmd!(workspace.shell, "cargo test --workspace --exclude dungeon-godot --test e2e");
    let passed =
        run_and_count_passed(tests.args(["real_ollama", "--", "--ignored", "--nocapture"]).into())?;
    ensure!(passed > 0, "no test ran");
    Ok(())
}

/// Each section is a bench target, so Cargo does the matching, and lists them if none matches.
pub fn bench(workspace: &Workspace, filter: Option<&str>) -> Result<()> {
    set_up(workspace)?;
    let sections = filter.map_or("*".into(), |filter| format!("*{filter}*"));
    Ok(cmd!(workspace.shell, "cargo bench -p dungeon-tests --bench {sections}").run()?)
}

/// Finds Godot, builds the project and tells later commands where both are.
fn set_up(workspace: &Workspace) -> Result<Godot> {
    let godot = Godot::find_or_install()?;
    addon::build(workspace)?;
    workspace.shell.set_var("GODOT_BIN", &godot.path);
    workspace.shell.set_var("DUNGEON_GENERATOR_BIN", workspace.program());
    Ok(godot)
}

/// Cargo succeeds even when nothing ran, so this reads the summaries as they go by.
fn run_and_count_passed(mut cargo_test: Command) -> Result<u32> {
    let mut cargo = cargo_test.stdout(Stdio::piped()).spawn()?;
    let mut passed = 0;
    for line in BufReader::new(cargo.stdout.take().context("no output from Cargo")?).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        println!("{line}");
        passed += passed_in_summary(&line).unwrap_or(0);
    }
    ensure!(cargo.wait()?.success(), "the tests failed");
    Ok(passed)
}

fn passed_in_summary(line: &str) -> Option<u32> {
    let (before, _) = line.strip_prefix("test result: ")?.split_once(" passed")?;
    before.rsplit(' ').next()?.parse().ok()
}
