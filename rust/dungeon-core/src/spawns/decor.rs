use super::SpawnKind;
use super::drawer::Drawer;
use crate::features::Features;
use crate::grid::Mask;
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};

/// Decor goes on the wall cells themselves, so it takes no floor from anything else.
pub(super) fn place(drawer: &mut Drawer, features: &Features, plan: &Plan, streams: Streams) {
    let map = drawer.map;
    let facing_floor = features
        .walkable
        .grown_by_a_step()
        .and(&Mask::of(&map.cells, |kind| kind == CellKind::Wall));
    let mut random = streams.open(System::Decor);
    let mut wanted = random
        .round(Fraction::new(plan.settings.decor_density).times(facing_floor.count() as i32))
        as u32;

    let mut left_bare = Mask::of(&map.cells, |kind| kind == CellKind::Door).grown_by_a_step();
    // What stands in a hand-made room may be furniture rather than wall.
    map.rooms
        .iter()
        .filter(|room| features.is_hand_made(room, plan))
        .for_each(|room| left_bare.fill(room.bounds));
    let candidates = facing_floor.without(&left_bare);
    let mut remaining = candidates.count();
    let mut cells = Vec::with_capacity(wanted as usize);
    candidates.cells().for_each(|cell| {
        // Taking each with these odds gives exactly the number wanted, evenly spread, in one pass.
        if random.below(remaining) < wanted {
            cells.push(cell);
            wanted -= 1;
        }
        remaining -= 1;
    });
    if drawer.order(SpawnKind::Decor, None, 0).deck.is_depleting {
        cells = random.shuffled(cells).collect();
    }
    for cell in cells {
        let room = cell.sides().into_iter().find_map(|side| map.room_at(side));
        let room = room.map(|room| &map.rooms[room as usize]);
        let drawn = drawer.draw(&drawer.order(SpawnKind::Decor, room, 0), &mut random);
        drawn.inspect(|&entry| drawer.add(entry, cell, room));
    }
}
