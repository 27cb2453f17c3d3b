//! The designer's on-or-off choices. They are kept in the project's editor data, so no scene changes with them.

use godot::classes::EditorInterface;
use godot::prelude::*;

const SECTION: &str = "dungeon_generator";

/// Named by its label.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Switch(pub &'static str);

impl Switch {
    pub const LIVE_PREVIEW: Self = Self("Live Preview");
    pub const PIN_ROOMS: Self = Self("Pin Rooms");

    pub fn is_on(self) -> bool {
        EditorInterface::singleton().get_editor_settings().is_some_and(|settings| {
            let stored = settings.get_project_metadata_ex(SECTION, self.0);
            stored.default(&false.to_variant()).done().booleanize()
        })
    }

    pub fn turn(self, is_on: bool) {
        let settings = EditorInterface::singleton().get_editor_settings();
        if let Some(mut settings) = settings.filter(|_| is_on != self.is_on()) {
            settings.set_project_metadata(SECTION, self.0, &is_on.to_variant());
            super::viewport::redraw();
        }
    }
}
