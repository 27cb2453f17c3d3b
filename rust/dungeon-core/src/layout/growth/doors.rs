use super::{DoorId, Growth};
use crate::grid::Rect;
use crate::layout::Layout;
use crate::map::CellKind;

impl Growth<'_> {
    /// Opens the doors that rooms grew from, and those that happen to face each other. The rest stay wall.
    pub(super) fn open_doors_between_rooms(mut self) -> Layout {
        let wall = self.plan.wall_thickness;
        let keyed = self.all_doors().map(|door| {
            let opening = self.opening(door);
            let corner = opening.reach(wall).top_left();
            ((corner.y, corner.x, opening.side.x == 0, opening.class), opening.side, door)
        });
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_unstable();

        let keeps_distances = self
            .rooms
            .iter()
            .any(|room| !self.catalog.design_of(room.placement.variant).distances.contains(&0));
        let mut facing: Vec<[DoorId; 2]> = (keyed.windows(2))
            .filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
            .map(|pair| [pair[0].2.min(pair[1].2), pair[0].2.max(pair[1].2)])
            .collect();
        let is_loop = |rooms: &[super::Grown], [first, second]: [DoorId; 2]| {
            rooms[second.0].parent.is_none_or(|parent| parent.0 != first.0)
        };
        facing.sort_by_key(|&pair| is_loop(&self.rooms, pair));

        let mut doors = Vec::new();
        let mut is_entered = vec![false; self.rooms.len()];
        for pair @ [first, second] in facing {
            let [near, far] = pair.map(|door| self.opening(door));
            let passage = near.reach(wall);
            let is_wanted = if is_loop(&self.rooms, pair) {
                let is_shortcut =
                    self.rooms[first.0].distance.abs_diff(self.rooms[second.0].distance) > 1;
                self.plan.settings.loop_chance > 0.0
                    && !pair.iter().any(|door| self.is_dead_end(door.0))
                    && !(keeps_distances && is_shortcut)
                    && self.is_clear_of_doors(passage)
            } else {
                !std::mem::replace(&mut is_entered[second.0], true)
            };
            if is_wanted {
                self.cells.fill(passage, CellKind::Corridor);
                for row in [near.reach(1), far.reach(1)].into_iter().take(wall as usize) {
                    self.cells.fill(row, CellKind::Door);
                    doors.push(row.cells().collect());
                }
            }
        }
        let placements: Vec<_> = self.rooms.iter().map(|room| room.placement).collect();
        Layout {
            start: Some(self.catalog.first_cell(placements[0])),
            placements,
            ..Layout::new(self.cells, doors)
        }
    }

    fn is_clear_of_doors(&self, passage: Rect) -> bool {
        passage
            .grown(self.plan.wall_thickness)
            .cells()
            .all(|cell| self.cells.get(cell).is_none_or(|kind| kind <= CellKind::Room))
    }
}
