//! The promises, checked one cell at a time with none of the generator's own machinery.

use dungeon_core::grid::Grid;
use dungeon_core::{Cell, CellKind, Dungeon, Rect};
use std::collections::VecDeque;

pub fn cells(dungeon: &Dungeon) -> impl Iterator<Item = Cell> + use<> {
    dungeon.map.cells.bounds().cells()
}

pub fn is_floor(dungeon: &Dungeon, cell: Cell) -> bool {
    dungeon.map.kind(cell).is_walkable()
}

pub fn around(cell: Cell) -> [Cell; 8] {
    Cell::RING.map(|offset| cell + offset)
}

/// Steps from the nearest of `sources` for the top left cell of a square body.
pub fn walk(
    dungeon: &Dungeon,
    sources: impl IntoIterator<Item = Cell>,
    body: i32,
) -> Grid<Option<u32>> {
    let mut steps = Grid::like(&dungeon.map.cells, None);
    let mut queue: VecDeque<_> = sources.into_iter().map(|cell| (cell, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if Rect::square(cell, body).cells().all(|cell| is_floor(dungeon, cell))
            && steps[cell].is_none()
        {
            steps[cell] = Some(distance);
            queue.extend(cell.sides().map(|side| (side, distance + 1)));
        }
    }
    steps
}

pub fn assert_enclosed_and_passable(dungeon: &Dungeon) {
    let body = dungeon.settings.corridor_width as i32;
    let first_floor = cells(dungeon).find(|&cell| is_floor(dungeon, cell)).unwrap();
    let steps = walk(dungeon, [first_floor], body);
    for cell in cells(dungeon).filter(|&cell| is_floor(dungeon, cell)) {
        assert!(
            around(cell).iter().all(|&other| dungeon.map.kind(other) != CellKind::Rock),
            "{cell} is open"
        );
        let mut placements = Rect::square(cell - Cell::new(body - 1, body - 1), body).cells();
        assert!(
            placements.any(|placement| steps.get(placement).flatten().is_some()),
            "no body reaches {cell}"
        );
    }
}

/// Every cell that is not floor lies in a square of them as large as the wall thickness.
pub fn assert_walls_are_thick(dungeon: &Dungeon) {
    let thickness = (dungeon.settings.wall_thickness + dungeon.settings.wall_face_height) as i32;
    for cell in cells(dungeon).filter(|&cell| !is_floor(dungeon, cell)) {
        let mut squares =
            Rect::square(cell - Cell::new(thickness - 1, thickness - 1), thickness).cells();
        let is_solid =
            |corner| Rect::square(corner, thickness).cells().all(|cell| !is_floor(dungeon, cell));
        assert!(squares.any(is_solid), "the wall at {cell} is thin");
    }
}

pub fn assert_rooms_open_only_through_doors(dungeon: &Dungeon) {
    let map = &dungeon.map;
    for cell in cells(dungeon) {
        let Some(room) = map.room_at(cell) else { continue };
        for other in around(cell)
            .into_iter()
            .filter(|&other| is_floor(dungeon, other) && map.room_at(other) != Some(room))
        {
            let is_side = cell.steps_to(other) == 1;
            if !is_side && dungeon.settings.algorithm != dungeon_core::settings::Algorithm::Bsp {
                continue;
            }
            let door = map.door_at(other).map(|door| &map.doors[door as usize]);
            assert!(
                door.is_some_and(|door| door.cells.contains(&other)),
                "room {room} is open at {other}"
            );
            assert!(!is_side || door.unwrap().rooms.contains(&room));
            assert!(!is_side || map.rooms[room as usize].doors.contains(&door.unwrap().id));
        }
    }
    assert!(map.doors.iter().all(|door| !door.rooms.is_empty()), "a door leads to no room");
}
