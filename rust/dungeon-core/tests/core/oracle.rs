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
    let placements_over = |cell| Rect::square(cell - Cell::new(body - 1, body - 1), body).cells();
    let body_steps =
        walk(dungeon, placements_over(dungeon.start).filter(|&cell| is_floor(dungeon, cell)), body);
    let is_reached =
        |cell| placements_over(cell).any(|placement| body_steps.get(placement).flatten().is_some());
    let steps = walk(dungeon, [dungeon.start], 1);
    for cell in cells(dungeon).filter(|&cell| is_floor(dungeon, cell)) {
        assert!(
            around(cell).iter().all(|&other| dungeon.map.kind(other) != CellKind::Rock),
            "{cell} is open"
        );
        assert!(
            is_reached(cell) || (is_hand_made(dungeon, cell) && steps[cell].is_some()),
            "no body reaches {cell}"
        );
    }
    assert!(is_reached(dungeon.exit));
}

pub fn is_hand_made(dungeon: &Dungeon, cell: Cell) -> bool {
    let has_template = |room: u32| dungeon.map.rooms[room as usize].template.is_some();
    !dungeon.settings.templates.is_empty() && dungeon.map.room_at(cell).is_some_and(has_template)
}

/// Every cell that is not floor lies in a square of them as large as the wall thickness.
pub fn assert_walls_are_thick(dungeon: &Dungeon) {
    let thickness = (dungeon.settings.wall_thickness + dungeon.settings.wall_face_height) as i32;
    let is_rock = |cell| dungeon.map.kind(cell) <= CellKind::Wall;
    for cell in cells(dungeon).filter(|&cell| is_rock(cell)) {
        let mut squares =
            Rect::square(cell - Cell::new(thickness - 1, thickness - 1), thickness).cells();
        let is_solid = |corner| Rect::square(corner, thickness).cells().all(is_rock);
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
            if !is_side && !dungeon.settings.algorithm.takes_set_pieces() {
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
