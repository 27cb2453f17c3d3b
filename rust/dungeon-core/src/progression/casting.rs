//! The rules for roles, compiled: the user's, and those that other settings stand for.

use crate::map::Role;
use crate::plan::Plan;
use crate::random::{Streams, System, Weights};
use crate::settings::{Algorithm, RoleRule, Settings, SettingsError, Value};
use crate::templates::{Catalog, Design};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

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
    designs: Vec<Candidate>,
}

/// A design that a role's rooms are made from, as it was before it left the random draw.
#[derive(Clone)]
struct Candidate {
    design: usize,
    weight: f64,
    counts: RangeInclusive<u32>,
}

impl Casting {
    /// Takes the templates that roles name out of the random draw.
    pub fn new(settings: &Settings, catalog: &mut Catalog) -> Result<Self, SettingsError> {
        let mut this = Self { parts: Vec::new() };
        for (index, rule) in settings.roles.iter().enumerate() {
            let designs = rule.templates.iter().map(|name| this.design(name, settings, catalog));
            let designs: Result<Vec<_>, _> = designs.collect();
            let mut designs = designs.map_err(|error| error.in_item("roles", index))?;
            let mut named = BTreeSet::new();
            designs.retain(|own| *own.counts.end() > 0 && named.insert(own.design));
            check_count(rule.count, &designs).map_err(|error| error.in_item("roles", index))?;
            let key = format!("roles[{index}]");
            this.parts.push(Part { role: rule.role(), rule: rule.clone(), key, designs });
        }
        for own in this.parts.iter().flat_map(|part| &part.designs) {
            let design = &mut catalog.designs[own.design];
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
    ) -> Result<Candidate, SettingsError> {
        let design = catalog.designs.iter().position(|design| design.name == name);
        let allowed = match design {
            _ if matches!(settings.algorithm, Algorithm::Caves | Algorithm::Wfc) => {
                "empty, as this algorithm places no templates"
            }
            None => "the name of a template",
            Some(design) if self.owner_of(design).is_some() => "a template of no other role",
            Some(design) => {
                let Design { weight, counts, .. } = &catalog.designs[design];
                // The catalog also requires the first template, as the start that a role may replace.
                let own = settings.templates.iter().find(|template| template.name == name);
                let least = own.map_or(0, |template| template.min_count as u32);
                return Ok(Candidate { design, weight: *weight, counts: least..=*counts.end() });
            }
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

    pub(super) fn owner_of(&self, design: usize) -> Option<&Role> {
        let has_it = |part: &&Part| part.designs.iter().any(|own| own.design == design);
        self.parts.iter().find(has_it).map(|part| &part.role)
    }
}

fn check_count(count: i64, designs: &[Candidate]) -> Result<(), SettingsError> {
    let least: i64 = designs.iter().map(|own| i64::from(*own.counts.start())).sum();
    let most: i64 = designs.iter().map(|own| i64::from(*own.counts.end())).sum();
    let allowed = match count {
        _ if count < least => format!("at least {least}, the min_count of its templates"),
        _ if count > most && most > 0 => format!("at most {most}, the max_count of its templates"),
        _ => return Ok(()),
    };
    Err(SettingsError::new("count", count, allowed))
}

impl Part {
    /// Whether its rooms have one door. The boss's has a second, to the exit.
    pub(super) fn needs_dead_end(&self) -> bool {
        (self.rule.dead_end && self.role != Role::Boss) || self.role == Role::Secret
    }

    /// One that is short of its minimum, or else by weight among those below their maximum.
    fn draw(&self, catalog: &Catalog, word: u64) -> usize {
        let drawn = |own: &Candidate| *catalog.designs[own.design].counts.start();
        let short = self.designs.iter().find(|own| drawn(own) < *own.counts.start());
        let open: Vec<_> =
            self.designs.iter().filter(|own| drawn(own) < *own.counts.end()).collect();
        short.unwrap_or(open[Weights::new(open.iter().map(|own| own.weight)).choose(word)]).design
    }
}

impl Plan {
    /// With the templates that this seed draws for its roles made required ones.
    pub(crate) fn cast(&self, streams: Streams) -> Cow<'_, Self> {
        let mut plan = Cow::Borrowed(self);
        for part in self.casting.parts.iter().filter(|part| !part.designs.is_empty()) {
            let mut random = streams.open_for_name(System::SetPieces, part.role.name());
            let catalog = &mut plan.to_mut().catalog;
            for _ in 0..part.rule.count {
                let chosen = part.draw(catalog, random.word());
                let design = &mut catalog.designs[chosen];
                let count = design.counts.start() + 1;
                design.counts = count..=count;
                design.is_dead_end = part.needs_dead_end();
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
