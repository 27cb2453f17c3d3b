use super::sketch::Sketch;
use super::{Fault, Fit};
use crate::grid::{Cell, Grid, Mask, Rect};
use crate::settings::TemplateSpawn;

/// A template is mirrored left to right first, and then turned clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orientation {
    pub quarter_turns: u8,
    pub is_mirrored: bool,
}

impl Orientation {
    pub(super) fn allowed(rotate: bool, mirror: bool) -> impl Iterator<Item = Self> {
        let all = (0..8).map(|index| Self { quarter_turns: index % 4, is_mirrored: index >= 4 });
        all.filter(move |each| (rotate || each.quarter_turns == 0) && (mirror || !each.is_mirrored))
    }

    pub fn turn(self, offset: Cell) -> Cell {
        let mirrored = if self.is_mirrored { Cell::new(-offset.x, offset.y) } else { offset };
        (0..self.quarter_turns).fold(mirrored, |offset, _| Cell::new(-offset.y, offset.x))
    }

    /// Where a cell of a floor of this size ends up, from the top left of the turned floor.
    pub fn place(self, cell: Cell, size: Cell) -> Cell {
        let far_corner = self.turn(size - Cell::new(1, 1));
        self.turn(cell) - Cell::new(far_corner.x.min(0), far_corner.y.min(0))
    }

    fn place_rect(self, rect: Rect, size: Cell) -> Rect {
        let [first, last] = [rect.top_left(), Cell::new(rect.right - 1, rect.bottom - 1)];
        Rect::square(self.place(first, size), 1).hull(Rect::square(self.place(last, size), 1))
    }
}

/// A template in one orientation.
#[derive(Clone)]
pub(crate) struct Variant {
    pub design: usize,
    pub orientation: Orientation,
    pub size: Cell,
    pub floor: Vec<Rect>,
    pub openings: Vec<Opening>,
    pub markers: Vec<TemplateSpawn>,
}

/// A door, widened to let a body through.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub side: Cell,
    /// The floor cells just inside it.
    pub inside: Rect,
    pub class: usize,
}

impl Opening {
    /// `depth` rows of cells through the wall, or into the room if it is negative.
    pub fn reach(&self, depth: i32) -> Rect {
        let row = |steps: i32| self.inside.moved(self.side.times(steps));
        if depth > 0 { row(1).hull(row(depth)) } else { row(0).hull(row(depth + 1)) }
    }
}

impl Variant {
    pub(super) fn new(
        sketch: &Sketch,
        orientation: Orientation,
        design: usize,
        fit: Fit,
        classes: &mut Vec<(String, i32)>,
    ) -> Result<Self, Fault> {
        let drawn_size = Cell::new(sketch.floor.width(), sketch.floor.height());
        let size =
            if orientation.quarter_turns % 2 == 1 { drawn_size.transposed() } else { drawn_size };
        let mut floor = Grid::new(size.x, size.y, false);
        sketch
            .floor
            .bounds()
            .cells()
            .for_each(|cell| floor[orientation.place(cell, drawn_size)] = sketch.floor[cell]);

        let openings = sketch.doors.iter().map(|(door, inside)| {
            let class = (door.kind.clone(), door.width.max(fit.body));
            let index = classes.iter().position(|other| *other == class).unwrap_or(classes.len());
            let drawn = Opening { side: orientation.turn(door.side), inside: orientation.place_rect(*inside, drawn_size), class: index };
            let opening = widen(drawn, class.1, &floor, fit).ok_or_else(|| {
                let allowed = format!("where {} cells of straight wall have floor {} deep behind them (corridor_width)", class.1, fit.body);
                Fault::new("a door", door, allowed)
            });
            classes.extend((index == classes.len()).then_some(class));
            opening
        });
        let markers = sketch.markers.iter().map(|marker| TemplateSpawn {
            cell: orientation.place(marker.cell, drawn_size),
            ..marker.clone()
        });
        let (openings, markers) = (openings.collect::<Result<Vec<_>, _>>()?, markers.collect());
        for (index, opening) in openings.iter().enumerate() {
            if let Some(other) = openings[..index]
                .iter()
                .position(|other| !other.reach(1).intersection(opening.reach(1)).is_empty())
            {
                let allowed = format!(
                    "clear of door {} once both are corridor_width ({}) wide",
                    sketch.doors[other].0, fit.body
                );
                return Err(Fault::new("a door", &sketch.doors[index].0, allowed));
            }
        }
        Ok(Self { design, orientation, size, floor: blocks(&floor), openings, markers })
    }

    pub fn bounds_at(&self, origin: Cell) -> Rect {
        Rect::new(origin.x, origin.y, self.size.x, self.size.y)
    }
}

/// The opening of this width that is most nearly centred on the drawn one and that a body can use.
fn widen(drawn: Opening, width: i32, floor: &Grid<bool>, fit: Fit) -> Option<Opening> {
    let along = if drawn.side.x == 0 { Cell::RIGHT } else { Cell::DOWN };
    let extra = width - drawn.inside.area();
    let is_floor = |cell| floor.get(cell) == Some(true);
    let widened = (0..=extra).map(|before| {
        let inside = drawn
            .inside
            .moved(along.times(-before))
            .hull(drawn.inside.moved(along.times(extra - before)));
        ((2 * before - extra).abs(), Opening { inside, ..drawn })
    });
    let usable = widened.filter(|(_, opening)| {
        let passage = opening.reach(fit.wall);
        let mut with_jambs = passage
            .moved(along.times(-fit.wall))
            .hull(passage.moved(along.times(fit.wall)))
            .cells();
        opening.reach(-fit.body).cells().all(is_floor) && !with_jambs.any(is_floor)
    });
    usable.min_by_key(|candidate| candidate.0).map(|candidate| candidate.1)
}

/// The floor as few rectangles: its rows, with equal ones stacked.
fn blocks(floor: &Grid<bool>) -> Vec<Rect> {
    let mut blocks: Vec<Rect> = Vec::new();
    for run in Mask::of(floor, |is_floor| is_floor).runs() {
        match blocks.last_mut() {
            Some(last) if (last.left, last.right, last.bottom) == (run.left, run.right, run.y) => {
                last.bottom += 1
            }
            _ => blocks.push(run.rect()),
        }
    }
    blocks
}
