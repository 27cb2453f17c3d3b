//! Works out the door that a marker stands for. People put markers on the wall, in a gap in it, or just inside it.

use dungeon_core::Cell;
use dungeon_core::grid::Grid;
use dungeon_core::templates::DoorSpec;
use std::collections::BTreeSet;

/// If the marker is on floor that fills a gap in the wall, takes that floor away and returns the gap's
/// middle cell and width.
pub(super) fn close_gap(floor: &mut BTreeSet<Cell>, marker: Cell) -> Option<(Cell, i32)> {
    let gap = [Cell::RIGHT, Cell::DOWN].into_iter().find_map(|along| {
        let run = |way: Cell| {
            std::iter::successors(Some(marker), move |&cell| Some(cell + way))
                .take_while(|cell| floor.contains(cell))
        };
        let (first, last) = (run(along.times(-1)).last()?, run(along).last()?);
        let cells: Vec<Cell> =
            (0..=first.steps_to(last)).map(|step| first + along.times(step)).collect();
        let across = Cell::new(along.y, along.x);
        let is_gap = |inwards: Cell| {
            let has_floor_behind = |&cell: &Cell| floor.contains(&(cell + inwards));
            cells.iter().all(has_floor_behind)
                && [first - along, last + along].iter().any(has_floor_behind)
                && !cells.iter().any(|&cell| floor.contains(&(cell - inwards)))
        };
        [across, across.times(-1)].into_iter().any(is_gap).then_some(cells)
    })?;
    gap.iter().for_each(|cell| _ = floor.remove(cell));
    Some((gap[(gap.len() - 1) / 2], gap.len() as i32))
}

pub(super) fn door_at(
    floor: &Grid<bool>,
    marker: Cell,
    width: i32,
    kind: &str,
) -> Option<DoorSpec> {
    let cells =
        if floor.get(marker) == Some(true) { marker.sides().to_vec() } else { vec![marker] };
    let mut doors =
        cells.into_iter().filter_map(|cell| DoorSpec::through(floor, cell, kind.into()));
    let door = doors.next().filter(|_| doors.next().is_none())?;
    Some(DoorSpec { offset: (door.offset - (width - 1) / 2).max(0), width, ..door })
}
