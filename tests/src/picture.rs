//! Compares PNG files, and has Tiled draw maps.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use crate::program::Finished;

/// Renderers round differently when they blend.
const TOLERANCE: u8 = 8;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn open(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba);
        let pixels = bytes.as_chunks().0.to_vec();
        Self { width: frame.width as usize, height: frame.height as usize, pixels }
    }

    /// The map's tile layers, drawn by Tiled.
    pub fn from_tiled(map: impl AsRef<Path>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let picture = folder.path().join("map.png");
        let mut rasterizer = Command::new("tmxrasterizer");
        rasterizer.env("QT_QPA_PLATFORM", "offscreen").env("LC_ALL", "C.UTF-8");
        for objects in ["Rooms", "Doors", "Markers", "Spawns"] {
            rasterizer.args(["--hide-layer", objects]);
        }
        Finished::of(rasterizer.arg("--no-smoothing").arg(map.as_ref()).arg(&picture)).bytes();
        Self::open(picture)
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        self.pixels[y * self.width + x]
    }

    /// Without its clear edges.
    pub fn trimmed(&self) -> Self {
        let used = || (0..self.pixels.len()).filter(|&index| self.pixels[index][3] > 0);
        let columns = || used().map(|index| index % self.width);
        let (left, right) =
            (columns().min().expect("the picture is empty"), columns().max().unwrap());
        let (top, bottom) =
            (used().next().unwrap() / self.width, used().next_back().unwrap() / self.width);
        let pixels = (top..=bottom).flat_map(|y| (left..=right).map(move |x| self.pixel(x, y)));
        Self { width: right + 1 - left, height: bottom + 1 - top, pixels: pixels.collect() }
    }

    pub fn assert_like(&self, other: &Self, what: &str) {
        assert_eq!((self.width, self.height), (other.width, other.height), "the size of {what}");
        let seen = |pixel: [u8; 4]| {
            let shade = |channel: u8| (u32::from(channel) * u32::from(pixel[3]) / 255) as u8;
            [shade(pixel[0]), shade(pixel[1]), shade(pixel[2]), pixel[3]]
        };
        let differs = |&index: &usize| {
            let (ours, theirs) = (seen(self.pixels[index]), seen(other.pixels[index]));
            ours.iter().zip(theirs).any(|(ours, theirs)| ours.abs_diff(theirs) > TOLERANCE)
        };
        let wrong: Vec<_> = (0..self.pixels.len()).filter(differs).collect();
        if let Some(first) = wrong.first() {
            let (x, y) = (first % self.width, first / self.width);
            panic!("{} pixels of {what} differ, first at ({x}, {y})", wrong.len());
        }
    }
}
