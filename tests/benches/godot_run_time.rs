//! What a running game pays for paths, sight and digging.

pub mod support;

use support::godot::{self, Case};
use support::table::{Table, Target, duration, times};

fn main() {
    let project = godot::imported_project();
    let cases = Case::all_in(&godot::run(&project, "run_time"));
    let (calls, sizes): (Vec<_>, Vec<_>) =
        cases.iter().partition(|case| case.name.starts_with("call "));
    let table = Table::start(
        "Godot: paths, sight and digging",
        "From GDScript. Paths between random rooms against `AStarGrid2D`; sight of radius 10 against the same \
         algorithm in typed GDScript; a dig with its update against setting and updating the cells that change.",
        ["Call", "Size", "Ours", "Rival", "Ratio", "Target"],
    );
    for (figure, target) in [
        ("path", Target::AtLeast(2.0)),
        ("sight", Target::AtLeast(20.0)),
        ("dig", Target::AtMost(3.0)),
    ] {
        for case in &sizes {
            let (ours, rival) = (case.median(figure), case.median(&format!("{figure} rival")));
            let ratio = if figure == "dig" { ours / rival } else { rival / ours };
            table.row([
                &figure,
                &case.name,
                &duration(ours),
                &duration(rival),
                &times(ratio),
                &target.judge(ratio),
            ]);
        }
    }

    let table = Table::start(
        "Godot: other run-time calls",
        "One call from GDScript.",
        ["Call", "80x60", "256x256", "1024x1024"],
    );
    for case in calls {
        let [small, medium, large] =
            ["80x60", "256x256", "1024x1024"].map(|size| duration(case.median(size)));
        table.row([&case.name.trim_start_matches("call "), &small, &medium, &large]);
    }
}
