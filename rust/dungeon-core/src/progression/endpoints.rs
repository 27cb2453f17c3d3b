//! Chooses the start, the exit and the boss's room, and so the main path.

use super::Unmet;
use super::judge::Judge;
use super::stairs::Stairs;
use super::tree::Tree;
use crate::features::Features;
use crate::grid::Cell;
use crate::map::{Map, Role, Room, distances_in_rooms};
use crate::plan::Plan;
use crate::random::{Random, Streams, System};

pub(super) struct Endpoints {
    pub start: Cell,
    pub exit: Cell,
    pub tree: Tree,
    /// The rooms from the start to the exit.
    pub path: Vec<usize>,
    pub boss: Option<usize>,
    /// By room, in rooms from the start. Empty if no rule needs them.
    pub distances: Vec<u32>,
}

impl Endpoints {
    pub fn choose(
        map: &mut Map,
        features: &Features,
        stairs: Stairs,
        plan: &Plan,
        streams: Streams,
    ) -> Result<Self, Unmet> {
        let mut random = streams.open(System::Endpoints);
        let (start, lone_exit) = match (&map.rooms[..], stairs.start) {
            ([room], _) => ends_of_room(room, map, features, stairs, &mut random),
            (_, Some(start)) => (start, None),
            _ => (choose_start(map, features, stairs, plan, &mut random).center, None),
        };
        let tree = Tree::grow(map, start);
        let distances = match plan.casting.parts.is_empty() {
            true => Vec::new(),
            false => rooms_from(tree.order[0], map),
        };
        let judge = Judge { plan, features, distances: &distances };
        let room_of = |cell| map.room_at(cell).unwrap_or(0) as usize;
        let fixed_exit = stairs.exit.filter(|&exit| room_of(exit) != tree.order[0]);
        let exit =
            lone_exit.or(fixed_exit).unwrap_or_else(|| choose_exit(map, &tree, &judge).center);

        let mut path: Vec<usize> = tree.way_back(room_of(exit)).collect();
        path.reverse();
        let boss = match path[..] {
            _ if !plan.casting.has_boss() => None,
            [_, .., boss, _] => Some(boss),
            _ => return Err(Unmet("boss_room".into())),
        };
        path.iter().for_each(|&room| map.rooms[room].is_on_main_path = true);
        map.rooms[path[path.len() - 1]].role = Role::Exit;
        map.rooms[path[0]].role = Role::Start;
        boss.inspect(|&boss| map.rooms[boss].role = Role::Boss);
        Ok(Self { start, exit, tree, path, boss, distances })
    }

    pub fn exit_room(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    pub fn shortfalls(&self, map: &Map, features: &Features, plan: &Plan) -> Vec<String> {
        let judge = Judge { plan, features, distances: &self.distances };
        let rooms = [self.path[0], self.exit_room()].into_iter().chain(self.boss);
        let misfits = rooms.map(|room| &map.rooms[room]).filter_map(|room| {
            let part = plan.casting.part(&room.role).filter(|_| !judge.admits(room, &room.role))?;
            Some(format!(
                "the {} room breaks the rules of {}: none fits",
                room.role.name(),
                part.key
            ))
        });
        let mut shortfalls: Vec<String> = misfits.collect();
        let (length, wanted) = (self.path.len(), plan.settings.main_path_length as usize);
        if wanted > 0 && length != wanted {
            shortfalls.push(format!("{length} of {wanted} rooms on the main path: change main_path_length or the map's size"));
        }
        shortfalls
    }
}

/// The least area of the largest quarter of the rooms.
pub(super) fn large_area(map: &Map) -> i32 {
    let mut areas: Vec<i32> = map.rooms.iter().map(|room| room.area).collect();
    *areas.select_nth_unstable(map.rooms.len() * 3 / 4).1
}

fn ends_of_room(
    room: &Room,
    map: &Map,
    features: &Features,
    stairs: Stairs,
    random: &mut Random,
) -> (Cell, Option<Cell>) {
    let cells: Vec<Cell> =
        map.room_cells(room).filter(|&cell| features.free.contains(cell)).collect();
    let mut corners = [cells[0], cells[cells.len() - 1]];
    if random.coin() {
        corners.reverse();
    }
    let corner_away_from = |other| corners[usize::from(Some(corners[0]) == other)];
    let start = stairs.start.unwrap_or(corner_away_from(stairs.exit));
    (
        start,
        Some(stairs.exit.filter(|&exit| exit != start).unwrap_or(corner_away_from(Some(start)))),
    )
}

/// Unless the layout has fixed it, the start is at a far end of the room graph, so that the longest walk from it is long.
fn choose_start<'a>(
    map: &'a Map,
    features: &Features,
    stairs: Stairs,
    plan: &Plan,
    random: &mut Random,
) -> &'a Room {
    let exit_room = stairs.exit.and_then(|exit| map.room_at(exit)).map(|room| room as usize);
    if let Some(room) = features.start_room.filter(|&room| Some(room) != exit_room) {
        return &map.rooms[room];
    }
    let judge = Judge { plan, features, distances: &[] };
    let made_for = |role: Role| {
        let has_templates = plan.casting.has_templates_for(&role);
        has_templates.then(|| map.rooms.iter().position(|room| judge.admits(room, &role)))?
    };
    let origin = exit_room.or_else(|| made_for(Role::Boss)).or_else(|| made_for(Role::Exit));
    let distances =
        rooms_from(origin.unwrap_or(random.below(map.rooms.len() as u32) as usize), map);
    let rank = |room: &&Room| {
        let is_safe = !features.has_marked_enemies(room, plan);
        (judge.admits(room, &Role::Start), is_safe, distances[room.id as usize])
    };
    map.rooms.iter().max_by_key(rank).expect("a map has a room")
}

fn choose_exit<'a>(map: &'a Map, tree: &Tree, judge: &Judge) -> &'a Room {
    let plan = judge.plan;
    let farthest = map.rooms.iter().map(|room| room.distance).max().unwrap_or(0);
    let large = plan.casting.has_boss().then(|| large_area(map));
    let rank = |room: &&Room| {
        let length = i64::from(tree.depths[room.id as usize]) + 1;
        let wanted = plan.settings.main_path_length;
        let length_error = if wanted > 0 { (length - wanted).abs() } else { 0 };
        let before = &map.rooms[tree.parent(room.id as usize).unwrap_or(0)];
        let for_boss = large.map(|large| {
            let is_far = 2 * room.distance >= farthest;
            let is_dead_end = room.doors.len() == 1;
            let worth = i64::from(before.area) * i64::from(room.distance).pow(2);
            (is_far, before.area >= large, is_dead_end, worth)
        });
        let suits_boss = large.map(|_| (length > 2, judge.admits(before, &Role::Boss)));
        let suits_exit = judge.admits(room, &Role::Exit);
        (length > 1, suits_boss, suits_exit, -length_error, for_boss, room.distance)
    };
    map.rooms.iter().max_by_key(rank).expect("a map has a room")
}

pub(super) fn rooms_from(origin: usize, map: &Map) -> Vec<u32> {
    distances_in_rooms(origin, map.rooms.len(), |room| &map.rooms[room].neighbors)
}
