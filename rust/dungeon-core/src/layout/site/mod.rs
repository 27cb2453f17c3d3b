//! What `bsp` and `scatter` share: rooms that stand apart, and the corridors dug between them.

mod loops;
mod outline;
mod set_pieces;

pub(super) use outline::Outline;
pub(crate) use set_pieces::margin as set_piece_margin;
pub(super) use set_pieces::wanted as wanted_set_pieces;

use super::corridor::{self, Route};
use super::{Layout, Unplaced};
use crate::grid::{Grid, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Random, Streams, System};
use crate::union_find::UnionFind;

/// The map while it is being dug.
pub(super) struct Site<'a> {
    pub plan: &'a Plan,
    pub cells: Grid<CellKind>,
    pub rooms: Vec<Outline>,
    pub links: Vec<Link>,
    /// Neighbouring rooms that no corridor joins yet.
    pub spare_pairs: Vec<Pair>,
}

pub(super) struct Link {
    rooms: [usize; 2],
    route: Route,
}

/// Two rooms, and the space that a corridor between them may use.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub rooms: [usize; 2],
    pub space: Rect,
}

impl<'a> Site<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let cells = Grid::new(plan.bounds.width(), plan.bounds.height(), CellKind::Rock);
        Self { plan, cells, rooms: Vec::new(), links: Vec::new(), spare_pairs: Vec::new() }
    }

    pub fn carve(&mut self, room: usize) {
        self.rooms[room].carve(&mut self.cells, CellKind::Room, self.plan);
    }

    /// How far a body travels from inside one room to inside the other.
    pub fn separation(&self, pair: &Pair) -> i32 {
        let overlap =
            self.rooms[pair.rooms[0]].bounds.intersection(self.rooms[pair.rooms[1]].bounds);
        let body = self.plan.corridor_width;
        (body - overlap.width()).max(0) + (body - overlap.height()).max(0)
    }

    /// A corridor of one of the plain shapes.
    pub fn route(&self, pair: Pair, random: &mut Random) -> Option<Route> {
        let [from, to] = pair.rooms.map(|room| self.rooms[room].ports(self.plan));
        let mut ends = from.iter().flat_map(|&from| to.iter().map(move |&to| [from, to]));
        ends.find_map(|ports| {
            corridor::find_route(ports, pair.space, &self.cells, self.plan, random)
        })
    }

    pub fn dig(&mut self, rooms: [usize; 2], route: Route) {
        route.carve(&mut self.cells);
        self.links.push(Link { rooms, route });
    }

    /// Digs the spare pairs that join rooms which are still apart, nearest first: by plain shapes
    /// where possible, and then by any way round. Returns whether all rooms are connected.
    pub fn join_spare_pairs(&mut self, random: &mut Random) -> bool {
        if self.links.len() + 1 == self.rooms.len() {
            return true;
        }
        let mut groups = self.groups();
        let mut pairs = std::mem::take(&mut self.spare_pairs);
        pairs.sort_by_cached_key(|pair| self.separation(pair));
        for may_go_round in [false, true] {
            pairs.retain(|&pair| {
                let [first, second] = pair.rooms.map(|room| groups.root(room as u32));
                let route = match (first == second, may_go_round) {
                    (true, _) => None,
                    (_, false) => self.route(pair, random),
                    (_, true) => {
                        let [from, to] = pair.rooms.map(|room| self.rooms[room].ports(self.plan));
                        let around =
                            self.rooms[pair.rooms[0]].bounds.hull(self.rooms[pair.rooms[1]].bounds);
                        corridor::search_route([&from, &to], around, &self.cells, self.plan)
                    }
                };
                let Some(route) = route else { return true };
                self.dig(pair.rooms, route);
                groups.join(first, second);
                false
            });
        }
        self.spare_pairs = pairs;
        self.links.len() + 1 == self.rooms.len()
    }

    pub fn groups(&self) -> UnionFind {
        let mut groups = UnionFind::new(self.rooms.len());
        self.links
            .iter()
            .for_each(|link| _ = groups.join(link.rooms[0] as u32, link.rooms[1] as u32));
        groups
    }

    pub fn finish(mut self, streams: Streams) -> Result<Layout, Unplaced> {
        if self.links.len() + 1 < self.rooms.len() {
            self.keep_largest_group();
        }
        self.add_loops(&mut streams.open(System::Loops));
        let (placements, start) = self.settle_set_pieces(&mut streams.open(System::Endpoints))?;
        let doors = self
            .links
            .iter()
            .flat_map(|link| link.route.doors())
            .map(|door| door.cells().collect())
            .collect();
        Ok(Layout { placements, start, ..Layout::new(self.cells, doors) })
    }

    /// Fills in the rare room that no corridor could reach.
    fn keep_largest_group(&mut self) {
        let mut groups = self.groups();
        let roots: Vec<u32> = (0..self.rooms.len() as u32).map(|room| groups.root(room)).collect();
        let mut sizes = vec![0; roots.len()];
        roots.iter().for_each(|&root| sizes[root as usize] += 1);
        let largest = roots.iter().copied().max_by_key(|&root| sizes[root as usize]);

        let mut new_index = vec![None; roots.len()];
        for (index, room) in std::mem::take(&mut self.rooms).into_iter().enumerate() {
            if Some(roots[index]) == largest {
                new_index[index] = Some(self.rooms.len());
                self.rooms.push(room);
            } else {
                room.carve(&mut self.cells, CellKind::Rock, self.plan);
            }
        }
        let renumber = |rooms: &mut [usize; 2]| {
            new_index[rooms[0]].zip(new_index[rooms[1]]).map(|new| *rooms = new.into()).is_some()
        };
        self.spare_pairs.retain_mut(|pair| renumber(&mut pair.rooms));
        for link in self.links.extract_if(.., |link| !renumber(&mut link.rooms)) {
            link.route.fill(&mut self.cells, CellKind::Rock);
        }
    }
}
