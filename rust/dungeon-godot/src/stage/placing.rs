use super::{CellSpace, Changes, inverse, transform_within};
use crate::generated::GeneratedSpawn;
use dungeon_core::Cell;
use godot::prelude::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Parent {
    Rooms,
    Spawns,
    Area(Cell),
}

/// What a batch of new instances shares.
pub struct Placing<'a> {
    pub(super) space: &'a CellSpace,
    pub(super) changes: &'a mut Changes,
    pub(super) has_areas: bool,
    root: Gd<Node2D>,
    /// From the floor layer's coordinates to the generator's.
    to_root: Transform2D,
    /// Once they are needed.
    parents: BTreeMap<Parent, Gd<Node2D>>,
}

impl<'a> Placing<'a> {
    pub fn new(
        root: &Gd<Node2D>,
        space: &'a CellSpace,
        has_areas: bool,
        changes: &'a mut Changes,
    ) -> Self {
        let (root, to_root) = (root.clone(), space.to_local_of(root));
        Self { space, changes, has_areas, root, to_root, parents: BTreeMap::new() }
    }

    pub(super) fn parent(
        &mut self,
        which: Parent,
        is_alive: impl Fn() -> bool,
        find: impl FnOnce(&mut Changes) -> Gd<Node2D>,
    ) -> Option<Gd<Node2D>> {
        let parent =
            is_alive().then(|| self.parents.entry(which).or_insert_with(|| find(self.changes)))?;
        parent.is_instance_valid().then(|| parent.clone())
    }

    /// `fit` gets the instance before it enters the tree, and the transform from the floor layer to its parent.
    pub(super) fn add(
        &mut self,
        scene: &Gd<PackedScene>,
        spawn: &GeneratedSpawn,
        parent: &Gd<Node2D>,
        fit: impl FnOnce(&mut Gd<Node>, Transform2D),
    ) -> Option<Gd<Node>> {
        let to_parent = inverse(transform_within(parent, &self.root)) * self.to_root;
        let mut node = self.changes.instantiate(scene)?;
        fit(&mut node, to_parent);
        node.set_name(&spawn.node_name());
        spawn.mark(&mut node);
        self.changes.add_child(parent, &node, None);
        Some(node).filter(Gd::is_instance_valid)
    }
}
