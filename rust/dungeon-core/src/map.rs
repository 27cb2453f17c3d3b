//! Cells, and the rooms and doors measured from them. A room is a set of cells, of any shape.

use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::settings::choice;
use crate::templates::PlacedTemplate;
use std::sync::Arc;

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
    pub doors: Vec<u32>,
    /// The rooms that can be reached without crossing another room, in rising order.
    pub neighbors: Vec<u32>,
    pub template: Option<Box<PlacedTemplate>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub id: u32,
    /// In scan order.
    pub cells: Vec<Cell>,
    /// The rooms that it touches: one at the end of a corridor, more between chambers.
    pub rooms: Vec<u32>,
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
    /// The id of the room, door or passage that a cell is part of; its kind says which.
    owners: Grid<u32>,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
}

impl Map {
    /// Works out how the given rooms and doors connect. Each needs at least one cell, their cells
    /// must have the matching kind, and no walkable cell may lie on the border.
    pub fn assemble(cells: Grid<CellKind>, rooms: &Components, doors: Vec<Vec<Cell>>) -> Self {
        let mut map =
            Self { owners: Grid::like(&cells, 0), cells, rooms: Vec::new(), doors: Vec::new() };
        map.add_rooms(rooms);
        map.add_doors(doors);
        map.link_rooms();
        map
    }

    /// Rock outside the map.
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.cells.get(cell).unwrap_or(CellKind::Rock)
    }

    pub fn room_at(&self, cell: Cell) -> Option<u32> {
        (self.kind(cell) == CellKind::Room).then(|| self.owners[cell])
    }

    pub fn door_at(&self, cell: Cell) -> Option<u32> {
        (self.kind(cell) == CellKind::Door).then(|| self.owners[cell])
    }

    /// Walkable, and not a shut door.
    pub fn is_passable(&self, cell: Cell) -> bool {
        match self.kind(cell) {
            CellKind::Door => self.doors[self.owners[cell] as usize].state == DoorState::Open,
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
            (self.cells[cell], self.owners[cell]) = (CellKind::Room, id);
            self.rooms[id as usize].area += 1;
        }
    }

    /// A door keeps its id and its last cell, which is shut instead.
    pub(crate) fn wall_up_door_cell(&mut self, door: usize, cell: Cell) {
        let door = &mut self.doors[door];
        if door.cells.len() == 1 {
            door.state = DoorState::Locked;
        } else {
            door.cells.retain(|&other| other != cell);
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

    fn add_rooms(&mut self, shapes: &Components) {
        let mut bounds: Vec<Option<Rect>> = vec![None; shapes.count];
        for &(run, id) in &shapes.runs {
            self.owners.fill(run.rect(), id);
            let bounds = bounds[id as usize].get_or_insert(run.rect());
            *bounds = bounds.hull(run.rect());
        }
        let rooms = bounds.into_iter().flatten().zip(shapes.areas()).zip(0..).map(
            |((bounds, area), id)| {
                let (role, doors, neighbors) = (Role::Normal, Vec::new(), Vec::new());
                Room {
                    id,
                    bounds,
                    area,
                    center: bounds.center(),
                    role,
                    distance: 0,
                    is_on_main_path: false,
                    doors,
                    neighbors,
                    template: None,
                }
            },
        );
        self.rooms = rooms.collect();
    }

    fn add_doors(&mut self, doors: Vec<Vec<Cell>>) {
        self.doors.reserve_exact(doors.len());
        for (cells, id) in doors.into_iter().zip(0..) {
            let mut rooms = Vec::new();
            for side in cells.iter().flat_map(|cell| cell.sides()) {
                if let Some(room) = self
                    .room_at(side)
                    .filter(|&room| self.rooms[room as usize].doors.last() != Some(&id))
                {
                    self.rooms[room as usize].doors.push(id);
                    rooms.push(room);
                }
            }
            self.doors.push(Door {
                id,
                cells,
                rooms,
                gate: None,
                state: DoorState::Open,
                passage: 0,
            });
        }
    }

    /// A passage is a connected stretch of corridor and door cells; the rooms on one are neighbours.
    fn link_rooms(&mut self) {
        let passages = Components::of(&Mask::of(&self.cells, |kind| kind >= CellKind::Corridor));
        for &(run, passage) in &passages.runs {
            self.owners.fill(run.rect(), passage);
        }
        let mut ends = Vec::with_capacity(self.doors.len());
        for door in &mut self.doors {
            let passage = self.owners[door.cells[0]];
            door.passage = passage;
            ends.extend(door.rooms.iter().map(|&room| (passage, room)));
            door.cells.iter().for_each(|&cell| self.owners[cell] = door.id);
        }
        ends.sort_unstable();
        ends.dedup();
        for passage in ends.chunk_by(|a, b| a.0 == b.0) {
            for &(_, room) in passage {
                let others = passage.iter().map(|end| end.1).filter(|&other| other != room);
                self.rooms[room as usize].neighbors.extend(others);
            }
        }
        for room in &mut self.rooms {
            room.neighbors.sort_unstable();
            room.neighbors.dedup();
        }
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
