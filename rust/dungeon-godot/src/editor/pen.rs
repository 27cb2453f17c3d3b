//! Draws in a dungeon's cells on the editor's 2D view. Lines and text keep their size at any zoom.

use crate::generator::{Generator, designing};
use dungeon_core::{Cell, Rect};
use godot::classes::{Control, EditorInterface};
use godot::prelude::*;

pub(super) struct Pen {
    canvas: Gd<Control>,
    to_view: Transform2D,
    /// The cells in view.
    pub window: Rect,
    scale: f32,
}

/// From 0xRRGGBB.
pub(super) fn color(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

impl Pen {
    pub fn new(generator: &Generator, canvas: &Gd<Control>) -> Self {
        let to_view = generator.get_viewport_transform() * designing::cells_to_global(generator);
        let seen = crate::stage::inverse(to_view) * Rect2::new(Vector2::ZERO, canvas.get_size());
        let [first, last] =
            [seen.position, seen.end()].map(|corner| crate::convert::cell(corner.to_vector2i()));
        let window = Rect::square(first, 1).hull(Rect::square(last, 1)).grown(1);
        let scale = EditorInterface::singleton().get_editor_scale();
        Self { canvas: canvas.clone(), to_view, window, scale }
    }

    pub fn sees(&self, cells: Rect) -> bool {
        !self.window.intersection(cells).is_empty()
    }

    /// In the editor's pixels.
    pub fn cell_size(&self) -> f32 {
        self.to_view.a.length() / self.scale
    }

    pub fn fill(&mut self, cells: Rect, color: Color) {
        self.canvas.draw_set_transform_matrix(self.to_view);
        self.canvas.draw_rect(crate::convert::rect(cells).to_rect2(), color);
        self.canvas.draw_set_transform_matrix(Transform2D::IDENTITY);
    }

    pub fn outline(&mut self, rects: impl Iterator<Item = Rect>, color: Color, width: f32) {
        let sides = rects.filter(|&rect| self.sees(rect)).flat_map(|rect| {
            let Rect { left, top, right, bottom } = rect;
            let [a, b, c, d] = [(left, top), (right, top), (right, bottom), (left, bottom)]
                .map(|(x, y)| self.to_view * Vector2::new(x as f32, y as f32));
            [a, b, b, c, c, d, d, a]
        });
        let points = sides.collect();
        self.segments(&points, color, width);
    }

    /// From the middle of one cell to the middle of another.
    pub fn lines(&mut self, pairs: impl Iterator<Item = [Cell; 2]>, color: Color, width: f32) {
        let seen = pairs.filter(|&[a, b]| self.sees(Rect::square(a, 1).hull(Rect::square(b, 1))));
        let points = seen.flatten().map(|cell| self.middle(cell)).collect();
        self.segments(&points, color, width);
    }

    /// A square with a dark edge, at least `least_side` pixels wide.
    pub fn mark(&mut self, cell: Cell, color: Color, least_side: f32) {
        let side = (self.cell_size() * 0.4).max(least_side) * self.scale;
        let square = Rect2::new(self.middle(cell), Vector2::ZERO).grow(side / 2.0);
        self.canvas.draw_rect(square.grow(self.scale), Color::BLACK);
        self.canvas.draw_rect(square, color);
    }

    /// Centred just above the cell.
    pub fn label(&mut self, cell: Cell, text: &str, color: Color) {
        let Some(font) = self.canvas.get_theme_default_font() else { return };
        let size = self.canvas.get_theme_default_font_size();
        let width = font.get_string_size_ex(text).font_size(size).done().x;
        let at = self.middle(cell) - Vector2::new(width / 2.0, 8.0 * self.scale);
        let outline = self.canvas.draw_string_outline_ex(&font, at, text).font_size(size);
        outline.size((5.0 * self.scale) as i32).modulate(Color::BLACK).done();
        self.canvas.draw_string_ex(&font, at, text).font_size(size).modulate(color).done();
    }

    fn middle(&self, cell: Cell) -> Vector2 {
        self.to_view * Vector2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
    }

    fn segments(&mut self, points: &PackedVector2Array, color: Color, width: f32) {
        if !points.is_empty() {
            self.canvas.draw_multiline_ex(points, color).width(width * self.scale).done();
        }
    }
}
