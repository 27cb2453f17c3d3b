//! Instances the scenes of hand-made rooms, and lets their edges join the dungeon around them.

use super::CellSpace;
use crate::art::{Art, grid};
use crate::room_scene::RoomScene;
use crate::{Outcome, convert};
use dungeon_core::templates::Orientation;
use dungeon_core::tiles::{Part, Projection, Terrain};
use dungeon_core::{Cell, CellKind, Dungeon, Rect};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct PlacedRoom {
    pub id: u32,
    pub name: String,
    pub bounds: Rect,
    pub scene: Rc<RoomScene>,
    orientation: Orientation,
}

impl PlacedRoom {
    /// The rooms whose template has a scene.
    pub(super) fn all_in(
        dungeon: &Dungeon,
        scenes: &BTreeMap<String, Rc<RoomScene>>,
        art: &Art,
    ) -> Outcome<Vec<Self>> {
        let rooms = dungeon.map.rooms.iter().filter_map(|room| {
            let template = room.template.as_ref()?;
            let scene = scenes.get(&template.name)?.clone();
            let placed = Self {
                id: room.id,
                name: template.name.clone(),
                bounds: room.bounds,
                scene,
                orientation: template.orientation,
            };
            Some(placed.check_fit(art).map(|()| placed))
        });
        rooms.collect()
    }

    pub(super) fn furniture(&self) -> impl Iterator<Item = Cell> {
        self.scene.furniture.iter().map(|&cell| self.on_map(cell))
    }

    /// For the scene's root, in the coordinates of the floor layer.
    pub(super) fn transform(&self, space: &CellSpace) -> Transform2D {
        let axis = |axis| convert::vector(self.orientation.turn(axis)).to_vector2();
        let last = Cell::new(self.bounds.right - 1, self.bounds.bottom - 1);
        let center = space.center(self.bounds.top_left()).lerp(space.center(last), 0.5);
        Transform2D::from_cols(axis(Cell::RIGHT), axis(Cell::DOWN), center)
            .translated_local(-self.scene.center)
    }

    /// Erases the instance's tiles that would block a door or a neighbour, and those that the generator's
    /// own layers show underneath with the right pattern.
    pub fn trim(&self, instance: &Gd<Node>, dungeon: &Dungeon, art: &Art) {
        let map = &dungeon.map;
        for (path, offset) in &self.scene.layers {
            let Some(mut layer) = instance.try_get_node_as::<TileMapLayer>(path) else { continue };
            let terrain_of = |part: Part| {
                art.painter
                    .terrain(part)
                    .filter(|_| layer.get_tile_set().as_ref() == Some(art.tile_set(part)))
            };
            let [floor, wall, face] = [Part::Floor, Part::Wall, Part::Face].map(terrain_of);
            for coords in layer.get_used_cells().iter_shared() {
                let drawn_at = convert::cell(coords) + *offset;
                let cell = self.on_map(drawn_at);
                let terrain = layer
                    .get_cell_tile_data(coords)
                    .map(|data| Terrain { set: data.get_terrain_set(), index: data.get_terrain() });
                let is_ours = |cell| map.room_at(cell) == Some(self.id);
                let is_inner = || {
                    self.orientation == Orientation::default()
                        && Cell::RING.iter().all(|&offset| is_ours(cell + offset))
                };
                let is_repainted = terrain.is_some()
                    && ([wall, face].contains(&terrain) || (terrain == floor && !is_inner()));
                let is_in_the_way = match self.scene.gaps.contains(&drawn_at) {
                    true => map.kind(cell) == CellKind::Wall,
                    false => map.kind(cell).is_walkable() && !is_ours(cell),
                };
                if is_repainted || is_in_the_way {
                    layer.erase_cell(coords);
                }
            }
        }
    }

    fn on_map(&self, cell: Cell) -> Cell {
        self.bounds.top_left()
            + self
                .orientation
                .place(cell, Cell::new(self.scene.floor.width(), self.scene.floor.height()))
    }

    fn check_fit(&self, art: &Art) -> Outcome<()> {
        let last = Cell::new(self.scene.floor.width() - 1, self.scene.floor.height() - 1);
        let covered =
            Rect::square(self.on_map(Cell::default()), 1).hull(Rect::square(self.on_map(last), 1));
        let geometry = &art.painter.geometry;
        let reason = if covered != self.bounds {
            "its scene has changed size since this dungeon was generated; generate it again"
        } else if grid(&self.scene.tile_set) != grid(&art.floor_tile_set) {
            "its scene's TileSet must have the tile size and shape of the one that the generator paints with"
        } else if art.painter.is_dual_grid
            || geometry.shape.is_six_sided()
            || geometry.projection != Projection::IDENTITY
        {
            "scenes need square or Diamond isometric tiles on an ordinary grid; give it a drawing instead"
        } else {
            return Ok(());
        };
        Err(format!("template {:?}: {reason}", self.name))
    }
}
