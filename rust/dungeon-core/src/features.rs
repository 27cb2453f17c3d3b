//! Turns a layout into a map, and keeps what later stages need to know beyond its cells.

use crate::grid::{Cell, Mask};
use crate::layout::Layout;
use crate::map::{CellKind, Map, Room};
use crate::plan::Plan;
use crate::spawns::{SpawnKind, Surface};
use crate::templates::Placement;
use std::sync::Arc;

pub(crate) struct Features {
    pub walkable: Mask,
    /// The cells that a body can cover and that no template has marked for a spawn.
    pub free: Mask,
    pub start_room: Option<usize>,
    pub bridges: Vec<(Cell, Surface)>,
    /// By room.
    placements: Vec<Option<Placement>>,
}

pub(crate) fn measure(layout: Layout, plan: &Plan) -> (Map, Features) {
    let rooms = layout.rooms();
    let Layout { cells, doors, placements, start, bridges, .. } = layout;
    let mut map = Map::assemble(cells, &rooms, doors);

    let walkable = map.walkable();
    let mut free = walkable.clone();
    let mut by_room = vec![None; map.rooms.len()];
    if !placements.is_empty() {
        let mut marked = Mask::empty(map.cells.width(), map.cells.height());
        let mut templates = vec![None; plan.catalog.variants.len()];
        for placement in placements {
            let room = map
                .room_at(plan.catalog.first_cell(placement))
                .expect("a template's floor is a room") as usize;
            let describe = || Arc::new(plan.catalog.describe(placement.variant));
            map.rooms[room].template =
                Some(Arc::clone(templates[placement.variant].get_or_insert_with(describe)));
            by_room[room] = Some(placement);
            plan.catalog.variants[placement.variant]
                .markers
                .iter()
                .for_each(|marker| _ = marked.insert(marker.cell + placement.origin));
        }
        free =
            walkable.placements(plan.corridor_width).covered(plan.corridor_width).without(&marked);
    }
    for room in 0..map.rooms.len() {
        map.rooms[room].center = center_of(&map.rooms[room], &map, &free);
    }
    let start_room = start.and_then(|cell| map.room_at(cell)).map(|room| room as usize);
    (map, Features { walkable, free, start_room, bridges, placements: by_room })
}

fn center_of(room: &Room, map: &Map, free: &Mask) -> Cell {
    let middle = room.bounds.center();
    let is_at_edge =
        |cell| Cell::RING.iter().any(|&offset| map.cells[cell + offset] != CellKind::Room);
    let is_rectangle = room.area == room.bounds.area();
    if free.contains(middle)
        && (is_rectangle || (map.room_at(middle) == Some(room.id) && !is_at_edge(middle)))
    {
        return middle;
    }
    map.room_cells(room)
        .min_by_key(|&cell| (!free.contains(cell), is_at_edge(cell), cell.steps_to(middle)))
        .unwrap_or(middle)
}

impl Features {
    pub fn placement(&self, room: &Room) -> Option<Placement> {
        self.placements[room.id as usize]
    }

    pub fn is_hand_made(&self, room: &Room, plan: &Plan) -> bool {
        self.placement(room)
            .is_some_and(|placement| plan.catalog.design_of(placement.variant).is_hand_made)
    }

    pub fn has_marked_enemies(&self, room: &Room, plan: &Plan) -> bool {
        let markers = self
            .placement(room)
            .into_iter()
            .flat_map(|placed| &plan.catalog.variants[placed.variant].markers);
        markers.into_iter().any(|marker| marker.kind == SpawnKind::Enemy)
    }

    pub fn takes_random_spawns(&self, room: &Room, plan: &Plan) -> bool {
        self.placement(room)
            .is_none_or(|placement| plan.catalog.design_of(placement.variant).random_spawns)
    }
}
