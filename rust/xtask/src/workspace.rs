//! Where things are in the checkout.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub struct Workspace {
    /// Runs commands in the workspace's root.
    pub shell: Shell,
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Workspace {
    /// Asks Cargo, so that `CARGO_TARGET_DIR` and Cargo's own configuration are honoured.
    pub fn locate() -> Result<Self> {
        let shell = Shell::new()?;
        let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let folder = |key: &str| {
            metadata[key]
                .as_str()
                .map(PathBuf::from)
                .with_context(|| format!("no {key} from Cargo"))
        };
        let (root, target) = (folder("workspace_root")?, folder("target_directory")?);
        shell.change_dir(&root);
        // A relative value would mean another folder after the change of directory.
        shell.set_var("CARGO_TARGET_DIR", &target);
        Ok(Self { shell, root, target })
    }

    pub fn addon(&self) -> PathBuf {
        self.root.join("addons/dungeon_generator")
    }

    pub fn demo(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    pub fn demo_addon(&self) -> PathBuf {
        self.demo().join("addons/dungeon_generator")
    }

    pub fn dist(&self) -> PathBuf {
        self.target.join("dist")
    }

    pub fn program(&self) -> PathBuf {
        self.target.join(format!("release/dungeon-generator{EXE_SUFFIX}"))
    }
}
