use super::{Spawn, SpawnKind};
use crate::grid::Mask;
use crate::map::{CellKind, Map};
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};

/// Decor goes on the wall cells themselves, so it takes no floor from anything else.
pub(super) fn place(
    map: &Map,
    walkable: &Mask,
    plan: &Plan,
    streams: Streams,
    spawns: &mut Vec<Spawn>,
) {
    let facing_floor = walkable.grown_by_a_step().without(walkable);
    let mut random = streams.open(System::Decor);
    let mut wanted = random
        .round(Fraction::new(plan.settings.decor_density).times(facing_floor.count() as i32))
        as u32;

    let door_posts = Mask::of(&map.cells, |kind| kind == CellKind::Door).grown_by_a_step();
    let candidates = facing_floor.without(&door_posts);
    let mut remaining = candidates.count();
    candidates.cells().for_each(|cell| {
        // Taking each with these odds gives exactly the number wanted, evenly spread, in one pass.
        if random.below(remaining) < wanted {
            let room = cell.sides().into_iter().find_map(|side| map.room_at(side));
            spawns.push(plan.tables.draw(SpawnKind::Decor, cell, room, &mut random));
            wanted -= 1;
        }
        remaining -= 1;
    });
}
