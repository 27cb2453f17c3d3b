//! Meets each entry's `min_count`: on free cells if there are any, and else in place of other spawns of its kind.

use super::SpawnKind;
use super::drawer::Drawer;
use super::pools::Dealer;
use crate::features::Features;
use crate::grid::Mask;
use crate::map::Room;
use crate::plan::Plan;
use crate::random::{Streams, System};
use crate::settings::Feature;

/// Returns the shortfalls.
pub(super) fn top_up(
    drawer: &mut Drawer,
    dealer: &mut Dealer,
    features: &Features,
    plan: &Plan,
    streams: Streams,
) -> Vec<String> {
    let (map, tables) = (drawer.map, drawer.tables);
    let mut shortfalls = Vec::new();
    for (index, (rule, entry)) in tables.rules.iter().zip(&tables.entries).enumerate() {
        let (kind, wanted) = (entry.kind, *rule.counts.start());
        let is_off = kind == SpawnKind::Key
            || (kind == SpawnKind::Trap && !plan.settings.has(Feature::Trapped))
            || tables.bosses.entries.contains(&index);
        if wanted == 0 || is_off {
            continue;
        }
        // A corridor, and its decor, may yet be filled in.
        let own = drawer.list.iter().filter(|spawn| spawn.entry as usize == index);
        let mut count = own.filter(|spawn| spawn.room.is_some()).count() as u32;
        let admits = |room: &&Room| {
            let order = drawer.order(kind, Some(room), 0);
            features.takes_random_spawns(room, plan)
                && order.deck.entries.contains(&index)
                && order.admits(rule)
        };
        let allowed: Vec<&Room> = map.rooms.iter().filter(admits).collect();
        let mut random =
            streams.varied(plan.variation(kind)).open_for_name(System::Quotas, &entry.id);
        let mut rooms: Vec<&Room> = random.shuffled(allowed.clone()).collect();

        let mut taken = Mask::of_cells(plan.bounds, drawer.list.iter().map(|spawn| spawn.cell));
        while count < wanted && !rooms.is_empty() {
            rooms.retain(|&room| {
                let Some(pool) = (count < wanted).then(|| dealer.deal(room).of(kind)).flatten()
                else {
                    return false;
                };
                pool.retain(|&cell| !taken.contains(cell));
                let cell = drawer.take_cell(
                    pool,
                    rule.spot,
                    &drawer.order(kind, Some(room), 0),
                    &mut random,
                );
                cell.inspect(|&cell| {
                    taken.insert(cell);
                    drawer.add(index as u32, cell, Some(room));
                    count += 1;
                })
                .is_some()
            });
        }

        for spawn in random.shuffled(drawer.list.iter_mut().collect()) {
            let other = spawn.entry as usize;
            let is_spare = tables
                .rules
                .get(other)
                .is_some_and(|rule| drawer.counts[other] > *rule.counts.start());
            let room =
                spawn.room.and_then(|id| allowed.binary_search_by_key(&id, |room| room.id).ok());
            let is_alike =
                |room: usize| tables.deck(kind, &allowed[room].role).entries.contains(&other);
            if count < wanted && other != index && is_spare && room.is_some_and(is_alike) {
                drawer.counts[other] -= 1;
                drawer.counts[index] += 1;
                spawn.entry = index as u32;
                count += 1;
            }
        }
        if count < wanted {
            shortfalls.push(format!(
                "{count} of {wanted} {:?}: no room that allows it has space; lower its min_count in {}",
                entry.id,
                kind.table_key()
            ));
        }
    }
    shortfalls
}
