//! The text box and menus at the top of the Inspector.

use super::Target;
use super::describing::DungeonPromptDialog;
use super::file_menus::{DungeonFileDialog, EXPORTS, FileAction, load_settings};
use dungeon_core::settings::Theme;
use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, Control, EditorInterface, HBoxContainer, LineEdit, MenuButton, VBoxContainer,
};
use godot::prelude::*;

/// On the editor's root control, because the Inspector rebuilds its contents at any time.
const TEXT_META: &str = "_dungeon_description";
const SETTINGS_ACTIONS: [FileAction; 2] = [FileAction::LOAD_SETTINGS, FileAction::SAVE_SETTINGS];

#[derive(GodotClass)]
#[class(tool, no_init, internal, base = VBoxContainer)]
pub(super) struct DungeonToolbar {
    target: Target,
    text_box: Gd<LineEdit>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl DungeonToolbar {
    #[func]
    fn _remember(text: GString) {
        editor_root().set_meta(TEXT_META, &text.to_variant());
    }

    #[func]
    fn _describe(&self) {
        DungeonPromptDialog::open(self.target, self.text_box.get_text());
    }

    #[func(gd_self)]
    fn _choose_settings(this: Gd<Self>, id: u32) {
        let target = this.bind().target;
        match (id as usize).checked_sub(SETTINGS_ACTIONS.len()) {
            None => DungeonFileDialog::open(target, SETTINGS_ACTIONS[id as usize]),
            Some(preset) => load_settings(target, &crate::art::preset_path(Theme::ALL[preset])),
        }
    }

    #[func]
    fn _choose_export(&self, id: u32) {
        DungeonFileDialog::open(self.target, EXPORTS[id as usize]);
    }
}

impl DungeonToolbar {
    pub fn create(target: Target) -> Gd<Self> {
        let mut text_box = LineEdit::new_alloc();
        let mut toolbar =
            Gd::from_init_fn(|base| Self { target, text_box: text_box.clone(), base });
        text_box.set_placeholder("a small dark cave, no traps");
        text_box.set_tooltip_text(
            "Describe the level in English. You see the changes before they are made.",
        );
        text_box.set_h_size_flags(SizeFlags::EXPAND_FILL);
        if editor_root().has_meta(TEXT_META) {
            text_box.set_text(&editor_root().get_meta(TEXT_META).to_string());
        }
        text_box.connect("text_changed", &toolbar.callable("_remember"));
        text_box.connect("text_submitted", &toolbar.callable("_describe").unbind(1));
        let mut describe = Button::new_alloc();
        describe.set_text("Describe");
        describe.connect("pressed", &toolbar.callable("_describe"));
        toolbar.add_child(&row([text_box.upcast(), describe.upcast()]));

        let presets = Theme::NAMES.iter().map(|theme| format!("Preset: {theme}"));
        let labels = SETTINGS_ACTIONS.map(|action| format!("{}...", action.title));
        let settings = menu(
            "Settings File",
            labels.into_iter().chain(presets),
            toolbar.callable("_choose_settings"),
        );
        let exports = target.generator().map(|_| {
            menu(
                "Export",
                EXPORTS.map(|action| format!("{}...", action.title)),
                toolbar.callable("_choose_export"),
            )
        });
        toolbar.add_child(&row([settings].into_iter().chain(exports)));
        toolbar
    }
}

fn row(controls: impl IntoIterator<Item = Gd<Control>>) -> Gd<HBoxContainer> {
    let mut row = HBoxContainer::new_alloc();
    controls.into_iter().for_each(|control| row.add_child(&control));
    row
}

/// `choose` gets the index of the label.
fn menu(title: &str, labels: impl IntoIterator<Item = String>, choose: Callable) -> Gd<Control> {
    let mut button = MenuButton::new_alloc();
    button.set_text(title);
    button.set_flat(false);
    button.set_h_size_flags(SizeFlags::EXPAND_FILL);
    let arrow = editor_root().get_theme_icon_ex("arrow").theme_type("OptionButton").done();
    button.set_button_icon(arrow.as_ref());
    button.set_icon_alignment(godot::global::HorizontalAlignment::RIGHT);
    let mut popup = button.get_popup().expect("a MenuButton has a popup");
    labels.into_iter().for_each(|label| popup.add_item(&label));
    popup.connect("index_pressed", &choose);
    button.upcast()
}

fn editor_root() -> Gd<Control> {
    EditorInterface::singleton().get_base_control().expect("the editor is open")
}
