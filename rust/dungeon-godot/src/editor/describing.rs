//! Shows what a description would change, and applies it if the user agrees.

use super::{Target, close_with_answer, on};
use crate::prompt::{DungeonPrompt, DungeonPromptResult};
use godot::classes::{ConfirmationDialog, EditorInterface, RichTextLabel};
use godot::prelude::*;

/// Each is an editor setting and a property of `DungeonPrompt`. They belong to a machine, not to a project.
const OPTIONS: [&str; 4] = ["use_model", "host", "model", "timeout"];
const SIZE: Vector2 = Vector2::new(560.0, 380.0);

pub(super) fn open(target: Target, text: GString) {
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

    let mut dialog = ConfirmationDialog::new_alloc();
    dialog.set_title("Describe Dungeon");
    dialog.set_ok_button_text("Apply");
    dialog.add_child(&report);
    dialog.add_child(&prompt);
    close_with_answer(&dialog.clone().upcast());
    // Filled in when the answer comes; clones of a dictionary share its contents.
    let mut changes = VarDictionary::new();
    let apply = {
        let changes = changes.clone();
        move || target.change_settings("Describe Dungeon", &changes)
    };
    on(&dialog, "confirmed", {
        let apply = apply.clone();
        move |_| apply()
    });
    let regenerate = target.generator().and_then(|_| dialog.add_button("Apply and Regenerate"));
    if let Some(button) = &regenerate {
        let mut dialog = dialog.clone();
        on(button, "pressed", move |_| {
            dialog.hide();
            dialog.queue_free();
            apply();
            if let Some(mut generator) = target.generator() {
                generator.call("_press_regenerate", &[]);
            }
        });
    }
    let mut buttons: Vec<_> = dialog.get_ok_button().into_iter().chain(regenerate).collect();
    buttons.iter_mut().for_each(|button| button.set_disabled(true));

    let size = (SIZE * editor.get_editor_scale()).to_vector2i();
    editor.popup_dialog_centered_clamped_ex(&dialog).minsize(size).done();
    let finished = prompt.bind_mut().read(text, target.settings());
    on(&prompt, &finished.name().to_string(), move |arguments| {
        let result: Gd<DungeonPromptResult> = arguments[0].to();
        changes.extend_dictionary(&result.bind().changes, true);
        report.set_text(&result.bind().summary);
        buttons.iter_mut().for_each(|button| button.set_disabled(changes.is_empty()));
    });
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
