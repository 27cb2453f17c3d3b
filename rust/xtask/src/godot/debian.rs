//! Unpacks Godot from Debian testing into the cache, since Debian 12 and 13 have only Godot 3.
//! This needs no root and leaves the system's packages alone.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cache;

/// The name of both the package and its program, which lies beside the editor.
pub const RELEASE_TEMPLATE: &str = "godot-template-release";

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// OpenGL comes along because the system's would not load against the newer C library.
const PACKAGES: [&str; 5] = ["godot", RELEASE_TEMPLATE, "libgl1", "libgl1-mesa-dri", "patchelf"];

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|os| os.lines().any(|line| line == "ID=debian"))
}

/// Returns the editor's path.
pub fn install() -> Result<PathBuf> {
    let root = cache::install_once(&format!("godot-debian-{SUITE}"), |root| {
        let shell = Shell::new()?;
        // Inside the install, so that starting over also removes an interrupted download.
        let apt_state = root.join("apt");
        for package in download_packages(&shell, &apt_state)? {
            cmd!(shell, "dpkg-deb --extract {package} {root}").quiet().run()?;
        }
        shell.remove_path(apt_state)?;
        use_unpacked_libraries(&shell, root)
    })?;
    Ok(root.join("usr/bin/godot"))
}

/// Gives apt an empty state of its own, so that it fetches every dependency too.
fn download_packages(shell: &Shell, state: &Path) -> Result<Vec<PathBuf>> {
    let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
    // Without release information, this works before the first `apt-get update`.
    let sources = cmd!(shell, "apt-get indextargets --no-release-info --format {format}").read()?;
    let mirror = main_mirror(&sources).context("apt has no source for Debian's main archive")?;

    for folder in ["lists/partial", "cache/archives/partial", "empty"] {
        shell.create_dir(state.join(folder))?;
    }
    let source = format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n");
    shell.write_file(state.join("sources.list"), source)?;
    shell.write_file(state.join("status"), "")?;

    let mut options = vec![
        "--option=APT::Install-Recommends=false".to_owned(),
        format!("--option=APT::Sandbox::User={}", cmd!(shell, "id -un").read()?),
    ];
    for (option, name) in [
        ("Dir::Etc::sourcelist", "sources.list"),
        ("Dir::Etc::sourceparts", "empty"),
        ("Dir::Etc::preferencesparts", "empty"),
        ("Dir::State::lists", "lists"),
        ("Dir::State::status", "status"),
        ("Dir::Cache", "cache"),
    ] {
        options.push(format!("--option={option}={}", state.join(name).display()));
    }
    let apt_get = || cmd!(shell, "apt-get -qq").args(&options).quiet();
    apt_get().args(["update", "--error-on=any"]).run()?;
    apt_get().args(["install", "--yes", "--download-only"]).args(PACKAGES).run()?;

    let mut packages = shell.read_dir(state.join("cache/archives"))?;
    packages.retain(|path| path.extension().is_some_and(|extension| extension == "deb"));
    Ok(packages)
}

/// Picks the address of Debian's own archive from lines of "address suite component".
fn main_mirror(sources: &str) -> Option<&str> {
    let sources = || sources.lines().filter_map(|line| line.strip_suffix(" main")?.split_once(' '));
    // Other vendors also call their folder `debian`, but have no suite of stable updates.
    let with_updates = sources().find(|(_, suite)| suite.ends_with("-updates"));
    let by_name = sources()
        .find(|(address, _)| address.ends_with("/debian/") || address.ends_with("/debian.list/"));
    with_updates.or(by_name).map(|(address, _)| address.trim_end_matches('/'))
}

/// The programs need a newer C library than the system's, so each is pointed at the unpacked one.
fn use_unpacked_libraries(shell: &Shell, root: &Path) -> Result<()> {
    let libraries = shell
        .read_dir(root.join("usr/lib"))?
        .into_iter()
        .find(|folder| folder.join("libc.so.6").exists())
        .context("the packages hold no C library")?;
    let loader = files_starting_with(shell, &libraries, "ld-linux")?
        .pop()
        .context("the packages hold no loader")?;
    let programs = root.join("usr/bin");
    let patchelf =
        || cmd!(shell, "{loader} --library-path {libraries} {programs}/patchelf").quiet();

    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    patchelf()
        .arg("--set-interpreter")
        .arg(&loader)
        .args(["--force-rpath", "--set-rpath", &search_path])
        .args([programs.join("godot"), programs.join(RELEASE_TEMPLATE)])
        .run()?;
    // Libraries with a search path of their own would not inherit the programs'.
    for prefix in ["libpulse", "libLLVM"] {
        for library in files_starting_with(shell, &libraries, prefix)? {
            patchelf().arg("--remove-rpath").arg(library).run()?;
        }
    }
    Ok(())
}

fn files_starting_with(shell: &Shell, folder: &Path, prefix: &str) -> Result<Vec<PathBuf>> {
    let mut files = shell.read_dir(folder)?;
    files.retain(|path| {
        !path.is_symlink()
            && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
    });
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::main_mirror;

    #[test]
    fn picks_the_main_archive_among_other_sources() {
        let sources = "https://vendor.example/debian/ bookworm main\n\
                       http://mirror.example/debian-security/ bookworm-security main\n\
                       http://mirror.example/archive/ bookworm main\n\
                       http://mirror.example/archive/ bookworm-updates main";
        assert_eq!(main_mirror(sources), Some("http://mirror.example/archive"));
    }

    #[test]
    fn accepts_an_address_or_a_list_of_mirrors() {
        for mirror in ["http://mirror.example/debian", "mirror+file:/etc/apt/mirrors/debian.list"] {
            assert_eq!(main_mirror(&format!("{mirror}/ trixie main")), Some(mirror));
        }
    }

    #[test]
    fn never_picks_the_security_archive() {
        assert_eq!(
            main_mirror("http://mirror.example/debian-security/ trixie-security main"),
            None
        );
    }
}
