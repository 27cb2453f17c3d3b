//! A grid of pixels and the few drawing operations that the skins need.

use crate::{Color, TILE_SIZE};

/// Pixels in rows from the top. Everything outside is clear, and drawing there does nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: i32,
    height: i32,
    pixels: Vec<Color>,
}

impl Image {
    pub(crate) fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> Color) -> Self {
        let pixels = points(width, height).map(|(x, y)| color(x, y)).collect();
        Self { width, height, pixels }
    }

    pub(crate) fn tile(color: impl Fn(i32, i32) -> Color) -> Self {
        Self::from_fn(TILE_SIZE, TILE_SIZE, color)
    }

    pub(crate) fn clear_tile() -> Self {
        Self::tile(|_, _| Color::CLEAR)
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn pixel(&self, x: i32, y: i32) -> Color {
        self.index(x, y).map_or(Color::CLEAR, |index| self.pixels[index])
    }

    /// A pixel of this image repeated in all directions.
    pub(crate) fn repeated_pixel(&self, x: i32, y: i32) -> Color {
        self.pixel(x.rem_euclid(self.width), y.rem_euclid(self.height))
    }

    /// Four bytes a pixel, row by row.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|color| color.0).collect()
    }

    pub(crate) fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header().expect("the image is not empty");
        writer.write_image_data(&self.to_rgba()).expect("the pixels match the header");
        writer.finish().expect("writing to memory cannot fail");
        bytes
    }

    /// This image with `top` blended over it, `top`'s first pixel at (`left`, `upper`).
    pub(crate) fn with(mut self, top: &Self, left: i32, upper: i32) -> Self {
        for (x, y) in points(top.width, top.height) {
            if let Some(index) = self.index(left + x, upper + y) {
                self.pixels[index] = top.pixel(x, y).over(self.pixels[index]);
            }
        }
        self
    }

    pub(crate) fn with_centered(self, top: &Self) -> Self {
        let (left, upper) = ((self.width - top.width) / 2, (self.height - top.height) / 2);
        self.with(top, left, upper)
    }

    /// Left and right swapped.
    pub(crate) fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.pixel(self.width - 1 - x, y))
    }

    /// Rows and columns swapped, which keeps light coming from the top left.
    pub(crate) fn transposed(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.pixel(y, x))
    }

    /// One pixel larger on each side, with a dark line around everything opaque.
    pub(crate) fn outlined(&self) -> Self {
        let outline = Self::from_fn(self.width + 2, self.height + 2, |x, y| {
            let touches = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|(dx, dy)| self.pixel(x - 1 + dx, y - 1 + dy).alpha() == u8::MAX);
            if touches { Color::INK } else { Color::CLEAR }
        });
        outline.with(self, 1, 1)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }
}

fn points(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
