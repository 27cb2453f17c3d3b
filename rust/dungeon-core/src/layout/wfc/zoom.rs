//! Enlarges the result until its passages fit a body and its walls are thick enough. Repair would
//! otherwise fill the one and remove the other, and leave nothing of the sample.

use crate::grid::{Cell, Mask, Rect};
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub(super) struct Zoom {
    /// Map cells for each sample cell.
    scale: i32,
    /// Cells of width that all floor then takes from the walls, or gives to them if negative.
    widening: i32,
}

impl Zoom {
    /// The least zoom that will do.
    pub fn to_fit(sample: &Mask, settings: &Settings) -> Self {
        let body = settings.corridor_width as i32;
        let thickness = (settings.wall_thickness + settings.wall_face_height) as i32;
        // A pattern cannot see across anything wider, so the result may narrow it to this.
        let seen = settings.wfc_pattern_size as i32 - 1;
        let mut framed =
            Mask::empty(sample.bounds().width() + 2 * seen, sample.bounds().height() + 2 * seen);
        sample.cells().for_each(|cell| _ = framed.insert(cell + Cell::new(seen, seen)));
        let passage = narrowest(&framed, seen);
        let wall = narrowest(&framed.inverted(), seen);

        let scale = (body + thickness - 1) / (passage + wall) + 1;
        Self { scale, widening: 0.clamp(body - passage * scale, wall * scale - thickness) }
    }

    /// The columns and rows to collapse.
    pub fn cells_that_fit(self, area: Rect) -> Cell {
        let fit = |length: i32| ((length - self.widening) / self.scale).max(1);
        Cell::new(fit(area.width()), fit(area.height()))
    }

    /// The enlarged floor, in the middle of `interior`.
    pub fn apply(self, floor: &Mask, bounds: Rect, interior: Rect) -> Mask {
        let Self { scale, widening } = self;
        let spare = |space: i32, cells: i32| (space - cells * scale - widening).max(0) / 2;
        let left = interior.left + spare(interior.width(), floor.bounds().width());
        let top = interior.top + spare(interior.height(), floor.bounds().height());
        let mut enlarged = Mask::empty(bounds.width(), bounds.height());
        for run in floor.runs() {
            let rect = Rect::new(
                left + run.left * scale,
                top + run.y * scale,
                run.length() * scale,
                scale,
            );
            enlarged.fill(rect.intersection(bounds));
        }
        match widening {
            0.. => enlarged.covered(1 + widening),
            _ => enlarged.placements(1 - widening),
        }
        .within(interior)
    }
}

/// The side of the largest square, up to `limit`, that reaches all of `cells` without leaving them.
fn narrowest(cells: &Mask, limit: i32) -> i32 {
    (2..=limit).rfind(|&side| cells.placements(side).covered(side) == *cells).unwrap_or(1)
}
