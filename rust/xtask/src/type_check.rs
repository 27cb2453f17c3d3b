//! Has Godot compile every script of a project, with untyped declarations as errors.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::godot::Godot;
use crate::lint::gdscript_files;

/// Godot spares addons by default: `exclude_addons` up to 4.5, `directory_rules` from 4.6.
const STRICT_SETTINGS: &str = r#"
[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={"res://addons": 1}
"#;

/// Works on a copy, so that the project's own settings stay as they are.
pub fn check_project(godot: &Godot, project: &Path) -> Result<()> {
    let scripts = gdscript_files(project, &[])?;
    ensure!(!scripts.is_empty(), "{} has no scripts to check", project.display());
    eprintln!("Type-checking {} GDScript files", scripts.len());

    let copy = tempfile::tempdir()?;
    let copy = copy.path();
    dircpy::copy_dir(project, copy)?;
    godot.import(copy)?;
    File::options()
        .append(true)
        .open(copy.join("project.godot"))?
        .write_all(STRICT_SETTINGS.as_bytes())?;

    // Unlike `--check-only`, a script that loads the others knows the project's autoloads.
    fs::write(copy.join("load_scripts.gd"), include_str!("load_scripts.gd"))?;
    let mut arguments = vec!["--script", "res://load_scripts.gd", "--"];
    for script in &scripts {
        arguments.push(script.to_str().context("a script's path is not UTF-8")?);
    }
    let errors = godot.run_headless(copy, &arguments)?;
    ensure!(!errors.contains("ERROR:"), "Godot's type check failed:\n{errors}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_script(path: &str, source: &str) -> Result<()> {
        let godot = Godot::from_environment()?.expect("GODOT_BIN is unset; run `cargo xtask test`");
        let shell = xshell::Shell::new()?;
        let project = tempfile::tempdir()?;
        shell.write_file(project.path().join("project.godot"), "config_version=5\n")?;
        shell.write_file(project.path().join(path), format!("extends Node\n{source}\n"))?;
        check_project(&godot, project.path())
    }

    #[test]
    fn accepts_a_typed_script() {
        check_script("game.gd", "var health := 3").unwrap();
    }

    #[test]
    fn refuses_an_untyped_declaration_even_in_an_addon() {
        for path in ["game.gd", "addons/tool/tool.gd"] {
            let error = check_script(path, "var health = 3").unwrap_err().to_string();
            assert!(error.contains("has no static type") && error.contains(path), "{error}");
        }
    }

    #[test]
    fn refuses_a_wrong_type() {
        let error = check_script("game.gd", "var health: int = 'full'").unwrap_err().to_string();
        assert!(error.contains("Cannot assign"), "{error}");
    }
}
