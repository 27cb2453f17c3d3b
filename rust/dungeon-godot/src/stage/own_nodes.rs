//! The children that a generator makes for itself. Metadata marks them, so users may rename them.

use super::{Changes, Slot, Stage};
use crate::generated::GeneratedSpawn;
use dungeon_core::Cell;
use godot::classes::{CanvasItem, CanvasModulate, TileMapLayer};
use godot::prelude::*;

const ROLE_META: &str = "_dungeon_role";
pub const ROOMS: &str = "Rooms";
pub const SPAWNS: &str = "Spawns";

const AREA: &str = "Area";
const AREA_SIDE: i32 = 128;

pub const DARKNESS: &str = "Darkness";
const GLOOM: Color = Color::from_rgb(0.3, 0.3, 0.42);

pub fn find_own<T: Inherits<Node>>(root: &Gd<Node2D>, role: &str) -> Option<Gd<T>> {
    let is_it = |child: &Gd<Node>| role_of(child) == role && !child.is_queued_for_deletion();
    root.get_children().iter_shared().filter(is_it).find_map(|child| child.try_cast().ok())
}

/// The instances of the current dungeon that are still where the generator put them.
pub fn spawned_nodes(root: &Gd<Node2D>) -> Vec<Gd<Node>> {
    instance_parents(root).iter().flat_map(instances_in).collect()
}

pub fn instance_parents(root: &Gd<Node2D>) -> Vec<Gd<Node>> {
    let parents = [ROOMS, SPAWNS].into_iter().filter_map(|role| find_own::<Node>(root, role));
    parents.flat_map(|parent| with_areas(&parent)).collect()
}

/// Whether it is one of those, without a look at every instance.
pub fn is_instance_parent(root: &Gd<Node2D>, node: &Gd<Node>) -> bool {
    let top = if is_area(node) { node.get_parent() } else { Some(node.clone()) };
    top.is_some_and(|top| {
        [ROOMS, SPAWNS].iter().any(|&role| role_of(&top) == role)
            && top.get_parent() == Some(root.clone().upcast())
    })
}

pub fn instances_in(parent: &Gd<Node>) -> Vec<Gd<Node>> {
    parent.get_children().iter_shared().filter(GeneratedSpawn::marks).collect()
}

/// The parent itself, and then its areas.
pub fn with_areas(parent: &Gd<Node>) -> Vec<Gd<Node>> {
    let (children, meta) = (parent.get_children(), StringName::from(ROLE_META));
    let areas = children.iter_shared().filter(|child| child.has_meta(&meta) && is_area(child));
    [parent.clone()].into_iter().chain(areas).collect()
}

fn is_area(node: &Gd<Node>) -> bool {
    role_of(node).begins_with(AREA)
}

fn role_of(node: &Gd<Node>) -> GString {
    let role = node.has_meta(ROLE_META).then(|| node.get_meta(ROLE_META));
    role.and_then(|role| role.try_to().ok()).unwrap_or_default()
}

fn with_role(node: &Gd<impl Inherits<Node>>, role: &str) -> Gd<Node> {
    let mut node = node.clone().upcast::<Node>();
    node.set_name(role);
    node.set_meta(ROLE_META, &role.to_variant());
    node
}

/// Which of the parents under Spawns a cell belongs to, on a map that has them.
pub(super) fn area_of(cell: Cell) -> Cell {
    Cell::new(cell.x / AREA_SIDE, cell.y / AREA_SIDE)
}

/// In each frame in which a child comes or goes, the engine renumbers all the others. Areas keep them few.
pub(super) fn area_parent(spawns: &Gd<Node2D>, area: Cell, changes: &mut Changes) -> Gd<Node2D> {
    let role = format!("{AREA}_{}_{}", area.x, area.y);
    find_own(spawns, &role).unwrap_or_else(|| {
        let mut parent = Node2D::new_alloc();
        parent.set_y_sort_enabled(spawns.is_y_sort_enabled());
        parent.set_use_parent_material(true);
        parent.set_display_folded(true);
        changes.add_child(spawns, &with_role(&parent, &role), None);
        parent
    })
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
        let siblings =
            beneath.iter().filter(|layer| layer.get_parent() == Some(self.root.clone().upcast()));
        let index = siblings.map(|layer| layer.get_index() + 1).max().unwrap_or(0);
        changes.add_child(&self.root, &with_role(node, role), Some(index));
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
