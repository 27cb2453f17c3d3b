//! The only stage that differs by algorithm: it carves floor out of rock and records the doors.

mod bsp;
mod caves;
mod corridor;

use crate::grid::{Cell, Grid, Mask};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::Streams;
use crate::settings::Algorithm;

/// Each connected stretch of room cells is one room, so two rooms never share a side.
pub(crate) struct Layout {
    pub cells: Grid<CellKind>,
    pub doors: Vec<Vec<Cell>>,
}

pub(crate) fn lay_out(plan: &Plan, streams: Streams) -> Layout {
    let mut layout = match plan.settings.algorithm {
        Algorithm::Bsp => bsp::lay_out(plan, streams),
        Algorithm::Caves => caves::lay_out(plan, streams),
    };
    raise_walls(&mut layout.cells, plan);
    layout
}

fn raise_walls(cells: &mut Grid<CellKind>, plan: &Plan) {
    let floor = Mask::of(cells, CellKind::is_walkable);
    let with_faces = (0..plan.settings.wall_face_height)
        .fold(floor.clone(), |cells, _| cells.moved(Cell::UP).or(&cells));
    let walls = if plan.settings.fill_rock {
        floor.inverted()
    } else {
        with_faces.grown(plan.settings.wall_thickness as i32).without(&floor)
    };
    paint(cells, &walls, CellKind::Wall);
}

fn paint(cells: &mut Grid<CellKind>, shape: &Mask, kind: CellKind) {
    shape.cells().for_each(|cell| cells[cell] = kind);
}
