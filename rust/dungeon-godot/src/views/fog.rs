use super::{Seen, find_generator, find_live, texture_of, window_around};
use crate::convert;
use dungeon_core::{Cell, Rect};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::{CanvasItem, ImageTexture};
use godot::prelude::*;

/// The fog is worked out for this many cells around the viewer, and is solid beyond.
const WINDOW: Cell = Cell::new(256, 192);

/// Hides what has not been explored, and dims what is out of sight.
///
/// Add it anywhere in a scene that has a `DungeonGenerator` with a `player`. It is drawn only in the running game.
#[derive(GodotClass)]
#[class(base = Node2D)]
pub struct DungeonFog {
    /// Empty finds the generator by itself.
    #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "DungeonGenerator", usage_flags = [DEFAULT])]
    generator: NodePath,
    /// Covers the cells that have never been seen.
    #[export]
    color: Color,
    /// How much of that colour covers explored cells that are out of sight.
    #[export(range = (0.0, 1.0, 0.01))]
    explored_opacity: f32,
    seen: Seen<(u64, u64, Color, f32)>,
    /// With the cells that it covers, and those of the map.
    picture: Option<(Gd<ImageTexture>, Rect, Rect)>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for DungeonFog {
    fn init(base: Base<Node2D>) -> Self {
        let mut item = base.to_init_gd().upcast::<CanvasItem>();
        item.set_z_index(100);
        item.set_texture_filter(TextureFilter::LINEAR);
        let (generator, seen) = Default::default();
        Self { generator, color: Color::BLACK, explored_opacity: 0.55, seen, picture: None, base }
    }

    fn process(&mut self, _: f64) {
        let Some((generator, live)) = find_live(&self.to_gd().upcast(), &self.generator) else {
            let generator = find_generator(&self.to_gd().upcast(), &self.generator);
            if !generator.is_some_and(|own| own.bind().is_clearing()) && self.seen.update(None) {
                self.picture = None;
                self.base_mut().queue_redraw();
            }
            return;
        };
        let transform = live.space.to_global() * live.space.cells_to_layer();
        self.base_mut().set_global_transform(transform);
        let (generator, dungeon) = (generator.bind(), live.model.get());
        let sight = generator.sight();
        let state = (
            sight.revision,
            live.dungeon.bind().exploration_count,
            self.color,
            self.explored_opacity,
        );
        if !self.seen.update(Some((&live, state))) {
            return;
        }

        let map = dungeon.map.cells.bounds();
        let window = window_around(sight.origin.unwrap_or(dungeon.start), WINDOW, map);
        let dim = (self.explored_opacity.clamp(0.0, 1.0) * 255.0) as u8;
        let opacity = |cell| if dungeon.history.is_explored(cell) { dim } else { u8::MAX };
        let mut pixels: Vec<[u8; 4]> =
            window.cells().map(|cell| [255, 255, 255, opacity(cell)]).collect();
        for cell in sight
            .cells
            .iter()
            .filter(|&&cell| window.contains(cell))
            .map(|&cell| cell - window.top_left())
        {
            pixels[(cell.y * window.width() + cell.x) as usize][3] = 0;
        }
        self.picture = texture_of(window, &pixels).map(|texture| (texture, window, map));
        self.base_mut().queue_redraw();
    }

    fn draw(&mut self) {
        let (Some((texture, window, map)), color) = (self.picture.clone(), self.color) else {
            return;
        };
        let area = |cells| convert::rect(cells).to_rect2();
        self.base_mut().draw_texture_rect_ex(&texture, area(window), false).modulate(color).done();
        let beyond = [
            Rect { bottom: window.top, ..map },
            Rect { top: window.bottom, ..map },
            Rect { left: 0, right: window.left, ..window },
            Rect { left: window.right, right: map.right, ..window },
        ];
        for cells in beyond.into_iter().filter(|cells| !cells.is_empty()) {
            self.base_mut().draw_rect(area(cells), color);
        }
    }
}
