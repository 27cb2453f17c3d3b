use super::{Seen, find_live, texture_of, window_around};
use crate::convert;
use dungeon_core::map::DoorState;
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, CellKind, Dungeon, Rect};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::MouseFilter;
use godot::classes::{Control, IControl, ImageTexture};
use godot::prelude::*;

const DEFAULT_SIZE: Vector2 = Vector2::new(160.0, 120.0);

/// Counts of changes, the window, the player, `reveals_all` and the colours.
type State = ([u64; 3], Rect, Option<Cell>, bool, [Color; 4]);

/// A map of what has been explored, with the player, the stairs, keys and locked doors.
///
/// Add it to the interface of a scene that has a `DungeonGenerator` with a `player`. It is drawn only in the running game.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct DungeonMinimap {
    /// Empty finds the generator by itself.
    #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "DungeonGenerator", usage_flags = [DEFAULT])]
    generator: NodePath,
    /// Pixels for each cell, scrolling with the player. 0 fits the whole map in, as long as a cell gets two pixels.
    #[export(range = (0.0, 16.0))]
    cell_size: i32,
    /// Also shows what has not been explored.
    #[export]
    reveals_all: bool,
    /// Behind the map.
    #[export]
    #[init(val = Color::from_rgba(0.04, 0.04, 0.07, 0.75))]
    background_color: Color,
    /// For rooms, corridors and open doors.
    #[export]
    #[init(val = Color::from_rgb(0.33, 0.36, 0.45))]
    floor_color: Color,
    /// For walls, and secret doors that have not been found.
    #[export]
    #[init(val = Color::from_rgb(0.68, 0.72, 0.8))]
    wall_color: Color,
    /// For the player's mark.
    #[export]
    #[init(val = Color::WHITE)]
    player_color: Color,
    seen: Seen<State>,
    picture: Option<Picture>,
    base: Base<Control>,
}

struct Picture {
    texture: Gd<ImageTexture>,
    window: Rect,
    scale: f32,
    marks: Vec<(Cell, Color)>,
}

#[godot_api]
impl IControl for DungeonMinimap {
    fn ready(&mut self) {
        let mut control = self.base_mut();
        control.set_texture_filter(TextureFilter::NEAREST);
        control.set_mouse_filter(MouseFilter::IGNORE);
        // A new Control is 40 pixels a side in the editor, and none from a script.
        if control.get_size().x <= 40.0 && control.get_custom_minimum_size() == Vector2::ZERO {
            control.set_custom_minimum_size(DEFAULT_SIZE);
        }
    }

    fn process(&mut self, _: f64) {
        let found = find_live(&self.to_gd().upcast(), &self.generator);
        let Some((generator, live)) = found.filter(|_| self.base().is_visible_in_tree()) else {
            if self.seen.update(None) {
                self.picture = None;
                self.base_mut().queue_redraw();
            }
            return;
        };
        let (generator, size, map) =
            (generator.bind(), self.base().get_size(), live.model.get().map.cells.bounds());
        let fitting = (size.x as i32 / map.width()).min(size.y as i32 / map.height()).max(2);
        let scale = if self.cell_size > 0 { self.cell_size } else { fitting };
        let player = generator.player_cell().or(generator.sight().origin);
        let cells = Cell::new(size.x as i32 / scale, size.y as i32 / scale);
        let window = window_around(player.unwrap_or(live.model.get().start), cells, map);

        let counts = [
            generator.sight().revision,
            live.change_count(),
            live.dungeon.bind().exploration_count,
        ];
        let colors = [self.background_color, self.floor_color, self.wall_color, self.player_color];
        if self.seen.update(Some((&live, (counts, window, player, self.reveals_all, colors)))) {
            live.dungeon.clone().bind_mut().note_freed_within(window);
            let dungeon = live.model.get();
            let pixels: Vec<[u8; 4]> =
                window.cells().map(|cell| bytes(self.color_of(cell, &dungeon))).collect();
            let mut marks = self.marks(&dungeon, window);
            marks.extend(player.map(|cell| (cell, self.player_color)));
            self.picture = texture_of(window, &pixels).map(|texture| Picture {
                texture,
                window,
                scale: scale as f32,
                marks,
            });
            self.base_mut().queue_redraw();
        }
    }

    fn draw(&mut self) {
        let (size, mut canvas) = (self.base().get_size(), self.to_gd().upcast::<Control>());
        let Some(Picture { texture, window, scale, marks }) = &self.picture else { return };
        canvas.draw_rect(Rect2::new(Vector2::ZERO, size), self.background_color);
        let cells = convert::rect(*window).to_rect2();
        let corner = ((size - cells.size * *scale) / 2.0).floor();
        canvas.draw_texture_rect(texture, Rect2::new(corner, cells.size * *scale), false);
        for &(cell, color) in marks.iter().filter(|mark| window.contains(mark.0)) {
            let position = corner + (convert::vector(cell).to_vector2() - cells.position) * *scale;
            canvas.draw_rect(Rect2::new(position, Vector2::splat(*scale)).grow(1.0), color);
        }
    }
}

impl DungeonMinimap {
    fn is_known(&self, cell: Cell, dungeon: &Dungeon) -> bool {
        self.reveals_all || dungeon.history.is_explored(cell)
    }

    fn color_of(&self, cell: Cell, dungeon: &Dungeon) -> Color {
        let door = dungeon.map.door_at(cell).map(|id| &dungeon.map.doors[id as usize]);
        match (dungeon.map.kind(cell), door.filter(|door| door.state != DoorState::Open)) {
            (kind, _) if kind == CellKind::Rock || !self.is_known(cell, dungeon) => {
                Color::TRANSPARENT_BLACK
            }
            (_, Some(door)) if door.is_hidden() => self.wall_color,
            (_, Some(door)) => door
                .lock()
                .filter(|_| door.state == DoorState::Locked)
                .map_or(Color::SIENNA, color_of_lock),
            (CellKind::Wall, _) => self.wall_color,
            (CellKind::Liquid, _) => Color::from_rgb(0.16, 0.32, 0.55),
            _ => self.floor_color,
        }
    }

    fn marks(&self, dungeon: &Dungeon, window: Rect) -> Vec<(Cell, Color)> {
        let spawns = dungeon
            .spawns
            .within(window)
            .map(|index| (dungeon.spawns.list[index as usize], dungeon.spawns.entry_of(index)));
        let keys = spawns.filter(|(spawn, entry)| entry.kind == SpawnKind::Key && !spawn.is_taken);
        let stairs = [(dungeon.start, Color::LIGHT_SLATE_GRAY), (dungeon.exit, Color::AQUAMARINE)];
        let marks = keys.map(|(spawn, entry)| (spawn.cell, color_of_lock(&entry.id))).chain(stairs);
        marks.filter(|mark| self.is_known(mark.0, dungeon)).collect()
    }
}

/// The colour that it is named after, lightened to show on a dark map.
fn color_of_lock(name: &str) -> Color {
    Color::from_string(name).unwrap_or(Color::GOLD).lightened(0.25)
}

fn bytes(color: Color) -> [u8; 4] {
    [color.r8(), color.g8(), color.b8(), color.a8()]
}
