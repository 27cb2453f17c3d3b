//! A picture kept as a list of stamps, so that a huge one is drawn and written a band at a time.

use super::encoding::write_png;
use super::pixels::{CLEAR, Picture, Rgba};
use dungeon_core::Cell;
use std::io::{self, Write};

const BAND_HEIGHT: i32 = 16;

/// One of a collage's stamps.
#[derive(Clone, Copy)]
pub(super) struct Stamp(u32);

pub struct Collage {
    size: Cell,
    background: Rgba,
    stamps: Vec<Picture>,
    /// What touches each band and where its top left corner is, in drawing order.
    bands: Vec<Vec<(Stamp, Cell)>>,
}

impl Collage {
    pub(super) fn new(size: Cell, background: Rgba) -> Self {
        let mut collage = Self { size, background, stamps: Vec::new(), bands: Vec::new() };
        collage.resize(size);
        collage
    }

    pub(super) fn size(&self) -> Cell {
        self.size
    }

    pub(super) fn resize(&mut self, size: Cell) {
        self.size = size;
        self.bands.resize_with(((size.y + BAND_HEIGHT - 1) / BAND_HEIGHT) as usize, Vec::new);
    }

    pub(super) fn stamp(&mut self, picture: Picture) -> Stamp {
        self.stamps.push(picture);
        Stamp(self.stamps.len() as u32 - 1)
    }

    pub(super) fn print(&mut self, stamp: Stamp, corner: Cell) {
        let bottom = (corner.y + self.stamps[stamp.0 as usize].size().y).min(self.size.y);
        for band in corner.y.max(0) / BAND_HEIGHT..=(bottom - 1).div_euclid(BAND_HEIGHT) {
            self.bands[band as usize].push((stamp, corner));
        }
    }

    /// For a picture that appears once.
    pub(super) fn paste(&mut self, picture: Picture, corner: Cell) {
        let stamp = self.stamp(picture);
        self.print(stamp, corner);
    }

    pub fn to_picture(&self) -> Picture {
        let mut picture = Picture::filled(self.size, CLEAR);
        for (top, band) in self.drawn_bands() {
            picture.draw(&band, Cell::new(0, top));
        }
        picture
    }

    pub fn write_png(&self, output: impl Write) -> io::Result<()> {
        write_png(self.size, self.drawn_bands().map(|(_, band)| band), output)
    }

    fn drawn_bands(&self) -> impl Iterator<Item = (i32, Picture)> {
        self.bands.iter().zip((0..).step_by(BAND_HEIGHT as usize)).map(|(prints, top)| {
            let size = Cell::new(self.size.x, BAND_HEIGHT.min(self.size.y - top));
            let mut band = Picture::filled(size, self.background);
            for &(stamp, corner) in prints {
                band.draw(&self.stamps[stamp.0 as usize], corner - Cell::new(0, top));
            }
            (top, band)
        })
    }
}
