//! Asks for a file, and then loads or saves it.

use super::{Target, on, toast};
use dungeon_core::settings::SETTINGS;
use godot::classes::editor_toaster::Severity;
use godot::classes::{ClassDb, ConfirmationDialog, EditorInterface, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;

/// `EditorFileDialog`'s modes and its access to the whole disk.
const OPEN_FILE: i32 = 0;
const SAVE_FILE: i32 = 4;
const ACCESS_FILESYSTEM: i32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct FileAction {
    pub title: &'static str,
    /// Of the settings or the generator.
    method: &'static str,
    filter: &'static str,
    file_name: &'static str,
}

pub(super) const EXPORTS: [FileAction; 5] = [
    FileAction::new("Scene", "save_scene", "*.tscn, *.scn", "dungeon.tscn"),
    FileAction::new("Tiled Map", "save_tmx", "*.tmx", "dungeon.tmx"),
    FileAction::new("Picture", "save_png", "*.png", "dungeon.png"),
    FileAction::new("Schematic", "save_schematic", "*.png", "schematic.png"),
    FileAction::new("Dungeon as JSON", "save_json", "*.json", "dungeon.json"),
];

impl FileAction {
    pub const LOAD_SETTINGS: Self = Self::new("Load Settings", "load_file", "*.json", "");
    pub const SAVE_SETTINGS: Self =
        Self::new("Save Settings", "save_file", "*.json", "settings.json");

    const fn new(
        title: &'static str,
        method: &'static str,
        filter: &'static str,
        file_name: &'static str,
    ) -> Self {
        Self { title, method, filter, file_name }
    }
}

pub(super) fn ask(target: Target, action: FileAction) {
    // By name, because Godot 4.6 moved these members to another base class.
    let mut dialog: Gd<ConfirmationDialog> =
        ClassDb::singleton().instantiate("EditorFileDialog").to();
    let mode = if action == FileAction::LOAD_SETTINGS { OPEN_FILE } else { SAVE_FILE };
    dialog.set("access", &ACCESS_FILESYSTEM.to_variant());
    dialog.set("file_mode", &mode.to_variant());
    dialog.set("filters", &PackedStringArray::from([action.filter.into()]).to_variant());
    dialog.set_title(action.title);

    on(&dialog, "file_selected", move |arguments| {
        let path = ProjectSettings::singleton().localize_path(&arguments[0].to::<GString>());
        match action == FileAction::LOAD_SETTINGS {
            true => load_settings(target, &path),
            false => save(target, action, &path),
        }
    });
    let close = dialog.callable("queue_free");
    dialog.connect("file_selected", &close.unbind(1));
    dialog.connect("canceled", &close);
    if let Some(mut editor) = EditorInterface::singleton().get_base_control() {
        editor.add_child(&dialog);
    }
    let project = crate::files::on_disk(&"res://".into());
    dialog.set("current_dir", &project.to_string_lossy().as_ref().to_variant());
    dialog.set("current_file", &action.file_name.to_variant());
    dialog.call("popup_file_dialog", &[]);
}

/// As one undo step.
pub(super) fn load_settings(target: Target, path: &GString) {
    let Some(settings) = target.settings() else { return };
    let mut loaded = settings.duplicate_resource();
    if loaded.bind_mut().load_file(path.clone()) != Error::OK {
        return toast(
            &format!("Cannot load {}.", loaded.bind().get_error_message()),
            Severity::ERROR,
        );
    }
    let mut changes = VarDictionary::new();
    for key in SETTINGS.iter().map(|it| it.key).filter(|&key| loaded.get(key) != settings.get(key))
    {
        changes.set(key, &loaded.get(key));
    }
    target.change_settings("Load Dungeon Settings", &changes);
}

fn save(target: Target, action: FileAction, path: &GString) {
    let is_export = action != FileAction::SAVE_SETTINGS;
    let saver = if is_export {
        target.generator().map(Gd::upcast::<Object>)
    } else {
        target.settings().map(Gd::upcast)
    };
    let Some(mut saver) = saver else { return };
    if saver.call(action.method, vslice![*path]) != Error::OK.to_variant() {
        return toast(
            &format!("Not saved: {}.", saver.call("get_error_message", &[])),
            Severity::ERROR,
        );
    }
    let mut lines = vec![format!("Saved {path}.")];
    if is_export {
        lines.extend(
            saver
                .call("get_export_notes", &[])
                .to::<PackedStringArray>()
                .as_slice()
                .iter()
                .map(String::from),
        );
    }
    toast(&lines.join("\n"), Severity::INFO);

    let editor = EditorInterface::singleton();
    if let Some(mut files) = editor.get_resource_filesystem().filter(|_| path.begins_with("res://"))
    {
        files.scan();
    }
}
