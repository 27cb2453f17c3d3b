//! Tests rooms against the rules for roles.

use super::casting::Part;
use crate::features::Features;
use crate::map::{Role, Room};
use crate::plan::Plan;
use crate::settings::{PathRule, is_within};

pub(super) struct Judge<'a> {
    pub plan: &'a Plan,
    pub features: &'a Features,
    /// By room, in rooms from the start. Empty while there is no start.
    pub distances: &'a [u32],
}

impl Judge<'_> {
    pub fn admits(&self, room: &Room, role: &Role) -> bool {
        let casting = &self.plan.casting;
        let placement = self.features.placement(room);
        let design = placement.map(|placed| self.plan.catalog.variants[placed.variant].design);
        let owner = design.and_then(|design| casting.owner_of(design));
        if owner != casting.has_templates_for(role).then_some(role) {
            return false;
        }
        let Some(part @ Part { rule, .. }) = casting.part(role) else { return true };
        let is_end = matches!(role, Role::Start | Role::Exit | Role::Boss);
        let wanted_place = if room.is_on_main_path { PathRule::On } else { PathRule::Off };
        let distance = self.distances.get(room.id as usize).filter(|_| *role != Role::Start);
        i64::from(room.area) >= rule.min_area
            && (room.doors.len() <= 1 || !part.needs_dead_end())
            && (*role != Role::Secret || !room.is_on_main_path)
            && (is_end || [PathRule::Any, wanted_place].contains(&rule.main_path))
            && distance.is_none_or(|&at| is_within(at.into(), rule.min_distance, rule.max_distance))
    }
}
