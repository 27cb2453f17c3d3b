//! Gives out the roles other than start, exit and boss.

use super::endpoints::Endpoints;
use super::judge::Judge;
use crate::features::Features;
use crate::map::{Map, Role, Room};
use crate::plan::Plan;
use crate::random::{Fraction, Random, Streams, System};

/// Returns the shortfalls.
pub(super) fn assign(
    map: &mut Map,
    features: &Features,
    ends: &Endpoints,
    plan: &Plan,
    streams: Streams,
) -> Vec<String> {
    let judge = Judge { plan, features, distances: &ends.distances };
    let mut parts: Vec<_> = plan.casting.parts.iter().collect();
    parts.retain(|part| !matches!(part.role, Role::Start | Role::Exit | Role::Boss));
    // Dead ends are scarce, so the roles that need one choose first.
    parts.sort_by_key(|part| !part.needs_dead_end());

    let mut shortfalls = Vec::new();
    for part in parts {
        let mut random = streams.open_for_name(System::Roles, part.role.name());
        let wanted = part.rule.count as usize;
        let given =
            give(&part.role, wanted, map, &mut random, |room| judge.admits(room, &part.role));
        if given < wanted {
            let is_about_doors =
                part.needs_dead_end() && plan.casting.has_templates_for(&part.role);
            let advice =
                if is_about_doors { "give its templates one door" } else { "enlarge the map" };
            shortfalls.push(format!(
                "{given} of {wanted} {} rooms: no more fit the rules; {advice} or change {}",
                part.role.name(),
                part.key
            ));
        }
    }
    shortfalls
}

/// A share of the rooms, unless a rule gives the count. It comes last and moves nothing but loot.
pub(super) fn add_treasure_rooms(
    map: &mut Map,
    features: &Features,
    plan: &Plan,
    streams: Streams,
) {
    if plan.casting.part(&Role::Treasure).is_none() {
        let mut random = streams.open(System::Treasure);
        let share = Fraction::new(plan.settings.treasure_room_share);
        let count = random.round(share.times(map.rooms.len() as i32)) as usize;
        let judge = Judge { plan, features, distances: &[] };
        let has_loot = |room: &Room| {
            features.takes_random_spawns(room, plan) && judge.admits(room, &Role::Treasure)
        };
        give(&Role::Treasure, count, map, &mut random, has_loot);
    }
}

/// All rooms are shuffled, not just the free ones, so that another role's choice moves as little as it can.
fn give(
    role: &Role,
    count: usize,
    map: &mut Map,
    random: &mut Random,
    admits: impl Fn(&Room) -> bool,
) -> usize {
    let rooms = random.shuffled(map.rooms.iter_mut().collect());
    let chosen = rooms.filter(|room| room.role == Role::Normal && admits(room)).take(count);
    chosen.map(|room| room.role = role.clone()).count()
}
