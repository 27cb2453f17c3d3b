//! Times rivals in turns, so that noise hits them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

const MIN_ROUNDS: usize = 5;
const TIME_PER_COMPARISON: Duration = Duration::from_millis(1500);

/// The seconds that `work` takes, including dropping its result.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// Calls `round` with one seed after another, and returns the median of each of its figures.
pub fn medians<const N: usize>(mut round: impl FnMut(i64) -> [f64; N]) -> [f64; N] {
    round(0); // Warms up.
    let start = Instant::now();
    let mut rounds = Vec::new();
    while rounds.len() < MIN_ROUNDS || start.elapsed() < TIME_PER_COMPARISON {
        rounds.push(round(rounds.len() as i64 + 1));
    }
    std::array::from_fn(|index| median(rounds.iter().map(|figures| figures[index]).collect()))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
