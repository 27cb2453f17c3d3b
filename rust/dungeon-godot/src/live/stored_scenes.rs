//! Matches the scenes that a stored dungeon brought with it to those that it should have by now.

use super::Live;
use super::instances::{Key, Wanted, key_of};
use crate::convert;
use crate::generated::GeneratedSpawn;
use crate::stage::{Drawing, PlacedScene, Slot, spawned_nodes};
use dungeon_core::spawns::SpawnKind;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::collections::BTreeMap;

impl Live {
    /// A spawn whose scene has been deleted counts as taken. Returns those that were given their scene after they
    /// were painted, and are still there as tiles.
    pub(super) fn find_instances(&self, drawing: &mut Drawing) -> Vec<PlacedScene> {
        let spawn_of = |node: &Gd<Node>| GeneratedSpawn::of_node(Some(node.clone()));
        for node in spawned_nodes(&self.stage.root) {
            spawn_of(&node).inspect(|spawn| self.register(&spawn.bind(), &node));
        }
        let drawn = drawing.scenes.drain(..).filter(|placed| placed.spawn.index >= 0);
        let mut missing: BTreeMap<Key, _> = drawn.map(|own| (key_of(&own.spawn), own)).collect();
        missing.retain(|key, _| !self.instances.borrow().contains_key(key));
        if missing.is_empty() {
            return Vec::new();
        }
        let level = self.stage.root.get_owner().unwrap_or(self.stage.root.clone().upcast());
        for node in level.find_children_ex("*").owned(false).done().iter_shared() {
            let moved =
                spawn_of(&node).filter(|own| missing.remove(&key_of(&own.bind())).is_some());
            moved.inspect(|spawn| self.register(&spawn.bind(), &node));
        }
        let (late, deleted): (Vec<_>, Vec<_>) =
            missing.into_values().partition(|placed| self.tile_of(placed).is_some());
        for placed in deleted {
            self.model.edit(|dungeon| dungeon.take(placed.spawn.index as usize));
        }
        late
    }

    /// The scenes come with the next frames, as the generator may be setting up its children now.
    pub(super) fn swap_tiles_for(&self, scenes: Vec<PlacedScene>) {
        for placed in scenes {
            self.tile_of(&placed).into_iter().for_each(|(mut layer, at)| layer.erase_cell(at));
            self.backlog.borrow_mut().to_add.push_back(Wanted::Scene(placed));
        }
    }

    fn tile_of(&self, placed: &PlacedScene) -> Option<(Gd<TileMapLayer>, Vector2i)> {
        let coords = convert::vector(self.space.to_layer_cell(placed.first_cell));
        let slot =
            if placed.spawn.kind == SpawnKind::Decor.name() { Slot::Decor } else { Slot::Items };
        let mut layers = self.layers.iter().filter(|own| [slot, Slot::Icons].contains(&own.1[0]));
        layers.find(|own| own.0.get_cell_source_id(coords) >= 0).map(|own| (own.0.clone(), coords))
    }
}
