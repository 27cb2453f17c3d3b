//! The rules for roles, compiled: the user's, and those that other settings stand for.

use crate::features::Features;
use crate::map::{Role, Room};
use crate::plan::Plan;
use crate::random::{Streams, System, Weights};
use crate::settings::{Algorithm, PathRule, RoleRule, Settings, SettingsError, Value, is_within};
use crate::templates::Catalog;
use std::borrow::Cow;

#[derive(Clone)]
pub(crate) struct Casting {
    pub(super) parts: Vec<Part>,
}

#[derive(Clone)]
pub(super) struct Part {
    pub role: Role,
    pub rule: RoleRule,
    /// The setting to name in a shortfall.
    pub key: String,
    /// The designs that it is made from, each with its weight.
    designs: Vec<(usize, f64)>,
}

impl Casting {
    /// Takes the templates that roles name out of the random draw.
    pub fn new(settings: &Settings, catalog: &mut Catalog) -> Result<Self, SettingsError> {
        let mut this = Self { parts: Vec::new() };
        for (index, rule) in settings.roles.iter().enumerate() {
            let designs = rule.templates.iter().map(|name| this.design(name, settings, catalog));
            let designs: Result<Vec<_>, _> = designs.collect();
            let mut designs = designs.map_err(|error| error.in_item("roles", index))?;
            designs.retain(|&(design, _)| *catalog.designs[design].counts.end() > 0);
            let key = format!("roles[{index}]");
            this.parts.push(Part { role: rule.role(), rule: rule.clone(), key, designs });
        }
        for &(design, _) in this.parts.iter().flat_map(|part| &part.designs) {
            let design = &mut catalog.designs[design];
            (design.weight, design.counts) = (0.0, 0..=*design.counts.start());
        }

        let implied = [
            (Role::Boss, "boss_room", settings.boss_room.into()),
            (Role::Secret, "secret_room_count", settings.secret_room_count),
            (Role::Shop, "shop_count", settings.shop_count),
        ];
        for (role, key, count) in implied {
            if count > 0 && this.part(&role).is_none() {
                let rule = RoleRule { name: role.name().into(), count, ..RoleRule::default() };
                this.parts.push(Part { role, rule, key: key.into(), designs: Vec::new() });
            }
        }
        Ok(this)
    }

    fn design(
        &self,
        name: &str,
        settings: &Settings,
        catalog: &Catalog,
    ) -> Result<(usize, f64), SettingsError> {
        let design = catalog.designs.iter().position(|design| design.name == name);
        let allowed = match design {
            _ if matches!(settings.algorithm, Algorithm::Caves | Algorithm::Wfc) => {
                "empty, as this algorithm places no templates"
            }
            None => "the name of a template",
            Some(design) if self.owner_of(design).is_some() => "a template of no other role",
            Some(design) => return Ok((design, catalog.designs[design].weight)),
        };
        Err(SettingsError::new("templates", Value::Text(name.into()), allowed))
    }

    pub fn has_boss(&self) -> bool {
        self.part(&Role::Boss).is_some_and(|part| part.rule.count > 0)
    }

    pub fn has_templates_for(&self, role: &Role) -> bool {
        self.part(role).is_some_and(|part| !part.designs.is_empty())
    }

    pub(super) fn part(&self, role: &Role) -> Option<&Part> {
        self.parts.iter().find(|part| part.role == *role)
    }

    fn owner_of(&self, design: usize) -> Option<&Role> {
        let has_it = |part: &&Part| part.designs.iter().any(|own| own.0 == design);
        self.parts.iter().find(has_it).map(|part| &part.role)
    }
}

impl Plan {
    /// With the templates that this seed draws for its roles made required ones.
    pub(crate) fn cast(&self, streams: Streams) -> Cow<'_, Self> {
        let mut plan = Cow::Borrowed(self);
        for part in self.casting.parts.iter().filter(|part| !part.designs.is_empty()) {
            let mut random = streams.open_for_name(System::SetPieces, part.role.name());
            let weights = Weights::new(part.designs.iter().map(|design| design.1));
            let catalog = &mut plan.to_mut().catalog;
            for _ in 0..part.rule.count {
                let chosen = part.designs[weights.choose(random.word())].0;
                let design = &mut catalog.designs[chosen];
                let count = design.counts.start() + 1;
                design.counts = count..=count;
                if part.role == Role::Start {
                    catalog.start = Some(chosen);
                } else if part.rule.min_distance > 0 || part.rule.max_distance > 0 {
                    let most = u32::try_from(part.rule.max_distance - 1).map(|most| most + 1);
                    design.distances = part.rule.min_distance as u32..=most.unwrap_or(u32::MAX);
                }
            }
        }
        plan
    }
}

/// Tests rooms against the rules.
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
        let Some(Part { rule, .. }) = casting.part(role) else { return true };
        let is_end = matches!(role, Role::Start | Role::Exit | Role::Boss);
        let wanted_place = if room.is_on_main_path { PathRule::On } else { PathRule::Off };
        let is_dead_end = room.doors.len() <= 1;
        let distance = self.distances.get(room.id as usize).filter(|_| *role != Role::Start);
        i64::from(room.area) >= rule.min_area
            && (is_dead_end || !rule.dead_end || *role == Role::Boss)
            && (*role != Role::Secret || (is_dead_end && !room.is_on_main_path))
            && (is_end || [PathRule::Any, wanted_place].contains(&rule.main_path))
            && distance.is_none_or(|&at| is_within(at.into(), rule.min_distance, rule.max_distance))
    }
}
