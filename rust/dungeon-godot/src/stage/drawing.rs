use super::Slot;
use super::cells::{CellBytes, Footprint};
use super::rooms::PlacedRoom;
use crate::Outcome;
use crate::art::{Art, Depiction};
use crate::generated::GeneratedSpawn;
use crate::resources::Scenes;
use crate::room_scene::RoomScene;
use dungeon_core::tiles::{Part, Props, Variation};
use dungeon_core::{Cell, CellKind, Dungeon};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// Every tile and scene of one dungeon, ready to go into the scene tree.
pub struct Drawing {
    pub art: Art,
    pub scenes: Vec<PlacedScene>,
    pub rooms: Vec<PlacedRoom>,
    pub dungeon: Arc<Dungeon>,
    cells: [CellBytes; Slot::ALL.len()],
}

/// An instance belongs halfway between the two cells.
pub struct PlacedScene {
    pub scene: Gd<PackedScene>,
    pub spawn: GeneratedSpawn,
    pub first_cell: Cell,
    pub last_cell: Cell,
}

impl Drawing {
    pub fn new(
        dungeon: &Arc<Dungeon>,
        art: Art,
        table_scenes: &Scenes,
        room_scenes: &BTreeMap<String, Rc<RoomScene>>,
    ) -> Outcome<Self> {
        let rooms = PlacedRoom::all_in(dungeon, room_scenes, &art)?;
        // Furniture blocks its cell as a wall does, but has floor beneath it.
        let mut ground = dungeon.clone();
        rooms
            .iter()
            .flat_map(PlacedRoom::furniture)
            .for_each(|cell| Arc::make_mut(&mut ground).map.cells[cell] = CellKind::Room);

        let mut cells: [CellBytes; Slot::ALL.len()] = Default::default();
        for &part in Part::ALL {
            let cells = &mut cells[part.slot() as usize];
            art.painter.paint(&ground, part, |cell, tile| cells.push(cell, tile));
        }

        if art.shadow_tile_set.is_some() {
            let is_wall = |&cell: &Cell| dungeon.map.cells[cell] == CellKind::Wall;
            for cell in dungeon.map.cells.bounds().cells().filter(is_wall) {
                let cell = art.painter.geometry.projection.to_layer(cell);
                cells[Slot::Shadows as usize].push(cell, crate::art::Lighting::SHADOW_TILE);
            }
        }

        let props = Props::of(dungeon);
        let entry_scenes: Vec<Option<[Depiction; 1]>> = (dungeon.spawns.entries.iter())
            .map(|entry| {
                Some([Depiction::Scene(table_scenes.get(&(entry.kind, entry.id.clone()))?.clone())])
            })
            .collect();
        let from_skin: Vec<_> =
            props.ids.iter().map(|id| art.props.iter().find_map(|table| table.find(id))).collect();
        let from_icons: Vec<_> = props.ids.iter().map(|id| art.icons.as_ref()?.find(id)).collect();

        let (variation, projection) = (Variation::of(dungeon), art.painter.geometry.projection);
        let mut scenes = Vec::new();
        for &prop in &props.list {
            let (entry, slot) = (prop.entry(dungeon), prop.slot(dungeon));
            let own_scene =
                entry.and_then(|entry| entry_scenes[entry].as_ref()).map(|scene| &scene[..]);
            let in_skin =
                own_scene.or(from_skin[prop.id as usize]).map(|variants| (variants, slot));
            let Some((variants, slot)) =
                in_skin.or(from_icons[prop.id as usize].map(|variants| (variants, Slot::Icons)))
            else {
                continue;
            };
            let (first_cell, last_cell) = prop.ends(dungeon);
            match prop.variant(variants, variation, dungeon) {
                Depiction::Tile(tile) => {
                    cells[slot as usize].push(projection.to_layer(prop.cell), *tile)
                }
                Depiction::Scene(scene) if prop.cell == first_cell => {
                    let spawn =
                        GeneratedSpawn::of_prop(prop, &props.ids[prop.id as usize], dungeon);
                    scenes.push(PlacedScene { scene: scene.clone(), spawn, first_cell, last_cell });
                }
                Depiction::Scene(_) => {}
            }
        }
        Ok(Self { art, scenes, rooms, dungeon: dungeon.clone(), cells })
    }

    pub(super) fn cells(&self, slot: Slot) -> &CellBytes {
        &self.cells[slot as usize]
    }

    pub(super) fn footprint(&self, slot: Slot) -> Footprint {
        Footprint::new(self.dungeon.map.cells.bounds(), slot, &self.art.painter)
    }
}
