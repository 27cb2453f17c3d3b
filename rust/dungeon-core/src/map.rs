//! Cells, and the rooms and doors measured from them. A room is a set of cells, of any shape.

use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::owners::Owners;
use crate::settings::choice;
use crate::templates::PlacedTemplate;
use smallvec::SmallVec;
use std::sync::Arc;

/// The usual few need no allocation, which counts on a map of a quarter of a million doors.
pub type Ids = SmallVec<[u32; 4]>;
pub type DoorCells = SmallVec<[Cell; 2]>;

choice!(CellKind {
    /// Solid, and not painted.
    Rock = "rock",
    Wall = "wall",
    /// Cannot be walked on.
    Liquid = "liquid",
    /// The floor of a room.
    Room = "room",
    Corridor = "corridor",
    Door = "door",
});

impl CellKind {
    pub fn is_walkable(self) -> bool {
        self >= Self::Room
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Normal,
    Start,
    Exit,
    Boss,
    Treasure,
    Shop,
    Secret,
    /// One that the user named.
    Own(Arc<str>),
}

impl Role {
    pub const BUILT_IN: [Self; 7] = [
        Self::Normal,
        Self::Start,
        Self::Exit,
        Self::Boss,
        Self::Treasure,
        Self::Shop,
        Self::Secret,
    ];

    pub fn named(name: &str) -> Self {
        let is_meant = |role: &Self| role.name().eq_ignore_ascii_case(name.trim());
        Self::BUILT_IN.into_iter().find(is_meant).unwrap_or_else(|| Self::Own(name.trim().into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Normal => "normal",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Boss => "boss",
            Self::Treasure => "treasure",
            Self::Shop => "shop",
            Self::Secret => "secret",
            Self::Own(name) => name,
        }
    }
}

/// The name of the locks that any small key opens, and the id of those keys.
pub const SMALL_LOCK: &str = "small";

/// What keeps a door shut when the dungeon begins. Once opened, it is like any other.
#[derive(Clone, Debug, PartialEq)]
pub enum Gate {
    /// Opens with the key of this id.
    Lock(String),
    /// Looks like wall.
    Secret,
    /// Opens only from the side of this cell, which is next to it.
    OneWay(Cell),
}

choice!(DoorState { Open = "open", Closed = "closed", Locked = "locked" });

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub id: u32,
    pub bounds: Rect,
    /// The number of its cells.
    pub area: i32,
    /// The free cell nearest the middle of its bounds, away from the walls if it can be.
    pub center: Cell,
    pub role: Role,
    /// Steps from the start to `center`.
    pub distance: u32,
    /// Whether the shortest walk from the start to the exit leads through it.
    pub is_on_main_path: bool,
    pub doors: Ids,
    /// The rooms that can be reached without crossing another room, in rising order.
    pub neighbors: Ids,
    /// Shared with the rooms that are like it.
    pub template: Option<Arc<PlacedTemplate>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub id: u32,
    /// In scan order.
    pub cells: DoorCells,
    /// The rooms that it touches: one at the end of a corridor, more between chambers.
    pub rooms: Ids,
    pub gate: Option<Gate>,
    pub state: DoorState,
    /// Doors with the same number are joined by corridor.
    pub(crate) passage: u32,
}

impl Door {
    pub fn bounds(&self) -> Rect {
        let squares = self.cells.iter().map(|&cell| Rect::square(cell, 1));
        squares.reduce(Rect::hull).unwrap_or_default()
    }

    pub fn lock(&self) -> Option<&str> {
        if let Some(Gate::Lock(name)) = &self.gate { Some(name) } else { None }
    }

    /// A secret door that has not been found.
    pub fn is_hidden(&self) -> bool {
        self.gate == Some(Gate::Secret) && self.state == DoorState::Locked
    }

    pub fn first_state(&self) -> DoorState {
        if self.gate.is_some() { DoorState::Locked } else { DoorState::Open }
    }

    pub(crate) fn shut_with(&mut self, gate: Gate) {
        (self.gate, self.state) = (Some(gate), DoorState::Locked);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub cells: Grid<CellKind>,
    /// The id of the room or door that a cell is part of; its kind says which.
    owners: Owners,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
}

impl Map {
    /// Works out how the given rooms and doors connect. Each needs at least one cell, their cells
    /// must have the matching kind, and no walkable cell may lie on the border.
    pub fn assemble(cells: Grid<CellKind>, rooms: &Components, doors: Vec<DoorCells>) -> Self {
        let mut owners = Grid::like(&cells, 0);
        let mut rooms = measure_rooms(rooms, &mut owners);
        let mut doors = measure_doors(doors, &mut rooms, &cells, &mut owners);
        link_rooms(&mut rooms, &mut doors, &cells);
        Self { cells, owners: Owners::new(owners), rooms, doors }
    }

    /// Rock outside the map.
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.cells.get(cell).unwrap_or(CellKind::Rock)
    }

    pub fn room_at(&self, cell: Cell) -> Option<u32> {
        (self.kind(cell) == CellKind::Room).then(|| self.owners.get(cell))
    }

    pub fn door_at(&self, cell: Cell) -> Option<u32> {
        (self.kind(cell) == CellKind::Door).then(|| self.owners.get(cell))
    }

    /// Walkable, and not a shut door.
    pub fn is_passable(&self, cell: Cell) -> bool {
        match self.kind(cell) {
            CellKind::Door => self.doors[self.owners.get(cell) as usize].state == DoorState::Open,
            kind => kind.is_walkable(),
        }
    }

    /// Changes a cell that is no door. New floor within the bounds of a room next to it is part of that room.
    pub(crate) fn set_kind(&mut self, cell: Cell, kind: CellKind) {
        let was_in = self.room_at(cell);
        self.cells[cell] = kind;
        if let Some(id) = was_in {
            let room = &self.rooms[id as usize];
            let cells = room.bounds.cells().filter(|&cell| self.room_at(cell) == Some(id));
            let bounds = cells.map(|cell| Rect::square(cell, 1)).reduce(Rect::hull);
            let room = &mut self.rooms[id as usize];
            (room.bounds, room.area) = (bounds.unwrap_or(room.bounds), room.area - 1);
        }
        let mut beside = cell.sides().into_iter().filter_map(|side| self.room_at(side));
        let around = beside.find(|&id| self.rooms[id as usize].bounds.contains(cell));
        if let Some(id) = around.filter(|_| kind.is_walkable()) {
            self.cells[cell] = CellKind::Room;
            self.owners.set(cell, id);
            self.rooms[id as usize].area += 1;
        }
    }

    /// A door keeps its id and its last cell, which is shut instead.
    pub(crate) fn wall_up_door_cell(&mut self, door: usize, cell: Cell) {
        let door = &mut self.doors[door];
        if door.cells.len() == 1 {
            door.state = DoorState::Locked;
        } else {
            door.cells.retain(|other| *other != cell);
            self.cells[cell] = CellKind::Wall;
        }
    }

    /// The doors with a cell in `window`, each once.
    pub fn doors_within(&self, window: Rect) -> impl Iterator<Item = &Door> {
        let window = window.intersection(self.cells.bounds());
        let mut ids: Vec<u32> = match window == self.cells.bounds() {
            true => (0..self.doors.len() as u32).collect(),
            false => window.cells().filter_map(|cell| self.door_at(cell)).collect(),
        };
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().map(|id| &self.doors[id as usize])
    }

    /// Row by row.
    pub fn room_cells(&self, room: &Room) -> impl Iterator<Item = Cell> {
        let (id, is_full) = (room.id, room.area == room.bounds.area());
        room.bounds.cells().filter(move |&cell| is_full || self.room_at(cell) == Some(id))
    }

    pub(crate) fn walkable(&self) -> Mask {
        Mask::of(&self.cells, CellKind::is_walkable)
    }

    pub(crate) fn liquid(&self) -> Mask {
        Mask::of(&self.cells, |kind| kind == CellKind::Liquid)
    }
}

fn measure_rooms(shapes: &Components, owners: &mut Grid<u32>) -> Vec<Room> {
    let mut bounds: Vec<Option<Rect>> = vec![None; shapes.count];
    for &(run, id) in &shapes.runs {
        owners.fill(run.rect(), id);
        let bounds = bounds[id as usize].get_or_insert(run.rect());
        *bounds = bounds.hull(run.rect());
    }
    let mut rooms = Vec::with_capacity(shapes.count);
    rooms.extend(bounds.into_iter().flatten().zip(shapes.areas()).zip(0..).map(
        |((bounds, area), id)| Room {
            id,
            bounds,
            area,
            center: bounds.center(),
            role: Role::Normal,
            distance: 0,
            is_on_main_path: false,
            doors: Ids::new(),
            neighbors: Ids::new(),
            template: None,
        },
    ));
    rooms
}

fn measure_doors(
    doors: Vec<DoorCells>,
    rooms: &mut [Room],
    kinds: &Grid<CellKind>,
    owners: &mut Grid<u32>,
) -> Vec<Door> {
    let measure = |(cells, id): (DoorCells, u32)| {
        let mut touched = Ids::new();
        for &cell in &cells {
            owners[cell] = id;
            for side in cell.sides().into_iter().filter(|&side| kinds[side] == CellKind::Room) {
                let room = &mut rooms[owners[side] as usize];
                if room.doors.last() != Some(&id) {
                    room.doors.push(id);
                    touched.push(room.id);
                }
            }
        }
        Door { id, cells, rooms: touched, gate: None, state: DoorState::Open, passage: 0 }
    };
    doors.into_iter().zip(0..).map(measure).collect()
}

/// A passage is a connected stretch of corridor and door cells; the rooms on one are neighbours.
fn link_rooms(rooms: &mut [Room], doors: &mut [Door], kinds: &Grid<CellKind>) {
    let passages = Components::of(&Mask::of(kinds, |kind| kind >= CellKind::Corridor));
    let mut ends = Vec::with_capacity(doors.len());
    for door in doors {
        door.passage = passages.label_at(door.cells[0]);
        ends.extend(door.rooms.iter().map(|&room| (door.passage, room)));
    }
    ends.sort_unstable();
    ends.dedup();
    for passage in ends.chunk_by(|a, b| a.0 == b.0) {
        for &(_, room) in passage {
            let others = passage.iter().map(|end| end.1).filter(|&other| other != room);
            rooms[room as usize].neighbors.extend(others);
        }
    }
    for room in rooms {
        room.neighbors.sort_unstable();
        room.neighbors.dedup();
    }
}

/// How many rooms lie on the way from `origin` to each room, that room included.
pub(crate) fn distances_in_rooms<'a>(
    origin: usize,
    count: usize,
    neighbors: impl Fn(usize) -> &'a [u32],
) -> Vec<u32> {
    let mut distances = vec![u32::MAX; count];
    distances[origin] = 0;
    let mut queue = std::collections::VecDeque::from([origin]);
    while let Some(room) = queue.pop_front() {
        for &neighbor in neighbors(room) {
            if distances[neighbor as usize] == u32::MAX {
                distances[neighbor as usize] = distances[room] + 1;
                queue.push_back(neighbor as usize);
            }
        }
    }
    distances
}
