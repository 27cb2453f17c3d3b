//! Writes one `#[test]` for each GDScript suite, for `e2e/suites.rs` to include.

use std::path::Path;
use std::{env, fs};

fn main() {
    // Only an attribute can make Cargo report a test as skipped.
    println!("cargo::rerun-if-env-changed=DUNGEON_TILESET_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(has_corpus)");
    if env::var_os("DUNGEON_TILESET_CORPUS").is_some() {
        println!("cargo::rustc-cfg=has_corpus");
    }

    println!("cargo::rerun-if-changed=godot/suites");
    // Without the folder there are no tests, which `e2e/suites.rs` reports.
    let files = fs::read_dir("godot/suites").into_iter().flatten();
    let mut names: Vec<String> = files
        .filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix("_test.gd")?.into()))
        .collect();
    names.sort();

    let mut code = format!("const SUITES: &[&str] = &{names:?};\n");
    for name in names {
        code += &format!("#[test]\nfn r#{name}() {{ run({name:?}); }}\n");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("suites.rs"), code).unwrap();
}
