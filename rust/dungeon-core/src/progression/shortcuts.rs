//! One-way doors back towards the start: in loops that exist, and in new tunnels between rooms that face each other.

use super::endpoints::Endpoints;
use super::filling::{Edits, Tunnel};
use super::gates::{Gates, is_apart};
use crate::features::Features;
use crate::grid::{Cell, Mask, Rect};
use crate::map::{CellKind, Gate, Map, Role};
use crate::plan::Plan;

/// Beyond the thickness of a wall.
const LONGEST_TUNNEL: i32 = 10;

struct Candidate {
    /// The one nearer the start first.
    rooms: [usize; 2],
    way: Way,
}

enum Way {
    /// The door at the first room, and the one that makes it a loop.
    Loop(usize, usize),
    /// Its cells, and the step that leads from the first room to the second.
    Tunnel(Rect, Cell),
}

/// Returns the shortfall, if any.
pub(super) fn add(
    map: &mut Map,
    features: &Features,
    ends: &Endpoints,
    gates: &Gates,
    plan: &Plan,
    edits: &mut Edits,
) -> Option<String> {
    let wanted = Some(plan.settings.shortcut_count as usize).filter(|&count| count > 0)?;
    let mut candidates = loops(map, ends);
    candidates.extend(tunnels(map, features, plan));
    let saving = |candidate: &Candidate| {
        let [near, far] = candidate.rooms.map(|room| &map.rooms[room]);
        far.distance as i32 - near.distance as i32 - near.center.steps_to(far.center)
    };
    candidates.retain(|candidate| {
        let [near, far] = candidate.rooms;
        map.rooms[near].distance < map.rooms[far].distance
            && (saving(candidate) > 0 || matches!(candidate.way, Way::Loop(..)))
            && [near, far].iter().all(|&room| map.rooms[room].role != Role::Secret)
            && gates.comes_before(near, far, &ends.tree)
    });
    candidates.sort_by_cached_key(|candidate| -saving(candidate));

    let mut gate_doors: Vec<usize> =
        (0..map.doors.len()).filter(|&door| map.doors[door].gate.is_some()).collect();
    let mut far_rooms = Vec::new();
    let margin = plan.corridor_width.max(plan.wall_thickness);
    for Candidate { rooms: [near, far], way } in candidates {
        let bounds = match way {
            Way::Loop(door, _) => map.doors[door].bounds(),
            Way::Tunnel(cells, _) => cells,
        };
        let is_clear = |tunnel: &Tunnel| tunnel.cells.grown(margin).intersection(bounds).is_empty();
        if far_rooms.contains(&far)
            || !is_apart(bounds, &gate_doors, map, plan)
            || !edits.tunnels.iter().all(is_clear)
        {
            continue;
        }
        match way {
            Way::Tunnel(cells, onward) => edits.tunnels.push(Tunnel { cells, onward }),
            Way::Loop(door, closing_door) => {
                let is_beyond = |&side: &Cell| {
                    map.kind(side).is_walkable()
                        && map.room_at(side) != Some(near as u32)
                        && map.door_at(side) != Some(door as u32)
                };
                let sides = map.doors[door].cells.iter().flat_map(|cell| cell.sides());
                let Some(beyond) = sides.into_iter().find(is_beyond) else { continue };
                map.doors[door].shut_with(Gate::OneWay(beyond));
                gate_doors.push(door);
                edits.filled_doors.retain(|&filled| filled != closing_door);
            }
        }
        far_rooms.push(far);
        if far_rooms.len() == wanted {
            return None;
        }
    }
    Some(format!(
        "{} of {wanted} shortcuts: no more would save a walk; enlarge the map or lower shortcut_count",
        far_rooms.len()
    ))
}

fn loops(map: &Map, ends: &Endpoints) -> Vec<Candidate> {
    let both_ways = ends.tree.loops.iter().filter_map(|&(door, room)| {
        let passage = ends.tree.passages[map.doors[door].passage as usize];
        (passage.ends == 2).then_some([
            Candidate { rooms: [passage.parent, room], way: Way::Loop(passage.first_door, door) },
            Candidate { rooms: [room, passage.parent], way: Way::Loop(door, door) },
        ])
    });
    both_ways.flatten().collect()
}

fn tunnels(map: &Map, features: &Features, plan: &Plan) -> Vec<Candidate> {
    let (body, wall) = (plan.corridor_width, plan.wall_thickness);
    let open = Mask::of(&map.cells, |kind| kind > CellKind::Wall);
    let mut rooms = Mask::of(&map.cells, |kind| kind == CellKind::Room).and(&features.free);
    let drawn = map.rooms.iter().filter(|room| features.is_hand_made(room, plan));
    drawn.for_each(|room| rooms.clear(room.bounds));
    let standing = rooms.placements(body);

    let mut found = Vec::new();
    for way in [Cell::RIGHT, Cell::DOWN] {
        let turned = |rect: Rect| if way == Cell::DOWN { rect.transposed() } else { rect };
        for from in standing.clone().without(&standing.moved(way.times(-1))).cells() {
            let Rect { right: left, top, .. } = turned(Rect::square(from, body));
            let is_solid = |&length: &i32| {
                let slice = turned(Rect::new(left + length, top - wall, 1, body + 2 * wall));
                plan.bounds.encloses(slice) && !open.overlaps(slice)
            };
            let length = (0..wall + LONGEST_TUNNEL).take_while(is_solid).count() as i32;
            let to = from + way.times(body + length);
            if length < wall || !plan.bounds.contains(to) || !standing.contains(to) {
                continue;
            }
            let cells = turned(Rect::new(left, top, length, body));
            let [a, b] = [from, to].map(|cell| map.room_at(cell).unwrap_or(0) as usize);
            found.push(Candidate { rooms: [a, b], way: Way::Tunnel(cells, way) });
            found.push(Candidate { rooms: [b, a], way: Way::Tunnel(cells, way.times(-1)) });
        }
    }
    found
}
