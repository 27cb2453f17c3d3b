use dungeon_core::survey::{Findings, Measure, Survey};
use std::fmt::Write;

const LISTED: usize = 20;

/// The spread of each measure, then the seeds that failed or fell short.
pub fn survey_report(survey: &Survey) -> String {
    let mut report = format!(
        "{} dungeons: {} failed, {} fell short\n\n{:<12}     min      5%  median     95%     max     mean\n",
        survey.dungeons, survey.failures.count, survey.shortfalls.count, ""
    );
    for &measure in Measure::ALL {
        let Some(spread) = survey.spread(measure) else { continue };
        let figures = [spread.min, spread.low, spread.median, spread.high, spread.max];
        let figures = figures.map(|figure| format!("{figure:>8}")).concat();
        _ = writeln!(report, "{:<12}{figures}{:>9.1}", measure.name(), spread.mean);
    }
    report + &list("Failed", &survey.failures) + &list("Fell short", &survey.shortfalls)
}

fn list(heading: &str, findings: &Findings) -> String {
    let mut text = if findings.count > 0 { format!("\n{heading}:\n") } else { String::new() };
    for finding in findings.examples.iter().take(LISTED) {
        _ = writeln!(
            text,
            "  seed {}, floor {}: {}",
            finding.seed, finding.floor_number, finding.message
        );
    }
    if let Some(more @ 1..) = findings.count.checked_sub(LISTED as u64) {
        _ = writeln!(text, "  and {more} more");
    }
    text
}
