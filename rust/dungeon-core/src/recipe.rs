//! The stages of generation, in order.

use crate::GENERATOR_VERSION;
use crate::dungeon::Dungeon;
use crate::features::{self, Features};
use crate::layout::{self, Misfit, Unplaced};
use crate::map::Map;
use crate::plan::Plan;
use crate::progression::stairs::{self, Floor, Stairs};
use crate::progression::{self, Unmet};
use crate::random::Streams;
use crate::spawns;
use crate::verify::{Defect, verify};

/// Layouts tried for one that holds the locks and the boss.
pub(crate) const MAX_ATTEMPTS: u8 = 48;
/// Of those that do, how many are tried for one without a shortfall in roles, small keys or shortcuts.
const MAX_COMPROMISES: usize = 16;
/// With `align_stairs`, a floor that fails this often moves its start, and after as many more its exit too.
const ALIGNED_ATTEMPTS: u8 = 4;

#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error(
        "seed {seed} has no place for the required template {template:?}; enlarge the map, raise max_rooms, \
         or loosen the template's min_count and distance limits"
    )]
    NoPlace { seed: i64, template: String },
    #[error(
        "seed {seed} has no layout in which pinned_rooms[{index}] is joined to the rest and leaves the required templates \
         their place; enlarge the map, leave more space between pins, or remove the pin"
    )]
    PinCutOff { seed: i64, index: usize },
    #[error(
        "seed {seed} has too few rooms for {setting}; ask for less, enlarge the map or lower min_room_size"
    )]
    TooSmall { seed: i64, setting: String },
    #[error(
        "seed {seed} gave a faulty dungeon: {defect}. This is a bug in the generator; please report the seed and settings"
    )]
    Faulty { seed: i64, defect: Defect },
}

/// Makes the dungeon of `seed`, and verifies it on its final cells.
pub fn generate(plan: &Plan, seed: i64) -> Result<Dungeon, GenerateError> {
    let streams = Streams::new(seed, plan.floor_number);
    let plan = &*plan.cast(streams);
    let mut best: Option<(usize, Dungeon)> = None;
    let (mut compromises, mut unmet) = (0, None);
    for attempt in 0..MAX_ATTEMPTS {
        match build(plan, seed, streams, attempt)? {
            Ok((0, dungeon)) => return Ok(dungeon),
            Ok(built) => {
                best = best.into_iter().chain([built]).min_by_key(|built| built.0);
                compromises += 1;
            }
            Err(Unmet(setting)) => unmet = Some(setting),
        }
        let is_last_aligned = plan.settings.align_stairs && (attempt + 1) % ALIGNED_ATTEMPTS == 0;
        if compromises == MAX_COMPROMISES || (is_last_aligned && best.is_some()) {
            break;
        }
    }
    let too_small = || GenerateError::TooSmall { seed, setting: unmet.unwrap_or_default() };
    best.map(|best| best.1).ok_or_else(too_small)
}

/// One attempt. The number counts the shortfalls that another layout might not have.
fn build(
    plan: &Plan,
    seed: i64,
    streams: Streams,
    attempt: u8,
) -> Result<Result<(usize, Dungeon), Unmet>, GenerateError> {
    // The floors next to this one rely on its first layout.
    let aligns = plan.settings.align_stairs && attempt < 2 * ALIGNED_ATTEMPTS;
    let layout_streams = streams.attempt(if aligns { 0 } else { attempt });
    let (mut map, mut features) = lay_out(plan, seed, layout_streams)?;
    let mut shortfalls = layout::shortfalls(plan, map.rooms.len());
    let floor = Floor { plan, map: &map, features: &features };
    let mut stairs = if aligns { line_up(floor, seed, streams) } else { Stairs::default() };
    stairs.start = stairs.start.filter(|_| attempt < ALIGNED_ATTEMPTS);
    let mut progression =
        match progression::arrange(&mut map, &mut features, stairs, plan, streams.attempt(attempt))
        {
            Ok(progression) => progression,
            Err(unmet) => return Ok(Err(unmet)),
        };
    let Some(mut population) = spawns::populate(&map, &features, &progression, plan, streams)
    else {
        return Ok(Err(progression::unmet(plan)));
    };
    let Ok(is_edited) = progression.build(&mut map, plan) else {
        return Ok(Err(progression::unmet(plan)));
    };
    if !plan.pins.iter().all(|pin| pin.is_kept_in(&map)) {
        return Ok(Err(Unmet("pinned_rooms".into())));
    }
    if is_edited {
        population.fit_to(&map, &features, &plan.tables);
        progression.note_rooms_too_far(&map, &features, plan);
    }

    let (start, exit) = (progression.start, progression.exit);
    let is_aligned =
        stairs.exit == Some(exit) && (plan.floor_number == 1 || stairs.start == Some(start));
    if plan.settings.align_stairs && !is_aligned {
        shortfalls.push(
            "the stairs do not line up: align_stairs needs more rooms or a fuller map".into(),
        );
    }
    shortfalls.extend(progression.shortfalls.iter().cloned().chain(population.shortfalls));
    let mut dungeon = Dungeon {
        generator_version: GENERATOR_VERSION,
        seed,
        settings: plan.settings.clone(),
        shortfalls,
        map,
        start,
        exit,
        spawns: population.spawns,
        surfaces: population.surfaces,
        walkthrough: Vec::new(),
        history: Default::default(),
    };
    match verify(&dungeon) {
        Ok(walkthrough) => dungeon.walkthrough = walkthrough,
        // Gates are planned on the graph of rooms, and in a ragged cave a body may not get where that says.
        Err(_)
            if dungeon.map.doors.iter().any(|door| door.gate.is_some())
                || is_edited
                || plan.settings.dead_end_chance < 1.0 =>
        {
            return Ok(Err(progression::unmet(plan)));
        }
        Err(defect) => return Err(GenerateError::Faulty { seed, defect }),
    }
    Ok(Ok((progression.shortfalls.len(), dungeon)))
}

fn lay_out(plan: &Plan, seed: i64, streams: Streams) -> Result<(Map, Features), GenerateError> {
    let no_place = |misfit| match misfit {
        Misfit::Template(Unplaced(design)) => {
            GenerateError::NoPlace { seed, template: plan.catalog.designs[design].name.clone() }
        }
        Misfit::Pin(index) => GenerateError::PinCutOff { seed, index },
    };
    Ok(features::measure(layout::lay_out(plan, streams).map_err(no_place)?, plan))
}

fn line_up(own: Floor, seed: i64, streams: Streams) -> Stairs {
    let [start, exit] = [0, 1].map(|side| {
        let plan = own.plan.adjoining[side].as_ref()?;
        let streams = streams.on_floor(plan.floor_number);
        let plan = &*plan.cast(streams);
        let (map, features) = lay_out(plan, seed, streams).ok()?;
        let other = Floor { plan, map: &map, features: &features };
        let [upper, lower] = if side == 0 { [other, own] } else { [own, other] };
        stairs::between(upper, lower, streams)
    });
    Stairs { start, exit }
}
