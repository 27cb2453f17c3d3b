//! The text box, buttons and menus at the top of the Inspector.

use super::file_menus::{self, EXPORTS, FileAction, load_settings};
use super::overlays::OVERLAYS;
use super::switches::Switch;
use super::{Target, describing, gallery, on};
use crate::generator::designing::{self, REROLLS};
use dungeon_core::settings::Theme;
use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, CheckBox, Control, EditorInterface, HBoxContainer, LineEdit, MenuButton, VBoxContainer,
};
use godot::prelude::*;

/// On the editor's root control, because the Inspector rebuilds its contents at any time.
const TEXT_META: &str = "_dungeon_description";
const SETTINGS_ACTIONS: [FileAction; 2] = [FileAction::LOAD_SETTINGS, FileAction::SAVE_SETTINGS];

pub(super) fn create(target: Target) -> Gd<VBoxContainer> {
    let mut toolbar = VBoxContainer::new_alloc();
    toolbar.set_name("DungeonToolbar");
    toolbar.add_child(&description_row(target));
    if target.generator().is_none() {
        toolbar.add_child(&settings_menu(target));
        return toolbar;
    }

    let labels = EXPORTS.map(|action| format!("{}...", action.title));
    let exports = menu("Export", labels, move |index| file_menus::ask(target, EXPORTS[index]));
    toolbar.add_child(&row([settings_menu(target).upcast(), exports.upcast()]));

    let mut gallery = button("Seed Gallery", move || gallery::open(target));
    gallery.set_h_size_flags(SizeFlags::EXPAND_FILL);
    let rerolls = menu("Re-roll", REROLLS.map(|(_, label)| label.into()), move |index| {
        target.generator().inspect(|generator| designing::reroll(generator, REROLLS[index].0));
    });
    toolbar.add_child(&row([gallery, rerolls.upcast()]));
    toolbar.add_child(&overlay_menu());

    let pin = check_box(Switch::PIN_ROOMS, "Click a room in the 2D view to pin or unpin it.");
    let preview = check_box(
        Switch::LIVE_PREVIEW,
        "Shows the dungeon while you drag the seed or a setting, and regenerates when you let go.",
    );
    // The Inspector's editors are taken over, or given back, when it is rebuilt.
    on(&preview, "toggled", move |_| {
        target
            .generator()
            .inspect(|it| it.clone().upcast::<Object>().notify_property_list_changed());
    });
    toolbar.add_child(&row([pin.upcast(), preview.upcast()]));
    toolbar
}

fn description_row(target: Target) -> Gd<HBoxContainer> {
    let mut text_box = LineEdit::new_alloc();
    text_box.set_placeholder("a small dark cave, no traps");
    text_box.set_tooltip_text(
        "Describe the level in English. You see the changes before they are made.",
    );
    text_box.set_h_size_flags(SizeFlags::EXPAND_FILL);
    if editor_root().has_meta(TEXT_META) {
        text_box.set_text(&editor_root().get_meta(TEXT_META).to_string());
    }
    let remember = |given: &[&Variant]| editor_root().set_meta(TEXT_META, given[0]);
    on(&text_box, "text_changed", remember);
    on(&text_box, "text_submitted", move |given| describing::open(target, given[0].to()));
    let source = text_box.clone();
    row([
        text_box.upcast(),
        button("Describe", move || describing::open(target, source.get_text())),
    ])
}

fn settings_menu(target: Target) -> Gd<MenuButton> {
    let presets = Theme::NAMES.iter().map(|theme| format!("Preset: {theme}"));
    let labels = SETTINGS_ACTIONS.map(|action| format!("{}...", action.title));
    menu("Settings File", labels.into_iter().chain(presets), move |index| {
        match index.checked_sub(SETTINGS_ACTIONS.len()) {
            None => file_menus::ask(target, SETTINGS_ACTIONS[index]),
            Some(preset) => load_settings(target, &crate::art::preset_path(Theme::ALL[preset])),
        }
    })
}

fn overlay_menu() -> Gd<MenuButton> {
    let switches = OVERLAYS.map(|(switch, _)| switch);
    let toggle = move |index: usize| switches[index].turn(!switches[index].is_on());
    let button = menu("Overlays", switches.map(|switch| switch.0.into()), toggle);
    let mut popup = button.get_popup().expect("a MenuButton has a popup");
    popup.set_hide_on_checkable_item_selection(false);
    for (switch, index) in switches.into_iter().zip(0..) {
        popup.set_item_as_checkable(index, true);
        popup.set_item_checked(index, switch.is_on());
    }
    let mut list = popup.clone();
    on(&popup, "index_pressed", move |given| list.toggle_item_checked(given[0].to()));
    button
}

fn check_box(switch: Switch, tooltip: &str) -> Gd<CheckBox> {
    let mut check_box = CheckBox::new_alloc();
    check_box.set_text(switch.0);
    check_box.set_tooltip_text(tooltip);
    check_box.set_h_size_flags(SizeFlags::EXPAND_FILL);
    check_box.set_pressed(switch.is_on());
    on(&check_box, "toggled", move |given| switch.turn(given[0].to()));
    check_box
}

pub(super) fn button(text: &str, press: impl Fn() + 'static) -> Gd<Control> {
    let mut button = Button::new_alloc();
    button.set_text(text);
    on(&button, "pressed", move |_| press());
    button.upcast()
}

pub(super) fn row(controls: impl IntoIterator<Item = Gd<Control>>) -> Gd<HBoxContainer> {
    let mut row = HBoxContainer::new_alloc();
    controls.into_iter().for_each(|control| row.add_child(&control));
    row
}

/// `choose` gets the index of the label.
fn menu(
    title: &str,
    labels: impl IntoIterator<Item = String>,
    choose: impl Fn(usize) + 'static,
) -> Gd<MenuButton> {
    let mut button = MenuButton::new_alloc();
    button.set_text(title);
    button.set_flat(false);
    button.set_h_size_flags(SizeFlags::EXPAND_FILL);
    let arrow = editor_root().get_theme_icon_ex("arrow").theme_type("OptionButton").done();
    button.set_button_icon(arrow.as_ref());
    button.set_icon_alignment(godot::global::HorizontalAlignment::RIGHT);
    let mut popup = button.get_popup().expect("a MenuButton has a popup");
    labels.into_iter().for_each(|label| popup.add_item(&label));
    on(&popup, "index_pressed", move |given| choose(given[0].to::<u32>() as usize));
    button
}

fn editor_root() -> Gd<Control> {
    EditorInterface::singleton().get_base_control().expect("the editor is open")
}
