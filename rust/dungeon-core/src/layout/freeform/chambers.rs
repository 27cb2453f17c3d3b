//! Cuts the floor at every neck, then undoes cuts until each piece is a room or a corridor between
//! rooms. The cuts that remain are the doors.

use super::necks::Neck;
use crate::grid::{Components, Grid, Mask, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::union_find::UnionFind;

/// Marks all floor in `cells` as room or corridor, and returns the doors.
pub(super) fn divide(
    floor: &Mask,
    pillars: &Mask,
    necks: &[Neck],
    plan: &Plan,
    cells: &mut Grid<CellKind>,
) -> Vec<Rect> {
    let mut uncut = Mask::empty(plan.bounds.width(), plan.bounds.height());
    necks.iter().for_each(|neck| uncut.fill(neck.line));
    let uncut = floor.clone().without(&uncut);
    let pieces = Components::of(&uncut);
    let space = floor.clone().or(pillars);
    let mut chambers = Chambers::new(&space, &uncut, &pieces, necks, plan);

    chambers.absorb_funnels(plan.corridor_width + 1);
    chambers.link_passages();
    chambers.absorb_nooks(3 * plan.corridor_width * plan.corridor_width);
    chambers.merge_wide_open(plan.corridor_width + 1, plan.room_size.max.pow(2));
    chambers.absorb_nooks(0);
    if let Some(max_rooms) = plan.max_rooms {
        chambers.merge_down_to(max_rooms);
    }

    for &(run, piece) in &pieces.runs {
        cells.fill(run.rect(), chambers.kind(piece));
    }
    let mut doors = Vec::new();
    for cut in std::mem::take(&mut chambers.cuts) {
        match chambers.sides(&cut) {
            Some(_) => doors.push(cut.line),
            None => cells.fill(cut.line, chambers.kind(cut.pieces[0])),
        }
    }
    doors.sort_by_key(|door| (door.top, door.left));
    doors
}

#[derive(Clone, Copy)]
struct Cut {
    line: Rect,
    pieces: [u32; 2],
}

#[derive(Clone, Copy)]
struct Chamber {
    bounds: Rect,
    area: i32,
    /// The cells that lie in a square as large as the smallest room.
    roomy_area: i32,
}

struct Chambers {
    sets: UnionFind,
    /// Up to date for the roots of `sets`.
    all: Vec<Chamber>,
    /// Widest first. A cut with the same chamber on both sides has been undone.
    cuts: Vec<Cut>,
    count: usize,
    least_side: i32,
    /// A chamber this large is a room, however narrow its passages.
    sprawl_area: i32,
}

impl Chambers {
    fn new(space: &Mask, uncut: &Mask, pieces: &Components, necks: &[Neck], plan: &Plan) -> Self {
        let side = plan.room_size.min;
        let roomy = space.placements(side).covered(side);
        // A maze has hardly any roomy places, so there a short stretch of passage must do as a room.
        let is_maze = roomy.count() < space.count() / 4;
        let sprawl_area =
            (3 * side * side).max(if is_maze { 0 } else { plan.room_size.max.pow(2) });

        let mut all: Vec<Chamber> = Vec::with_capacity(pieces.count);
        for &(run, piece) in &pieces.runs {
            if piece as usize == all.len() {
                all.push(Chamber { bounds: run.rect(), area: 0, roomy_area: 0 });
            }
            let chamber = &mut all[piece as usize];
            chamber.bounds = chamber.bounds.hull(run.rect());
            chamber.area += run.length();
        }
        let mut label_at = pieces.labels_in_scan_order();
        for run in roomy.and(uncut).runs() {
            all[label_at(run.rect().top_left()) as usize].roomy_area += run.length();
        }
        let cuts = necks.iter().map(|neck| Cut {
            line: neck.line,
            pieces: neck.sides.map(|side| pieces.label_at(side)),
        });
        let sets = UnionFind::new(pieces.count);
        Self { sets, all, cuts: cuts.collect(), count: pieces.count, least_side: side, sprawl_area }
    }

    /// Where a room narrows step by step, only the narrowest step can be its door.
    fn absorb_funnels(&mut self, narrow: i32) {
        self.merge_where(|this, cut, sides| {
            cut.line.area() > narrow && !sides.iter().all(|&side| this.is_room(side))
        });
    }

    /// Afterwards every cut has a room on at least one side.
    fn link_passages(&mut self) {
        self.merge_where(|this, _, sides| !sides.iter().any(|&side| this.is_room(side)));
    }

    /// A passage stays a corridor only if it is long and leads from one room to another.
    fn absorb_nooks(&mut self, least_area: i32) {
        let mut first_neighbor = vec![None; self.all.len()];
        let mut leads_through = vec![false; self.all.len()];
        for (_, [a, b]) in self.remaining_cuts() {
            for (own, other) in [(a, b), (b, a)] {
                leads_through[own] |= *first_neighbor[own].get_or_insert(other) != other;
            }
        }
        self.merge_where(|this, _, sides| {
            let is_corridor =
                |side: usize| leads_through[side] && this.all[side].area >= least_area;
            sides.into_iter().any(|side| !this.is_room(side) && !is_corridor(side))
        });
    }

    /// Rooms that open widely into each other, through one cut or several, are one room unless it
    /// would be too large. The wider the opening, the larger it may be.
    fn merge_wide_open(&mut self, narrow: i32, usual_area: i32) {
        let mut cuts = self.remaining_cuts();
        cuts.retain(|(_, sides)| sides.iter().all(|&side| self.is_room(side)));
        cuts.sort_by_key(|&(_, sides)| sides);
        let mut openings: Vec<(i32, Cut)> = (cuts.chunk_by(|a, b| a.1 == b.1))
            .map(|shared| (shared.iter().map(|(cut, _)| cut.line.area()).sum(), shared[0].0))
            .filter(|&(width, _)| width > narrow)
            .collect();
        openings.sort_by_key(|&(width, _)| -width);
        for (width, cut) in openings {
            if let Some(sides) = self.sides(&cut)
                && self.area_of(sides) / (width - narrow + 1) <= usual_area / 2
            {
                self.merge(sides, cut.line);
            }
        }
    }

    /// The smallest neighbours merge first, which keeps the rooms alike in size.
    fn merge_down_to(&mut self, max_rooms: usize) {
        let mut rooms = (0..self.all.len())
            .filter(|&piece| self.sets.root(piece as u32) as usize == piece && self.is_room(piece))
            .count();
        let mut limit = self.least_side.pow(2);
        while rooms > max_rooms {
            limit += limit / 4;
            for (cut, _) in self.remaining_cuts() {
                if let Some(sides) = self.sides(&cut)
                    && rooms > max_rooms
                    && self.area_of(sides) <= limit
                {
                    rooms -= usize::from(sides.iter().all(|&side| self.is_room(side)));
                    self.merge(sides, cut.line);
                }
            }
        }
    }

    fn merge_where(&mut self, should_merge: impl Fn(&Self, &Cut, [usize; 2]) -> bool) {
        for index in 0..self.cuts.len() {
            let cut = self.cuts[index];
            if let Some(sides) = self.sides(&cut)
                && should_merge(self, &cut, sides)
            {
                self.merge(sides, cut.line);
            }
        }
    }

    fn merge(&mut self, [kept, gone]: [usize; 2], line: Rect) {
        let (a, b) = (self.all[kept], self.all[gone]);
        self.sets.join(kept as u32, gone as u32);
        self.count -= 1;
        self.all[kept] = Chamber {
            bounds: a.bounds.hull(b.bounds),
            area: a.area + b.area + line.area(),
            roomy_area: a.roomy_area + b.roomy_area,
        };
    }

    fn remaining_cuts(&mut self) -> Vec<(Cut, [usize; 2])> {
        let remaining = (0..self.cuts.len()).filter_map(|index| {
            let cut = self.cuts[index];
            Some((cut, self.sides(&cut)?))
        });
        remaining.collect()
    }

    /// The chambers that a cut separates, the lower first.
    fn sides(&mut self, cut: &Cut) -> Option<[usize; 2]> {
        let [a, b] = cut.pieces.map(|piece| self.sets.root(piece) as usize);
        (a != b).then_some([a.min(b), a.max(b)])
    }

    fn area_of(&self, [a, b]: [usize; 2]) -> i32 {
        self.all[a].area + self.all[b].area
    }

    fn is_room(&self, chamber: usize) -> bool {
        let Chamber { bounds, area, roomy_area } = self.all[chamber];
        let is_large = roomy_area >= self.least_side.pow(2) || area >= self.sprawl_area;
        let is_wide = bounds.width().min(bounds.height()) >= self.least_side;
        is_large && is_wide || self.count == 1
    }

    fn kind(&mut self, piece: u32) -> CellKind {
        let chamber = self.sets.root(piece) as usize;
        if self.is_room(chamber) { CellKind::Room } else { CellKind::Corridor }
    }
}
