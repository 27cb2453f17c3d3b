//! The scenes that have been instanced for the dungeon, by what they stand for.

use super::Live;
use crate::convert;
use crate::generated::GeneratedSpawn;
use crate::stage::{Changes, Drawing, PlacedScene, Placing};
use dungeon_core::{Cell, Rect};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::time::Instant;

/// A cell, and the kind of the spawn or prop.
pub(super) type Key = (Cell, String);
pub(super) type Instances = BTreeMap<Key, Instance>;

pub(super) const ROOM: &str = "room";
const MOST_CELLS_WITHOUT_AREAS: i32 = 256 * 256;

#[derive(Clone, Copy)]
pub(super) struct Instance {
    id: InstanceId,
    spawn: Option<u32>,
}

/// Something to instance.
pub(super) enum Wanted {
    Room(usize),
    Scene(PlacedScene),
}

impl Instance {
    /// None once it is freed.
    pub fn node(self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.id).ok()
    }
}

impl Wanted {
    pub fn all_in(drawing: Drawing) -> impl Iterator<Item = Self> {
        drawing.rooms.into_iter().map(Self::Room).chain(drawing.scenes.into_iter().map(Self::Scene))
    }
}

pub(super) fn key_of(spawn: &GeneratedSpawn) -> Key {
    (convert::cell(spawn.cell), spawn.kind.to_string())
}

impl Live {
    /// Removes the scenes of the dungeon before, and instances the drawing's.
    pub fn replace_instances(&self, drawing: Drawing, changes: &mut Changes) {
        self.stage.remove_spawned_nodes(changes);
        if self.stage.is_alive() {
            let mut placing = self.placing(changes);
            Wanted::all_in(drawing).for_each(|wanted| _ = self.instance(wanted, &mut placing));
        }
    }

    pub(super) fn placing<'a>(&'a self, changes: &'a mut Changes) -> Placing<'a> {
        let has_areas = !self.chunks.borrow().is_streamed()
            && self.model.get().map.cells.bounds().area() > MOST_CELLS_WITHOUT_AREAS;
        Placing::new(&self.stage.root, &self.space, has_areas, changes)
    }

    /// Notes which spawns were taken before the generator frees the rest. Returns whether it has been through all.
    pub fn forget_instances(&self, deadline: Instant) -> bool {
        let (mut instances, mut dungeon) = (self.instances.borrow_mut(), self.dungeon.clone());
        let mut dungeon = dungeon.bind_mut();
        while let Some((_, instance)) = instances.pop_last() {
            instance.spawn.inspect(|&spawn| dungeon.stop_watching(spawn));
            if instances.len().is_multiple_of(256) && Instant::now() > deadline {
                break;
            }
        }
        instances.is_empty()
    }

    /// The node of a spawn, wherever it has been moved to.
    pub fn node_of(&self, spawn: &GeneratedSpawn) -> Option<Gd<Node>> {
        self.instances.borrow().get(&key_of(spawn))?.node()
    }

    /// None if it is there already, or has been taken since it was drawn.
    pub(super) fn instance(&self, wanted: Wanted, placing: &mut Placing) -> Option<Gd<Node>> {
        let is_new = |spawn: &GeneratedSpawn| {
            let is_taken = |index| self.model.get().spawns.list[index as usize].is_taken;
            !self.instances.borrow().contains_key(&key_of(spawn))
                && !u32::try_from(spawn.index).is_ok_and(is_taken)
        };
        let (spawn, node) = match wanted {
            Wanted::Room(index) => {
                let room = &self.scenery.rooms[index];
                let spawn =
                    Some(GeneratedSpawn::of_room(&room.name, room.id, room.bounds.top_left()))
                        .filter(is_new)?;
                (
                    spawn,
                    self.stage.add_room(room, placing, |node| {
                        room.trim(node, &self.model.get(), &self.scenery.art)
                    })?,
                )
            }
            Wanted::Scene(placed) => {
                let node =
                    is_new(&placed.spawn).then(|| self.stage.add_scene(&placed, placing))??;
                (placed.spawn, node)
            }
        };
        self.register(&spawn, &node);
        Some(node)
    }

    /// Swaps the scenes of doors, lights and the like. Those of spawns come only with their chunk.
    pub(super) fn refresh_instances(&self, drawing: Drawing, window: Rect) {
        let is_prop = |placed: &PlacedScene| placed.spawn.index < 0;
        let is_here = |placed: &PlacedScene| is_prop(placed) && window.contains(placed.first_cell);
        self.backlog
            .borrow_mut()
            .to_add
            .retain(|wanted| !matches!(wanted, Wanted::Scene(placed) if is_here(placed)));
        let wanted: Vec<Key> = drawing.scenes.iter().map(|placed| key_of(&placed.spawn)).collect();
        let present = (window.left..window.right).flat_map(|x| {
            let [first, end] =
                [window.top, window.bottom].map(|y| (Cell::new(x, y), String::new()));
            self.instances.borrow().range(first..end).map(|own| own.0.clone()).collect::<Vec<_>>()
        });
        for key in present.filter(|key| key.1 != ROOM && !wanted.contains(key)) {
            // It may be what called, and be in the middle of a physics signal.
            self.forget(&key).inspect(|node| node.clone().queue_free());
        }
        if self.stage.is_alive() && drawing.scenes.iter().any(is_prop) {
            let mut changes = Changes::direct(&self.stage.root.clone().upcast());
            let mut placing = self.placing(&mut changes);
            for placed in drawing.scenes.into_iter().filter(is_prop) {
                let node = self.instance(Wanted::Scene(placed), &mut placing);
                self.backlog.borrow_mut().unannounced.extend(node);
            }
        }
    }

    /// Returns the node, which the caller removes.
    pub(super) fn forget(&self, key: &Key) -> Option<Gd<Node>> {
        let instance = self.instances.borrow_mut().remove(key)?;
        instance.spawn.inspect(|&spawn| self.dungeon.clone().bind_mut().stop_watching(spawn));
        instance.node()
    }

    pub(super) fn register(&self, spawn: &GeneratedSpawn, node: &Gd<Node>) {
        let instance = Instance { id: node.instance_id(), spawn: u32::try_from(spawn.index).ok() };
        instance.spawn.inspect(|&spawn| self.dungeon.clone().bind_mut().watch(spawn, instance.id));
        self.instances.borrow_mut().insert(key_of(spawn), instance);
    }
}
