//! Takes doors out of a finished map and digs tunnels into it, keeping the promises of every layout.

use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::layout::{paint, raise_walls};
use crate::map::{CellKind, DoorCells, Gate, Map, Room};
use crate::plan::Plan;

#[derive(Default)]
pub(super) struct Edits {
    pub filled_doors: Vec<usize>,
    pub tunnels: Vec<Tunnel>,
}

/// A straight shortcut, with a one-way door at the end that `onward` leads away from.
pub(super) struct Tunnel {
    pub cells: Rect,
    pub onward: Cell,
}

/// The cells without these doors, the passages that then lead nowhere, and all that is cut off from `start`.
/// Walls are rock in the result.
pub(super) fn fill_in(map: &Map, doors: &[usize], start: Cell, plan: &Plan) -> Grid<CellKind> {
    let mut ends = vec![0; map.doors.len()];
    map.doors.iter().for_each(|door| ends[door.passage as usize] += door.rooms.len());
    let mut walkable = map.walkable();
    for door in doors.iter().map(|&door| &map.doors[door]) {
        ends[door.passage as usize] -= door.rooms.len();
        door.cells.iter().for_each(|&cell| walkable.clear(Rect::square(cell, 1)));
    }
    // What is left of such a passage is cut off once its last door is gone.
    for door in map.doors.iter().filter(|door| ends[door.passage as usize] < 2) {
        door.cells.iter().for_each(|&cell| walkable.clear(Rect::square(cell, 1)));
    }

    let (body, thickness, liquid) = (plan.corridor_width, plan.wall_thickness, map.liquid());
    let mut open = reachable(&walkable.clone().or(&liquid), start);
    if thickness > 1 {
        let rock = open.clone().inverted();
        for thin in rock.clone().without(&rock.placements(thickness).covered(thickness)).cells() {
            open.clear(Rect::square(thin, thickness).intersection(plan.bounds));
        }
    }
    let floor = open.clone().and(&walkable);
    let is_drawn =
        |cell| map.room_at(cell).is_some_and(|id| map.rooms[id as usize].template.is_some());
    for nook in floor.clone().without(&floor.placements(body).covered(body)).cells() {
        if !is_drawn(nook) {
            open.clear(Rect::square(nook, 1));
        }
    }

    let mut cells =
        map.cells.map(|kind| if kind == CellKind::Wall { CellKind::Rock } else { kind });
    paint(&mut cells, &map.walkable().or(&liquid).without(&open), CellKind::Rock);
    cells
}

fn reachable(open: &Mask, start: Cell) -> Mask {
    let areas = Components::of(open);
    let own = areas.label_at(start) as usize;
    areas.mask(open.bounds(), |area| area == own)
}

/// What is left of each door.
pub(super) fn remaining_doors(map: &Map, cells: &Grid<CellKind>) -> Vec<(DoorCells, Option<Gate>)> {
    let doors = map.doors.iter().filter_map(|door| {
        let mut left = door.cells.clone();
        left.retain(|cell| cells[*cell] == CellKind::Door);
        (!left.is_empty()).then(|| (left, door.gate.clone()))
    });
    doors.collect()
}

/// Rooms keep their ids. None if one would lose its middle.
pub(super) fn rebuild(old: &Map, edits: &Edits, start: Cell, plan: &Plan) -> Option<Map> {
    let mut cells = fill_in(old, &edits.filled_doors, start, plan);
    let mut doors = remaining_doors(old, &cells);
    for &Tunnel { cells: tunnel, onward } in &edits.tunnels {
        cells.fill(tunnel, CellKind::Corridor);
        let end =
            |outward: Cell| tunnel.cells().filter(move |&cell| !tunnel.contains(cell + outward));
        let [near, far]: [DoorCells; 2] = [onward.times(-1), onward].map(|way| end(way).collect());
        near.iter().chain(&far).for_each(|&cell| cells[cell] = CellKind::Door);
        let gate = Gate::OneWay(near[0] + onward);
        let far = (far != near).then_some((far, None));
        doors.extend([(near, Some(gate))].into_iter().chain(far));
    }
    if old.rooms.iter().any(|room| cells[room.center] != CellKind::Room) {
        return None;
    }
    raise_walls(&mut cells, plan);

    let runs = Mask::of(&cells, |kind| kind == CellKind::Room).runs().into_iter();
    let runs = runs.map(|run| Some((run, old.room_at(run.rect().top_left())?)));
    let shapes = Components { runs: runs.collect::<Option<_>>()?, count: old.rooms.len() };
    let (doors, gates): (Vec<_>, Vec<_>) = doors.into_iter().unzip();
    let mut map = Map::assemble(cells, &shapes, doors);
    for (door, gate) in map.doors.iter_mut().zip(gates) {
        gate.into_iter().for_each(|gate| door.shut_with(gate));
    }
    for (room, old) in map.rooms.iter_mut().zip(&old.rooms) {
        let Room { center, role, is_on_main_path, template, .. } = old;
        (room.center, room.is_on_main_path) = (*center, *is_on_main_path);
        (room.role, room.template) = (role.clone(), template.clone());
    }
    Some(map)
}
