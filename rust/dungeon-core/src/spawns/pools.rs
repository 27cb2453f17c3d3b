//! Deals each room's cells into disjoint pools from the layout alone, so spawns never compete for a cell.

use super::SpawnKind;
use crate::features::Features;
use crate::grid::{Cell, Mask, Rect};
use crate::map::{CellKind, Map, Room};
use crate::plan::Plan;
use crate::random::{Streams, System, scramble};

/// No enemy stands within this many steps of a door.
pub(super) const SAFE_STEPS: u32 = 3;

#[derive(Default)]
pub(super) struct Pools {
    pub loot: Vec<Cell>,
    pub enemies: Vec<Cell>,
    pub traps: Vec<Cell>,
    /// At most one, in a corner.
    pub chests: Vec<Cell>,
    /// The room's center, if the others can spare it. It is for a key, a boss or a chest.
    middle: Option<Cell>,
}

impl Pools {
    pub fn of(&mut self, kind: SpawnKind) -> Option<&mut Vec<Cell>> {
        match kind {
            SpawnKind::Loot => Some(&mut self.loot),
            SpawnKind::Chest => Some(&mut self.chests),
            SpawnKind::Enemy => Some(&mut self.enemies),
            SpawnKind::Trap => Some(&mut self.traps),
            SpawnKind::Decor | SpawnKind::Key => None,
        }
    }

    /// The middle, or else the cell nearest to it that another pool has.
    pub fn take_middle(&mut self, room: &Room) -> Option<Cell> {
        self.middle.take().or_else(|| {
            [&mut self.loot, &mut self.enemies, &mut self.chests].into_iter().find_map(|pool| {
                let nearest = (0..pool.len()).min_by_key(|&at| pool[at].steps_to(room.center))?;
                Some(pool.swap_remove(nearest))
            })
        })
    }

    /// The middle, if a body gets round something solid there.
    pub fn take_open_middle(&mut self, map: &Map, plan: &Plan) -> Option<Cell> {
        let around = Rect::square(self.middle?, 1).grown(plan.corridor_width);
        around.cells().all(|cell| map.kind(cell) == CellKind::Room).then_some(())?;
        self.traps.retain(|&trap| !around.contains(trap));
        self.middle.take()
    }
}

pub(super) struct Dealer<'a> {
    map: &'a Map,
    /// Not in front of a door, and not reserved.
    free: Mask,
    /// Clear of walls and well away from doors.
    fit_for_enemies: Mask,
    /// With space for a body all round.
    fit_for_traps: Mask,
    /// With a wall above or below, and another to one side.
    corners: Mask,
    body: i32,
    salt: u64,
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
            fit_for_traps: walkable.shrunk(plan.corridor_width),
            corners: along_or_off_walls.inverted(),
            body: plan.corridor_width,
            salt: streams.open(System::Pools).word(),
            pools: Pools::default(),
            room_corners: Vec::new(),
        }
    }

    pub fn deal(&mut self, room: &Room) -> &mut Pools {
        let Pools { loot, enemies, traps, chests, .. } = &mut self.pools;
        [loot, enemies, traps, chests, &mut self.room_corners].into_iter().for_each(Vec::clear);
        let Pools { loot, enemies, traps, middle, .. } = &mut self.pools;

        // Enemies get one colour of a chequerboard, which leaves loot and traps some of the middle too.
        let colour = |cell: Cell| (cell.x + cell.y) & 1;
        let mut enemy_colour = None;
        let body = self.body;
        self.map.room_cells(room).for_each(|cell| {
            if !self.free.contains(cell) || cell == room.center {
            } else if !self.fit_for_enemies.contains(cell) {
                if self.corners.contains(cell) { &mut self.room_corners } else { &mut *loot }
                    .push(cell);
            } else if *enemy_colour.get_or_insert(colour(cell)) == colour(cell) {
                enemies.push(cell);
            } else if self.fit_for_traps.contains(cell) && is_apart(cell, traps, body) {
                traps.push(cell);
            } else {
                loot.push(cell);
            }
        });

        *middle = Some(room.center).filter(|&cell| self.free.contains(cell));
        if enemies.is_empty() && self.fit_for_enemies.contains(room.center) {
            enemies.extend(middle.take());
        } else if loot.len() < 3 {
            loot.extend(middle.take());
        }
        self.deal_corners(room);
        &mut self.pools
    }

    fn deal_corners(&mut self, room: &Room) {
        let count = self.room_corners.len();
        let first = (scramble(self.salt, room.id.into()) % count.max(1) as u64) as usize;
        let leaves_loot_a_cell = self.pools.loot.len() + count > 1;
        for corner in (first..count).chain(0..first).map(|index| self.room_corners[index]) {
            if self.pools.chests.is_empty() && leaves_loot_a_cell && self.can_be_passed(corner) {
                self.pools.chests.push(corner);
                let around = Rect::square(corner, 1).grown(self.body);
                self.pools.traps.retain(|&trap| !around.contains(trap));
            } else {
                self.pools.loot.push(corner);
            }
        }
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

/// Whether a body fits between `cell` and the traps before it in scan order.
fn is_apart(cell: Cell, traps: &[Cell], body: i32) -> bool {
    let mut near_rows = traps.iter().rev().take_while(|trap| cell.y - trap.y <= body);
    near_rows.all(|trap| (cell.x - trap.x).abs() > body)
}
