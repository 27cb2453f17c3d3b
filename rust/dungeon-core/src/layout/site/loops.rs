//! Extra corridors between neighbours that are a long walk apart.

use super::Site;
use crate::grid::Cell;
use crate::random::{Fraction, Random};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A corridor as seen from one of its rooms.
#[derive(Clone, Copy)]
struct Way {
    door: Cell,
    length: i32,
    far_door: Cell,
    far_room: usize,
    /// The last search that went down this way.
    searched_by: usize,
}

impl Site<'_> {
    pub(super) fn add_loops(&mut self, random: &mut Random) {
        let chance = Fraction::new(self.plan.settings.loop_chance);
        if chance.is_zero() {
            return;
        }
        let mut ways = vec![Vec::new(); self.rooms.len()];
        (0..self.links.len()).for_each(|link| self.add_ways(link, &mut ways));

        for (search, pair) in std::mem::take(&mut self.spare_pairs).into_iter().enumerate() {
            let Some(route) = random.chance(chance).then(|| self.route(pair, random)).flatten()
            else {
                continue;
            };
            let [from, to] = pair.rooms.map(|room| self.rooms[room].bounds.center());
            let [near_door, far_door] = route.doors().map(|door| door.center());
            let new_walk = from.steps_to(near_door) + route.length() + far_door.steps_to(to);
            let worthwhile = new_walk + self.plan.settings.loop_min_saving as i32;
            if !self.has_walk_under(worthwhile, pair.rooms, &mut ways, search) {
                self.dig(pair.rooms, route);
                self.add_ways(self.links.len() - 1, &mut ways);
            }
        }
    }

    fn add_ways(&self, link: usize, ways: &mut [Vec<Way>]) {
        let link = &self.links[link];
        let (doors, length) = (link.route.doors().map(|door| door.center()), link.route.length());
        for (near, far) in [(0, 1), (1, 0)] {
            let (door, far_door, far_room) = (doors[near], doors[far], link.rooms[far]);
            ways[link.rooms[near]].push(Way {
                door,
                length,
                far_door,
                far_room,
                searched_by: usize::MAX,
            });
        }
    }

    /// Dijkstra from door to door. The limit keeps it local, so its cost does not grow with the map.
    fn has_walk_under(
        &self,
        limit: i32,
        [from, to]: [usize; 2],
        ways: &mut [Vec<Way>],
        search: usize,
    ) -> bool {
        let goal = self.rooms[to].bounds.center();
        let mut queue = BinaryHeap::new();
        let (mut room, mut at, mut walked) = (from, self.rooms[from].bounds.center(), 0);
        while room != to {
            for (index, way) in ways[room].iter().enumerate() {
                let walked = walked + at.steps_to(way.door) + way.length;
                let at_best = walked + way.far_door.steps_to(goal);
                if way.searched_by != search && at_best < limit {
                    queue.push(Reverse((at_best, walked, room, index)));
                }
            }
            let mut next = std::iter::from_fn(|| queue.pop()).map(|Reverse(entry)| entry);
            let Some((_, so_far, origin, index)) =
                next.find(|entry| ways[entry.2][entry.3].searched_by != search)
            else {
                return false;
            };
            let way = &mut ways[origin][index];
            way.searched_by = search;
            (room, at, walked) = (way.far_room, way.far_door, so_far);
        }
        true
    }
}
