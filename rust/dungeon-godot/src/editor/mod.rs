//! The Inspector's tools for descriptions, settings files and exports.

mod describing;
mod file_menus;
mod toolbar;

use crate::generator::DungeonGenerator;
use crate::resources::DungeonSettings;
use godot::classes::editor_toaster::Severity;
use godot::classes::{
    EditorInspectorPlugin, EditorInterface, EditorPlugin, IEditorInspectorPlugin, IEditorPlugin,
};
use godot::prelude::*;
use toolbar::DungeonToolbar;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct DungeonEditorPlugin {
    inspector: Option<Gd<EditorInspectorPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for DungeonEditorPlugin {
    fn enter_tree(&mut self) {
        describing::declare_editor_settings();
        let inspector = DungeonInspectorPlugin::new_gd().upcast();
        self.base_mut().add_inspector_plugin(&inspector);
        self.inspector = Some(inspector);
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
struct DungeonInspectorPlugin {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for DungeonInspectorPlugin {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        // Settings that are unfolded inside a generator have its toolbar already.
        let inspected =
            EditorInterface::singleton().get_inspector().and_then(|it| it.get_edited_object());
        let is_in_generator = inspected.is_some_and(|it| it.is_class("DungeonGenerator"));
        object.is_some_and(|it| {
            it.is_class("DungeonGenerator") || (it.is_class("DungeonSettings") && !is_in_generator)
        })
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        if let Some(object) = object {
            self.base_mut()
                .add_custom_control(&DungeonToolbar::create(Target(object.instance_id())));
        }
    }
}

/// A generator or a settings resource. It is held by id, since a dialog may outlive it.
#[derive(Clone, Copy)]
struct Target(InstanceId);

impl Target {
    fn generator(self) -> Option<Gd<DungeonGenerator>> {
        Gd::try_from_instance_id(self.0).ok()
    }

    fn settings(self) -> Option<Gd<DungeonSettings>> {
        let of_generator = self.generator().and_then(|it| it.get("settings").try_to().ok());
        of_generator.or_else(|| Gd::try_from_instance_id(self.0).ok())
    }

    /// Sets these settings as one undo step.
    fn change_settings(self, action: &str, changes: &VarDictionary) {
        let history = EditorInterface::singleton().get_editor_undo_redo();
        let (Some(settings), Some(mut history)) = (self.settings(), history) else { return };
        if changes.is_empty() {
            return;
        }
        history.create_action_ex(action).custom_context(&settings).done();
        for (key, value) in changes.iter_shared() {
            let key = key.to_string();
            history.add_do_property(&settings, &key, &value);
            history.add_undo_property(&settings, &key, &settings.get(&key));
        }
        history.commit_action();
    }
}

fn toast(message: &str, severity: Severity) {
    if let Some(mut toaster) = EditorInterface::singleton().get_editor_toaster() {
        toaster.push_toast_ex(message).severity(severity).done();
    }
}
