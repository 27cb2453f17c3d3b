//! The only stage that differs by algorithm: it carves floor out of rock and records the doors.

mod bsp;
mod caves;
mod corridor;
mod dividing;
mod freeform;
mod growth;
mod lakes;
mod pinning;
mod scatter;
mod site;
pub(crate) mod wfc;

pub(crate) use site::set_piece_margin;

use crate::grid::{Cell, Components, Grid, Mask, Rect};
use crate::map::{CellKind, DoorCells};
use crate::plan::Plan;
use crate::random::Streams;
use crate::settings::{Algorithm, Feature};
use crate::spawns::Surface;
use crate::templates::Placement;

/// A layout starts over only when it found no place for a required template or a pinned room.
const MAX_ATTEMPTS: u8 = 64;

/// Each connected stretch of room cells is one room, so two rooms never share a side.
pub(crate) struct Layout {
    pub cells: Grid<CellKind>,
    pub doors: Vec<DoorCells>,
    pub placements: Vec<Placement>,
    /// A cell of the room that must hold the start.
    pub start: Option<Cell>,
    pub bridges: Vec<(Cell, Surface)>,
    /// The leaves of `bsp`.
    pub partitions: Vec<Rect>,
}

/// The index of a required design that found no place.
pub(crate) struct Unplaced(pub usize);

/// Why there is no layout.
pub(crate) enum Misfit {
    Template(Unplaced),
    /// An index into `pinned_rooms`.
    Pin(usize),
}

impl Layout {
    fn new(cells: Grid<CellKind>, doors: Vec<DoorCells>) -> Self {
        let (placements, bridges, partitions) = Default::default();
        Self { cells, doors, placements, start: None, bridges, partitions }
    }

    pub fn rooms(&self) -> Components {
        Components::of(&Mask::of(&self.cells, |kind| kind == CellKind::Room))
    }
}

pub(crate) fn lay_out(plan: &Plan, streams: Streams) -> Result<Layout, Misfit> {
    let carve = |streams| match plan.settings.algorithm {
        Algorithm::Bsp => bsp::lay_out(plan, streams),
        Algorithm::Scatter => scatter::lay_out(plan, streams),
        Algorithm::Templates => growth::lay_out(plan, streams),
        Algorithm::Caves => Ok(caves::lay_out(plan, streams)),
        Algorithm::Wfc => Ok(wfc::lay_out(plan, streams)),
    };
    let try_once = |streams, attempt| {
        let mut layout = carve(streams).map_err(Misfit::Template)?;
        pinning::insert_all(&mut layout, plan, attempt).map_err(Misfit::Pin).map(|()| layout)
    };
    let mut layout = (1..MAX_ATTEMPTS).fold(try_once(streams, 0), |layout, attempt| {
        layout.or_else(|_| try_once(streams.attempt(attempt), attempt))
    })?;
    dividing::make_enough_rooms(&mut layout, plan, streams);
    raise_walls(&mut layout.cells, plan);
    if plan.settings.has(Feature::Wet) {
        lakes::flood(&mut layout, plan, streams);
    }
    Ok(layout)
}

pub(crate) fn shortfalls(plan: &Plan, room_count: usize) -> Vec<String> {
    let remedy = match plan.settings.algorithm {
        Algorithm::Bsp | Algorithm::Scatter => {
            "no more fit; enlarge the map or lower min_room_size"
        }
        Algorithm::Templates => {
            "no template fits any door that is left; enlarge the map, or add templates with more doors"
        }
        _ => return Vec::new(),
    };
    let wanted = plan.max_rooms.filter(|&wanted| room_count < wanted);
    wanted.map(|wanted| format!("{room_count} of {wanted} rooms: {remedy}")).into_iter().collect()
}

/// Turns the rock around all floor and liquid into wall.
pub(crate) fn raise_walls(cells: &mut Grid<CellKind>, plan: &Plan) {
    let floor = Mask::of(cells, |kind| kind > CellKind::Wall);
    let with_faces = (0..plan.settings.wall_face_height)
        .fold(floor.clone(), |cells, _| cells.moved(Cell::UP).or(&cells));
    let walls = if plan.settings.fill_rock {
        floor.inverted()
    } else {
        with_faces.grown(plan.settings.wall_thickness as i32).without(&floor)
    };
    paint(cells, &walls, CellKind::Wall);
}

pub(crate) fn paint(cells: &mut Grid<CellKind>, shape: &Mask, kind: CellKind) {
    shape.cells().for_each(|cell| cells[cell] = kind);
}
