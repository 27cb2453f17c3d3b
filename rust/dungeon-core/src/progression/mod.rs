//! How a dungeon is played through: start and exit, roles, locks and keys, and shortcuts.

mod casting;
mod dead_ends;
mod endpoints;
mod filling;
mod gates;
mod judge;
mod keys;
mod roles;
mod shortcuts;
pub(crate) mod stairs;
mod tree;

pub(crate) use casting::Casting;
pub(crate) use keys::Key;

use crate::features::{self, Features};
use crate::grid::Cell;
use crate::map::{Map, Room};
use crate::plan::Plan;
use crate::random::Streams;
use endpoints::Endpoints;
use filling::Edits;
use stairs::Stairs;

/// The setting that this layout cannot honour, with its value.
pub(crate) struct Unmet(pub String);

pub(crate) struct Progression {
    pub start: Cell,
    pub exit: Cell,
    pub keys: Vec<Key>,
    /// What another layout might not fall short of.
    pub shortfalls: Vec<String>,
    edits: Edits,
}

/// Gives rooms their roles and doors their gates. Loops that would bypass a gate stay until [`Progression::build`],
/// so that spawns are placed as they would be without locks.
pub(crate) fn arrange(
    map: &mut Map,
    features: &mut Features,
    stairs: Stairs,
    plan: &Plan,
    streams: Streams,
) -> Result<Progression, Unmet> {
    let mut ends = Endpoints::choose(map, features, stairs, plan, streams)?;
    if let Some(layout) = dead_ends::prune(map, features, &ends, plan, streams) {
        (*map, *features) = features::measure(layout, plan);
        let kept = Stairs { start: Some(ends.start), exit: Some(ends.exit) };
        ends = Endpoints::choose(map, features, kept, plan, streams)?;
    }
    let mut shortfalls = ends.shortfalls(map, features, plan);
    shortfalls.extend(roles::assign(map, features, &ends, plan, streams));

    let gates = gates::place(map, &ends, plan, streams, &mut shortfalls)?;
    let keys = keys::hide(map, &ends, &gates, streams);
    let mut edits = Edits { filled_doors: gates.bypasses(map, &ends.tree), ..Edits::default() };
    shortfalls.extend(shortcuts::add(map, features, &ends, &gates, plan, &mut edits));
    roles::add_treasure_rooms(map, features, plan, streams);
    Ok(Progression { start: ends.start, exit: ends.exit, keys, shortfalls, edits })
}

impl Progression {
    /// Fills the bypasses and digs the shortcuts. Returns whether that changed the map.
    pub fn build(&self, map: &mut Map, plan: &Plan) -> Result<bool, Unmet> {
        let is_edited = !self.edits.filled_doors.is_empty() || !self.edits.tunnels.is_empty();
        if is_edited {
            *map =
                filling::rebuild(map, &self.edits, self.start, plan).ok_or_else(|| unmet(plan))?;
        }
        if is_edited || plan.settings.shortcut_count > 0 {
            tree::measure_distances(map, self.start);
        }
        Ok(is_edited)
    }

    /// Filling the bypasses lengthens walks, which may take a room past the `max_distance` of its template or role.
    pub fn note_rooms_too_far(&mut self, map: &Map, features: &Features, plan: &Plan) {
        let limit_of = |room: &Room| {
            let design = features.placement(room).map(|own| plan.catalog.design_of(own.variant));
            let rule = plan.casting.part(&room.role).map(|part| part.rule.max_distance as u32);
            let limits = design
                .map(|own| *own.distances.end())
                .into_iter()
                .chain(rule.filter(|&most| most > 0));
            limits.min().unwrap_or(u32::MAX)
        };
        if map.rooms.iter().all(|room| limit_of(room) == u32::MAX) {
            return;
        }
        let distances = endpoints::rooms_from(map.room_at(self.start).unwrap_or(0) as usize, map);
        let too_far = map.rooms.iter().zip(distances).filter(|&(room, at)| at > limit_of(room));
        self.shortfalls.extend(too_far.map(|(room, at)| {
            format!("room {} is {at} rooms from the start: the locks leave no shorter way; raise its max_distance", room.id)
        }));
    }
}

/// Blames the setting that asks most of the layout.
pub(crate) fn unmet(plan: &Plan) -> Unmet {
    let settings = &plan.settings;
    Unmet(match settings.lock_count {
        0 if plan.casting.has_boss() => "boss_room".into(),
        0 if settings.small_key_count > 0 => {
            format!("small_key_count {}", settings.small_key_count)
        }
        0 if settings.shortcut_count > 0 => format!("shortcut_count {}", settings.shortcut_count),
        0 if settings.secret_room_count > 0 => {
            format!("secret_room_count {}", settings.secret_room_count)
        }
        0 if settings.dead_end_chance < 1.0 => {
            format!("dead_end_chance {}", settings.dead_end_chance)
        }
        0 => "roles".into(),
        count => format!("lock_count {count}"),
    })
}
