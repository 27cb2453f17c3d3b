//! Lines the stairs of a run up. The cell between two floors follows from their two layouts alone,
//! so any floor needs only those next to it.

use super::endpoints::large_area;
use super::judge::Judge;
use crate::features::Features;
use crate::grid::Cell;
use crate::map::{CellKind, Map, Role, Room};
use crate::plan::Plan;
use crate::random::{Streams, System};
use crate::settings::SettingsError;

/// Cells that are already decided.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stairs {
    pub start: Option<Cell>,
    pub exit: Option<Cell>,
}

/// A floor before it has a start.
#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    pub plan: &'a Plan,
    pub map: &'a Map,
    pub features: &'a Features,
}

pub(crate) fn check(plan: &Plan) -> Result<(), SettingsError> {
    let settings = &plan.settings;
    let is_limited = settings.templates.iter().any(|own| own.min_distance + own.max_distance > 0);
    let is_cast = |role| plan.casting.has_templates_for(role);
    let cause = if !settings.start_template.is_empty() {
        "start_template is set"
    } else if is_limited {
        "a template has a limit on its distance"
    } else if [Role::Start, Role::Exit, Role::Boss].iter().any(is_cast) {
        "the start, exit or boss role has templates"
    } else {
        return Ok(());
    };
    let allowed = format!("false while {cause}, since the next floor decides where the stairs are");
    Err(SettingsError::new("align_stairs", true, allowed))
}

/// A cell in a room of both floors. It changes ends with each floor, so that start and exit are far apart.
pub(crate) fn between(upper: Floor, lower: Floor, streams: Streams) -> Option<Cell> {
    let bounds = upper.plan.bounds.intersection(lower.plan.bounds);
    let mut random = streams.on_floor(upper.plan.floor_number).open(System::Stairs);
    let first_end = streams.on_floor(0).open(System::Stairs).below(2);
    let end = ((upper.plan.floor_number + first_end) % 2) as i32;
    let target = match bounds.width() >= bounds.height() {
        true => Cell::new(end * bounds.right, random.between(0, bounds.bottom)),
        false => Cell::new(random.between(0, bounds.right), end * bounds.bottom),
    };

    let reach = bounds.width().max(bounds.height()) / 2;
    // Then the way from the other end is long enough for a boss and locks.
    let secluded = |map: &Map| -> Vec<bool> {
        let is_near =
            |&room: &u32| map.rooms[room as usize].center.steps_to(target) < 3 * reach / 2;
        map.rooms
            .iter()
            .map(|room| is_near(&room.id) && room.neighbors.iter().all(is_near))
            .collect()
    };
    let [above, below] = [upper.map, lower.map].map(secluded);
    let large = upper.plan.casting.has_boss().then(|| large_area(upper.map));
    let [judge_above, judge_below] =
        [upper, lower].map(|Floor { plan, features, .. }| Judge { plan, features, distances: &[] });
    let suits_exit = |room: &Room| {
        let could_be_boss =
            |&other: &u32| judge_above.admits(&upper.map.rooms[other as usize], &Role::Boss);
        judge_above.admits(room, &Role::Exit)
            && (large.is_none() || room.neighbors.iter().all(could_be_boss))
    };
    let suits_start = |room: &Room| {
        judge_below.admits(room, &Role::Start)
            && !lower.features.has_marked_enemies(room, lower.plan)
    };
    let exits: Vec<bool> = upper.map.rooms.iter().map(suits_exit).collect();
    let starts: Vec<bool> = lower.map.rooms.iter().map(suits_start).collect();
    let rank = |cell: Cell| {
        let room_below = lower.map.room_at(cell).filter(|_| lower.features.free.contains(cell))?;
        let room = &upper.map.rooms[upper.map.room_at(cell)? as usize];
        let is_inside =
            |map: &Map| Cell::RING.iter().all(|&by| map.kind(cell + by) == CellKind::Room);
        let suits_boss = large.map(|large| {
            room.neighbors.iter().all(|&other| upper.map.rooms[other as usize].area >= large)
        });
        let is_secluded = above[room.id as usize] && below[room_below as usize];
        let steps = cell.steps_to(target);
        let is_clear = is_inside(upper.map) && is_inside(lower.map);
        let suits_both = exits[room.id as usize] && starts[room_below as usize];
        Some((
            steps < reach,
            suits_both,
            is_clear,
            is_secluded,
            3 * steps < 2 * reach,
            suits_boss,
            -steps,
        ))
    };
    let ranked = upper.features.free.cells().filter_map(|cell| Some((rank(cell)?, cell)));
    ranked.max().map(|best| best.1)
}
