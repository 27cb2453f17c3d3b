//! Writes one `#[test]` for each GDScript suite, for `e2e/suites.rs` to include.

use std::path::Path;
use std::{env, fs};

fn main() {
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
