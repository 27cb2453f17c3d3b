//! Downloads, verifies and unpacks Godot's official releases.

use std::env::consts::OS;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha512};
use xshell::{Shell, cmd};
use zip::ZipArchive;

use super::ARCHITECTURE;
use super::version::Version;
use crate::{cache, system};

const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";
/// The release that is installed for those who have no Godot.
const RELEASE: &str = "4.6.3-stable";

/// Returns the editor's path.
pub fn install() -> Result<PathBuf> {
    let platform = match OS {
        "windows" => "win64.exe".to_owned(),
        "macos" => "macos.universal".to_owned(),
        _ => format!("{OS}.{ARCHITECTURE}"),
    };
    let name = format!("Godot_v{RELEASE}_{platform}");
    let folder = cache::install_once(&format!("godot-{RELEASE}"), |folder| {
        let mut archive =
            download(&format!("{RELEASES}/{RELEASE}"), &format!("{name}.zip"), folder)?;
        Ok(archive.extract(folder)?)
    })?;
    Ok(folder.join(if OS == "macos" { "Godot.app/Contents/MacOS/Godot" } else { &name }))
}

/// Keeps only this platform's template: the whole archive is over a gigabyte.
pub fn install_release_template(version: &Version) -> Result<PathBuf> {
    let release = version.release_name();
    let folder = cache::install_once(&format!("template-{release}"), |folder| {
        let name = format!("Godot_v{release}_export_templates.tpz");
        extract_template(download(&format!("{RELEASES}/{release}"), &name, folder)?, folder)
    })?;
    Ok(folder.join(template_name()))
}

/// Where the editor's "Manage Export Templates" puts the template.
pub fn template_installed_by_editor(version: &Version) -> Option<PathBuf> {
    let godot_data = dirs::data_dir()?.join(if OS == "linux" { "godot" } else { "Godot" });
    let templates = godot_data.join("export_templates").join(version.templates_folder_name());
    Some(templates.join(template_name()))
}

fn template_name() -> String {
    match OS {
        "windows" => format!("windows_release_{ARCHITECTURE}.exe"),
        "macos" => "macos.zip".to_owned(),
        _ => format!("{OS}_release.{ARCHITECTURE}"),
    }
}

fn extract_template(mut archive: ZipArchive<File>, folder: &Path) -> Result<()> {
    let mut template = archive.by_name(&format!("templates/{}", template_name()))?;
    io::copy(&mut template, &mut File::create(folder.join(template_name()))?)?;
    Ok(())
}

/// Opens the archive only if it has the SHA-512 that the release publishes for it.
/// The file is kept in `scratch`, and is gone once the archive is dropped.
fn download(release_url: &str, name: &str, scratch: &Path) -> Result<ZipArchive<File>> {
    system::require(system::CURL)?;
    let shell = Shell::new()?;
    let progress = if io::stderr().is_terminal() { "--progress-bar" } else { "--silent" };
    let curl = || cmd!(shell, "curl --fail --location --retry 3 --show-error {progress}").quiet();

    let checksums = curl().arg(format!("{release_url}/SHA512-SUMS.txt")).read()?;
    let expected = checksums
        .lines()
        .find_map(|line| line.strip_suffix(name)?.strip_suffix("  "))
        .with_context(|| format!("the release lists no checksum for {name}"))?;

    let path = tempfile::NamedTempFile::new_in(scratch)?.into_temp_path();
    curl().arg(format!("{release_url}/{name}")).arg("--output").arg(&path).run()?;
    let actual = sha512(&path)?;
    ensure!(actual == expected, "{name} has the SHA-512 {actual}, but should have {expected}");
    Ok(ZipArchive::new(File::open(&path)?)?)
}

fn sha512(path: &Path) -> Result<String> {
    let mut file = BufReader::new(File::open(path)?);
    let mut hasher = Sha512::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::io::Write;
    use std::os::unix::fs::PermissionsExt;

    use tempfile::{TempDir, tempdir};
    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;

    /// A folder laid out like a release, whose `godot.zip` holds one executable file.
    fn publish(file_name: &str) -> TempDir {
        let release = tempdir().unwrap();
        let archive = release.path().join("godot.zip");
        let mut zip = ZipWriter::new(File::create(&archive).unwrap());
        zip.start_file(file_name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(b"engine").unwrap();
        zip.finish().unwrap();
        let checksums = format!("00  mono_godot.zip\n{}  godot.zip\n", sha512(&archive).unwrap());
        fs::write(release.path().join("SHA512-SUMS.txt"), checksums).unwrap();
        release
    }

    fn download_from(release: &TempDir, name: &str) -> Result<ZipArchive<File>> {
        download(&format!("file://{}", release.path().display()), name, release.path())
    }

    #[test]
    fn unpacks_an_editor_that_can_be_started() {
        let folder = tempdir().unwrap();
        download_from(&publish("godot"), "godot.zip").unwrap().extract(&folder).unwrap();
        let editor = folder.path().join("godot");
        assert_eq!(fs::read(&editor).unwrap(), b"engine");
        assert_eq!(editor.metadata().unwrap().permissions().mode() & 0o777, 0o755);
    }

    #[test]
    fn unpacks_this_platforms_template() {
        let release = publish(&format!("templates/{}", template_name()));
        let folder = tempdir().unwrap();
        extract_template(download_from(&release, "godot.zip").unwrap(), folder.path()).unwrap();
        assert_eq!(fs::read(folder.path().join(template_name())).unwrap(), b"engine");
    }

    #[test]
    fn refuses_an_archive_with_a_wrong_checksum() {
        let release = publish("godot");
        let other = publish("something else");
        fs::copy(other.path().join("godot.zip"), release.path().join("godot.zip")).unwrap();
        let error = download_from(&release, "godot.zip").unwrap_err().to_string();
        assert!(error.contains("but should have"), "{error}");
    }

    #[test]
    fn refuses_an_archive_without_a_checksum() {
        let error = download_from(&publish("godot"), "other.zip").unwrap_err().to_string();
        assert!(error.contains("no checksum for other.zip"), "{error}");
    }

    #[test]
    fn hashes_a_file_of_many_chunks_as_the_standard_says() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "a".repeat(1_000_000)).unwrap();
        assert!(sha512(file.path()).unwrap().starts_with("e718483d0ce769644e2e42c7bc15b463"));
    }
}
