//! The table for what `godot/bench/engine_limit.gd` records.

use super::godot::Case;
use super::table::{Table, Target, duration, times};

pub fn print(title: &str, method: &str, log: &str) {
    let table = Table::start(
        title,
        method,
        ["Case", "`generate()`", "With update", "Engine's limit", "Ratio", "Target"],
    );
    for case in Case::all_in(log) {
        let [generate, ours, limit] = ["generate", "ours", "limit"].map(|name| case.median(name));
        table.row([
            &case.name,
            &duration(generate),
            &duration(ours),
            &duration(limit),
            &times(ours / limit),
            &Target::AtMost(1.25).judge(ours / limit),
        ]);
    }
}
