//! A scene file cannot record that a node of an instanced or inherited scene was removed, so such a node comes back on load.

use godot::classes::EditorInterface;
use godot::prelude::*;

/// The file that brings any of `nodes` into the edited scene, if that is not the scene's own.
pub fn other_scene_of(nodes: &[Gd<Node>]) -> Option<GString> {
    nodes.first().filter(|node| node.is_part_of_edited_scene())?;
    let root = EditorInterface::singleton().get_edited_scene_root()?;
    let instance = nodes.iter().filter_map(|node| node.get_owner()).find(|owner| *owner != root);
    instance.map(|instance| instance.get_scene_file_path()).or_else(|| base_scene_of(nodes, &root))
}

/// Whether the resource at `path` is part of a scene other than the edited one, so that changes to it are not saved.
pub fn is_built_into_other_scene(path: &GString) -> bool {
    let root = EditorInterface::singleton().get_edited_scene_root();
    path.contains("::")
        && root.is_some_and(|root| !path.begins_with(&format!("{}::", root.get_scene_file_path())))
}

fn base_scene_of(nodes: &[Gd<Node>], root: &Gd<Node>) -> Option<GString> {
    // Only a packed scene tells what it inherits.
    let mut packed = PackedScene::new_gd();
    packed.pack(root);
    let base_of = |scene: &Gd<PackedScene>| scene.get_state()?.get_node_instance(0);
    let holds_any = |base: &Gd<PackedScene>| {
        base.get_state().is_some_and(|state| {
            (0..state.get_node_count())
                .filter_map(|index| root.get_node_or_null(&state.get_node_path(index)))
                .any(|node| nodes.contains(&node))
        })
    };
    std::iter::successors(base_of(&packed), base_of).find(holds_any).map(|base| base.get_path())
}
