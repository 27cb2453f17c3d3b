//! How one dungeon looks: its art, with a tile or scene found for everything that it can need.

use super::Slot;
use super::cells::{CellBytes, Footprint};
use super::drawing::{Drawing, PlacedScene};
use super::rooms::PlacedRoom;
use crate::Outcome;
use crate::art::{Art, Depiction, Lighting, has_tile};
use crate::generated::GeneratedSpawn;
use crate::resources::Scenes;
use crate::room_scene::RoomScene;
use dungeon_core::settings::Feature;
use dungeon_core::tiles::{Part, PropIds, Variation};
use dungeon_core::{Cell, CellKind, Dungeon, Rect};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Scenery {
    pub art: Art,
    pub rooms: Vec<PlacedRoom>,
    pub is_dark: bool,
    bounds: Rect,
    ids: PropIds,
    /// By prop id: its variants, and the layer for those that are tiles.
    depictions: Vec<Option<(Vec<Depiction>, Slot)>>,
    /// By table entry. It goes before the skin's prop.
    entry_scenes: Vec<Option<[Depiction; 1]>>,
    furniture: Vec<Cell>,
    variation: Variation,
}

impl Scenery {
    pub fn new(
        dungeon: &Dungeon,
        art: Art,
        table_scenes: &Scenes,
        room_scenes: &BTreeMap<String, Rc<RoomScene>>,
    ) -> Outcome<Self> {
        let rooms = PlacedRoom::all_in(dungeon, room_scenes, &art)?;
        let ids = PropIds::of(dungeon);
        let depictions = ids.names.iter().zip(0..).map(|(name, id)| {
            let (variants, slot) = art.find(name, ids.slot(id))?;
            Some((variants.to_vec(), slot))
        });
        let entry_scenes = dungeon.spawns.entries.iter().map(|entry| {
            Some([Depiction::Scene(table_scenes.get(&(entry.kind, entry.id.clone()))?.clone())])
        });
        Ok(Self {
            depictions: depictions.collect(),
            entry_scenes: entry_scenes.collect(),
            furniture: rooms.iter().flat_map(PlacedRoom::furniture).collect(),
            is_dark: dungeon.settings.has(Feature::Dark),
            bounds: dungeon.map.cells.bounds(),
            variation: Variation::of(dungeon),
            art,
            rooms,
            ids,
        })
    }

    /// Whether anything could ever be drawn there, so that no layer has to be added during play.
    pub fn needs(&self, slot: Slot) -> bool {
        let is_drawn_there = |(variants, own): &(Vec<Depiction>, Slot)| {
            *own == slot && variants.iter().any(|variant| matches!(variant, Depiction::Tile(_)))
        };
        slot.is_terrain()
            || (slot == Slot::Shadows && self.art.shadow_tile_set.is_some())
            || self.depictions.iter().flatten().any(is_drawn_there)
    }

    pub fn footprint(&self, slot: Slot) -> Footprint {
        Footprint::new(self.bounds, slot, &self.art.painter)
    }

    /// Every cell that can get a tile.
    pub fn extent(&self) -> Rect {
        self.footprint(Slot::Floor).bounds
    }

    /// The same for a cell whichever window it is drawn in.
    pub fn draw(&self, dungeon: &Dungeon, window: Rect) -> Drawing {
        let mut drawing = Drawing::default();
        let (painter, projection) = (&self.art.painter, self.art.painter.geometry.projection);
        let canvas = painter.canvas(dungeon, window, &self.furniture);
        for &part in Part::ALL {
            let cells = &mut drawing.cells[part.slot() as usize];
            painter
                .paint_canvas(&canvas, part, self.variation, |cell, tile| cells.push(cell, tile));
        }
        if self.art.shadow_tile_set.is_some() {
            let walls = window.cells().filter(|&cell| dungeon.map.kind(cell) == CellKind::Wall);
            let shadows = &mut drawing.cells[Slot::Shadows as usize];
            walls.for_each(|cell| shadows.push(projection.to_layer(cell), Lighting::SHADOW_TILE));
        }
        match window.encloses(self.bounds) {
            true => {
                self.add_props(dungeon, window, 0..dungeon.spawns.list.len() as u32, &mut drawing)
            }
            false => self.add_props(
                dungeon,
                window,
                dungeon.spawns.within(window.grown(1)),
                &mut drawing,
            ),
        }
        self.add_hand_tiles(dungeon, window, &mut drawing.cells);
        let is_seen = |&room: &usize| !self.rooms[room].bounds.intersection(window).is_empty();
        drawing.rooms = (0..self.rooms.len()).filter(is_seen).collect();
        drawing
    }

    fn add_props(
        &self,
        dungeon: &Dungeon,
        window: Rect,
        spawns: impl Iterator<Item = u32>,
        drawing: &mut Drawing,
    ) {
        let projection = self.art.painter.geometry.projection;
        self.ids.visit(dungeon, window, spawns, |prop| {
            let own_scene = prop.entry(dungeon).and_then(|entry| self.entry_scenes[entry].as_ref());
            let of_skin = self.depictions[prop.id as usize]
                .as_ref()
                .map(|(variants, slot)| (&variants[..], *slot));
            let Some((variants, slot)) =
                own_scene.map(|scene| (&scene[..], Slot::Items)).or(of_skin)
            else {
                return;
            };
            let (first_cell, last_cell) = prop.ends(dungeon);
            match prop.variant(variants, self.variation, dungeon) {
                Depiction::Tile(tile) => {
                    drawing.cells[slot as usize].push(projection.to_layer(prop.cell), *tile)
                }
                Depiction::Scene(scene) if prop.cell == first_cell => {
                    let spawn =
                        GeneratedSpawn::of_prop(prop, &self.ids.names[prop.id as usize], dungeon);
                    drawing.scenes.push(PlacedScene {
                        scene: scene.clone(),
                        spawn,
                        first_cell,
                        last_cell,
                    });
                }
                Depiction::Scene(_) => {}
            }
        });
    }

    /// One that the TileSet no longer has gives way to the painter's.
    fn add_hand_tiles(&self, dungeon: &Dungeon, window: Rect, cells: &mut [CellBytes]) {
        let projection = self.art.painter.geometry.projection;
        let mut by_slot = vec![BTreeMap::new(); cells.len()];
        for (cell, slot, own) in dungeon.history.hand_tiles_within(window) {
            if own.tile.is_none_or(|tile| has_tile(self.art.tile_set_of(slot), tile)) {
                by_slot[slot as usize].insert(projection.to_layer(cell), own.tile);
            }
        }
        for (cells, tiles) in cells.iter_mut().zip(by_slot).filter(|own| !own.1.is_empty()) {
            cells.retain(|cell| !tiles.contains_key(&cell));
            tiles
                .into_iter()
                .for_each(|(cell, tile)| _ = tile.inspect(|&tile| cells.push(cell, tile)));
        }
    }
}
