use super::{CellSpace, Changes, inverse};
use crate::generated::GeneratedSpawn;
use godot::prelude::*;

/// What a batch of new instances shares.
pub struct Placing<'a> {
    pub(super) space: &'a CellSpace,
    pub(super) changes: &'a mut Changes,
    /// From the floor layer's coordinates to the generator's.
    to_root: Transform2D,
    /// Of rooms and of other scenes, once they are needed.
    parents: [Option<Gd<Node2D>>; 2],
}

impl<'a> Placing<'a> {
    pub fn new(root: &Gd<Node2D>, space: &'a CellSpace, changes: &'a mut Changes) -> Self {
        Self { to_root: space.to_local_of(root), space, changes, parents: [None, None] }
    }

    pub(super) fn parent(
        &mut self,
        which: usize,
        is_alive: impl Fn() -> bool,
        find: impl FnOnce(&mut Changes) -> Gd<Node2D>,
    ) -> Option<Gd<Node2D>> {
        let parent =
            is_alive().then(|| self.parents[which].get_or_insert_with(|| find(self.changes)))?;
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
        let mut node = self.changes.instantiate(scene)?;
        fit(&mut node, inverse(parent.get_transform()) * self.to_root);
        node.set_name(&spawn.node_name());
        spawn.mark(&mut node);
        self.changes.add_child(parent, &node, None);
        Some(node).filter(Gd::is_instance_valid)
    }
}
