//! Puts a dungeon into the scene. Its [`Scenery`] is worked out first and can fail; drawing it cannot.

mod cells;
mod changes;
mod collision;
mod drawing;
mod layers;
mod origin;
mod own_nodes;
mod placing;
mod rooms;
mod scenery;
mod space;
mod spare_layers;

pub use cells::{Footprint, for_each_tile};
pub use changes::{Changes, has_mark};
pub use drawing::{Drawing, PlacedScene};
pub use dungeon_core::tiles::Slot;
pub use layers::own_tile_set;
pub use origin::{is_built_into_other_scene, other_scene_of};
pub use own_nodes::{
    DARKNESS, ROOMS, SPAWNS, find_own, instance_parents, instances_in, is_instance_parent,
    spawned_nodes, with_areas,
};
pub use placing::Placing;
pub use scenery::Scenery;
pub use space::{CellSpace, inverse, transform_within};
pub use spare_layers::SpareLayer;

use crate::Outcome;
use crate::generated::GeneratedSpawn;
use cells::CellBytes;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use own_nodes::{area_of, area_parent};
use placing::Parent;
use rooms::PlacedRoom;

/// The generator node, and the layers around it.
pub struct Stage {
    pub root: Gd<Node2D>,
    /// The user's floor, wall and decor layers.
    pub assigned: [Option<Gd<TileMapLayer>>; 3],
    /// The layers that hold the current dungeon. The first one positions everything else.
    pub painted: Vec<Gd<TileMapLayer>>,
}

impl Stage {
    /// Fails if `scenery` would replace cells that no generator made.
    pub fn check_unobstructed(&self, scenery: &Scenery) -> Outcome<()> {
        for (slot, layer) in
            Slot::ALL.into_iter().filter_map(|slot| Some((slot, self.layer(slot)?)))
        {
            if let Some(cell) = cells::first_foreign_cell(&layer, &scenery.footprint(slot)) {
                return Err(format!(
                    "the layer \"{}\" has cells of its own where the dungeon would go, such as {cell}, so none was generated at start; \
                     call generate() to paint over them, or set on_start to Never Generate",
                    layer.get_name()
                ));
            }
        }
        Ok(())
    }

    /// Replaces the current dungeon's cells, and returns the layer of each slot that the new one uses.
    /// `wall_count` includes those that will be painted later.
    pub fn paint(
        &mut self,
        scenery: &Scenery,
        drawing: &Drawing,
        wall_count: usize,
        changes: &mut Changes,
    ) -> Vec<(Slot, Gd<TileMapLayer>)> {
        let targets = self.prepare_layers(scenery, wall_count, changes);
        let mut painted: Vec<Gd<TileMapLayer>> = Vec::new();
        for (slot, layer) in &targets {
            if !painted.contains(layer) {
                let sharing = targets.iter().filter(|(_, other)| other == layer);
                let parts: Vec<&CellBytes> =
                    sharing.map(|&(slot, _)| &drawing.cells[slot as usize]).collect();
                cells::replace(layer, &parts, Some(scenery.footprint(*slot)), changes);
                painted.push(layer.clone());
            }
        }
        for layer in self.painted.iter().filter(|layer| !painted.contains(layer)) {
            cells::replace(layer, &[], None, changes);
        }
        self.drop_unused_layers(&painted, changes);
        self.painted = painted;
        self.set_darkness(scenery.is_dark, changes);
        targets
    }

    /// Removes the dungeon's cells and nodes. The generator's layers stay, with whatever was set on them.
    pub fn clear(&self, changes: &mut Changes) {
        self.painted.iter().for_each(|layer| cells::replace(layer, &[], None, changes));
        self.set_darkness(false, changes);
        self.remove_spawned_nodes(changes);
    }

    /// Like all that instances or removes scenes, it runs their scripts, which may free anything, the generator included.
    pub fn add_room(
        &self,
        room: &PlacedRoom,
        placing: &mut Placing,
        trim: impl FnOnce(&Gd<Node>),
    ) -> Option<Gd<Node>> {
        let parent = placing.parent(
            Parent::Rooms,
            || self.is_alive(),
            |changes| self.room_parent(changes),
        )?;
        let spawn = GeneratedSpawn::of_room(&room.name, room.id, room.bounds.top_left());
        let transform = room.transform(placing.space);
        let added = placing.add(&room.scene.scene, &spawn, &parent, |node, to_parent| {
            node.set("transform", &(to_parent * transform).to_variant());
            trim(node);
        });
        added.inspect(|node| placing.changes.keep_edits_inside(node))
    }

    pub fn add_scene(&self, placed: &PlacedScene, placing: &mut Placing) -> Option<Gd<Node>> {
        let is_alive = || self.is_alive();
        let mut parent =
            placing.parent(Parent::Spawns, is_alive, |changes| self.spawn_parent(changes))?;
        if placing.has_areas {
            let area = area_of(placed.first_cell);
            let find = |changes: &mut Changes| area_parent(&parent, area, changes);
            parent = placing.parent(Parent::Area(area), is_alive, find)?;
        }
        let middle = placing
            .space
            .center(placed.first_cell)
            .lerp(placing.space.center(placed.last_cell), 0.5);
        placing.add(&placed.scene, &placed.spawn, &parent, |node, to_parent| {
            if node.is_class("Node2D") || node.is_class("Control") {
                node.set("position", &(to_parent * middle).to_variant());
            }
        })
    }

    pub fn is_alive(&self) -> bool {
        self.root.is_instance_valid() && self.painted.iter().all(Gd::is_instance_valid)
    }

    /// None if nothing is painted.
    pub fn space(&self) -> Option<CellSpace> {
        let layer = self.painted.first().filter(|layer| layer.get_tile_set().is_some())?;
        Some(CellSpace::new(layer.clone(), Footprint::of(layer)?))
    }

    pub fn remove_spawned_nodes(&self, changes: &mut Changes) {
        // From the last, so that no sibling is renumbered.
        for node in spawned_nodes(&self.root).into_iter().rev().filter(Gd::is_instance_valid) {
            changes.remove(&node);
        }
        let spawns = self.root.is_instance_valid().then(|| find_own::<Node>(&self.root, SPAWNS));
        let mut areas: Vec<_> = spawns.flatten().iter().flat_map(with_areas).skip(1).collect();
        areas.retain(|area| area.get_child_count() == 0);
        if other_scene_of(&areas).is_none() {
            areas
                .iter()
                .filter(|area| area.is_instance_valid())
                .for_each(|area| changes.remove(area));
        }
    }
}
