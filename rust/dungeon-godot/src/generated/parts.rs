use crate::convert;
use dungeon_core::Dungeon;
use dungeon_core::map::{Door, Room};
use godot::prelude::*;
use std::sync::Arc;

/// A room of a `GeneratedDungeon`. It is a set of cells, and need not be a rectangle.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GeneratedRoom {
    dungeon: Arc<Dungeon>,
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
    /// `"start"`, `"exit"`, `"treasure"` or `"normal"`.
    #[var(no_set)]
    role: GString,
    /// Steps from the dungeon's start to `center`.
    #[var(no_set)]
    distance: u32,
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
        self.dungeon.map.room_cells(self.room()).map(convert::vector).collect()
    }

    /// The doors that open onto it.
    #[func]
    fn get_doors(&self) -> Array<Gd<GeneratedDoor>> {
        self.room()
            .doors
            .iter()
            .map(|&door| GeneratedDoor::new(&self.dungeon.map.doors[door as usize]))
            .collect()
    }

    /// The rooms that can be reached from it without crossing another room.
    #[func]
    fn get_neighbors(&self) -> Array<Gd<GeneratedRoom>> {
        self.room().neighbors.iter().map(|&room| Self::new(&self.dungeon, room)).collect()
    }
}

impl GeneratedRoom {
    pub fn new(dungeon: &Arc<Dungeon>, id: u32) -> Gd<Self> {
        let room = &dungeon.map.rooms[id as usize];
        Gd::from_object(Self {
            dungeon: dungeon.clone(),
            id,
            rect: convert::rect(room.bounds),
            center: convert::vector(room.center),
            area: room.area,
            role: room.role.name().into(),
            distance: room.distance,
            template_name: room.template.as_ref().map_or("", |template| &template.name).into(),
            tags: room
                .template
                .iter()
                .flat_map(|template| &template.tags)
                .map(GString::from)
                .collect(),
        })
    }

    fn room(&self) -> &Room {
        &self.dungeon.map.rooms[self.id as usize]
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
}

impl GeneratedDoor {
    pub fn new(door: &Door) -> Gd<Self> {
        let cells = door.cells.iter().copied().map(convert::vector).collect();
        Gd::from_object(Self { id: door.id, cells, room_ids: convert::ids(&door.rooms) })
    }
}
