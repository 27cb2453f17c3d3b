//! Checks hand-made rooms and compiles each into the variants that a layout can place.

mod built_in;
mod door;
mod feasibility;
mod sketch;
mod variant;

pub use door::DoorSpec;
pub use variant::Orientation;
pub(crate) use variant::{Opening, Variant};

use crate::grid::{Cell, Rect};
use crate::settings::{
    Algorithm, Allowed, MAX_WEIGHT, Settings, SettingsError, Template, Value, check_length,
    is_within, span,
};
use sketch::Sketch;
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

const MAX_TEMPLATES: usize = 2_000;
pub const MAX_TEMPLATE_SIDE: i32 = 256;
/// The floor bounds of all templates together; it keeps compiling quick.
const MAX_TEMPLATE_CELLS: i32 = 4_000_000;

/// The template that a room was made from, and how it was turned.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedTemplate {
    pub name: String,
    pub tags: Vec<String>,
    pub orientation: Orientation,
}

/// What the rooms must suit.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    /// Where floor may lie.
    pub interior: Rect,
    pub body: i32,
    pub wall: i32,
}

/// A template that takes part in this floor.
#[derive(Clone)]
pub(crate) struct Design {
    pub name: String,
    pub tags: Vec<String>,
    pub weight: f64,
    doors: Vec<DoorSpec>,
    pub counts: RangeInclusive<u32>,
    pub distances: RangeInclusive<u32>,
    pub random_spawns: bool,
    /// Its role needs one, so `templates` opens only the door that it grew from.
    pub is_dead_end: bool,
    /// The user's rooms are left exactly as drawn: no lakes, patches or decor inside.
    pub is_hand_made: bool,
    /// Indices into [`Catalog::variants`].
    pub variants: Range<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    pub designs: Vec<Design>,
    pub variants: Vec<Variant>,
    pub start: Option<usize>,
    /// The type and width of each class of door. Doors join only within a class.
    door_classes: Vec<(String, i32)>,
}

/// A variant on the map.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub variant: usize,
    /// The top left of its floor.
    pub origin: Cell,
}

/// What is wrong with one field of a template: its name, its value and what is allowed.
type Fault = SettingsError;

impl Catalog {
    pub fn compile(settings: &Settings, fit: Fit) -> Result<Self, SettingsError> {
        let is_hand_made = !settings.templates.is_empty();
        let is_grown = settings.algorithm == Algorithm::Templates;
        let built_in =
            if is_grown && !is_hand_made { built_in::templates(fit) } else { Vec::new() };
        let templates = if is_hand_made { &settings.templates } else { &built_in };
        check_length("templates", templates.len(), MAX_TEMPLATES)?;

        let mut catalog = Self::default();
        let (mut names, mut cells_left) = (BTreeSet::new(), MAX_TEMPLATE_CELLS);
        let mut sources = Vec::new();
        for (index, template) in templates.iter().enumerate() {
            if template.name.trim().is_empty() || !names.insert(&template.name) {
                let (key, name) =
                    (format!("templates[{index}].name"), Value::Text(template.name.clone()));
                return Err(SettingsError::new(key, name, "a name that no other template has"));
            }
            match catalog.add(template, is_hand_made, fit, &mut cells_left) {
                Ok(()) => sources.push(template),
                // The first built-in rooms to go on a small map or with wide corridors are simply left out.
                Err(_) if !is_hand_made && template.name != built_in::START => {}
                Err(fault) => return Err(fault.in_template(&template.name)),
            }
        }

        let is_active: Vec<bool> =
            sources.iter().map(|template| is_active(template, settings)).collect();
        catalog.start = catalog.find_start(settings, &is_active)?;
        if is_hand_made {
            feasibility::check(&catalog, &sources, &is_active, settings, fit)?;
        }
        for (design, _) in
            catalog.designs.iter_mut().zip(is_active).filter(|&(_, is_active)| !is_active)
        {
            (design.weight, design.counts) = (0.0, 0..=0);
        }
        if let Some(start) = catalog.start.map(|start| &mut catalog.designs[start]) {
            start.counts = 1.max(*start.counts.start())..=1.max(*start.counts.end());
        }
        Ok(catalog)
    }

    pub fn design_of(&self, variant: usize) -> &Design {
        &self.designs[self.variants[variant].design]
    }

    /// The room that a placement became contains this cell.
    pub fn first_cell(&self, placement: Placement) -> Cell {
        placement.origin + self.variants[placement.variant].floor[0].top_left()
    }

    /// The designs that have fewer placements than they must.
    pub fn lacking(&self, placements: &[Placement]) -> impl Iterator<Item = usize> + use<'_> {
        let mut counts = vec![0; self.designs.len()];
        placements.iter().for_each(|placed| counts[self.variants[placed.variant].design] += 1);
        (0..counts.len())
            .filter(move |&design| counts[design] < *self.designs[design].counts.start())
    }

    pub fn describe(&self, variant: usize) -> PlacedTemplate {
        let design = self.design_of(variant);
        PlacedTemplate {
            name: design.name.clone(),
            tags: design.tags.clone(),
            orientation: self.variants[variant].orientation,
        }
    }

    /// Whether corridors, which have no type, can meet this opening.
    pub fn takes_corridors(&self, opening: &Opening) -> bool {
        self.door_classes[opening.class].0.is_empty()
    }

    fn add(
        &mut self,
        template: &Template,
        is_hand_made: bool,
        fit: Fit,
        cells_left: &mut i32,
    ) -> Result<(), Fault> {
        let weights = Allowed::Number { min: 0.0, max: MAX_WEIGHT };
        if !(0.0..=MAX_WEIGHT).contains(&template.weight) {
            return Err(Fault::new("weight", Value::Number(template.weight), weights));
        }
        let counts = span("count", template.min_count, template.max_count)?;
        let distances = span("distance", template.min_distance, template.max_distance)?;
        span("floor", template.min_floor, template.max_floor)?;

        let sketch = Sketch::read(template, fit)?;
        *cells_left -= sketch.floor.bounds().area();
        if *cells_left < 0 {
            let allowed = format!("within a total of {MAX_TEMPLATE_CELLS} cells for all templates");
            return Err(Fault::new("size", size_text(sketch.floor.bounds()), allowed));
        }
        let orientations = Orientation::allowed(template.rotate, template.mirror);
        let variants = orientations.map(|orientation| {
            Variant::new(&sketch, orientation, self.designs.len(), fit, &mut self.door_classes)
        });
        let mut variants = variants.collect::<Result<Vec<_>, _>>()?;
        variants.retain(|variant| {
            variant.size.x <= fit.interior.width() && variant.size.y <= fit.interior.height()
        });
        if variants.is_empty() {
            let allowed = format!(
                "at most {}, the map's width and height less its outer walls",
                size_text(fit.interior)
            );
            return Err(Fault::new("size", size_text(sketch.floor.bounds()), allowed));
        }

        let first = self.variants.len();
        self.variants.append(&mut variants);
        let Template { name, tags, weight, random_spawns, .. } = template.clone();
        let variants = first..self.variants.len();
        let doors = sketch.doors.into_iter().map(|door| door.0).collect();
        self.designs.push(Design {
            name,
            tags,
            weight,
            doors,
            counts,
            distances,
            random_spawns,
            is_dead_end: false,
            is_hand_made,
            variants,
        });
        Ok(())
    }

    fn find_start(
        &self,
        settings: &Settings,
        is_active: &[bool],
    ) -> Result<Option<usize>, SettingsError> {
        let wanted = match settings.start_template.as_str() {
            "" if settings.algorithm != Algorithm::Templates => return Ok(None),
            "" if settings.templates.is_empty() => built_in::START,
            "" => {
                let can_start = |design: &usize| {
                    is_active[*design] && self.designs[*design].distances.contains(&0)
                };
                let allowed = "a list with a template that is allowed at the start of this floor, given floor_number and template_tags";
                let first = (0..self.designs.len()).find(can_start);
                return first
                    .map(Some)
                    .ok_or_else(|| SettingsError::new("templates", "without a start", allowed));
            }
            name => name,
        };
        let start = self.designs.iter().position(|design| design.name == wanted);
        start.map(Some).ok_or_else(|| {
            let names: Vec<&str> =
                self.designs.iter().map(|design| design.name.as_str()).take(30).collect();
            let allowed = format!(
                "empty or the name of a template ({})",
                if names.is_empty() { "there are none".into() } else { names.join(", ") }
            );
            SettingsError::new("start_template", Value::Text(wanted.into()), allowed)
        })
    }
}

fn is_active(template: &Template, settings: &Settings) -> bool {
    let has_tag = settings.template_tags.is_empty()
        || template.tags.iter().any(|tag| settings.template_tags.contains(tag));
    has_tag && is_within(settings.floor_number, template.min_floor, template.max_floor)
}

fn size_text(rect: Rect) -> String {
    format!("{}x{}", rect.width(), rect.height())
}
