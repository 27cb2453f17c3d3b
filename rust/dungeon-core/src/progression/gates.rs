//! Chooses the doors to lock. Each gate shuts one branch of the tree, which makes that branch a zone.

use super::endpoints::Endpoints;
use super::tree::Tree;
use super::{Unmet, unmet};
use crate::map::{Gate, Map, Role, SMALL_LOCK};
use crate::plan::Plan;
use crate::random::{Random, Streams, System};

/// Locks are named once their order is known.
const UNNAMED_LOCK: Gate = Gate::Lock(String::new());

#[derive(Default)]
pub(super) struct Gates {
    /// The rooms whose entry has a named lock, in the order in which they are opened.
    pub locked: Vec<usize>,
    pub small: Vec<usize>,
    /// By room, the first room behind the last gate on the way to it, or the start.
    pub zones: Vec<usize>,
    /// By room, whether it is reached through the way from the boss to the exit.
    pub is_past_boss: Vec<bool>,
    boss_passage: Option<usize>,
}

struct Chooser<'a> {
    map: &'a mut Map,
    ends: &'a Endpoints,
    plan: &'a Plan,
    random: Random,
    is_gated: Vec<bool>,
    gate_doors: Vec<usize>,
    /// By room. Locking it costs this many loops.
    loops: Vec<i32>,
    /// By room, the place on the main path where the way to it turns off.
    turnoffs: Vec<usize>,
}

pub(super) fn place(
    map: &mut Map,
    ends: &Endpoints,
    plan: &Plan,
    streams: Streams,
    shortfalls: &mut Vec<String>,
) -> Result<Gates, Unmet> {
    let (tree, settings) = (&ends.tree, &plan.settings);
    let gate_count = settings.lock_count + settings.small_key_count + settings.shortcut_count;
    if gate_count == 0 && plan.casting.parts.is_empty() {
        return Ok(Gates::default());
    }
    let mut chooser = Chooser {
        is_gated: vec![false; map.rooms.len()],
        gate_doors: Vec::new(),
        loops: tree.loops_around(map),
        turnoffs: tree.inherit(0, |room, turnoff| match map.rooms[room].is_on_main_path {
            true => tree.depths[room] as usize,
            false => turnoff,
        }),
        random: streams.open(System::Locks),
        map,
        ends,
        plan,
    };
    if !chooser.hide_secret_rooms() {
        shortfalls.push("a secret room has an ordinary door: there is no space for another".into());
    }
    let locked = chooser.choose_named_locks().ok_or_else(|| unmet(plan))?;
    let (small, wanted) = (chooser.choose_small_locks(), settings.small_key_count as usize);
    if small.len() < wanted {
        shortfalls.push(format!(
            "{} of {wanted} small keys: too few doors; enlarge the map or lower small_key_count",
            small.len()
        ));
    }

    let passage_into = |room: usize| tree.entries[room].map(|entry| entry.passage);
    let boss_passage = ends.boss.and_then(|_| passage_into(ends.exit_room()));
    Ok(Gates {
        locked,
        small,
        zones: tree
            .inherit(ends.path[0], |room, zone| if chooser.is_gated[room] { room } else { zone }),
        is_past_boss: tree
            .inherit(false, |room, is_past| is_past || passage_into(room) == boss_passage),
        boss_passage,
    })
}

impl Gates {
    /// The doors of the loops that lead from one zone to another, or round the boss.
    pub fn bypasses(&self, map: &Map, tree: &Tree) -> Vec<usize> {
        let crosses = |&&(door, room): &&(usize, usize)| {
            let passage = map.doors[door].passage as usize;
            let other = tree.passages[passage].parent;
            let is_past_boss = self.is_past_boss[other] || Some(passage) == self.boss_passage;
            self.zones[room] != self.zones[other] || self.is_past_boss[room] != is_past_boss
        };
        let loops = tree.loops.iter().filter(|_| !self.zones.is_empty());
        loops.filter(crosses).map(|&(door, _)| door).collect()
    }

    /// Whether a player in `far` has already had the run of `near`.
    pub fn comes_before(&self, near: usize, far: usize, tree: &Tree) -> bool {
        let zone_before = |&zone: &usize| Some(self.zones[tree.parent(zone)?]);
        let mut passed = std::iter::successors(Some(self.zones[far]), zone_before);
        passed.any(|zone| zone == self.zones[near])
            && self.is_past_boss[near] <= self.is_past_boss[far]
    }
}

/// Whether a body fits between a door and every gate, so that it never needs two open at once.
pub(super) fn is_apart(door: crate::Rect, gate_doors: &[usize], map: &Map, plan: &Plan) -> bool {
    let space = door.grown(plan.corridor_width);
    gate_doors.iter().all(|&other| map.doors[other].bounds().intersection(space).is_empty())
}

impl Chooser<'_> {
    fn hide_secret_rooms(&mut self) -> bool {
        let mut rooms: Vec<usize> = (0..self.map.rooms.len()).collect();
        rooms.retain(|&room| self.map.rooms[room].role == Role::Secret);
        rooms.into_iter().filter(|&room| self.shut(room, Gate::Secret).is_none()).count() == 0
    }

    /// Along the main path; and if that is too short, on side branches that then hold the next key.
    fn choose_named_locks(&mut self) -> Option<Vec<usize>> {
        let count = self.plan.settings.lock_count as usize;
        let mut locks = self.spread_along_path(count);
        let last_place = locks.last().map_or(0, |&(room, _)| self.turnoffs[room]);
        if locks.len() < count {
            for room in self.side_rooms() {
                if locks.len() < count && self.turnoffs[room] < last_place {
                    locks.extend(self.shut(room, UNNAMED_LOCK).map(|door| (room, door)));
                }
            }
        }
        locks.sort_by_key(|&(room, _)| (self.turnoffs[room], self.ends.tree.depths[room]));
        for (&(_, door), name) in locks.iter().zip(self.plan.tables.lock_names()) {
            self.map.doors[door].shut_with(Gate::Lock(name.into()));
        }
        (locks.len() == count).then(|| locks.into_iter().map(|lock| lock.0).collect())
    }

    /// Returns rooms and their doors. Each lock is near its even share of the path, where it costs few
    /// loops and has a side branch before it for its key.
    fn spread_along_path(&mut self, count: usize) -> Vec<(usize, usize)> {
        let path = &self.ends.path;
        let mut has_branch = vec![false; path.len()];
        for room in self.map.rooms.iter().filter(|room| room.role != Role::Secret) {
            has_branch[self.turnoffs[room.id as usize]] |= !room.is_on_main_path;
        }
        // A lock between the boss and the exit would send the player back after the fight.
        let last = path.len() - 1 - usize::from(self.ends.boss.is_some() && count + 1 < path.len());
        let (mut locks, mut previous) = (Vec::new(), 0);
        for left in (0..count.min(last)).rev() {
            let ideal = (last - previous).div_ceil(left + 1) + previous;
            let mut places: Vec<(i32, usize)> = (previous + 1..=last.saturating_sub(left))
                .scan(false, |has_hiding_place, place| {
                    *has_hiding_place |= has_branch[place - 1];
                    let cost = 2 * place.abs_diff(ideal) as i32
                        + 4 * self.loops[path[place]]
                        + 5 * i32::from(!*has_hiding_place);
                    Some((cost + self.random.between(0, 2), place))
                })
                .collect();
            places.sort_unstable();
            let mut shut = places
                .into_iter()
                .filter_map(|(_, place)| Some((place, self.shut(path[place], UNNAMED_LOCK)?)));
            if let Some((place, door)) = shut.next() {
                locks.push((path[place], door));
                previous = place;
            }
        }
        locks
    }

    fn choose_small_locks(&mut self) -> Vec<usize> {
        let count = self.plan.settings.small_key_count as usize;
        let mut rooms = if count > 0 { self.side_rooms() } else { return Vec::new() };
        rooms.extend(&self.ends.path[1..]);
        let shut = |&room: &usize| self.shut(room, Gate::Lock(SMALL_LOCK.into())).is_some();
        rooms.into_iter().filter(shut).take(count).collect()
    }

    /// Those before the exit, in random order, but first the ones that cost no loop.
    fn side_rooms(&mut self) -> Vec<usize> {
        let mut rooms = self.ends.tree.order.clone();
        rooms.retain(|&room| {
            !self.map.rooms[room].is_on_main_path && self.turnoffs[room] + 1 < self.ends.path.len()
        });
        let mut rooms: Vec<usize> = self.random.shuffled(rooms).collect();
        rooms.sort_by_key(|&room| self.loops[room]);
        rooms
    }

    /// Returns the door, if the room had one that is free.
    fn shut(&mut self, room: usize, gate: Gate) -> Option<usize> {
        let is_free = |&door: &usize| {
            !self.is_gated[room]
                && is_apart(self.map.doors[door].bounds(), &self.gate_doors, self.map, self.plan)
        };
        let door = self.ends.tree.doors_into(room).find(is_free)?;
        self.map.doors[door].shut_with(gate);
        self.is_gated[room] = true;
        self.gate_doors.push(door);
        Some(door)
    }
}
