//! The platforms that the addon has a library for.

use std::env::consts::OS;

use clap::ValueEnum;

use crate::godot::ARCHITECTURE;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Platform {
    /// This machine's processor; only on Linux
    Linux,
    /// x86-64; cross-built with MinGW-w64 elsewhere than on Windows
    Windows,
    /// Universal; only on macOS
    Macos,
    /// arm64; needs the NDK in ANDROID_NDK_HOME
    Android,
}

impl Platform {
    pub fn host() -> Self {
        match OS {
            "windows" => Self::Windows,
            "macos" => Self::Macos,
            _ => Self::Linux,
        }
    }

    /// This machine's, and Windows where we can install its linker.
    pub fn defaults() -> Vec<Self> {
        match Self::host() {
            Self::Linux => vec![Self::Linux, Self::Windows],
            host => vec![host],
        }
    }

    pub fn library_name(self) -> String {
        match self {
            Self::Linux => format!("libdungeon_generator.linux.{ARCHITECTURE}.so"),
            Self::Windows => "dungeon_generator.windows.x86_64.dll".into(),
            Self::Macos => "libdungeon_generator.macos.dylib".into(),
            Self::Android => "libdungeon_generator.android.arm64.so".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_lists_every_platforms_library() {
        let listed =
            include_str!("../../../../addons/dungeon_generator/dungeon_generator.gdextension");
        for name in Platform::value_variants().iter().map(|platform| platform.library_name()) {
            assert!(listed.contains(&format!("\"bin/{name}\"")), "{name}");
        }
    }
}
