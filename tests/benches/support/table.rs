//! Prints Markdown tables, a row at a time.

use std::fmt::Display;

/// Stands in a cell that has no figure.
pub const NONE: &str = "-";

pub struct Table<const COLUMNS: usize>(());

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn start(title: &str, method: &str, headings: [&str; COLUMNS]) -> Self {
        println!("\n## {title}\n\n{method}\n");
        println!("| {} |\n|{}", headings.join(" | "), "---|".repeat(COLUMNS));
        Self(())
    }

    pub fn row(&self, cells: [&dyn Display; COLUMNS]) {
        println!("| {} |", cells.map(ToString::to_string).join(" | "));
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
}

impl Target {
    /// Such as "at most 1.25: met".
    pub fn judge(self, value: f64) -> String {
        let (relation, limit, is_met) = match self {
            Self::AtLeast(limit) => ("at least", limit, value >= limit),
            Self::AtMost(limit) => ("at most", limit, value <= limit),
            Self::Under(limit) => ("under", limit, value < limit),
        };
        format!("{relation} {limit}: {}", if is_met { "met" } else { "**missed**" })
    }
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or((1e-9, "ns"));
    format!("{} {name}", number(seconds / unit))
}

pub fn times(ratio: f64) -> String {
    format!("{}x", number(ratio))
}

pub fn number(value: f64) -> String {
    let decimals = match value.abs() {
        100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}
