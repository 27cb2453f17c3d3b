use godot::classes::packed_scene::GenEditState;
use godot::classes::{EditorInterface, EditorUndoRedoManager, Engine};
use godot::prelude::*;

/// Makes changes to the scene, and for an editor button also records them as one undo step.
pub struct Changes {
    /// New nodes are saved with this node's scene.
    owner: Gd<Node>,
    history: Option<History>,
}

struct History {
    manager: Gd<EditorUndoRedoManager>,
    name: &'static str,
    /// The step is opened by the first change, so that a failure leaves none behind.
    is_open: bool,
    /// Recorded last, because the editor logs an error for those of a node that the step also removes.
    new_values: Vec<(Gd<Node>, StringName, Variant)>,
}

pub fn has_mark(node: &Gd<impl Inherits<Node>>, name: &str) -> bool {
    let node = node.clone().upcast::<Node>();
    node.has_meta(name) && node.get_meta(name).booleanize()
}

impl Changes {
    pub fn direct(generator: &Gd<Node>) -> Self {
        let edited_scene = generator
            .is_part_of_edited_scene()
            .then(|| EditorInterface::singleton().get_edited_scene_root());
        let owner = edited_scene.flatten().or(generator.get_owner()).unwrap_or(generator.clone());
        Self { owner, history: None }
    }

    pub fn undoable(generator: &Gd<Node>, name: &'static str) -> Self {
        let manager = generator
            .is_part_of_edited_scene()
            .then(|| EditorInterface::singleton().get_editor_undo_redo());
        let history = manager.flatten().map(|manager| History {
            manager,
            name,
            is_open: false,
            new_values: Vec::new(),
        });
        Self { history, ..Self::direct(generator) }
    }

    pub fn set(&mut self, node: &Gd<impl Inherits<Node>>, property: &str, value: &Variant) {
        let mut node = node.clone().upcast::<Node>();
        self.keep_edits_to(&node);
        if let Some(step) = self.step() {
            step.add_undo_property(&node, property, &node.get(property));
        }
        self.set_on_redo(&node, property, value);
        node.set(property, value);
    }

    pub fn set_in_resource(&mut self, resource: &Gd<Resource>, property: &str, value: &Variant) {
        if let Some(step) = self.step() {
            // A resource with a file of its own belongs to the editor's global history otherwise.
            step.force_fixed_history();
            step.add_undo_property(resource, property, &resource.get(property));
            step.add_do_property(resource, property, value);
        }
        resource.clone().set(property, value);
    }

    /// Leaves the property, and so the user's scene, alone if it has the value already.
    pub fn update(&mut self, node: &Gd<impl Inherits<Node>>, property: &str, value: &Variant) {
        if node.clone().upcast::<Node>().get(property) != *value {
            self.set(node, property, value);
        }
    }

    /// Sets or clears what [`has_mark`] reads.
    pub fn set_mark(&mut self, node: &Gd<impl Inherits<Node>>, name: &str, is_set: bool) {
        if has_mark(node, name) != is_set {
            self.set_meta(node, name, &if is_set { true.to_variant() } else { Variant::nil() });
        }
    }

    /// Nil empties the entry, after which the engine may still say that it has it.
    pub fn set_meta(&mut self, node: &Gd<impl Inherits<Node>>, name: &str, value: &Variant) {
        self.set(node, &format!("metadata/{name}"), value);
    }

    /// Runs `change` and records what it did to `property`, which is read only if there is a history.
    pub fn track(&mut self, node: &Gd<impl Inherits<Node>>, property: &str, change: impl FnOnce()) {
        let node = node.clone().upcast::<Node>();
        self.keep_edits_to(&node);
        let Some(step) = self.step() else { return change() };
        step.add_undo_property(&node, property, &node.get(property));
        change();
        self.set_on_redo(&node, property, &node.get(property));
    }

    pub fn instantiate(&self, scene: &Gd<PackedScene>) -> Option<Gd<Node>> {
        // Without this state the editor would save every property of an instance, not just its overrides.
        let state = if Engine::singleton().is_editor_hint() {
            GenEditState::INSTANCE
        } else {
            GenEditState::DISABLED
        };
        scene.instantiate_ex().edit_state(state).done()
    }

    /// At `index`, or last.
    pub fn add_child(
        &mut self,
        parent: &Gd<impl Inherits<Node>>,
        child: &Gd<Node>,
        index: Option<i32>,
    ) {
        let (mut parent, mut child, owner) =
            (parent.clone().upcast::<Node>(), child.clone(), self.owner.clone());
        self.keep_edits_to(&parent);
        if let Some(step) = self.step() {
            step.add_do_method(&parent, "add_child", vslice![child, true]);
            step.add_do_method(&parent, "move_child", vslice![child, index.unwrap_or(-1)]);
            step.add_do_method(&child, "set_owner", vslice![owner]);
            step.add_do_reference(&child);
            step.add_undo_method(&parent, "remove_child", vslice![child]);
        }
        parent.add_child_ex(&child).force_readable_name(true).done();
        if let Some(index) = index {
            parent.move_child(&child, index);
        }
        // Its `_ready` may have freed or moved it.
        if child.is_instance_valid() && owner.is_instance_valid() && owner.is_ancestor_of(&child) {
            child.set_owner(&owner);
        }
    }

    pub fn remove(&mut self, node: &Gd<Node>) {
        let Some(mut parent) = node.get_parent() else { return };
        let Some(step) = self.step() else {
            // Queued first, since its `_exit_tree` may do anything. Removed at once, to free its name.
            node.clone().queue_free();
            return parent.remove_child(node);
        };
        // Undo runs backwards: add, move, and then give back the owners that removal takes away.
        let descendants = node.find_children_ex("*").owned(true).done();
        for each in descendants.iter_shared().chain([node.clone()]) {
            if let Some(owner) = each.get_owner().filter(|owner| owner.is_ancestor_of(node)) {
                step.add_undo_method(&each, "set_owner", vslice![owner]);
            }
        }
        step.add_undo_method(&parent, "move_child", vslice![*node, node.get_index()]);
        step.add_undo_method(&parent, "add_child", vslice![*node, true]);
        step.add_undo_reference(node);
        step.add_do_method(&parent, "remove_child", vslice![*node]);
        parent.remove_child(node);
    }

    /// Lets a new instance's changed children be saved with the scene.
    pub fn keep_edits_inside(&mut self, instance: &Gd<Node>) {
        if self.owner.is_instance_valid() && self.owner.is_ancestor_of(instance) {
            self.owner.set_editable_instance(instance, true);
            instance.clone().set_display_folded(true);
        }
    }

    /// Closes the undo step, which also marks the scene as changed.
    pub fn commit(self) {
        let Some(History { mut manager, is_open: true, new_values, .. }) = self.history else {
            return;
        };
        for (node, property, value) in new_values {
            if node.is_instance_valid() && node.is_inside_tree() {
                manager.add_do_property(&node, &property, &value);
            }
        }
        manager.commit_action_ex().execute(false).done();
    }

    fn set_on_redo(&mut self, node: &Gd<Node>, property: &str, value: &Variant) {
        if let Some(history) = &mut self.history {
            history.new_values.push((node.clone(), property.into(), value.clone()));
        }
    }

    fn step(&mut self) -> Option<&mut Gd<EditorUndoRedoManager>> {
        let history = self.history.as_mut()?;
        if !std::mem::replace(&mut history.is_open, true) {
            history
                .manager
                .create_action_ex(history.name)
                .custom_context(&self.owner)
                .backward_undo_ops(true)
                .done();
        }
        Some(&mut history.manager)
    }

    /// The editor silently drops changes inside an instanced scene unless its children are editable.
    fn keep_edits_to(&mut self, node: &Gd<Node>) {
        if !Engine::singleton().is_editor_hint() || !node.is_part_of_edited_scene() {
            return;
        }
        let mut root = self.owner.clone();
        for instance in std::iter::successors(node.get_owner(), |instance| instance.get_owner()) {
            if !root.is_ancestor_of(&instance) || root.is_editable_instance(&instance) {
                continue;
            }
            if let Some(step) = self.step() {
                step.add_do_method(&root, "set_editable_instance", vslice![instance, true]);
                step.add_undo_method(&root, "set_editable_instance", vslice![instance, false]);
            }
            root.set_editable_instance(&instance, true);
        }
    }
}
