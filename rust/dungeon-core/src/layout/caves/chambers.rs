//! Divides open cave into chambers at its narrow places, by flooding from the widest cells outwards.

use crate::grid::{Cell, Components, Grid, Mask};
use crate::layout::{Layout, paint};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::union_find::UnionFind;

const NO_BASIN: u32 = u32::MAX;
/// Clearance is measured in thirds of a cell, which makes a diagonal step close to 4.
const SIDE_STEP: u8 = 3;
const DIAGONAL_STEP: u8 = 4;

pub(super) fn divide(floor: &Mask, plan: &Plan) -> Layout {
    let (labels, count) = label_chambers(floor, plan);
    let mut borders = Mask::empty(labels.width(), labels.height());
    for cell in floor.cells() {
        // Looking diagonally too makes a slanted door hang together.
        if Cell::RING.iter().any(|&offset| labels[cell + offset] < labels[cell]) {
            borders.insert(cell);
        }
    }
    let rooms = largest_piece_of_each(&floor.clone().without(&borders), &labels, count);
    let passages = floor.clone().without(&rooms);

    let mut cells = Grid::like(&labels, CellKind::Rock);
    paint(&mut cells, &passages, CellKind::Corridor);
    paint(&mut cells, &rooms, CellKind::Room);

    let groups = Components::of(&passages.and(&rooms.grown(1)));
    let mut doors = vec![Vec::new(); groups.count];
    groups.runs.iter().for_each(|&(run, door)| doors[door as usize].extend(run.rect().cells()));
    doors.retain(|door| door.iter().flat_map(|cell| cell.sides()).any(|side| rooms.contains(side)));
    doors.iter().flatten().for_each(|&cell| cells[cell] = CellKind::Door);
    Layout::new(cells, doors)
}

/// Cutting out the borders can split a chamber; its lesser pieces become corridor.
fn largest_piece_of_each(chambers: &Mask, labels: &Grid<u32>, count: usize) -> Mask {
    let pieces = Components::of(chambers);
    let areas = pieces.areas();
    let mut largest: Vec<Option<usize>> = vec![None; count];
    for &(run, piece) in &pieces.runs {
        let best = &mut largest[labels[run.rect().top_left()] as usize];
        if best.is_none_or(|best| areas[best] < areas[piece as usize]) {
            *best = Some(piece as usize);
        }
    }
    let mut is_kept = vec![false; pieces.count];
    largest.into_iter().flatten().for_each(|piece| is_kept[piece] = true);
    pieces.mask(chambers.bounds(), |piece| is_kept[piece])
}

/// Each floor cell's chamber, and a bound on those labels.
fn label_chambers(floor: &Mask, plan: &Plan) -> (Grid<u32>, usize) {
    let mut labels = Grid::new(plan.bounds.width(), plan.bounds.height(), NO_BASIN);
    let mut basins = Basins::default();
    let mut necks = Vec::new();
    for (clearance, cells) in by_clearance(floor).into_iter().enumerate().rev() {
        for cell in cells {
            let mut own = None;
            for neighbor in
                cell.sides().map(|side| labels[side]).into_iter().filter(|&label| label != NO_BASIN)
            {
                let own = *own.get_or_insert(neighbor);
                if own != neighbor && !basins.merge_unless_narrow(own, neighbor, clearance) {
                    necks.push((own, neighbor));
                }
            }
            labels[cell] = basins.add_cell(own, clearance);
        }
    }

    // The necks are in order of width, so the narrowest are the last to go.
    let least_area = 2 * plan.room_size.min * plan.room_size.min;
    for &(a, b) in &necks {
        if basins.get(a).area.min(basins.get(b).area) < least_area {
            basins.merge(a, b);
        }
    }
    for &(a, b) in &necks {
        if plan.max_rooms.is_some_and(|max| basins.count > max) {
            basins.merge(a, b);
        }
    }
    floor.cells().for_each(|cell| labels[cell] = basins.sets.root(labels[cell]));
    (labels, basins.all.len())
}

/// The floor cells, grouped by their distance from the rock.
fn by_clearance(floor: &Mask) -> Vec<Vec<Cell>> {
    let mut clearance = Grid::new(floor.bounds().width(), floor.bounds().height(), 0_u8);
    let from_one_side = |clearance: &Grid<u8>, cell: Cell, way: i32| {
        let side = clearance[cell + Cell::new(way, 0)].min(clearance[cell + Cell::new(0, way)]);
        let diagonal =
            clearance[cell + Cell::new(-1, way)].min(clearance[cell + Cell::new(1, way)]);
        side.saturating_add(SIDE_STEP).min(diagonal.saturating_add(DIAGONAL_STEP))
    };
    floor.cells().for_each(|cell| clearance[cell] = from_one_side(&clearance, cell, -1));

    let mut groups = vec![Vec::new(); usize::from(u8::MAX) + 1];
    for run in floor.runs().into_iter().rev() {
        for cell in (run.left..run.right).rev().map(|x| Cell::new(x, run.y)) {
            clearance[cell] = clearance[cell].min(from_one_side(&clearance, cell, 1));
            groups[usize::from(clearance[cell])].push(cell);
        }
    }
    groups
}

#[derive(Clone, Copy)]
struct Basin {
    widest: usize,
    area: i32,
}

#[derive(Default)]
struct Basins {
    sets: UnionFind,
    all: Vec<Basin>,
    count: usize,
}

impl Basins {
    fn get(&mut self, label: u32) -> Basin {
        self.all[self.sets.root(label) as usize]
    }

    /// Adds a cell to `basin`, or starts a new one, and returns its label.
    fn add_cell(&mut self, basin: Option<u32>, clearance: usize) -> u32 {
        let root = basin.map(|basin| self.sets.root(basin)).unwrap_or_else(|| {
            self.all.push(Basin { widest: clearance, area: 0 });
            self.count += 1;
            self.sets.add()
        });
        self.all[root as usize].area += 1;
        root
    }

    /// Two basins stay apart only if both are clearly wider than the place where they meet.
    fn merge_unless_narrow(&mut self, a: u32, b: u32, clearance: usize) -> bool {
        let is_narrow =
            self.get(a).widest.min(self.get(b).widest) >= clearance + usize::from(SIDE_STEP);
        if !is_narrow {
            self.merge(a, b);
        }
        self.sets.root(a) == self.sets.root(b)
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (first, second) = (self.get(a), self.get(b));
        if self.sets.join(a, b) {
            let merged =
                Basin { widest: first.widest.max(second.widest), area: first.area + second.area };
            self.all[self.sets.root(a) as usize] = merged;
            self.count -= 1;
        }
    }
}
