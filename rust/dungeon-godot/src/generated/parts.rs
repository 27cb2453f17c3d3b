use super::Model;
use crate::convert;
use dungeon_core::map::{Door, Gate};
use dungeon_core::verify::Step;
use godot::prelude::*;

/// A room of a `GeneratedDungeon`. It is a set of cells, and need not be a rectangle.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GeneratedRoom {
    model: Model,
    /// Its index in `GeneratedDungeon.get_rooms()`.
    #[var(no_set)]
    id: u32,
    /// The bounds of its floor, without walls.
    #[var(no_set)]
    rect: Rect2i,
    /// A cell of the room, as near its middle as there is one.
    #[var(no_set)]
    center: Vector2i,
    /// The number of its cells.
    #[var(no_set)]
    area: i32,
    /// `"start"`, `"exit"`, `"boss"`, `"treasure"`, `"shop"`, `"secret"`, `"normal"`, or one of `settings.roles`.
    #[var(no_set)]
    role: GString,
    /// Steps from the dungeon's start to `center`.
    #[var(no_set)]
    distance: u32,
    /// Whether the shortest walk from the start to the exit leads through it.
    #[var(no_set)]
    is_on_main_path: bool,
    /// The name of the template that it was made from, or empty.
    #[var(no_set)]
    template_name: GString,
    /// The tags of its template.
    #[var(no_set)]
    tags: PackedStringArray,
}

#[godot_api]
impl GeneratedRoom {
    /// Its floor cells, row by row.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        let map = &self.model.get().map;
        convert::vectors(map.room_cells(&map.rooms[self.id as usize]))
    }

    /// The doors that open onto it.
    #[func]
    fn get_doors(&self) -> Array<Gd<GeneratedDoor>> {
        let map = &self.model.get().map;
        let doors = map.rooms[self.id as usize].doors.iter();
        doors.map(|&door| GeneratedDoor::new(&map.doors[door as usize])).collect()
    }

    /// The rooms that can be reached from it without crossing another room.
    #[func]
    fn get_neighbors(&self) -> Array<Gd<GeneratedRoom>> {
        let neighbors = &self.model.get().map.rooms[self.id as usize].neighbors;
        neighbors.iter().map(|&room| Self::new(&self.model, room)).collect()
    }
}

impl GeneratedRoom {
    pub fn new(model: &Model, id: u32) -> Gd<Self> {
        let room = &model.get().map.rooms[id as usize];
        Gd::from_object(Self {
            model: model.clone(),
            id,
            rect: convert::rect(room.bounds),
            center: convert::vector(room.center),
            area: room.area,
            role: room.role.name().into(),
            distance: room.distance,
            is_on_main_path: room.is_on_main_path,
            template_name: room.template.as_ref().map_or("", |template| &template.name).into(),
            tags: room
                .template
                .iter()
                .flat_map(|template| &template.tags)
                .map(GString::from)
                .collect(),
        })
    }
}

/// An opening in the wall of a room of a `GeneratedDungeon`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GeneratedDoor {
    /// Its index in `GeneratedDungeon.get_doors()`.
    #[var(no_set)]
    id: u32,
    /// Its cells, row by row.
    #[var(no_set)]
    cells: Array<Vector2i>,
    /// The rooms that it touches: one at the end of a corridor, and more between the chambers of a cave.
    #[var(no_set)]
    room_ids: PackedInt32Array,
    /// The name of its lock, which is the id of the key that fits. `"small"` takes any small key. Empty if it has none.
    #[var(no_set)]
    lock: GString,
    /// Whether it looks like wall until it is unlocked.
    #[var(no_set)]
    is_secret: bool,
    /// Whether it is a shortcut, to be unlocked only from the side of `opens_from`.
    #[var(no_set)]
    is_one_way: bool,
    /// For a one-way door, a cell next to it on the side from which it opens.
    #[var(no_set)]
    opens_from: Vector2i,
}

#[godot_api]
impl GeneratedDoor {
    /// Whether someone on this cell is on a side from which it may be unlocked. Only a one-way door has a wrong side.
    #[func]
    fn opens_for(&self, cell: Vector2i) -> bool {
        let nearest = self
            .cells
            .iter_shared()
            .map(convert::cell)
            .min_by_key(|own| own.steps_to(convert::cell(self.opens_from)));
        let Some(nearest) = nearest.filter(|_| self.is_one_way) else { return true };
        let [outward, offset] = [self.opens_from, cell].map(|other| convert::cell(other) - nearest);
        outward.x.signum() * offset.x.signum() + outward.y.signum() * offset.y.signum() > 0
    }
}

impl GeneratedDoor {
    pub fn new(door: &Door) -> Gd<Self> {
        let side = if let Some(Gate::OneWay(side)) = door.gate { Some(side) } else { None };
        Gd::from_object(Self {
            id: door.id,
            cells: door.cells.iter().copied().map(convert::vector).collect(),
            room_ids: convert::ids(&door.rooms),
            lock: door.lock().unwrap_or_default().into(),
            is_secret: door.gate == Some(Gate::Secret),
            is_one_way: side.is_some(),
            opens_from: side.map_or(convert::NO_CELL, convert::vector),
        })
    }
}

/// One thing to do on the way through a `GeneratedDungeon`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GeneratedStep {
    /// `"key"` to pick one up, `"door"` to unlock one, `"boss"` or `"exit"`.
    #[var(no_set)]
    action: GString,
    /// The name of the key or lock. Empty for the boss and the exit.
    #[var(no_set)]
    id: GString,
    /// Where it is. A door gives its first cell.
    #[var(no_set)]
    cell: Vector2i,
}

impl GeneratedStep {
    pub fn new(step: &Step) -> Gd<Self> {
        let (action, id) = (step.action.name().into(), step.id.as_str().into());
        Gd::from_object(Self { action, id, cell: convert::vector(step.cell) })
    }
}
