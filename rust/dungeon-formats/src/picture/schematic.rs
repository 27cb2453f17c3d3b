//! A plan in flat colours that shows what each room is for, and needs no tiles.

use super::MAX_PICTURE_SIDE;
use super::collage::{Collage, Stamp};
use super::lettering::{LETTER_HEIGHT, label};
use super::palette::{lock_color, role_color, spawn_color};
use super::pixels::{CLEAR, Picture, Rgba};
use crate::FormatError;
use dungeon_core::map::{Door, Gate, Role, Room};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, CellKind, Dungeon};
use std::collections::BTreeMap;

const NATURAL_CELL_SIZE: i32 = 12;
pub(super) const BACKGROUND: Rgba = rgb(0x14161c);
pub(super) const TEXT: Rgba = rgb(0xe8eaf0);
const KIND_COLORS: [(CellKind, u32); 3] =
    [(CellKind::Wall, 0x343a48), (CellKind::Liquid, 0x2c6fb5), (CellKind::Corridor, 0x6d7484)];
/// In cells. An overview of a larger map leaves out spawns and names.
const MAX_DETAILED_SIDE: i32 = 256;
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

/// A schematic whose longer side is at most `side` pixels, whatever the map's size.
pub fn draw_overview(dungeon: &Dungeon, side: i32) -> Result<Picture, FormatError> {
    let map = &dungeon.map;
    let longer = map.cells.width().max(map.cells.height());
    if longer <= side.min(MAX_DETAILED_SIDE) {
        return Ok(draw_schematic(dungeon, Some((side / longer).min(16)))?.to_picture());
    }
    // One cell for each pixel, so that the time does not grow with the map.
    let side = side.min(longer);
    let [width, height] =
        [map.cells.width(), map.cells.height()].map(|it| (it * side / longer).max(1));
    Ok(Picture::from_fn(Cell::new(width, height), |at| {
        let cell = Cell::new(at.x * longer / side, at.y * longer / side);
        let room = map.room_at(cell).map(|id| role_color(&map.rooms[id as usize].role));
        let kind = if map.door_at(cell).is_some() { CellKind::Corridor } else { map.kind(cell) };
        let plain = || KIND_COLORS.iter().find(|it| it.0 == kind).map(|it| it.1);
        room.or_else(plain).map_or(BACKGROUND, rgb)
    }))
}

/// A schematic with a line or two under it that name its colours.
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

        for (kind, color) in KIND_COLORS {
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
            let shape = match entry.kind {
                SpawnKind::Loot | SpawnKind::Enemy => Shape::Dot,
                SpawnKind::Chest => Shape::Square,
                SpawnKind::Trap => Shape::Cross,
                SpawnKind::Key | SpawnKind::Decor => continue,
            };
            plan.mark(Symbol::new(shape, entry.kind.name(), spawn_color(entry)), [spawn.cell]);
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
    let name = if room.role == Role::Normal { "room" } else { room.role.name() };
    Symbol::new(Shape::Cell, name, role_color(&room.role))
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
