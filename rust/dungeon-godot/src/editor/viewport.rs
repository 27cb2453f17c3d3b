//! The part of the editor plugin that draws over the 2D view and takes its clicks.

use super::overlays::Overlays;
use super::preview::LivePreview;
use super::switches::Switch;
use super::toast;
use crate::generator::{Generator, designing};
use godot::classes::editor_toaster::Severity;
use godot::classes::{
    Control, EditorInterface, EditorPlugin, IEditorPlugin, InputEvent, InputEventMouseButton,
};
use godot::global::MouseButton;
use godot::prelude::*;
use std::rc::Rc;

const GROUP: &str = "_dungeon_viewport_plugin";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct DungeonViewportPlugin {
    overlays: Overlays,
    preview: Rc<LivePreview>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for DungeonViewportPlugin {
    fn enter_tree(&mut self) {
        let mut plugin = self.base().clone();
        plugin.add_to_group(GROUP);
        plugin.set_force_draw_over_forwarding_enabled();
        let editor = EditorInterface::singleton();
        let redraw = plugin.callable("update_overlays");
        if let Some(mut history) = editor.get_editor_undo_redo() {
            history.connect("history_changed", &redraw);
            history.connect("version_changed", &redraw);
        }
        Self::_stop_pinning();
        if let Some(mut selection) = editor.get_selection() {
            selection.connect("selection_changed", &plugin.callable("_stop_pinning"));
        }
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, _: f64) {
        let preview = this.bind().preview.clone();
        preview.advance();
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.is_class("DungeonGenerator")
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        let Some(mut canvas) = canvas else { return };
        if !self.preview.draw(&mut canvas) {
            self.overlays.draw(&selected_generators(), &canvas);
        }
    }

    #[func(gd_self)]
    fn forward_canvas_gui_input(_this: Gd<Self>, event: Option<Gd<InputEvent>>) -> bool {
        let click = event.and_then(|event| event.try_cast::<InputEventMouseButton>().ok());
        let click = click.filter(|click| click.get_button_index() == MouseButton::LEFT);
        let Some(click) = click.filter(|_| Switch::PIN_ROOMS.is_on()) else { return false };
        let Some(generator) = selected_generators().pop() else { return false };
        let position =
            crate::stage::inverse(generator.get_viewport_transform()) * click.get_position();
        if click.is_pressed()
            && let Err(message) = designing::toggle_pin(&generator, position)
        {
            toast(&format!("Cannot pin: {message}."), Severity::WARNING);
        }
        true
    }
}

#[godot_api]
impl DungeonViewportPlugin {
    /// So that a click pins nothing by surprise after another node is selected or the editor is started again.
    #[func]
    fn _stop_pinning() {
        Switch::PIN_ROOMS.turn(false);
    }
}

pub(super) fn redraw() {
    plugin().inspect(|plugin| _ = plugin.update_overlays());
}

pub(super) fn live_preview() -> Option<Rc<LivePreview>> {
    plugin().map(|plugin| plugin.bind().preview.clone())
}

fn plugin() -> Option<Gd<DungeonViewportPlugin>> {
    let tree = godot::classes::Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
    tree.clone().get_first_node_in_group(GROUP)?.try_cast().ok()
}

fn selected_generators() -> Vec<Generator> {
    let selected = EditorInterface::singleton().get_selection().map(|it| it.get_selected_nodes());
    let selected = selected.unwrap_or_default();
    selected.iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}
