//! The designer's tools, in the Inspector and the 2D view.
//!
//! Only plugins are classes here. Godot registers those in the editor alone, but would register a class that extends a
//! control or a dialog in every exported game too; so these are plain controls with closures.

mod describing;
mod file_menus;
mod gallery;
mod overlays;
mod pen;
mod preview;
mod sketch;
mod switches;
mod toolbar;
mod viewport;

use crate::generator::{DungeonGenerator, designing, record_skin_change};
use crate::resources::DungeonSettings;
use godot::classes::editor_toaster::Severity;
use godot::classes::{
    AcceptDialog, EditorInspectorPlugin, EditorInterface, EditorPlugin, IEditorInspectorPlugin,
    IEditorPlugin,
};
use godot::prelude::*;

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
        let hook = self.base().callable("_on_inspector_edit");
        self.base_mut().add_undo_redo_inspector_hook_callback(&hook);
    }

    fn exit_tree(&mut self) {
        let hook = self.base().callable("_on_inspector_edit");
        self.base_mut().remove_undo_redo_inspector_hook_callback(&hook);
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }
}

#[godot_api]
impl DungeonEditorPlugin {
    #[func]
    fn _on_inspector_edit(
        &self,
        step: Gd<Object>,
        edited: Gd<Object>,
        key: GString,
        value: Variant,
    ) {
        if let (Ok(step), Ok(generator)) = (step.try_cast(), edited.try_cast()) {
            record_skin_change(&generator, step, &key.to_string(), &value);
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
        object.is_some_and(|it| it.is_class("DungeonGenerator") || it.is_class("DungeonSettings"))
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        // Settings that are unfolded inside a generator have its toolbar already.
        let inspected =
            EditorInterface::singleton().get_inspector().and_then(|it| it.get_edited_object());
        let is_in_generator = inspected.is_some_and(|it| it.is_class("DungeonGenerator"));
        if let Some(object) =
            object.filter(|it| it.is_class("DungeonGenerator") || !is_in_generator)
        {
            self.base_mut().add_custom_control(&toolbar::create(Target(object.instance_id())));
        }
    }

    fn parse_end(&mut self, _: Option<Gd<Object>>) {
        self.run_deferred(|_| preview::take_over_inspector());
    }
}

/// A generator or a settings resource. It is held by id, since a dialog may outlive it.
#[derive(Clone, Copy)]
struct Target(InstanceId);

impl Target {
    fn generator(self) -> Option<Gd<DungeonGenerator>> {
        Gd::try_from_instance_id(self.0).ok()
    }

    /// None once its scene is no longer the one being edited.
    fn edited_generator(self) -> Option<Gd<DungeonGenerator>> {
        self.generator().filter(|generator| generator.is_part_of_edited_scene())
    }

    fn settings(self) -> Option<Gd<DungeonSettings>> {
        let of_generator = self.generator().and_then(|it| it.get("settings").try_to().ok());
        of_generator.or_else(|| Gd::try_from_instance_id(self.0).ok())
    }

    /// Sets these settings as one undo step.
    fn change_settings(self, action: &'static str, changes: &VarDictionary) {
        if let Some(generator) = self.edited_generator() {
            return designing::change_settings(&generator, action, changes);
        }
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

/// Runs `react` with the signal's arguments. The typed `connect` would log a warning about hot reloading each time
/// the editor quits, though this extension is not reloadable.
fn on(node: &Gd<impl Inherits<Node>>, signal: &str, react: impl FnMut(&[&Variant]) + 'static) {
    let callable = Callable::from_fn("react", react);
    node.clone().upcast::<Node>().call("connect", vslice![signal, callable]);
}

pub fn close_with_answer(dialog: &Gd<AcceptDialog>) {
    for signal in ["confirmed", "canceled"] {
        dialog.clone().connect(signal, &dialog.callable("queue_free"));
    }
}

pub fn toast(message: &str, severity: Severity) {
    if let Some(mut toaster) = EditorInterface::singleton().get_editor_toaster() {
        toaster.push_toast_ex(message).severity(severity).done();
    }
}
