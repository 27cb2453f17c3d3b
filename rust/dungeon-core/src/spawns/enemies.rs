use super::{Spawn, SpawnKind};
use crate::grid::Cell;
use crate::map::{Role, Room};
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};

pub(super) fn place(
    room: &Room,
    pool: &mut Vec<Cell>,
    plan: &Plan,
    streams: Streams,
    spawns: &mut Vec<Spawn>,
) {
    if room.role == Role::Start || pool.is_empty() {
        return;
    }
    // A density of 0.3 is one to three, and other densities scale both ends.
    let most = Fraction::new(plan.settings.enemy_density).times(10).0 as i32;
    let mut random = streams.open_for_room(System::Enemies, room.id);
    let wanted = Fraction(random.between(most / 3, most).into());
    spawns.extend((0..random.round(wanted)).map_while(|_| {
        let cell = random.take(pool)?;
        Some(plan.tables.draw(SpawnKind::Enemy, cell, Some(room.id), &mut random))
    }));
}
