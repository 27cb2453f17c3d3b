//! `generate()` and the layers' update against the least that the engine needs for the same result.

pub mod support;

use support::{engine_limit, godot};

fn main() {
    let project = godot::imported_project();
    engine_limit::print(
        "Godot: against the engine's limit",
        "`generate()` and `update_internals()` on all its layers. The limit is assigning the \
         finished `tile_map_data` to equal layers and updating. Both replace the previous seed. \
         At 1024x1024 the generator switches occlusion off, so the limit does too.",
        &godot::run(&project, "update"),
    );
    engine_limit::print(
        "Godot: with scenes in the tables",
        "The same with a Sprite2D scene for all loot, chests and enemies. The limit instances as \
         many from GDScript, and both free the previous seed's.",
        &godot::run(&project, "scenes"),
    );
}
