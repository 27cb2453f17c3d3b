//! Shows what a description would change, and applies it if the user agrees.

use super::Target;
use crate::prompt::{DungeonPrompt, DungeonPromptResult};
use godot::classes::{Button, ConfirmationDialog, EditorInterface, RichTextLabel};
use godot::prelude::*;

/// Each is an editor setting and a property of `DungeonPrompt`. They belong to a machine, not to a project.
const OPTIONS: [&str; 4] = ["use_model", "host", "model", "timeout"];
const SIZE: Vector2 = Vector2::new(560.0, 380.0);

#[derive(GodotClass)]
#[class(tool, no_init, internal, base = ConfirmationDialog)]
pub(super) struct DungeonPromptDialog {
    target: Target,
    report: Gd<RichTextLabel>,
    apply_buttons: Vec<Gd<Button>>,
    changes: VarDictionary,
    base: Base<ConfirmationDialog>,
}

#[godot_api]
impl DungeonPromptDialog {
    #[func]
    fn _show_result(&mut self, result: Gd<DungeonPromptResult>) {
        self.changes = result.bind().changes.clone();
        self.report.set_text(&result.bind().summary);
        self.apply_buttons
            .iter_mut()
            .for_each(|button| button.set_disabled(self.changes.is_empty()));
    }

    #[func(gd_self)]
    fn _apply(mut this: Gd<Self>, regenerates: bool) {
        let (target, changes) = (this.bind().target, this.bind().changes.clone());
        this.hide();
        this.queue_free();
        target.change_settings("Describe Dungeon", &changes);
        if let Some(mut generator) = target.generator().filter(|_| regenerates) {
            generator.call("_press_regenerate", &[]);
        }
    }
}

impl DungeonPromptDialog {
    pub fn open(target: Target, text: GString) {
        let mut editor = EditorInterface::singleton();
        let mut prompt = DungeonPrompt::new_alloc();
        if let Some(settings) = editor.get_editor_settings() {
            OPTIONS
                .iter()
                .for_each(|&option| prompt.set(option, &settings.get_setting(&path_of(option))));
        }
        let mut report = RichTextLabel::new_alloc();
        report.set_selection_enabled(true);
        report.set_text(&format!("Asking {}...", prompt.bind().model));

        let (apply_buttons, changes) = Default::default();
        let mut dialog = Gd::from_init_fn(|base| Self {
            target,
            report: report.clone(),
            apply_buttons,
            changes,
            base,
        });
        dialog.set_title("Describe Dungeon");
        dialog.set_ok_button_text("Apply");
        dialog.add_child(&report);
        dialog.add_child(&prompt);
        let (apply, close) = (dialog.callable("_apply"), dialog.callable("queue_free"));
        dialog.connect("confirmed", &apply.bind(vslice![false]));
        dialog.connect("canceled", &close);
        let mut regenerate =
            target.generator().and_then(|_| dialog.add_button("Apply and Regenerate"));
        if let Some(button) = &mut regenerate {
            button.connect("pressed", &apply.bind(vslice![true]));
        }
        let mut buttons: Vec<_> = dialog.get_ok_button().into_iter().chain(regenerate).collect();
        buttons.iter_mut().for_each(|button| button.set_disabled(true));
        dialog.bind_mut().apply_buttons = buttons;

        let size = (SIZE * editor.get_editor_scale()).to_vector2i();
        editor.popup_dialog_centered_clamped_ex(&dialog).minsize(size).done();
        let finished = prompt.bind_mut().read(text, target.settings());
        finished.connect(&dialog.callable("_show_result"));
    }
}

pub(super) fn declare_editor_settings() {
    let Some(mut settings) = EditorInterface::singleton().get_editor_settings() else { return };
    let defaults = DungeonPrompt::new_alloc();
    for option in OPTIONS {
        let (path, default) = (path_of(option), defaults.get(option));
        if !settings.has_setting(&path) {
            settings.set_setting(&path, &default);
        }
        settings.set_initial_value(&path, &default, false);
    }
    defaults.free();
}

fn path_of(option: &str) -> String {
    format!("dungeon_generator/ollama/{option}")
}
