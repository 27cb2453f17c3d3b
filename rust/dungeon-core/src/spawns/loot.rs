use super::{Spawn, SpawnKind};
use crate::features::Features;
use crate::grid::Cell;
use crate::map::{Role, Room};
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};

pub(super) fn choose_treasure_rooms(
    rooms: &mut [Room],
    features: &Features,
    plan: &Plan,
    streams: Streams,
) {
    let mut random = streams.open(System::Treasure);
    let count =
        random.round(Fraction::new(plan.settings.treasure_room_share).times(rooms.len() as i32));
    let mut candidates: Vec<&mut Room> = rooms
        .iter_mut()
        .filter(|room| room.role == Role::Normal && features.takes_random_spawns(room, plan))
        .collect();
    (0..count)
        .map_while(|_| random.take(&mut candidates))
        .for_each(|room| room.role = Role::Treasure);
}

pub(super) fn place_items(
    room: &Room,
    pool: &mut Vec<Cell>,
    plan: &Plan,
    streams: Streams,
    spawns: &mut Vec<Spawn>,
) {
    if plan.settings.loot_density == 0.0 {
        return;
    }
    let usual = Fraction::new(plan.settings.loot_density).times(room.area).floor().max(1);
    let count = if room.role == Role::Treasure { 2 * usual } else { usual };
    let mut random = streams.open_for_room(System::Loot, room.id);
    spawns.extend((0..count).map_while(|_| {
        let cell = random.take(pool)?;
        Some(plan.tables.draw(SpawnKind::Loot, cell, Some(room.id), &mut random))
    }));
}

pub(super) fn place_chest(room: &Room, cell: Cell, plan: &Plan, streams: Streams) -> Option<Spawn> {
    let mut random = streams.open_for_room(System::Chests, room.id);
    let has_chest = random.chance(Fraction::new(plan.settings.chest_probability));
    has_chest.then(|| plan.tables.draw(SpawnKind::Chest, cell, Some(room.id), &mut random))
}
