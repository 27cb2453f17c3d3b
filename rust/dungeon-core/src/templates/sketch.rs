//! A template's floor, doors and markers as cells, read from its size or drawing.

use super::{DoorSpec, Fault, Fit, MAX_TEMPLATE_SIDE};
use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::settings::{Template, TemplateSpawn, Value};
use crate::spawns::SpawnKind;

const MAX_DOORS: usize = 64;
const FLOOR_SYMBOLS: [(u8, Option<SpawnKind>); 4] = [
    (b'.', None),
    (b'$', Some(SpawnKind::Loot)),
    (b'C', Some(SpawnKind::Chest)),
    (b'e', Some(SpawnKind::Enemy)),
];

pub(super) struct Sketch {
    /// No larger than the floor itself.
    pub floor: Grid<bool>,
    /// Each door, and the floor cells just inside it.
    pub doors: Vec<(DoorSpec, Rect)>,
    pub markers: Vec<TemplateSpawn>,
}

impl Sketch {
    pub fn read(template: &Template, fit: Fit) -> Result<Self, Fault> {
        let mut sketch = match (template.drawing.trim().is_empty(), template.size) {
            (false, _) => Self::drawn(&template.drawing)?,
            (true, size)
                if [size.x, size.y].iter().all(|side| (1..=MAX_TEMPLATE_SIDE).contains(side)) =>
            {
                Self {
                    floor: Grid::new(size.x, size.y, true),
                    doors: Vec::new(),
                    markers: Vec::new(),
                }
            }
            (true, size) => {
                let allowed = format!(
                    "from 1x1 to {MAX_TEMPLATE_SIDE}x{MAX_TEMPLATE_SIDE}, unless a drawing or scene gives the shape"
                );
                return Err(Fault::new("size", format!("{}x{}", size.x, size.y), allowed));
            }
        };
        let door_count = sketch.doors.len() + template.doors.len();
        if door_count > MAX_DOORS {
            return Err(Fault::new(
                "the number of doors",
                door_count,
                format!("at most {MAX_DOORS}"),
            ));
        }
        for text in &template.doors {
            let allowed = "a side (N, E, S or W) and an offset, with an optional width and type, as in N2, N2x3 or N2x3:boss";
            let door = DoorSpec::parse(text)
                .ok_or_else(|| Fault::new("a door", Value::Text(text.clone()), allowed))?;
            let inside = sketch.inside(&door).ok_or_else(|| {
                let allowed = format!(
                    "along a straight stretch of the {} floor's edge; offsets start at 0",
                    super::size_text(sketch.floor.bounds())
                );
                Fault::new("a door", &door, allowed)
            })?;
            sketch.doors.push((door, inside));
        }
        sketch.markers.extend_from_slice(&template.spawns);
        sketch.check_passable(fit.body)?;
        Ok(sketch)
    }

    fn drawn(drawing: &str) -> Result<Self, Fault> {
        let symbols = symbols(drawing)?;
        let is_floor = |cell| FLOOR_SYMBOLS.iter().any(|floor| symbols.get(cell) == Some(floor.0));
        let floor_cells = symbols.bounds().cells().filter(|&cell| is_floor(cell));
        let bounds = floor_cells.map(|cell| Rect::square(cell, 1)).reduce(Rect::hull);
        let bounds = bounds.ok_or_else(|| {
            Fault::new("the drawing", "without floor", "a room with `.` for its floor")
        })?;

        let mut sketch = Self {
            floor: Grid::new(bounds.width(), bounds.height(), false),
            doors: Vec::new(),
            markers: Vec::new(),
        };
        for cell in bounds.cells().filter(|&cell| is_floor(cell)) {
            let kind = FLOOR_SYMBOLS
                .iter()
                .find(|floor| floor.0 == symbols[cell])
                .and_then(|floor| floor.1);
            let cell = cell - bounds.top_left();
            sketch.floor[cell] = true;
            sketch.markers.extend(kind.map(|kind| TemplateSpawn { kind, id: String::new(), cell }));
        }
        for cell in symbols.bounds().cells().filter(|&cell| is_door(symbols[cell])) {
            let kind = if symbols[cell] == b'+' {
                String::new()
            } else {
                char::from(symbols[cell]).into()
            };
            sketch.add_drawn_door(cell - bounds.top_left(), kind).ok_or_else(|| {
                let place = format!("line {}, column {}", cell.y + 1, cell.x + 1);
                Fault::new(
                    "a door of the drawing",
                    format!("at {place}"),
                    "in an outer wall, with floor on one side of it only",
                )
            })?;
        }
        Ok(sketch)
    }

    /// Door cells in a row make one wide door.
    fn add_drawn_door(&mut self, cell: Cell, kind: String) -> Option<()> {
        let door = DoorSpec::through(&self.floor, cell, kind)?;
        let inside = Rect::square(cell - door.side, 1);
        let continued = self.doors.iter_mut().find(|(other, other_inside)| {
            let is_next = other.offset + other.width == door.offset
                && other_inside.hull(inside).area() == other.width + 1;
            other.side == door.side && other.kind == door.kind && is_next
        });
        match continued {
            Some((other, other_inside)) => {
                (other.width, *other_inside) = (other.width + 1, other_inside.hull(inside))
            }
            None => self.doors.push((door, inside)),
        }
        Some(())
    }

    /// The outermost floor at a door, if it is one straight line.
    fn inside(&self, door: &DoorSpec) -> Option<Rect> {
        let mut cells = (door.offset..door.offset + door.width)
            .map(|offset| outermost(&self.floor, door.side, offset));
        let first = Rect::square(cells.next()??, 1);
        cells
            .try_fold(first, |line, cell| Some(line.hull(Rect::square(cell?, 1))))
            .filter(|line| line.area() == door.width)
    }

    /// Narrow nooks are fine, as long as nothing that matters is hidden in them.
    fn check_passable(&self, body: i32) -> Result<(), Fault> {
        let floor = Mask::of(&self.floor, |is_floor| is_floor);
        let placements = floor.placements(body);
        let wide_enough = format!("passable for a body of corridor_width ({body})");
        for (cells, allowed) in [(&floor, "in one piece"), (&placements, &wide_enough)] {
            let pieces = Components::of(cells);
            if let Some((run, _)) = pieces.runs.iter().find(|run| run.1 > 0) {
                return Err(Fault::new(
                    "the floor",
                    format!("cut off at {}", run.rect().top_left()),
                    allowed,
                ));
            }
        }

        let mut free = placements.covered(body);
        let within_reach = free.grown_by_a_step().and(&floor);
        let mut marked = Mask::empty(self.floor.width(), self.floor.height());
        for marker in &self.markers {
            let refusal = |allowed: &str| {
                Fault::new(
                    format!("a {} spawn", marker.kind.name()),
                    format!("at {}", marker.cell),
                    allowed,
                )
            };
            if marker.kind > SpawnKind::Enemy {
                return Err(refusal("of kind loot, chest or enemy"));
            }
            if !floor.bounds().contains(marker.cell) || !within_reach.contains(marker.cell) {
                return Err(refusal(&format!(
                    "on the floor, within a step of where a body of corridor_width ({body}) can go"
                )));
            }
            if !marked.insert(marker.cell) {
                return Err(refusal("on a cell of its own"));
            }
        }
        free = free.without(&marked);
        if free.count() < 2 {
            return Err(Fault::new(
                "size",
                super::size_text(floor.bounds()),
                format!("{wide_enough}, with two cells free for stairs"),
            ));
        }
        Ok(())
    }
}

impl DoorSpec {
    /// The one-cell door at `cell`, which must be just outside the floor with a clear view outwards.
    pub fn through(floor: &Grid<bool>, cell: Cell, kind: String) -> Option<Self> {
        let mut doors = Cell::SIDES.into_iter().filter_map(|side| {
            let offset = if side.x == 0 { cell.x } else { cell.y };
            (outermost(floor, side, offset)? + side == cell).then_some((side, offset))
        });
        let (side, offset) = doors.next().filter(|_| doors.next().is_none())?;
        Some(Self { side, offset, width: 1, kind })
    }
}

/// The first floor cell met when coming from `side` along row or column `offset`.
fn outermost(floor: &Grid<bool>, side: Cell, offset: i32) -> Option<Cell> {
    let edge = |way: i32, size: i32| [0, offset, size - 1][(way + 1) as usize];
    let first = Cell::new(edge(side.x, floor.width()), edge(side.y, floor.height()));
    let line = std::iter::successors(Some(first), |&cell| Some(cell - side));
    line.take_while(|&cell| floor.bounds().contains(cell)).find(|&cell| floor[cell])
}

fn is_door(symbol: u8) -> bool {
    symbol == b'+' || symbol.is_ascii_digit()
}

/// Short rows are padded with spaces, so walls and indentation are optional.
fn symbols(drawing: &str) -> Result<Grid<u8>, Fault> {
    // Room for the walls, and for indentation.
    const LIMIT: usize = MAX_TEMPLATE_SIDE as usize + 32;
    let margin = drawing
        .lines()
        .filter(|row| !row.trim().is_empty())
        .map(|row| row.len() - row.trim_start_matches('\t').len())
        .min();
    let rows: Vec<&str> = drawing
        .trim_end()
        .lines()
        .map(|row| row.trim_end().get(margin.unwrap_or(0)..).unwrap_or(""))
        .collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if width.max(rows.len()) > LIMIT {
        let allowed = format!(
            "no larger than a floor of {MAX_TEMPLATE_SIDE}x{MAX_TEMPLATE_SIDE} and its walls"
        );
        return Err(Fault::new("the drawing", format!("{width}x{}", rows.len()), allowed));
    }
    let mut symbols = Grid::new(width as i32, rows.len() as i32, b' ');
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.chars().zip(0..) {
            let is_known = |&byte: &u8| {
                b"# ".contains(&byte)
                    || is_door(byte)
                    || FLOOR_SYMBOLS.iter().any(|floor| floor.0 == byte)
            };
            symbols[Cell::new(x, y)] = u8::try_from(symbol).ok().filter(is_known).ok_or_else(|| {
                let allowed = "`.` floor, `#` wall, a space, `+` or a digit for a door, `$` loot, `C` chest or `e` enemy";
                Fault::new(format!("line {}, column {} of the drawing", y + 1, x + 1), format!("{symbol:?}"), allowed)
            })?;
        }
    }
    Ok(symbols)
}
