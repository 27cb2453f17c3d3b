//! Puts a dungeon into the scene. A [`Drawing`] is worked out first and can fail; applying it cannot.

mod cells;
mod changes;
mod drawing;
mod layers;
mod origin;
mod own_nodes;
mod rooms;
mod space;

pub use cells::for_each_tile;
pub use changes::Changes;
pub use drawing::Drawing;
pub use dungeon_core::tiles::Slot;
pub use layers::own_tile_set;
pub use origin::other_scene_of;
pub use own_nodes::{DARKNESS, ROOMS, SPAWNS, find_own, spawned_nodes};
pub use space::{CellSpace, transform_within};

use crate::Outcome;
use crate::generated::GeneratedSpawn;
use cells::{CellBytes, Footprint};
use dungeon_core::settings::Feature;
use godot::classes::TileMapLayer;
use godot::prelude::*;

/// The generator node, and the layers around it.
pub struct Stage {
    pub root: Gd<Node2D>,
    /// The user's floor, wall and decor layers.
    pub assigned: [Option<Gd<TileMapLayer>>; 3],
    /// The layers that hold the current dungeon. The first one positions everything else.
    pub painted: Vec<Gd<TileMapLayer>>,
}

impl Stage {
    /// Fails if `drawing` would replace cells that no generator made.
    pub fn check_unobstructed(&self, drawing: &Drawing) -> Outcome<()> {
        for (slot, layer) in
            Slot::ALL.into_iter().filter_map(|slot| Some((slot, self.layer(slot)?)))
        {
            if let Some(cell) = cells::first_foreign_cell(&layer, &drawing.footprint(slot)) {
                return Err(format!(
                    "the layer \"{}\" has cells of its own where the dungeon would go, such as {cell}, so none was generated at start; \
                     call generate() to paint over them, or set on_start to Never Generate",
                    layer.get_name()
                ));
            }
        }
        Ok(())
    }

    /// Replaces the current dungeon's cells, and returns the layers that hold the new one.
    pub fn paint(&self, drawing: &Drawing, changes: &mut Changes) -> Vec<Gd<TileMapLayer>> {
        let targets = self.prepare_layers(drawing, changes);
        let mut painted: Vec<Gd<TileMapLayer>> = Vec::new();
        for (slot, layer) in &targets {
            if !painted.contains(layer) {
                let sharing = targets.iter().filter(|(_, other)| other == layer);
                let parts: Vec<&CellBytes> =
                    sharing.map(|&(slot, _)| drawing.cells(slot)).collect();
                cells::replace(layer, &parts, Some(drawing.footprint(*slot)), changes);
                painted.push(layer.clone());
            }
        }
        for layer in self.painted.iter().filter(|layer| !painted.contains(layer)) {
            cells::replace(layer, &[], None, changes);
        }
        self.drop_unused_layers(&painted, changes);
        painted
    }

    /// Removes the dungeon's cells and nodes. The generator's layers stay, with whatever was set on them.
    pub fn clear(&self, changes: &mut Changes) {
        self.painted.iter().for_each(|layer| cells::replace(layer, &[], None, changes));
        self.set_darkness(false, changes);
        self.remove_spawned_nodes(changes);
    }

    /// Instances the drawing's scenes. Their scripts run, and may free anything, the generator included.
    pub fn spawn(&self, drawing: &Drawing, changes: &mut Changes) {
        self.set_darkness(drawing.dungeon.settings.has(Feature::Dark), changes);
        self.remove_spawned_nodes(changes);
        let Some(space) = self.is_alive().then(|| self.space()).flatten() else { return };
        let to_root = space.to_local_of(&self.root);

        let parent = (!drawing.rooms.is_empty()).then(|| self.room_parent(changes));
        for (room, parent) in drawing.rooms.iter().zip(parent.iter().cycle()) {
            let spawn = GeneratedSpawn::of_room(&room.name, room.id, room.bounds.top_left());
            let added = self.add_instance(
                &room.scene.scene,
                &spawn,
                room.id as usize,
                parent,
                changes,
                |node, to_parent| {
                    node.set(
                        "transform",
                        &(to_parent * to_root * room.transform(&space)).to_variant(),
                    );
                    room.trim(node, &drawing.dungeon, &drawing.art);
                },
            );
            added.inspect(|node| changes.keep_edits_inside(node));
        }

        let parent =
            (!drawing.scenes.is_empty() && self.is_alive()).then(|| self.spawn_parent(changes));
        for ((index, placed), parent) in
            drawing.scenes.iter().enumerate().zip(parent.iter().cycle())
        {
            self.add_instance(
                &placed.scene,
                &placed.spawn,
                index,
                parent,
                changes,
                |node, to_parent| {
                    let middle =
                        space.center(placed.first_cell).lerp(space.center(placed.last_cell), 0.5);
                    if node.is_class("Node2D") || node.is_class("Control") {
                        node.set("position", &(to_parent * to_root * middle).to_variant());
                    }
                },
            );
        }
    }

    /// `fit` gets the instance before it enters the tree, and the transform from the generator to its parent.
    fn add_instance(
        &self,
        scene: &Gd<PackedScene>,
        spawn: &GeneratedSpawn,
        number: usize,
        parent: &Gd<Node2D>,
        changes: &mut Changes,
        fit: impl FnOnce(&mut Gd<Node>, Transform2D),
    ) -> Option<Gd<Node>> {
        let mut node = (self.is_alive() && parent.is_instance_valid())
            .then(|| changes.instantiate(scene))??;
        fit(&mut node, space::inverse(parent.get_transform()));
        node.set_name(&format!("{}_{number}", spawn.id.validate_node_name()));
        spawn.mark(&mut node);
        changes.add_child(parent, &node, None);
        Some(node).filter(Gd::is_instance_valid)
    }

    fn is_alive(&self) -> bool {
        self.root.is_instance_valid() && self.painted.iter().all(Gd::is_instance_valid)
    }

    /// None if nothing is painted.
    pub fn space(&self) -> Option<CellSpace> {
        let layer = self.painted.first().filter(|layer| layer.get_tile_set().is_some())?;
        Some(CellSpace::new(layer.clone(), Footprint::of(layer)?))
    }

    fn remove_spawned_nodes(&self, changes: &mut Changes) {
        // From the last, so that no sibling is renumbered.
        for node in spawned_nodes(&self.root).into_iter().rev().filter(Gd::is_instance_valid) {
            changes.remove(&node);
        }
    }
}
