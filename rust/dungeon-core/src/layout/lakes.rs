//! Lakes inside rooms. Each is proposed, bridged where it cuts the room, and kept only if nothing is cut off.

use super::Layout;
use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Fraction, Random, Streams, System};
use crate::spawns::Surface;
use crate::union_find::UnionFind;

const TRIES_PER_ROOM: u32 = 4;
const SMALLEST_LAKE: u32 = 5;
const SMALLEST_ROOM: i32 = 36;

pub(super) fn flood(layout: &mut Layout, plan: &Plan, streams: Streams) {
    // The cells by which later stages find templates and the start stay dry, and hand-made rooms stay as drawn.
    let anchors = layout.placements.iter().map(|&placement| {
        (plan.catalog.first_cell(placement), plan.catalog.design_of(placement.variant).is_hand_made)
    });
    let mut anchored = Grid::like(&layout.cells, None);
    anchors
        .chain(layout.start.map(|cell| (cell, false)))
        .for_each(|(cell, is_hand_made)| _ = anchored[cell].get_or_insert(is_hand_made));

    let mut runs = layout.rooms().runs;
    runs.sort_by_key(|run| run.1);
    let chance = Fraction::new(plan.settings.lake_chance);
    for room in runs.chunk_by(|a, b| a.1 == b.1) {
        let rows = || room.iter().map(|run| run.0.rect());
        let mut random = streams.open_for_room(System::Lakes, room[0].1);
        let is_hand_made = anchored[room[0].0.rect().top_left()] == Some(true);
        if is_hand_made
            || rows().map(Rect::area).sum::<i32>() < SMALLEST_ROOM
            || !random.chance(chance)
        {
            continue;
        }
        let basin = Basin::around(
            rows(),
            &layout.cells,
            |cell| anchored[cell].is_some(),
            plan.corridor_width,
        );
        if let Some(lake) = (0..TRIES_PER_ROOM).find_map(|_| basin.propose(&mut random)) {
            lake.liquid
                .cells()
                .for_each(|cell| layout.cells[cell + basin.origin] = CellKind::Liquid);
            layout.bridges.extend(
                lake.bridges.into_iter().map(|(cell, surface)| (cell + basin.origin, surface)),
            );
        }
    }
}

/// One room and its surroundings, in coordinates of their own.
struct Basin {
    origin: Cell,
    bounds: Rect,
    body: i32,
    room: Mask,
    walkable: Mask,
    /// Where a body can stand.
    placements: Mask,
    /// The placements that must stay, since they reach outside the room or near a door.
    kept: Mask,
}

struct Lake {
    liquid: Mask,
    bridges: Vec<(Cell, Surface)>,
}

impl Basin {
    fn around(
        rows: impl Iterator<Item = Rect> + Clone,
        cells: &Grid<CellKind>,
        is_anchor: impl Fn(Cell) -> bool,
        body: i32,
    ) -> Self {
        let bounds = rows.clone().reduce(Rect::hull).unwrap_or_default();
        let window = bounds.grown(body).intersection(cells.bounds());
        let (origin, back) = (window.top_left(), window.top_left().times(-1));
        let [mut room, mut walkable, mut dry] =
            [(); 3].map(|()| Mask::empty(window.width(), window.height()));
        rows.for_each(|row| room.fill(row.moved(back)));
        for cell in window.cells().filter(|&cell| cells[cell].is_walkable()) {
            walkable.insert(cell + back);
            if is_anchor(cell) {
                dry.insert(cell + back);
            }
        }
        let dry = dry.or(&walkable.clone().without(&room).grown(1));
        let placements = walkable.placements(body);
        let kept = placements.clone().without(&walkable.clone().without(&dry).placements(body));
        Self { origin, bounds: bounds.moved(back), body, room, walkable, placements, kept }
    }

    /// Works on where a body may stand rather than on cells, so that no dry strip is left too narrow to use.
    fn propose(&self, random: &mut Random) -> Option<Lake> {
        let clear =
            self.walkable.clone().without(&self.water(random)).placements(self.body).or(&self.kept);
        let shores = Components::of(&clear);
        let mut is_needed: Vec<bool> =
            shores.areas().into_iter().map(|area| area > 2 * self.body).collect();
        for (run, shore) in &shores.runs {
            is_needed[*shore as usize] |= run.rect().cells().any(|cell| self.kept.contains(cell));
        }
        let mut standing = shores.mask(clear.bounds(), |shore| is_needed[shore]);
        let land = standing.covered(self.body);

        let mut bridges = Vec::new();
        for (span, surface) in self.bridges(&standing) {
            standing.fill(span);
            let deck = Rect {
                right: span.right + self.body - 1,
                bottom: span.bottom + self.body - 1,
                ..span
            };
            bridges.extend(
                deck.cells().filter(|&cell| !land.contains(cell)).map(|cell| (cell, surface)),
            );
        }
        let liquid = self
            .room
            .clone()
            .and(&self.placements.covered(self.body))
            .without(&standing.covered(self.body));

        let pieces = |cells: &Mask| Components::of(cells).count;
        let left = self.room.clone().without(&liquid);
        let is_fair = liquid.count() >= SMALLEST_LAKE && left.count() >= liquid.count();
        (is_fair && pieces(&standing) == pieces(&self.placements) && pieces(&left) == 1)
            .then_some(Lake { liquid, bridges })
    }

    /// A few overlapping pools: in a cluster, or strung across the room as a river.
    fn water(&self, random: &mut Random) -> Mask {
        let bounds = self.bounds;
        let radius = (bounds.width().min(bounds.height()) / 4).clamp(1, 6);
        let mut water = Mask::empty(self.room.bounds().width(), self.room.bounds().height());
        let inner = bounds.grown(-(bounds.width().min(bounds.height()) / 4));
        let middle = Cell::new(
            random.between(inner.left, inner.right - 1),
            random.between(inner.top, inner.bottom - 1),
        );
        let is_river = random.coin();
        let flow = if bounds.width() > bounds.height() { Cell::DOWN } else { Cell::RIGHT };
        for way in [flow, flow.times(-1)] {
            let (mut at, mut pools_left) = (middle, if is_river { 64 } else { 2 });
            while pools_left > 0 && bounds.contains(at) {
                let radius = if is_river { (radius * 2 / 3).max(1) } else { radius };
                let is_in_pool = |cell: &Cell| {
                    (cell.x - at.x).pow(2) + (cell.y - at.y).pow(2) <= radius * radius + radius
                };
                Rect::square(at, 1)
                    .grown(radius)
                    .intersection(bounds)
                    .cells()
                    .filter(is_in_pool)
                    .for_each(|cell| _ = water.insert(cell));
                let drift = if is_river {
                    way.transposed().times(random.between(-1, 1))
                } else {
                    way.transposed().times(random.between(-radius, radius))
                };
                at = at + way.times(radius) + drift;
                pools_left -= 1;
            }
        }
        // A pool leaves a path round it; only a river runs from wall to wall.
        water.and(&self.room.shrunk(if is_river { 0 } else { self.body }))
    }

    /// The shortest straight crossings that join all shores, as spans of placements.
    fn bridges(&self, standing: &Mask) -> Vec<(Rect, Surface)> {
        let shores = Components::of(standing);
        let mut labels = Grid::new(standing.bounds().width(), standing.bounds().height(), None);
        shores.runs.iter().for_each(|&(run, shore)| labels.fill(run.rect(), Some(shore)));

        let mut crossings = Vec::new();
        for (way, surface) in
            [(Cell::RIGHT, Surface::HorizontalBridge), (Cell::DOWN, Surface::VerticalBridge)]
        {
            for from in standing.cells().filter(|&cell| labels.get(cell + way) == Some(None)) {
                let line = std::iter::successors(Some(from + way), |&cell| Some(cell + way));
                let mut over_water = line.take_while(|&cell| {
                    labels.bounds().contains(cell) && self.placements.contains(cell)
                });
                if let Some(to) = over_water.find(|&cell| labels[cell].is_some()) {
                    let span = Rect::square(from, 1).hull(Rect::square(to, 1));
                    let rank = (span.area(), span.center().steps_to(self.bounds.center()));
                    crossings.extend(
                        labels[from].zip(labels[to]).map(|shores| (rank, shores, span, surface)),
                    );
                }
            }
        }
        crossings.sort_by_key(|crossing| crossing.0);
        let mut joined = UnionFind::new(shores.count);
        crossings
            .into_iter()
            .filter(|&(_, (from, to), ..)| joined.join(from, to))
            .map(|(.., span, surface)| (span, surface))
            .collect()
    }
}
