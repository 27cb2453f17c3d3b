use super::parts::{GeneratedDoor, GeneratedRoom, GeneratedStep};
use super::{GeneratedSpawn, Model};
use crate::convert;
use dungeon_core::spawns::{SpawnKind, Surface};
use dungeon_core::{CellKind, Dungeon};
use godot::prelude::*;
use std::collections::BTreeMap;

/// One finished floor: its cells, rooms, doors and spawns.
///
/// Positions are cells; `DungeonGenerator.cell_to_global()` turns them into pixels.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GeneratedDungeon {
    pub model: Model,
    /// The instance of each spawn that has one. A spawn whose instance is freed counts as taken.
    pub(super) watched: BTreeMap<u32, InstanceId>,
    /// Rises with each `explore()`, so that fog and minimaps notice.
    pub exploration_count: u64,
    /// The seed that it was made from.
    #[var(no_set)]
    seed: i64,
    /// Which floor of the seed's run it is.
    #[var(no_set)]
    floor_number: i64,
    /// Width in cells, walls included.
    #[var(no_set)]
    width: i32,
    /// Height in cells, walls included.
    #[var(no_set)]
    height: i32,
    /// The cell where the player begins.
    #[var(no_set)]
    start: Vector2i,
    /// The cell of the way out, far from the start by walking distance.
    #[var(no_set)]
    exit: Vector2i,
    /// The version of the generator that made it. A seed gives the same dungeon within one version.
    #[var(no_set)]
    generator_version: u32,
}

#[godot_api]
impl GeneratedDungeon {
    /// Solid rock, which is not painted. Every cell outside the map is rock too.
    #[constant]
    const CELL_ROCK: i32 = CellKind::Rock as i32;
    /// A wall.
    #[constant]
    const CELL_WALL: i32 = CellKind::Wall as i32;
    /// A lake, which cannot be walked on.
    #[constant]
    const CELL_LIQUID: i32 = CellKind::Liquid as i32;
    /// The floor of a room.
    #[constant]
    const CELL_ROOM: i32 = CellKind::Room as i32;
    /// The floor of a corridor.
    #[constant]
    const CELL_CORRIDOR: i32 = CellKind::Corridor as i32;
    /// The floor of a doorway.
    #[constant]
    const CELL_DOOR: i32 = CellKind::Door as i32;

    /// The whole dungeon as one line of JSON, with all that has been dug, opened, taken and explored.
    #[func]
    #[expect(clippy::wrong_self_convention, reason = "it first notes the spawns that were freed")]
    pub fn to_json(&mut self) -> GString {
        self.note_freed_spawns();
        dungeon_formats::dungeon_to_json(&self.model.get()).as_str().into()
    }

    /// Reads what `to_json()` or the command line wrote, without generating. Logs an error and returns `null` if it is damaged.
    #[func]
    fn from_json(text: GString) -> Option<Gd<Self>> {
        Self::parse(&text)
            .inspect_err(|message| godot_error!("GeneratedDungeon.from_json: {message}"))
            .ok()
    }

    /// The map as text to print: `#` wall, `.` floor, `~` liquid, `+` door, `L` lock, `S` secret door, `O` one-way door,
    /// `<` start, `>` exit, `$` loot, `C` chest, `e` enemy, `k` key, `^` trap.
    #[func]
    fn to_text(&self) -> GString {
        dungeon_formats::dungeon_to_text(&self.model.get()).as_str().into()
    }

    /// One of the `CELL_` constants.
    #[func]
    fn get_cell_kind(&self, cell: Vector2i) -> i32 {
        self.model.get().map.kind(convert::cell(cell)) as i32
    }

    /// Whether the cell is the floor of a room, corridor or door.
    #[func]
    fn is_walkable(&self, cell: Vector2i) -> bool {
        self.model.get().map.kind(convert::cell(cell)).is_walkable()
    }

    /// `"cracked"`, `"mossy"`, `"horizontal_bridge"`, `"vertical_bridge"`, or empty for any other cell.
    #[func]
    fn get_special_floor(&self, cell: Vector2i) -> GString {
        let surface = self
            .model
            .get()
            .surfaces
            .get(convert::cell(cell))
            .filter(|&surface| surface != Surface::Plain);
        surface.map_or("", Surface::name).into()
    }

    /// What the settings asked for and the map could not hold, such as `"9 of 12 rooms: ..."`. Empty if nothing fell short.
    #[func]
    fn get_shortfalls(&self) -> PackedStringArray {
        self.model.get().shortfalls.iter().map(GString::from).collect()
    }

    /// The keys, locked doors and boss in an order that leads to the exit, as found when it was verified.
    #[func]
    fn get_walkthrough(&self) -> Array<Gd<GeneratedStep>> {
        self.model.get().walkthrough.iter().map(GeneratedStep::new).collect()
    }

    /// Every room. A room's `id` is its index here.
    #[func]
    fn get_rooms(&self) -> Array<Gd<GeneratedRoom>> {
        let count = self.model.get().map.rooms.len() as u32;
        (0..count).map(|id| GeneratedRoom::new(&self.model, id)).collect()
    }

    /// The room with this id, or `null`.
    #[func]
    fn get_room(&self, id: i64) -> Option<Gd<GeneratedRoom>> {
        let id = self.model.get().map.rooms.get(usize::try_from(id).ok()?)?.id;
        Some(GeneratedRoom::new(&self.model, id))
    }

    /// The room that the cell is in, or `null` in a corridor, door or wall.
    #[func]
    fn get_room_at(&self, cell: Vector2i) -> Option<Gd<GeneratedRoom>> {
        let id = self.model.get().map.room_at(convert::cell(cell))?;
        Some(GeneratedRoom::new(&self.model, id))
    }

    /// The id of the room that the cell is in, or -1. Quicker than `get_room_at()`.
    #[func]
    fn get_room_id_at(&self, cell: Vector2i) -> i64 {
        convert::id(self.model.get().map.room_at(convert::cell(cell)))
    }

    /// Every door. A door's `id` is its index here.
    #[func]
    fn get_doors(&self) -> Array<Gd<GeneratedDoor>> {
        self.model.get().map.doors.iter().map(GeneratedDoor::new).collect()
    }

    /// The door that the cell is part of, or `null`.
    #[func]
    fn get_door_at(&self, cell: Vector2i) -> Option<Gd<GeneratedDoor>> {
        let map = &self.model.get().map;
        Some(GeneratedDoor::new(&map.doors[map.door_at(convert::cell(cell))? as usize]))
    }

    /// Every spawn that has not been taken, or only those of one kind: `"loot"`, `"chest"`, `"enemy"`, `"key"`, `"trap"` or `"decor"`.
    #[func]
    fn get_spawns(&mut self, #[opt(default = "")] kind: GString) -> Array<Gd<GeneratedSpawn>> {
        let wanted = SpawnKind::from_name(&kind.to_string());
        if wanted.is_none() && !kind.is_empty() {
            let allowed = <SpawnKind as dungeon_core::settings::SettingType>::ALLOWED;
            godot_error!(
                "GeneratedDungeon.get_spawns: kind is \"{kind}\", but must be empty or {allowed}"
            );
            return Array::new();
        }
        self.note_freed_spawns();
        let dungeon = self.model.get();
        let spawns = dungeon.spawns.iter().zip(0..);
        let left = spawns.filter(|((spawn, entry), _)| {
            !spawn.is_taken && wanted.is_none_or(|kind| kind == entry.kind)
        });
        left.map(|(_, index)| Gd::from_object(GeneratedSpawn::of(index, &dungeon))).collect()
    }
}

impl GeneratedDungeon {
    pub fn new(dungeon: Dungeon) -> Gd<Self> {
        Gd::from_object(Self {
            seed: dungeon.seed,
            floor_number: dungeon.settings.floor_number,
            width: dungeon.map.cells.width(),
            height: dungeon.map.cells.height(),
            start: convert::vector(dungeon.start),
            exit: convert::vector(dungeon.exit),
            generator_version: dungeon.generator_version,
            model: Model::new(dungeon),
            watched: BTreeMap::new(),
            exploration_count: 0,
        })
    }

    pub fn parse(json: &GString) -> crate::Outcome<Gd<Self>> {
        dungeon_formats::dungeon_from_json(&json.to_string())
            .map(Self::new)
            .map_err(|error| error.to_string())
    }
}
