//! Deals each room's cells into disjoint pools from the layout alone, so spawns never compete for a cell.

use crate::features::Features;
use crate::grid::{Cell, Mask, Rect};
use crate::map::{CellKind, Map, Room};
use crate::plan::Plan;
use crate::random::{Random, Streams, System};

/// No enemy stands within this many steps of a door.
const SAFE_STEPS: u32 = 3;

#[derive(Default)]
pub(super) struct Pools {
    pub loot: Vec<Cell>,
    pub enemies: Vec<Cell>,
    pub chest: Option<Cell>,
}

pub(super) struct Dealer<'a> {
    map: &'a Map,
    /// Not in front of a door, and not reserved.
    free: Mask,
    /// Clear of walls and well away from doors.
    fit_for_enemies: Mask,
    /// With a wall above or below, and another to one side.
    corners: Mask,
    body: i32,
    random: Random,
    pools: Pools,
    room_corners: Vec<Cell>,
}

impl<'a> Dealer<'a> {
    pub fn new(
        map: &'a Map,
        features: &Features,
        reserved: [Cell; 2],
        plan: &Plan,
        streams: Streams,
    ) -> Self {
        let walkable = &features.walkable;
        let one_step_on = |cells: &Mask| cells.grown_by_a_step().and(walkable);
        let mut taken = one_step_on(&Mask::of(&map.cells, |kind| kind == CellKind::Door));
        let near_doors = (1..SAFE_STEPS).fold(taken.clone(), |cells, _| one_step_on(&cells));
        reserved.iter().for_each(|&cell| taken.fill(Rect::square(cell, 1)));

        let open_both_ways = |way: Cell, back: Cell| walkable.moved(way).and(&walkable.moved(back));
        let along_or_off_walls =
            open_both_ways(Cell::LEFT, Cell::RIGHT).or(&open_both_ways(Cell::UP, Cell::DOWN));
        Self {
            map,
            free: features.free.clone().without(&taken),
            fit_for_enemies: walkable.shrunk(1).without(&near_doors),
            corners: along_or_off_walls.inverted(),
            body: plan.corridor_width,
            random: streams.open(System::Pools),
            pools: Pools::default(),
            room_corners: Vec::new(),
        }
    }

    pub fn deal(&mut self, room: &Room) -> &mut Pools {
        let Pools { loot, enemies, .. } = &mut self.pools;
        loot.clear();
        enemies.clear();
        self.room_corners.clear();

        // Enemies get one colour of a chequerboard, which leaves loot some of the middle too.
        let colour = |cell: Cell| (cell.x + cell.y) & 1;
        let mut enemy_colour = None;
        self.map.room_cells(room).for_each(|cell| {
            if !self.free.contains(cell) {
            } else if self.fit_for_enemies.contains(cell)
                && *enemy_colour.get_or_insert(colour(cell)) == colour(cell)
            {
                enemies.push(cell);
            } else if self.corners.contains(cell) {
                self.room_corners.push(cell);
            } else {
                loot.push(cell);
            }
        });

        self.pools.chest = None;
        while let Some(corner) = self.random.take(&mut self.room_corners) {
            let leaves_loot_a_cell = !self.pools.loot.is_empty() || !self.room_corners.is_empty();
            if self.pools.chest.is_none() && leaves_loot_a_cell && self.can_be_passed(corner) {
                self.pools.chest = Some(corner);
            } else {
                self.pools.loot.push(corner);
            }
        }
        &mut self.pools
    }

    /// Whether a body gets round something solid in this corner.
    fn can_be_passed(&self, corner: Cell) -> bool {
        let back_from =
            |side| if self.map.kind(corner + side).is_walkable() { self.body } else { 0 };
        let top_left = corner - Cell::new(back_from(Cell::LEFT), back_from(Cell::UP));
        Rect::square(top_left, self.body + 1)
            .cells()
            .all(|cell| self.map.kind(cell) == CellKind::Room)
    }
}
