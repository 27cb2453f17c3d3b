//! Softens the steps in which the engine enlarges its storage, which cannot be spread over frames.

use std::hint::black_box;
use std::time::Instant;

/// A layer's table of cells doubles at three quarters of a prime near 3 x 2^n. This is the first that takes long.
const FIRST_SLOW_DOUBLING: usize = 9 << 13;
/// The primes lie a little above, by up to this many cells.
const DOUBLING_MARGIN: usize = 32;
/// What a doubling allocates, and some more. The physics server's arrays need less.
const BYTES_PER_CELL: usize = 40;
/// Under the 32 MB from which glibc always hands a freed block back to the system.
const MOST_BYTES: usize = 28 << 20;
const PAGE_BYTES: usize = 4096;

/// Whether `more` cells may make a layer that has `cells` double a large table.
pub fn may_double(cells: usize, more: usize) -> bool {
    let doublings = |cells: usize| (cells / FIRST_SLOW_DOUBLING).checked_ilog2();
    doublings(cells.saturating_sub(DOUBLING_MARGIN)) != doublings(cells + more)
}

/// Most of such a step goes on page faults. So this takes them early, a few in each frame, by touching a block and
/// freeing it for the engine to get. Only glibc is known to keep it that long.
pub fn touch_memory_for(cells: usize, deadline: Instant) {
    if !cfg!(all(target_os = "linux", target_env = "gnu")) || cells < FIRST_SLOW_DOUBLING / 2 {
        return;
    }
    let mut block = Vec::<u8>::with_capacity(MOST_BYTES);
    let wanted = &mut block.spare_capacity_mut()[..(cells * BYTES_PER_CELL).min(MOST_BYTES)];
    for pages in wanted.chunks_mut(32 * PAGE_BYTES).take_while(|_| Instant::now() < deadline) {
        pages.iter_mut().step_by(PAGE_BYTES).for_each(|byte| _ = byte.write(1));
        black_box(pages);
    }
}
