//! The dungeons that are measured.

use std::fmt;

use dungeon_core::settings::Algorithm;
use dungeon_core::{Dungeon, Plan, Settings};

pub const SMALL: Size = Size { width: 80, height: 60 };
pub const MEDIUM: Size = Size { width: 256, height: 256 };
pub const LARGE: Size = Size { width: 1024, height: 1024 };
pub const SIZES: [Size; 3] = [SMALL, MEDIUM, LARGE];

#[derive(Clone, Copy)]
pub struct Size {
    pub width: i64,
    pub height: i64,
}

impl Size {
    pub fn cells(self) -> f64 {
        (self.width * self.height) as f64
    }

    pub fn settings(self, algorithm: Algorithm) -> Settings {
        Settings { algorithm, width: self.width, height: self.height, ..Settings::default() }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// Everything from checking the settings to verifying the result.
pub fn complete_dungeon(settings: &Settings, seed: i64) -> Dungeon {
    dungeon_core::generate(&Plan::new(settings).unwrap(), seed).unwrap()
}
