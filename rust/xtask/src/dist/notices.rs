//! Gathers the licences of the code that is linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

const INTRODUCTION: &str = "\
Third-party notices for Dungeon Generator

The addon's libraries contain the software below; some of it is used on one platform only. Ship this
file and LICENSE with your game. Each Rust package is unmodified, and its source code is published
under the name and version given, at the address given.
";
/// Where Debian keeps the terms of the start-up code that its MinGW-w64 links in.
const MINGW_TERMS: &str = "/usr/share/doc/mingw-w64-common/copyright";

/// One piece of software.
struct Notice {
    name: String,
    licence: String,
    source: String,
    texts: Vec<String>,
}

/// Told by a message that the runtime's start-up code carries.
pub fn has_mingw_runtime(file: &[u8]) -> bool {
    file.starts_with(b"MZ") && String::from_utf8_lossy(file).contains("Mingw-w64 runtime failure")
}

pub fn write(shell: &Shell, uses_mingw: bool) -> Result<String> {
    let mut notices = linked_packages(shell)?;
    notices.push(Notice {
        name: "The Rust standard library".into(),
        licence: "MIT OR Apache-2.0".into(),
        source: "https://github.com/rust-lang/rust".into(),
        texts: standard_texts("Apache-2.0")?,
    });
    if uses_mingw {
        let terms = shell.read_file(MINGW_TERMS);
        notices.push(Notice {
            name: "The MinGW-w64 runtime".into(),
            licence: "ZPL-2.1 and others".into(),
            source: "https://www.mingw-w64.org".into(),
            texts: terms.map_or_else(|_| standard_texts("ZPL-2.1"), |text| Ok(vec![text]))?,
        });
    }

    let mut page = format!("{INTRODUCTION}\n");
    let mut names_by_text = BTreeMap::<&str, Vec<&str>>::new();
    for Notice { name, licence, source, texts } in &notices {
        page += &format!("{name} ({licence}): {source}\n");
        for text in texts {
            names_by_text.entry(text.trim()).or_default().push(name);
        }
    }
    let rule = "=".repeat(80);
    for (text, names) in names_by_text {
        page += &format!("\n{rule}\n{}\n{rule}\n\n{text}\n", names.join("\n"));
    }
    Ok(page)
}

fn linked_packages(shell: &Shell) -> Result<Vec<Notice>> {
    // Unlike `cargo metadata`, this leaves out what only the rest of the workspace turns on.
    let tree = cmd!(shell, "cargo tree -p dungeon-godot --edges normal,no-proc-macro")
        .args(["--target", "all", "--prefix", "none"])
        .read()?;
    let linked: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let metadata = cmd!(shell, "cargo metadata --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut notices = Vec::new();
    for package in metadata["packages"].as_array().context("no packages from Cargo")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        // Our own packages are listed with their folder, so they do not match.
        if linked.contains(name.as_str()) {
            let folder = Path::new(field("manifest_path")).with_file_name("");
            let mut texts = licence_files(shell, &folder)?;
            if texts.is_empty() {
                texts = standard_texts(field("license"))
                    .with_context(|| format!("{name} has no licence that we can name"))?;
            }
            let (licence, source) = (field("license").into(), field("repository").into());
            notices.push(Notice { name, licence, source, texts });
        }
    }
    Ok(notices)
}

fn licence_files(shell: &Shell, folder: &Path) -> Result<Vec<String>> {
    let is_licence = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        path.is_file() && ["licen", "copy", "notice"].iter().any(|start| name.starts_with(start))
    };
    let files = shell.read_dir(folder)?.into_iter().filter(|path| is_licence(path));
    files.map(|path| Ok(shell.read_file(path)?.replace("\r\n", "\n"))).collect()
}

/// For packages that name their licence without including it, as godot-rust's do.
fn standard_texts(expression: &str) -> Result<Vec<String>> {
    let expression = spdx::Expression::parse_mode(expression, spdx::ParseMode::LAX)?;
    let licences = expression.requirements().map(|it| it.req.license.id());
    licences.map(|id| Ok(id.context("not a standard licence")?.text().to_owned())).collect()
}
