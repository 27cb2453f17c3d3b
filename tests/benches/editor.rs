//! The designer's tools in the real editor, on a display of its own. Linux only.

pub mod support;

use std::time::Duration;

use dungeon_core::settings::Algorithm;
use dungeon_formats::picture::draw_overview;
use dungeon_tests::{Display, Project};
use support::dungeons::{LARGE, MEDIUM, SMALL, complete_dungeon};
use support::godot::Case;
use support::table::{Table, duration};
use support::timing::{medians, time};

/// That of the live preview's picture.
const PREVIEW_SIDE: i32 = 1024;

fn main() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let table = Table::start(
        "Editor",
        "From the action until two frames have passed, with the engine's own work but without drawing. \
         A preview's picture is made on a thread, and timed outside the editor.",
        ["Action", "80x60", "256x256", "1024x1024"],
    );
    let (project, display, sizes) =
        (Project::with_addon(), Display::start(), [SMALL, MEDIUM, LARGE]);
    let editor = project.editor_on(&display).time_limit(Duration::from_secs(900));
    for case in Case::all_in(&editor.run_suite("res://timings.gd")) {
        let [small, medium, large] = sizes.map(|size| duration(case.median(&size.to_string())));
        table.row([&case.name, &small, &medium, &large]);
    }
    let settings = sizes.map(|size| size.settings(Algorithm::Bsp));
    let preview = |settings, seed| draw_overview(&complete_dungeon(settings, seed), PREVIEW_SIDE);
    let [small, medium, large] =
        medians(|seed| settings.each_ref().map(|own| time(|| preview(own, seed)))).map(duration);
    table.row([&"Live preview, one picture", &small, &medium, &large]);
}
