//! Checks that are too slow, or need too much installed, for every `cargo xtask test`.

use anyhow::Result;
use clap::ValueEnum;
use xshell::cmd;

use crate::dist::{self, Platform};
use crate::workspace::Workspace;
use crate::{conda, cross, system, test};

#[derive(Clone, Copy, ValueEnum)]
pub enum Check {
    /// Check the GitHub Actions workflow with actionlint
    Workflow,
    /// Run the seed catalogue as 32-bit WebAssembly, which has no threads, clock or files
    Wasm,
    /// Build the zip in a fresh clone of the last commit, and test it
    Clone,
}

pub fn run(workspace: &Workspace, checks: &[Check]) -> Result<()> {
    let checks = if checks.is_empty() { Check::value_variants() } else { checks };
    checks.iter().try_for_each(|check| match check {
        Check::Workflow => lint_workflow(workspace),
        Check::Wasm => run_catalogue_as_wasm(workspace),
        Check::Clone => test_fresh_clone(workspace),
    })
}

fn lint_workflow(workspace: &Workspace) -> Result<()> {
    let shell = &workspace.shell;
    let install = |_| -> Result<_> {
        let programs = conda::install(shell, "actionlint", &["actionlint"], "install actionlint")?;
        Ok(programs.join("actionlint"))
    };
    let actionlint = which::which("actionlint").or_else(install)?;
    Ok(cmd!(shell, "{actionlint} -verbose").run()?)
}

fn run_catalogue_as_wasm(workspace: &Workspace) -> Result<()> {
    system::require(system::NODE)?;
    let built = cross::build(workspace, "wasm32-unknown-unknown", "dungeon-catalogue")?;
    let module = built.join("dungeon-catalogue.wasm");
    Ok(cmd!(workspace.shell, "node rust/dungeon-catalogue/run_wasm.mjs {module}").run()?)
}

fn test_fresh_clone(workspace: &Workspace) -> Result<()> {
    let shell = &workspace.shell;
    let scratch = tempfile::tempdir()?;
    let clone = scratch.path();
    let url = format!("file://{}", workspace.root.display());
    cmd!(shell, "git clone --quiet {url} {clone}").run()?;
    {
        let _in_clone = shell.push_dir(clone);
        let _own_build = shell.push_env("CARGO_TARGET_DIR", clone.join("target"));
        let host = Platform::host().to_possible_value().map(|value| value.get_name().to_owned());
        cmd!(shell, "cargo xtask dist {host...}").run()?;
    }
    shell.set_var(test::ZIP_VARIABLE, clone.join("target/dist").join(dist::ZIP_NAME));
    test::test(workspace, Some("distribution::"))
}
