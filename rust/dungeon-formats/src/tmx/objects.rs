//! Rooms, doors, start, exit and spawns as object layers.

use super::Tmx;
use super::xml::Property::{Flag, Integer, Text};
use super::xml::{Attributes, Property, Xml};
use crate::tile_map::{Orientation, Point};
use dungeon_core::map::Gate;
use dungeon_core::{Cell, Dungeon, Rect};
use std::io;

pub(super) const LAYER_COUNT: usize = 4;

pub(super) fn count(dungeon: &Dungeon) -> usize {
    dungeon.map.rooms.len() + dungeon.map.doors.len() + 2 + dungeon.spawns.list.len()
}

pub(super) struct Objects<'a> {
    tmx: &'a Tmx<'a>,
    last_layer: usize,
    last_object: usize,
}

#[derive(Clone, Copy)]
enum Place {
    Area(Rect),
    Point(Cell),
}

impl<'a> Objects<'a> {
    pub fn new(tmx: &'a Tmx) -> Self {
        Self { tmx, last_layer: tmx.map.layers.len(), last_object: 0 }
    }

    pub fn write(mut self, xml: &mut Xml) -> io::Result<()> {
        let dungeon = self.tmx.dungeon;
        self.layer(xml, "Rooms", &dungeon.map.rooms, |objects, xml, room| {
            let (role, neighbors) = (room.role.name(), list(&room.neighbors));
            let mut properties = vec![
                ("id", Integer(room.id.into())),
                ("role", Text(role)),
                ("distance", Integer(room.distance.into())),
                ("main_path", Flag(room.is_on_main_path)),
                ("neighbors", Text(&neighbors)),
            ];
            let tags = room.template.as_ref().map(|template| template.tags.join(","));
            if let Some((template, tags)) = room.template.as_ref().zip(tags.as_ref()) {
                properties.extend([("template", Text(&template.name)), ("tags", Text(tags))]);
            }
            objects.object(xml, "room", role, Place::Area(room.bounds), properties)
        })?;
        self.layer(xml, "Doors", &dungeon.map.doors, |objects, xml, door| {
            let rooms = list(&door.rooms);
            let mut properties = vec![
                ("id", Integer(door.id.into())),
                ("rooms", Text(&rooms)),
                ("state", Text(door.state.name())),
            ];
            match &door.gate {
                Some(Gate::Lock(name)) => properties.push(("lock", Text(name))),
                Some(Gate::Secret) => properties.push(("secret", Flag(true))),
                Some(Gate::OneWay(side)) => properties.extend([
                    ("opens_from_x", Integer(side.x.into())),
                    ("opens_from_y", Integer(side.y.into())),
                ]),
                None => {}
            }
            objects.object(
                xml,
                "door",
                door.lock().unwrap_or_default(),
                Place::Area(door.bounds()),
                properties,
            )
        })?;
        let ends = [("start", dungeon.start), ("exit", dungeon.exit)];
        self.layer(xml, "Markers", ends, |objects, xml, (name, cell)| {
            let room = room_property(dungeon.map.room_at(cell));
            objects.object(xml, name, name, Place::Point(cell), vec![room])
        })?;
        let spawns = dungeon.spawns.iter().filter(|(spawn, _)| !spawn.is_taken);
        self.layer(xml, "Spawns", spawns, |objects, xml, (spawn, entry)| {
            let properties = vec![
                ("id", Text(&entry.id)),
                ("tier", Integer(entry.tier)),
                room_property(spawn.room),
            ];
            objects.object(xml, entry.kind.name(), &entry.id, Place::Point(spawn.cell), properties)
        })
    }

    fn layer<T>(
        &mut self,
        xml: &mut Xml,
        name: &str,
        things: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, &mut Xml, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.last_layer += 1;
        let id = self.last_layer;
        xml.element("objectgroup", &[("id", &id), ("name", &name)], |xml| {
            things.into_iter().try_for_each(|thing| write(self, xml, thing))
        })
    }

    fn object(
        &mut self,
        xml: &mut Xml,
        kind: &str,
        name: &str,
        place: Place,
        mut properties: Vec<(&str, Property)>,
    ) -> io::Result<()> {
        self.last_object += 1;
        let (cell, ([x, y], [width, height])) = match place {
            Place::Area(cells) => (cells.top_left(), self.area(cells)),
            Place::Point(cell) => (cell, (self.position(cell), [0.0; 2])),
        };
        properties.extend([("cell_x", Integer(cell.x.into())), ("cell_y", Integer(cell.y.into()))]);
        let attributes: Attributes = &[
            ("id", &self.last_object),
            ("name", &name),
            ("type", &kind),
            ("x", &x),
            ("y", &y),
            ("width", &width),
            ("height", &height),
        ];
        let is_point = matches!(place, Place::Point(_));
        xml.element("object", &attributes[..if is_point { 5 } else { 7 }], |xml| {
            xml.properties(&properties)?;
            if is_point { xml.empty("point", &[]) } else { Ok(()) }
        })
    }

    /// The top left corner and the size.
    fn area(&self, cells: Rect) -> (Point, Point) {
        let (right, bottom) = (cells.right - 1, cells.bottom - 1);
        let corners =
            [(cells.left, cells.top), (right, cells.top), (cells.left, bottom), (right, bottom)]
                .map(|(x, y)| self.position(Cell::new(x, y)));
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| corners.iter().fold(corners[0][axis], |all, at| pick(all, at[axis])))
        };
        let (least, most, cell) = (extreme(f64::min), extreme(f64::max), self.cell_size());
        (
            [0, 1].map(|axis| least[axis] - cell[axis] / 2.0),
            [0, 1].map(|axis| most[axis] - least[axis] + cell[axis]),
        )
    }

    /// The middle of a dungeon's cell, in the coordinates of objects.
    fn position(&self, cell: Cell) -> Point {
        let map = self.tmx.map;
        let (center, first) =
            ((self.tmx.center_of)(cell), map.lattice.center(map.bounds().top_left()));
        let [x, y] = [0, 1].map(|axis| center[axis] - first[axis]);
        let [width, height] = map.lattice.size();
        let along_axes = match map.lattice.orientation {
            Orientation::Isometric => [y + x * height / width, y - x * height / width],
            _ => [x, y],
        };
        [0, 1].map(|axis| along_axes[axis] + self.cell_size()[axis] / 2.0)
    }

    /// Tiled measures both axes of an isometric map in tile heights.
    fn cell_size(&self) -> Point {
        let lattice = self.tmx.map.lattice;
        let [width, height] = lattice.size();
        [if lattice.orientation == Orientation::Isometric { height } else { width }, height]
    }
}

fn room_property(room: Option<u32>) -> (&'static str, Property<'static>) {
    ("room", Integer(room.map_or(-1, i64::from)))
}

fn list(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}
