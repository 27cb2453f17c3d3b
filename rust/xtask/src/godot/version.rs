//! Reads the output of `godot --version`.

use anyhow::{Context, Result, ensure};

/// The API level that the extension is built for.
const OLDEST_SUPPORTED: [u32; 2] = [4, 4];

#[derive(Debug)]
pub struct Version {
    /// Major, minor and, unless it is zero, patch.
    numbers: Vec<u32>,
    /// Such as `stable` or `rc1`.
    status: String,
}

impl Version {
    pub fn parse_supported(printed: &str) -> Result<Self> {
        let version = printed
            .lines()
            .find_map(Self::parse)
            .with_context(|| format!("`--version` printed {printed:?}, not a version of Godot"))?;
        let [major, minor] = OLDEST_SUPPORTED;
        ensure!(
            version.numbers[..2] >= OLDEST_SUPPORTED[..],
            "Godot {} is too old; {major}.{minor} or later is needed",
            version.release_name()
        );
        Ok(version)
    }

    fn parse(line: &str) -> Option<Self> {
        let parts: Vec<&str> = line.trim().split('.').collect();
        let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
        let status = parts.get(numbers.len())?.to_string();
        (numbers.len() >= 2).then_some(Self { numbers, status })
    }

    /// As in the names of downloads: `4.6.3-stable`.
    pub fn release_name(&self) -> String {
        let numbers: Vec<String> = self.numbers.iter().map(u32::to_string).collect();
        format!("{}-{}", numbers.join("."), self.status)
    }

    /// As in the editor's folder of export templates: `4.6.3.stable`.
    pub fn templates_folder_name(&self) -> String {
        self.release_name().replace('-', ".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_supported_versions() {
        for (printed, release, folder) in [
            ("4.4.stable.official.4c311cbee", "4.4-stable", "4.4.stable"),
            ("4.6.3.stable.debian4.6.3+ds-2\n", "4.6.3-stable", "4.6.3.stable"),
            ("A wrapper's notice.\n4.10.rc1.official.1234", "4.10-rc1", "4.10.rc1"),
        ] {
            let version = Version::parse_supported(printed).unwrap();
            assert_eq!(version.release_name(), release);
            assert_eq!(version.templates_folder_name(), folder);
        }
    }

    #[test]
    fn refuses_old_versions_and_other_programs() {
        for (printed, reason) in [
            ("4.3.stable.official.77dcf97d8", "4.3-stable is too old"),
            ("3.5.2.stable.custom_build", "3.5.2-stable is too old"),
            ("git version 2.47.3", "not a version of Godot"),
            ("", "not a version of Godot"),
        ] {
            let error = Version::parse_supported(printed).unwrap_err().to_string();
            assert!(error.contains(reason), "{error}");
        }
    }
}
