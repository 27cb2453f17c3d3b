//! The partitions of a `bsp` dungeon. Only the editor shows them, so they are worked out again rather than stored.

use crate::random::Streams;
use crate::recipe::MAX_ATTEMPTS;
use crate::settings::Algorithm;
use crate::{CellKind, Dungeon, Plan, Rect, layout};

/// Empty for other algorithms, and for a dungeon that its seed and settings no longer give.
pub fn partitions(dungeon: &Dungeon) -> Vec<Rect> {
    let is_split = dungeon.settings.algorithm == Algorithm::Bsp;
    let Some(Ok(plan)) = is_split.then(|| Plan::new(&dungeon.settings)) else { return Vec::new() };
    let (map, streams) = (&dungeon.map, Streams::new(dungeon.seed, plan.floor_number));
    let plan = &*plan.cast(streams);
    let mut layouts =
        (0..MAX_ATTEMPTS).filter_map(|number| layout::lay_out(plan, streams.attempt(number)).ok());
    let own = layouts.find(|layout| {
        let mut cells = map.rooms.iter().flat_map(|room| map.room_cells(room));
        cells.all(|cell| layout.cells.get(cell) == Some(CellKind::Room))
    });
    own.map_or(Vec::new(), |layout| layout.partitions)
}
