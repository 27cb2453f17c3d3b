//! The shapes of rooms. Each is made of bars at least a body wide, so a body gets everywhere in it.

use crate::grid::{Cell, Grid, Rect};
use crate::layout::corridor::Port;
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Random, Weights};
use crate::templates::Placement;

#[derive(Clone, Copy)]
pub(in crate::layout) struct Outline {
    pub bounds: Rect,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Rectangle,
    /// A bar across the full width and one across the full height: a cross or an L.
    Bars([Rect; 2]),
    Round,
    Pillared,
    SetPiece(usize),
}

/// Sides of a room smaller than this show no shape.
const SMALLEST_SHAPED: i32 = 5;

impl Outline {
    pub fn rectangle(bounds: Rect) -> Self {
        Self { bounds, form: Form::Rectangle }
    }

    pub fn set_piece(placement: Placement, plan: &Plan) -> Self {
        Self {
            bounds: plan.catalog.variants[placement.variant].bounds_at(placement.origin),
            form: Form::SetPiece(placement.variant),
        }
    }

    pub fn placement(&self) -> Option<Placement> {
        if let Form::SetPiece(variant) = self.form {
            Some(Placement { variant, origin: self.bounds.top_left() })
        } else {
            None
        }
    }

    /// Gives each plain room a shape drawn by weight, within the same bounds.
    pub fn shape_all(rooms: &mut [Self], plan: &Plan, random: &mut Random) {
        let settings = &plan.settings;
        let others = [
            settings.round_weight,
            settings.cross_weight,
            settings.l_shape_weight,
            settings.pillared_weight,
        ];
        if others == [0.0; 4] {
            return;
        }
        let weights = Weights::new(others.into_iter().chain([settings.rectangle_weight]));
        for room in rooms.iter_mut().filter(|room| matches!(room.form, Form::Rectangle)) {
            let (bounds, body) = (room.bounds, plan.corridor_width);
            let shortest = bounds.width().min(bounds.height());
            let (shape, corner) = (
                weights.choose(random.word()),
                Cell::new(random.between(0, 1), random.between(0, 1)),
            );
            room.form = match shape {
                _ if shortest < SMALLEST_SHAPED.max(body + 2) => Form::Rectangle,
                0 => Form::Round,
                1 => Form::Bars(bars(bounds, |side| {
                    centered(side, (side / 4).min((side - body) / 2))
                })),
                2 => {
                    let arm = |side: i32| (side - side * 4 / 9).max(body);
                    let [across, down] = bars(bounds, |side| (0, arm(side)));
                    let spare =
                        Cell::new(bounds.width() - down.width(), bounds.height() - across.height());
                    Form::Bars([
                        across.moved(Cell::new(0, spare.y * corner.y)),
                        down.moved(Cell::new(spare.x * corner.x, 0)),
                    ])
                }
                3 => Form::Pillared,
                _ => Form::Rectangle,
            };
        }
    }

    pub fn carve(&self, cells: &mut Grid<CellKind>, kind: CellKind, plan: &Plan) {
        match self.form {
            Form::Rectangle => cells.fill(self.bounds, kind),
            Form::Bars(bars) => bars.into_iter().for_each(|bar| cells.fill(bar, kind)),
            Form::Round => {
                self.round_bars(plan.corridor_width).for_each(|bar| cells.fill(bar, kind))
            }
            Form::Pillared => {
                cells.fill(self.bounds, kind);
                for y in pillars_along(self.bounds.height(), plan) {
                    for x in pillars_along(self.bounds.width(), plan) {
                        cells.fill(
                            Rect::square(
                                self.bounds.top_left() + Cell::new(x, y),
                                plan.wall_thickness,
                            ),
                            CellKind::Rock,
                        );
                    }
                }
            }
            Form::SetPiece(variant) => {
                plan.catalog.variants[variant]
                    .floor
                    .iter()
                    .for_each(|block| cells.fill(block.moved(self.bounds.top_left()), kind));
            }
        }
    }

    /// The stretches of floor from which a corridor can leave.
    pub fn ports(&self, plan: &Plan) -> Vec<Port> {
        let on_outline =
            |bar: Rect| Port::along(bar, |side| !self.bounds.encloses(bar.moved(side)));
        match self.form {
            Form::Rectangle | Form::Pillared => vec![on_outline(self.bounds)],
            Form::Bars(bars) => bars.map(on_outline).into(),
            Form::Round => {
                let bars = || self.round_bars(plan.corridor_width);
                let widest = bars().find(|bar| bar.width() == self.bounds.width());
                widest.into_iter().chain(bars().next()).map(on_outline).collect()
            }
            Form::SetPiece(variant) => (plan.catalog.variants[variant].openings.iter())
                .filter(|opening| plan.catalog.takes_corridors(opening))
                .map(|opening| {
                    Port::door(
                        opening.reach(-plan.corridor_width).moved(self.bounds.top_left()),
                        opening.side,
                    )
                })
                .collect(),
        }
    }

    /// An ellipse as centred bars, from the tallest to the widest. Its flat sides are long enough for a door.
    fn round_bars(&self, body: i32) -> impl Iterator<Item = Rect> {
        let bounds = self.bounds;
        let (width, height) = (i64::from(bounds.width()), i64::from(bounds.height()));
        let (last_row, widest_inset) = ((bounds.height() - body) / 2, (bounds.width() - body) / 2);
        (0..=last_row).map(move |row| {
            let rise = height - 2 * i64::from(row) - 1;
            let span = (width * width * (height * height - rise * rise)).isqrt() / height;
            let inset =
                if row == last_row { 0 } else { (((width - span) / 2) as i32).min(widest_inset) };
            Rect {
                left: bounds.left + inset,
                top: bounds.top + row,
                right: bounds.right - inset,
                bottom: bounds.bottom - row,
            }
        })
    }
}

/// `place` gives a bar's offset and thickness across a side of that length.
fn bars(bounds: Rect, place: impl Fn(i32) -> (i32, i32)) -> [Rect; 2] {
    let ((y, height), (x, width)) = (place(bounds.height()), place(bounds.width()));
    [
        Rect::new(bounds.left, bounds.top + y, bounds.width(), height),
        Rect::new(bounds.left + x, bounds.top, width, bounds.height()),
    ]
}

fn centered(side: i32, inset: i32) -> (i32, i32) {
    (inset, side - 2 * inset)
}

/// Offsets of evenly spaced pillars, with an aisle on both sides of each.
fn pillars_along(side: i32, plan: &Plan) -> impl Iterator<Item = i32> {
    let (pillar, aisle) = (plan.wall_thickness, plan.corridor_width.max(2));
    let count = (side - aisle) / (pillar + aisle);
    let spare = side - aisle - count * (pillar + aisle);
    // The spare cells widen the middle aisle, or both outer ones if a pillar stands in the middle.
    (0..count).map(move |index| {
        aisle
            + index * (pillar + aisle)
            + if count % 2 == 1 { spare / 2 } else { spare * (2 * index / count) }
    })
}
