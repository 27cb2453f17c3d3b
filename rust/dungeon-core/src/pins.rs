//! Rooms that keep their place and shape whatever the seed. `pinned_rooms` holds each as a line of text.

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Components, Mask, Rect};
use crate::map::{CellKind, Map, Room};
use crate::settings::{MAX_MAP_SIDE, Settings, SettingsError, Value};
use crate::templates::{Catalog, Fit};

const KEY: &str = "pinned_rooms";
const MAX_PINS: usize = 64;
const SYNTAX: &str =
    "a place and a size or rows, such as \"12,7 8x6\" or \"12,7 #..#/..../#..# floor 2\"";

/// A line of `pinned_rooms`.
#[derive(Clone, Debug, PartialEq)]
pub struct PinnedRoom {
    pub bounds: Rect,
    /// In scan order.
    pub cells: Vec<Cell>,
    /// None is every floor.
    floor_number: Option<i64>,
}

/// A pinned room that suits the floor's settings.
#[derive(Clone)]
pub(crate) struct Pin {
    /// Its place in `pinned_rooms`.
    pub index: usize,
    pub drawn: PinnedRoom,
    /// The drawn cells that a body reaches without leaving the room. These are what is promised.
    pub floor: Vec<Cell>,
}

impl PinnedRoom {
    /// The room as it was before any lake. A hand-made one is refused, as a shape would lose its art and markers.
    pub fn of(dungeon: &Dungeon, room: &Room) -> Result<Self, String> {
        if let Some(template) =
            room.template.as_ref().filter(|_| !dungeon.settings.templates.is_empty())
        {
            return Err(format!(
                "the room is made from the template {:?}, and only generated rooms can be pinned; \
                 set the template's min_count to have it in every dungeon",
                template.name
            ));
        }
        let map = &dungeon.map;
        let basins = Components::of(&Mask::of(&map.cells, is_floor_or_lake));
        let own = basins.label_at(map.room_cells(room).next().ok_or("the room has been walled up")?)
            as usize;
        let cells: Vec<Cell> = basins.mask(map.cells.bounds(), |it| it == own).cells().collect();
        let bounds = cells.iter().map(|&cell| Rect::square(cell, 1)).fold(room.bounds, Rect::hull);
        Ok(Self { bounds, cells, floor_number: Some(dungeon.settings.floor_number) })
    }

    /// Those of the settings' floor that can be read, each with its place in the list.
    pub fn all_in(settings: &Settings) -> impl Iterator<Item = (usize, Self)> {
        let lines = settings.pinned_rooms.iter().enumerate();
        lines.filter_map(|(index, line)| Some((index, Self::parse(line, settings.floor_number)??)))
    }

    /// None if it cannot be read. Inside, None for another floor's, whose cells are not worked out.
    fn parse(line: &str, wanted_floor: i64) -> Option<Option<Self>> {
        let (place, shape, floor_number) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [place, shape] => (place, shape, None),
            [place, shape, "floor", number] => (place, shape, Some(number.parse().ok()?)),
            _ => return None,
        };
        let pair = |text: &str, separator| {
            let number = |it: &str| it.parse().ok().filter(|it| (0..=MAX_MAP_SIDE).contains(it));
            text.split_once(separator).and_then(|(x, y)| Some(Cell::new(number(x)?, number(y)?)))
        };
        let corner = pair(place, ',')?;
        let is_wanted = floor_number.is_none_or(|own| own == wanted_floor);
        let cells: Vec<Cell> = match pair(shape, 'x') {
            Some(size) if !is_wanted => return (size.x > 0 && size.y > 0).then_some(None),
            Some(size) => Rect::new(corner.x, corner.y, size.x, size.y).cells().collect(),
            None if shape.chars().all(|symbol| "#./".contains(symbol)) => {
                let rows = shape.split('/').zip(0..).flat_map(|(row, y)| {
                    row.match_indices('.').map(move |(x, _)| corner + Cell::new(x as i32, y))
                });
                rows.collect()
            }
            None => return None,
        };
        let bounds = cells.iter().map(|&cell| Rect::square(cell, 1)).reduce(Rect::hull)?;
        Some(is_wanted.then_some(Self { bounds, cells, floor_number }))
    }

    pub fn to_line(&self) -> String {
        let bounds = self.bounds;
        let shape = if self.cells.len() == bounds.area() as usize {
            format!("{}x{}", bounds.width(), bounds.height())
        } else {
            let mut rows = vec![vec!['#'; bounds.width() as usize]; bounds.height() as usize];
            for at in self.cells.iter().map(|&cell| cell - bounds.top_left()) {
                rows[at.y as usize][at.x as usize] = '.';
            }
            rows.into_iter().map(String::from_iter).collect::<Vec<_>>().join("/")
        };
        let floor = self.floor_number.map_or(String::new(), |number| format!(" floor {number}"));
        format!("{},{} {shape}{floor}", bounds.left, bounds.top)
    }
}

impl Pin {
    pub fn compile_all(
        settings: &Settings,
        catalog: &Catalog,
        fit: Fit,
    ) -> Result<Vec<Self>, SettingsError> {
        let mut pins: Vec<Self> = Vec::new();
        for (index, line) in settings.pinned_rooms.iter().enumerate() {
            let refuse = |allowed: &str| {
                let shown = Value::Text(line.chars().take(40).collect());
                SettingsError::new(format!("{KEY}[{index}]"), shown, allowed)
            };
            let drawn = PinnedRoom::parse(line, settings.floor_number);
            if let Some(drawn) = drawn.ok_or_else(|| refuse(SYNTAX))? {
                let pin = Self::new(index, drawn, &pins, fit).map_err(|cause| refuse(&cause))?;
                pins.push(pin);
                check_count(pins.len(), settings)?;
            }
        }
        let limited = catalog.designs.iter().find(|design| {
            design.is_hand_made && *design.counts.end() > 0 && design.distances != (0..=u32::MAX)
        });
        if let Some(design) = limited.filter(|_| !pins.is_empty()) {
            let allowed = format!(
                "empty while the template {:?} has min_distance or max_distance, as a pin changes the distances",
                design.name
            );
            return Err(SettingsError::new(KEY, "in use", allowed));
        }
        Ok(pins)
    }

    /// The error says what it must be.
    fn new(index: usize, drawn: PinnedRoom, others: &[Self], fit: Fit) -> Result<Self, String> {
        if !fit.interior.encloses(drawn.bounds) {
            return Err(
                "inside the map and its outer wall; enlarge the map or remove the pin".into()
            );
        }
        let window = drawn.bounds.grown(fit.wall);
        let (origin, size) = (window.top_left(), window.moved(window.top_left().times(-1)));
        let shape = Mask::of_cells(size, drawn.cells.iter().map(|&cell| cell - origin));

        let walled = shape.grown(fit.wall);
        let is_in_wall = |&cell: &Cell| window.contains(cell) && walled.contains(cell - origin);
        if let Some(other) = others.iter().find(|other| other.drawn.cells.iter().any(is_in_wall)) {
            return Err(format!("a wall's thickness away from {KEY}[{}]", other.index));
        }
        let reached = crate::verify::reachable_by_body(&shape, fit.body);
        if reached.count() < 2 {
            return Err(format!("two cells or more, and as wide as corridor_width ({})", fit.body));
        }
        Ok(Self { index, drawn, floor: reached.cells().map(|cell| cell + origin).collect() })
    }

    pub fn is_kept_in(&self, map: &Map) -> bool {
        self.floor.iter().all(|&cell| is_floor_or_lake(map.kind(cell)))
    }

    pub fn is_room(&self, room: &Room, map: &Map) -> bool {
        self.floor.iter().find_map(|&cell| map.room_at(cell)) == Some(room.id)
    }
}

fn check_count(count: usize, settings: &Settings) -> Result<(), SettingsError> {
    let allowed = match settings.max_rooms as usize {
        _ if count > MAX_PINS => format!("at most {MAX_PINS} a floor"),
        most if (1..count).contains(&most) => format!("at most max_rooms ({most})"),
        _ => return Ok(()),
    };
    Err(SettingsError::new(KEY, format!("{count} rooms or more"), allowed))
}

fn is_floor_or_lake(kind: CellKind) -> bool {
    matches!(kind, CellKind::Room | CellKind::Liquid)
}
