//! A plan in flat colours that shows what each room is for, and needs no tiles.

use super::MAX_PICTURE_SIDE;
use super::collage::{Collage, Stamp};
use super::lettering::{LETTER_HEIGHT, label};
use super::pixels::{CLEAR, Picture, Rgba};
use crate::FormatError;
use dungeon_core::map::{Door, Gate, Role, Room};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, CellKind, Dungeon};
use std::collections::BTreeMap;

const NATURAL_CELL_SIZE: i32 = 12;
pub(super) const BACKGROUND: Rgba = rgb(0x14161c);
pub(super) const TEXT: Rgba = rgb(0xe8eaf0);
const LEGEND_SCALE: i32 = 2;
const LEGEND_LINE: i32 = 20;

/// How one kind of thing is drawn, and its name in the legend.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Symbol {
    shape: Shape,
    name: String,
    color: Rgba,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Cell,
    Diamond,
    Square,
    Dot,
    Cross,
    Barred,
}

/// A collage, and the stamp of each symbol on it.
struct Plan {
    collage: Collage,
    cell_size: i32,
    stamps: BTreeMap<Symbol, Stamp>,
}

/// `cell_size` is in pixels.
pub fn draw_schematic(dungeon: &Dungeon, cell_size: Option<i32>) -> Result<Collage, FormatError> {
    Ok(Plan::of(dungeon, cell_size)?.collage)
}

/// The same, with a line or two under it that name its colours.
pub fn draw_schematic_with_legend(
    dungeon: &Dungeon,
    cell_size: Option<i32>,
) -> Result<Collage, FormatError> {
    let Plan { mut collage, stamps, .. } = Plan::of(dungeon, cell_size)?;
    let margin = LEGEND_LINE / 2;
    let width = collage.size().x.max(16 * LEGEND_LINE);
    let mut pen = Cell::new(margin, collage.size().y + margin);
    for symbol in stamps.keys() {
        let (sample, name) =
            (symbol.draw(LEGEND_LINE - 6), label(&symbol.name, LEGEND_SCALE, TEXT));
        let length = LEGEND_LINE + name.size().x;
        if pen.x + length > width - margin && pen.x > margin {
            pen = Cell::new(margin, pen.y + LEGEND_LINE);
        }
        let height = pen.y + LEGEND_LINE + margin;
        if height > MAX_PICTURE_SIDE {
            break;
        }
        collage.resize(Cell::new(width, height));
        collage.paste(name, pen + Cell::new(LEGEND_LINE, 2));
        collage.paste(sample, pen);
        pen.x += length + LEGEND_LINE;
    }
    Ok(collage)
}

impl Plan {
    fn of(dungeon: &Dungeon, cell_size: Option<i32>) -> Result<Self, FormatError> {
        let map = &dungeon.map;
        let cells = Cell::new(map.cells.width(), map.cells.height());
        let cell_size =
            super::cell_size(cell_size, NATURAL_CELL_SIZE, cells.x.max(cells.y).into())?;
        let collage = Collage::new(cells.times(cell_size), BACKGROUND);
        let mut plan = Self { collage, cell_size, stamps: BTreeMap::new() };

        for (kind, color) in [
            (CellKind::Wall, 0x343a48),
            (CellKind::Liquid, 0x2c6fb5),
            (CellKind::Corridor, 0x6d7484),
        ] {
            let of_kind = map.cells.bounds().cells().filter(|&cell| map.cells[cell] == kind);
            plan.mark(Symbol::new(Shape::Cell, kind.name(), color), of_kind);
        }
        for room in &map.rooms {
            plan.mark(room_symbol(room), map.room_cells(room));
        }
        for door in &map.doors {
            plan.mark(door_symbol(door), door.cells.iter().copied());
        }
        for (spawn, entry) in dungeon.spawns.iter().filter(|(spawn, _)| !spawn.is_taken) {
            let (shape, color) = match entry.kind {
                SpawnKind::Loot => (Shape::Dot, 0xffe98a),
                SpawnKind::Chest => (Shape::Square, 0x8a5420),
                SpawnKind::Enemy => (Shape::Dot, 0xc22233),
                SpawnKind::Trap => (Shape::Cross, 0xf2f2f2),
                SpawnKind::Key | SpawnKind::Decor => continue,
            };
            plan.mark(Symbol::new(shape, entry.kind.name(), color), [spawn.cell]);
        }
        map.rooms.iter().for_each(|room| plan.name(room));
        // Last, so that no name hides one.
        for (spawn, key) in
            dungeon.spawns.of_kind(SpawnKind::Key).filter(|(spawn, _)| !spawn.is_taken)
        {
            plan.mark(
                Symbol::new(Shape::Diamond, &format!("{} key", key.id), lock_color(&key.id)),
                [spawn.cell],
            );
        }
        plan.mark(Symbol::new(Shape::Square, "stairs up", 0xffffff), [dungeon.start]);
        plan.mark(Symbol::new(Shape::Square, "stairs down", 0x1c3fa8), [dungeon.exit]);
        Ok(plan)
    }

    fn mark(&mut self, symbol: Symbol, cells: impl IntoIterator<Item = Cell>) {
        let mut cells = cells.into_iter().peekable();
        if cells.peek().is_none() {
            return;
        }
        let stamp = *(self.stamps.entry(symbol))
            .or_insert_with_key(|symbol| self.collage.stamp(symbol.draw(self.cell_size)));
        cells.for_each(|cell| self.collage.print(stamp, cell.times(self.cell_size)));
    }

    /// Writes a special room's role over its middle, as large as its width allows.
    fn name(&mut self, room: &Room) {
        let role = room.role.name();
        let width = (room.bounds.width() + 2) * self.cell_size;
        let scale = (width / (4 * role.len() as i32 + 1)).min(self.cell_size / 4);
        if room.role == Role::Normal || scale == 0 {
            return;
        }
        let text = label(role, scale, TEXT);
        let plate = Picture::filled(text.size() + Cell::new(2, 2).times(scale), [20, 22, 28, 200]);
        let middle = room.center.times(self.cell_size) + Cell::new(self.cell_size / 2, 0);
        let corner = middle - Cell::new(text.size().x / 2, (LETTER_HEIGHT + 2) * scale);
        self.collage.paste(plate, corner - Cell::new(scale, scale));
        self.collage.paste(text, corner);
    }
}

fn room_symbol(room: &Room) -> Symbol {
    let color = match &room.role {
        Role::Normal => return Symbol::new(Shape::Cell, "room", 0x99a0b0),
        Role::Start => 0x5fb56f,
        Role::Exit => 0x63b3d9,
        Role::Treasure => 0xcfa93f,
        Role::Boss => 0xd9776c,
        Role::Shop => 0x57bfae,
        Role::Secret => 0xa583d6,
        Role::Own(name) => color_of_name(name),
    };
    Symbol::new(Shape::Cell, room.role.name(), color)
}

fn door_symbol(door: &Door) -> Symbol {
    match &door.gate {
        None => Symbol::new(Shape::Cell, "door", 0xb99a6b),
        Some(Gate::Lock(name)) => {
            Symbol::new(Shape::Barred, &format!("{name} lock"), lock_color(name))
        }
        Some(Gate::Secret) => Symbol::new(Shape::Cell, "secret door", 0x5b3f8c),
        Some(Gate::OneWay(_)) => Symbol::new(Shape::Barred, "shortcut", 0xb99a6b),
    }
}

fn lock_color(name: &str) -> u32 {
    match name {
        "red" => 0xff3b3b,
        "blue" => 0x3b82ff,
        "green" => 0x2fe05a,
        "yellow" => 0xffe12b,
        "purple" => 0xb04bff,
        "orange" => 0xff8c1a,
        "black" => 0x4a4f6b,
        "white" => 0xffffff,
        _ => color_of_name(name),
    }
}

/// A light colour that is the same for this name in every picture.
fn color_of_name(name: &str) -> u32 {
    let hash =
        name.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9E37_79B1));
    0x606060 + (hash >> 8 & 0x7f7f7f)
}

impl Symbol {
    fn new(shape: Shape, name: &str, color: u32) -> Self {
        Self { shape, name: name.into(), color: rgb(color) }
    }

    fn draw(&self, size: i32) -> Picture {
        Picture::from_fn(Cell::new(size, size), |at| {
            // From the middle, where `size` is the distance to a side.
            let [x, y] = [at.x, at.y].map(|place| (2 * place + 1 - size).abs());
            let is_inside = match self.shape {
                Shape::Cell | Shape::Barred => true,
                Shape::Diamond => x + y <= size,
                Shape::Square => 4 * x.max(y) <= 3 * size,
                Shape::Dot => 2 * (x * x + y * y) <= size * size,
                Shape::Cross => (x - y).abs() <= size / 6 && 4 * x <= 3 * size,
            };
            // Dark lines set locks and keys apart from floor of a like colour.
            let is_dark = match self.shape {
                Shape::Diamond => size >= 8 && x + y > size - 2,
                Shape::Barred => size >= 4 && (at.x + at.y) % 4 == 0,
                _ => false,
            };
            match (is_inside, is_dark) {
                (true, true) => BACKGROUND,
                (true, false) => self.color,
                (false, _) => CLEAR,
            }
        })
    }
}

const fn rgb(color: u32) -> Rgba {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue, u8::MAX]
}
