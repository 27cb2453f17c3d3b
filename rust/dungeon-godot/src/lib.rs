//! The GDExtension: converts settings, paints layers, spawns scenes and drives the editor.

mod art;
mod check;
mod convert;
mod coverage;
mod editor;
mod export;
mod files;
mod generated;
mod generator;
mod live;
mod prompt;
mod resources;
mod room_scene;
mod stage;
mod views;
mod worker;

use godot::prelude::*;

/// The error is a message for the user: what is wrong, and how to put it right.
type Outcome<T> = Result<T, String>;

struct Extension;

#[expect(unsafe_code, reason = "the entry point is an unsafe trait; nothing else here is")]
mod entry_point {
    use super::*;

    #[gdextension]
    unsafe impl ExtensionLibrary for Extension {
        fn on_stage_deinit(_: InitStage) {
            worker::wait_for_all();
        }
    }
}
