//! Picks the room for an open door.

use super::{DoorId, Growth, side_bit};
use crate::grid::Cell;
use crate::layout::Unplaced;
use crate::map::CellKind;
use crate::random::{Fraction, Weights};
use crate::templates::{Catalog, Opening, Placement};
use std::collections::BTreeMap;

/// A variant, and the index of the opening by which it is entered.
type Entrance = (usize, usize);
/// A design, and its entrances.
type DesignEntrances = (usize, Vec<Entrance>);

/// For each side and class of open door, the designs that have a door to meet it.
pub(super) struct Entrances {
    by_door: BTreeMap<(Cell, usize), Vec<DesignEntrances>>,
    /// The mean side of a room, with its wall.
    pub usual_side: i32,
}

impl Entrances {
    pub fn of(catalog: &Catalog) -> Self {
        let mut by_door: BTreeMap<_, Vec<DesignEntrances>> = BTreeMap::new();
        for (index, variant) in catalog.variants.iter().enumerate() {
            for (door, opening) in variant.openings.iter().enumerate() {
                let designs = by_door.entry((opening.side.times(-1), opening.class)).or_default();
                match designs.last_mut() {
                    Some((design, entrances)) if *design == variant.design => {
                        entrances.push((index, door))
                    }
                    _ => designs.push((variant.design, vec![(index, door)])),
                }
            }
        }
        let sides: i32 =
            catalog.variants.iter().map(|variant| variant.size.x + variant.size.y).sum();
        Self { by_door, usual_side: sides / (2 * catalog.variants.len() as i32) + 1 }
    }

    fn meeting(&self, opening: &Opening) -> &[(usize, Vec<Entrance>)] {
        self.by_door.get(&(opening.side, opening.class)).map_or(&[], Vec::as_slice)
    }
}

impl Growth<'_> {
    /// Spreads the required rooms over the first part of the growth, while there is still space.
    pub(super) fn schedule_required(&mut self) {
        let roomy = self.plan.interior().area()
            / (3 * self.entrances.usual_side * self.entrances.usual_side);
        let latest = self.plan.max_rooms.map_or(roomy, |max| roomy.min(max as i32)).max(1);
        for (index, design) in self
            .catalog
            .designs
            .iter()
            .enumerate()
            .filter(|(_, design)| !design.counts.contains(&0))
        {
            // A room that must be near the start cannot wait.
            let latest = latest
                .min(design.distances.end().saturating_mul(2).min(i32::MAX as u32) as i32)
                .max(1);
            let mut due: Vec<usize> = (0..*design.counts.start())
                .map(|_| self.random.between(1, latest) as usize)
                .collect();
            due.sort_unstable();
            self.due.push((index, due));
        }
    }

    pub(super) fn missing_count(&self) -> usize {
        self.due
            .iter()
            .map(|(design, due)| due.len().saturating_sub(self.counts[*design] as usize))
            .sum()
    }

    pub(super) fn choose(&mut self, door: DoorId) -> Option<Placement> {
        let opening = self.opening(door);
        // Most doors that are tried open onto a room that is already there.
        if self.cells.get(self.across(&opening)) != Some(CellKind::Rock) {
            return None;
        }
        let only_required_fit =
            self.plan.max_rooms.is_some_and(|max| self.rooms.len() + self.missing_count() >= max);
        let required =
            self.required_at(door, if only_required_fit { usize::MAX } else { self.rooms.len() });
        if required.is_some() || only_required_fit {
            return required;
        }

        let distance = self.rooms[door.0].distance + 1;
        let wants_loop = self.random.chance(Fraction::new(self.plan.settings.loop_chance));
        let designs = self.entrances.meeting(&opening);
        let weight = |design: usize| {
            if self.may_add(design, distance) { self.catalog.designs[design].weight } else { 0.0 }
        };
        if wants_loop {
            let closing = designs.iter().filter(|(design, _)| weight(*design) > 0.0).filter_map(
                |(design, entrances)| {
                    let mut closing = entrances
                        .iter()
                        .filter(|&&entrance| self.meets_another_door(&opening, entrance));
                    Some((
                        weight(*design),
                        closing.find_map(|&entrance| self.fit(&opening, entrance))?,
                    ))
                },
            );
            let (weights, placements): (Vec<f64>, Vec<Placement>) = closing.unzip();
            if !placements.is_empty() {
                return Some(placements[Weights::new(weights).choose(self.random.word())]);
            }
        }

        if designs.iter().all(|(design, _)| weight(*design) == 0.0) {
            return None;
        }
        let weights = Weights::new(designs.iter().map(|(design, _)| weight(*design)));
        for _ in 0..self.plan.settings.tries_per_door {
            let design = weights.choose(self.random.word());
            let entrance = self.random.pick(&designs[design].1);
            if let Some(placement) = self.fit(&opening, entrance) {
                return Some(placement);
            }
        }
        None
    }

    /// The last resort for required rooms: every door there is.
    pub(super) fn place_missing_anywhere(&mut self) -> Result<(), Unplaced> {
        let mut doors: Vec<DoorId> =
            if self.missing_count() > 0 { self.all_doors().collect() } else { Vec::new() };
        while self.missing_count() > 0
            && let Some(door) = self.random.take(&mut doors)
        {
            if let Some(placement) = self.required_at(door, usize::MAX) {
                self.add(placement, Some(door));
            }
        }
        let missing =
            self.due.iter().find(|(design, due)| due.len() > self.counts[*design] as usize);
        missing.map_or(Ok(()), |(design, _)| Err(Unplaced(*design)))
    }

    /// A required room that is due by `room_count` and fits this door.
    fn required_at(&mut self, door: DoorId, room_count: usize) -> Option<Placement> {
        if self.due.iter().all(|(design, due)| due.len() <= self.counts[*design] as usize) {
            return None;
        }
        let (opening, distance) = (self.opening(door), self.rooms[door.0].distance + 1);
        let is_due = |design: usize| {
            let due = self
                .due
                .iter()
                .find(|due| due.0 == design)
                .and_then(|due| due.1.get(self.counts[design] as usize));
            due.is_some_and(|&due| due <= room_count) && self.may_add(design, distance)
        };
        let entrances = self
            .entrances
            .meeting(&opening)
            .iter()
            .filter(|(design, _)| is_due(*design))
            .flat_map(|design| &design.1);
        let mut fitting: Vec<Placement> =
            entrances.filter_map(|&entrance| self.fit(&opening, entrance)).collect();
        self.random.take(&mut fitting)
    }

    fn may_add(&self, design: usize, distance: u32) -> bool {
        let limits = &self.catalog.designs[design];
        self.counts[design] < *limits.counts.end() && limits.distances.contains(&distance)
    }

    /// The first floor cell of a room on the other side of the wall.
    fn across(&self, opening: &Opening) -> Cell {
        opening.inside.top_left() + opening.side.times(self.plan.wall_thickness + 1)
    }

    fn placed_at(&self, opening: &Opening, (variant, door): Entrance) -> Placement {
        Placement {
            variant,
            origin: self.across(opening)
                - self.catalog.variants[variant].openings[door].inside.top_left(),
        }
    }

    fn fit(&self, opening: &Opening, entrance: Entrance) -> Option<Placement> {
        let placement = self.placed_at(opening, entrance);
        let variant = &self.catalog.variants[placement.variant];
        let is_free = |block: &crate::grid::Rect| {
            self.cells.is_all(
                block.moved(placement.origin).grown(self.plan.wall_thickness),
                CellKind::Rock,
            )
        };
        (self.plan.interior().encloses(variant.bounds_at(placement.origin))
            && variant.floor.iter().all(is_free))
        .then_some(placement)
    }

    fn meets_another_door(&self, opening: &Opening, entrance: Entrance) -> bool {
        let origin = self.placed_at(opening, entrance).origin;
        let mut others = self.catalog.variants[entrance.0]
            .openings
            .iter()
            .enumerate()
            .filter(|&(door, _)| door != entrance.1);
        others.any(|(_, other)| {
            self.door_marks
                .get(self.across(other) + origin)
                .is_some_and(|marks| marks & side_bit(other.side.times(-1)) != 0)
        })
    }
}
