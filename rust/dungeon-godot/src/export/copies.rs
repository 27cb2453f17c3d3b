//! Copies nodes for a scene of their own, with what was set on them and without what the generator noted.

use super::embedding::Embedder;
use crate::generated::GeneratedSpawn;
use godot::classes::node::DuplicateFlags;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{Marker2D, Os, ResourceLoader, TileMapLayer};
use godot::obj::NewAlloc;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use std::collections::HashMap;

const OWN_META_PREFIX: &str = "_dungeon_";

/// With the stored properties of its root, which are slow to list.
type SceneFile = (Gd<PackedScene>, Vec<StringName>);

pub(super) struct Copier {
    /// Owns the copies.
    root: Gd<Node>,
    embedder: Embedder,
    /// By path.
    scenes: HashMap<String, Option<SceneFile>>,
}

impl Copier {
    pub fn new(root: Gd<Node>) -> Self {
        Self { root, embedder: Embedder::default(), scenes: HashMap::new() }
    }

    /// Adds a node of the engine's class `T` to the root, without the original's script and children.
    pub fn add_plain<T: NewAlloc + Inherits<Node>>(&mut self, original: &Gd<T>) -> Gd<T> {
        let plain = T::new_alloc();
        let (original, mut copy) = (original.clone().upcast::<Node>(), plain.clone().upcast());
        copy_state(&original, &mut copy, &stored_properties(&plain.clone().upcast()));
        self.embed(&copy);
        self.add(&self.root.clone(), &copy);
        plain
    }

    pub fn add_spawned(&mut self, parent: &Gd<Node>, original: &Gd<Node>) {
        let path = original.get_scene_file_path();
        let scene = self.scenes.entry(path.to_string()).or_insert_with(|| {
            let has_file = !path.is_empty() && ResourceLoader::singleton().exists(&path);
            Some((has_file.then(|| try_load(&path).ok())??, stored_properties(original)))
        });
        // With this state, only what differs from the scene is saved. Exported games lack it.
        let has_editor = Os::singleton().has_feature("editor");
        let state = if has_editor { GenEditState::INSTANCE } else { GenEditState::DISABLED };
        let instance = scene.as_ref().and_then(|(scene, properties)| {
            let mut instance = scene.instantiate_ex().edit_state(state).done()?;
            copy_state(original, &mut instance, properties);
            Some(instance)
        });
        match instance {
            Some(instance) => {
                self.embed(&instance);
                self.add(parent, &instance);
            }
            None => self.add_in_full(parent, original),
        }
    }

    pub fn add(&self, parent: &Gd<Node>, node: &Gd<Node>) {
        parent.clone().add_child_ex(node).force_readable_name(true).done();
        node.clone().set_owner(&self.root);
    }

    /// For a scene that has no file to refer to, or one that needs the addon, as a hand-made room does.
    pub fn add_in_full(&mut self, parent: &Gd<Node>, original: &Gd<Node>) {
        let flags = DuplicateFlags::SIGNALS | DuplicateFlags::GROUPS | DuplicateFlags::SCRIPTS;
        let mut copy = original.duplicate_node_ex().flags(flags).done();
        copy.set_scene_file_path("");
        self.add(parent, &copy);
        self.embed(&copy);
        // What its scripts added is not owned, and they will add it again.
        for inner in original.find_children("*").iter_shared() {
            if inner.get_owner().as_ref() == Some(original)
                && let Some(twin) = copy.get_node_or_null(&original.get_path_to(&inner))
            {
                self.embed(&twin);
                without_our_class(twin).set_owner(&self.root);
            }
        }
    }

    fn embed(&mut self, node: &Gd<Node>) {
        if let Ok(mut layer) = node.clone().try_cast::<TileMapLayer>()
            && let Some(tile_set) = layer.get_tile_set()
        {
            layer.set_tile_set(&self.embedder.standalone(&tile_set));
        }
    }
}

/// Swaps a door or spawn marker for a plain one.
fn without_our_class(mut node: Gd<Node>) -> Gd<Node> {
    if !node.is_class("DungeonDoorMarker") && !node.is_class("DungeonSpawnMarker") {
        return node;
    }
    let mut plain = Marker2D::new_alloc().upcast();
    let properties = stored_properties(&plain);
    copy_state(&node, &mut plain, &properties);
    node.replace_by(&plain);
    node.free();
    plain
}

fn copy_state(original: &Gd<Node>, copy: &mut Gd<Node>, properties: &[StringName]) {
    copy.set_name(&original.get_name().to_string());
    for property in properties {
        let value = original.get(property);
        if value != copy.get(property) {
            copy.set(property, &value);
        }
    }
    // Of the generator's notes only a spawn's stays, since it tells a game what the node is.
    let keeps_all = GeneratedSpawn::marks(original);
    for name in original.get_meta_list().iter_shared() {
        if keeps_all || !name.to_string().starts_with(OWN_META_PREFIX) {
            copy.set_meta(&name, &original.get_meta(&name));
        }
    }
    // Godot does not tell which groups are persistent, but its own start with an underscore.
    for group in
        original.get_groups().iter_shared().filter(|group| !group.to_string().starts_with('_'))
    {
        copy.add_to_group_ex(&group).persistent(true).done();
    }
}

/// Without those that refer to nodes, which would point into the original's scene.
fn stored_properties(node: &Gd<Node>) -> Vec<StringName> {
    let node_hint = PropertyHint::NODE_TYPE.ord();
    let properties = node.get_property_list();
    let stored = properties.iter_shared().filter_map(|property| {
        let name: GString = property.get("name")?.try_to().ok()?;
        let usage: i64 = property.get("usage")?.try_to().ok()?;
        let holds_nodes = property.get("hint")? == node_hint.to_variant()
            || property.get("hint_string")?.to_string().contains(&format!("/{node_hint}:"));
        let is_stored = usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0;
        let is_copied =
            is_stored && !holds_nodes && name != "script" && !name.begins_with("metadata/");
        is_copied.then(|| StringName::from(&name))
    });
    stored.collect()
}
