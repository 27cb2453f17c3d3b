//! Writes PNG files, a band of rows at a time.

use super::pixels::Picture;
use dungeon_core::Cell;
use std::io::{self, Write};

/// Up to this many pixels, the time that better compression takes is not noticed.
const SMALL_PICTURE: i64 = 1 << 22;

impl Picture {
    pub(crate) fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_png(self.size(), [self.clone()], &mut bytes).expect("a sheet is never empty");
        bytes
    }
}

pub(super) fn write_png(
    size: Cell,
    bands: impl IntoIterator<Item = Picture>,
    output: impl Write,
) -> io::Result<()> {
    let mut output = Witness { output, failure: None };
    let written = encode(size, bands, &mut output);
    output.failure.map_or(written, Err)
}

fn encode(
    size: Cell,
    bands: impl IntoIterator<Item = Picture>,
    output: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgba);
    // Tiles repeat exactly, which filters would only hide.
    encoder.set_filter(png::Filter::NoFilter);
    let is_small = i64::from(size.x) * i64::from(size.y) <= SMALL_PICTURE;
    encoder.set_deflate_compression(png::DeflateCompression::Level(if is_small { 4 } else { 2 }));
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    for band in bands {
        rows.write_all(band.bytes())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// Keeps the error of a failed write, which the encoder turns into text. A closed pipe is known by its kind.
struct Witness<W> {
    output: W,
    failure: Option<io::Error>,
}

impl<W: Write> Write for Witness<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.output.write_all(bytes).map(|()| bytes.len());
        written.map_err(|cause| self.failure.get_or_insert(cause).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush().map_err(|cause| self.failure.get_or_insert(cause).kind().into())
    }
}
