//! Builds walls with a door across the largest rooms, when there are too few rooms for the locks.

use super::freeform::flimsy_rock;
use super::{Layout, paint};
use crate::grid::{Cell, Components, Mask, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Random, Streams, System};

const TRIES_PER_ROOM: u32 = 24;

pub(super) fn make_enough_rooms(layout: &mut Layout, plan: &Plan, streams: Streams) {
    if plan.rooms_needed <= 1 {
        return;
    }
    let mut random = streams.open(System::Dividers);
    loop {
        let rooms = layout.rooms();
        if rooms.count >= plan.rooms_needed {
            return;
        }
        let mut areas = rooms.areas();
        let templates = layout.placements.iter().map(|&placed| plan.catalog.first_cell(placed));
        let pins = plan.pins.iter().map(|pin| pin.floor[0]);
        for cell in templates.chain(pins).filter(|&cell| layout.cells[cell] == CellKind::Room) {
            areas[rooms.label_at(cell) as usize] = 0;
        }
        let mut largest_first: Vec<usize> = (0..rooms.count).collect();
        largest_first.retain(|&room| areas[room] > 2 * plan.room_size.min.pow(2));
        largest_first.sort_by_key(|&room| -areas[room]);
        let divide = |room| {
            let cells = rooms.mask(plan.bounds, |other| other == room);
            (0..TRIES_PER_ROOM).any(|_| try_dividing(&cells, layout, plan, &mut random).is_some())
        };
        if !largest_first.into_iter().any(divide) {
            return;
        }
    }
}

fn try_dividing(room: &Mask, layout: &mut Layout, plan: &Plan, random: &mut Random) -> Option<()> {
    let (body, thickness, least) = (plan.corridor_width, plan.wall_thickness, plan.room_size.min);
    let is_sideways = random.coin();
    let turned = |rect: Rect| if is_sideways { rect.transposed() } else { rect };
    let bounds = turned(bounds_of(room));
    if bounds.height() < 2 * least + thickness || bounds.width() < body {
        return None;
    }
    let top = random.between(bounds.top + least, bounds.bottom - least - thickness);
    let door = Rect::new(random.between(bounds.left, bounds.right - body), top, body, 1);
    let (mut wall, door, gap) = (
        room.clone().within(turned(Rect { top, bottom: top + thickness, ..bounds })),
        turned(door),
        turned(Rect { bottom: top + thickness, ..door }),
    );
    wall.clear(gap);

    let before = Mask::of(&layout.cells, CellKind::is_walkable);
    let placements = before.clone().without(&wall).placements(body);
    let lost = room.clone().without(&placements.covered(body));
    let floor = before.clone().without(&lost);
    let mut halves = room.clone().without(&lost);
    let has_door = door.cells().all(|cell| halves.contains(cell));
    halves.clear(door);
    let halves = Components::of(&halves);

    let is_roomy = |half| {
        let bounds = bounds_of(&halves.mask(plan.bounds, |other| other == half));
        bounds.width().min(bounds.height()) >= least && halves.areas()[half] >= least * least
    };
    let near_doors = Mask::of(&layout.cells, |kind| kind == CellKind::Door).grown(body);
    let holds_start = |cell: Cell| lost.contains(cell) || door.contains(cell);
    let is_sound = has_door
        && halves.count == 2
        && (0..2).all(is_roomy)
        && !near_doors.overlaps(door)
        && near_doors.and(&lost).count() == 0
        && !layout.start.is_some_and(holds_start)
        && Components::of(&placements).count <= Components::of(&before.placements(body)).count
        && flimsy_rock(&floor, thickness).count() <= flimsy_rock(&before, thickness).count();
    is_sound.then(|| {
        paint(&mut layout.cells, &lost, CellKind::Rock);
        layout.cells.fill(door, CellKind::Door);
        layout.doors.push(door.cells().collect());
    })
}

fn bounds_of(cells: &Mask) -> Rect {
    cells.runs().into_iter().map(|run| run.rect()).reduce(Rect::hull).unwrap_or_default()
}
