//! The children that a generator makes for itself. Metadata marks them, so users may rename them.

use super::{Changes, Slot, Stage};
use crate::generated::GeneratedSpawn;
use godot::classes::{CanvasItem, CanvasModulate, TileMapLayer};
use godot::prelude::*;

const ROLE_META: &str = "_dungeon_role";
pub const ROOMS: &str = "Rooms";
pub const SPAWNS: &str = "Spawns";

pub const DARKNESS: &str = "Darkness";
const GLOOM: Color = Color::from_rgb(0.3, 0.3, 0.42);

pub fn find_own<T: Inherits<Node>>(root: &Gd<Node2D>, role: &str) -> Option<Gd<T>> {
    let has_role = |child: &Gd<Node>| {
        child.has_meta(ROLE_META)
            && child.get_meta(ROLE_META) == role.to_variant()
            && !child.is_queued_for_deletion()
    };
    root.get_children().iter_shared().filter(has_role).find_map(|child| child.try_cast().ok())
}

/// The instances of the current dungeon that are still where the generator put them.
pub fn spawned_nodes(root: &Gd<Node2D>) -> Vec<Gd<Node>> {
    let parents = [ROOMS, SPAWNS].into_iter().filter_map(|role| find_own::<Node>(root, role));
    parents
        .flat_map(|parent| parent.get_children().iter_shared().collect::<Vec<_>>())
        .filter(GeneratedSpawn::marks)
        .collect()
}

impl Stage {
    /// Adds `node` just above the layers `beneath` it, and so below the user's other children.
    pub(super) fn adopt(
        &self,
        node: &Gd<impl Inherits<Node>>,
        role: &str,
        beneath: &[Gd<TileMapLayer>],
        changes: &mut Changes,
    ) {
        let mut node = node.clone().upcast::<Node>();
        node.set_name(role);
        node.set_meta(ROLE_META, &role.to_variant());
        let siblings =
            beneath.iter().filter(|layer| layer.get_parent() == Some(self.root.clone().upcast()));
        let index = siblings.map(|layer| layer.get_index() + 1).max().unwrap_or(0);
        changes.add_child(&self.root, &node, Some(index));
    }

    /// Over floor and walls, and under the items and spawns that stand in the rooms.
    pub(super) fn room_parent(&self, changes: &mut Changes) -> Gd<Node2D> {
        let terrain: Vec<_> =
            [Slot::Floor, Slot::Wall].into_iter().filter_map(|slot| self.layer(slot)).collect();
        self.parent_over(&terrain, ROOMS, changes)
    }

    pub(super) fn spawn_parent(&self, changes: &mut Changes) -> Gd<Node2D> {
        self.parent_over(&self.painted, SPAWNS, changes)
    }

    /// It stays from one dark level to the next, with any colour that the user gave it.
    pub(super) fn set_darkness(&self, is_dark: bool, changes: &mut Changes) {
        match find_own::<Node>(&self.root, DARKNESS) {
            Some(node) if !is_dark => changes.remove(&node),
            None if is_dark => {
                let mut darkness = CanvasModulate::new_alloc();
                darkness.set_color(GLOOM);
                self.adopt(&darkness, DARKNESS, &self.painted, changes);
            }
            _ => {}
        }
    }

    fn parent_over(
        &self,
        layers: &[Gd<TileMapLayer>],
        role: &str,
        changes: &mut Changes,
    ) -> Gd<Node2D> {
        let parent = find_own(&self.root, role).unwrap_or_else(|| {
            let mut parent = Node2D::new_alloc();
            // So that spawns sort with the player when the generator has Y-sort on.
            parent.set_y_sort_enabled(true);
            parent.set_display_folded(true);
            self.adopt(&parent, role, layers, changes);
            parent
        });
        raise_above(&parent, layers, changes);
        parent
    }
}

/// A user's layer may be drawn after the generator, and would hide what stands on it.
pub(super) fn raise_above(node: &Gd<Node2D>, layers: &[Gd<TileMapLayer>], changes: &mut Changes) {
    let in_tree = layers.iter().filter(|layer| layer.is_inside_tree() && node.is_inside_tree());
    let needed = in_tree.map(|layer| {
        drawing_height(layer.clone().upcast()) + i32::from(layer.is_greater_than(node))
    });
    let shortfall = needed.max().map_or(0, |needed| needed - drawing_height(node.clone().upcast()));
    if shortfall > 0 {
        let highest = godot::classes::RenderingServer::CANVAS_ITEM_Z_MAX;
        changes.set(node, "z_index", &(node.get_z_index() + shortfall).min(highest).to_variant());
    }
}

fn drawing_height(item: Gd<CanvasItem>) -> i32 {
    let parent = item
        .get_parent()
        .and_then(|parent| parent.try_cast().ok())
        .filter(|_| item.is_z_relative());
    item.get_z_index() + parent.map_or(0, drawing_height)
}
