//! Finds templates that no seed could ever place, before any seed is tried.

use super::{Catalog, Fault, Fit, size_text};
use crate::grid::{Cell, Rect};
use crate::layout::set_piece_margin;
use crate::settings::{Algorithm, RoleRule, Settings, SettingsError, Template};
use std::collections::BTreeSet;

/// `sources` and `is_active` run alongside the catalog's designs.
pub(super) fn check(
    catalog: &Catalog,
    sources: &[&Template],
    is_active: &[bool],
    settings: &Settings,
    fit: Fit,
) -> Result<(), SettingsError> {
    let is_start = |design| catalog.start == Some(design);
    let required = |design: usize| {
        (sources[design].min_count * i64::from(is_active[design])).max(is_start(design).into())
    };
    let role_of = |design: usize| {
        let is_named = |rule: &RoleRule| rule.templates.contains(&sources[design].name);
        settings.roles.iter().position(is_named).filter(|_| is_active[design])
    };
    let roles: Vec<Option<usize>> = (0..sources.len()).map(role_of).collect();
    let is_used = |design: usize| {
        sources[design].weight > 0.0 || required(design) > 0 || roles[design].is_some()
    };
    let can_grow =
        (settings.algorithm == Algorithm::Templates).then(|| reachable_by_doors(catalog, is_used));

    for (index, design) in catalog.designs.iter().enumerate().filter(|own| is_used(own.0)) {
        let variants = &catalog.variants[design.variants.clone()];
        let fault = match &can_grow {
            Some(reached) => {
                (!reached[index]).then(|| unmatched_doors(catalog, index, sources[index]))
            }
            None if !settings.algorithm.takes_set_pieces() => (required(index) > 0).then(|| {
                Fault::new(
                    "min_count",
                    required(index),
                    format!(
                        "0, and it cannot be the start: the {} algorithm places no templates",
                        settings.algorithm.name()
                    ),
                )
            }),
            None if !variants[0]
                .openings
                .iter()
                .any(|opening| catalog.takes_corridors(opening)) =>
            {
                Some(Fault::new(
                    "doors",
                    door_list(catalog, index),
                    "a list with a door of no type, where a corridor can arrive",
                ))
            }
            None => {
                let space = fit.interior.grown(fit.wall - set_piece_margin(fit));
                let allowed = format!(
                    "at most {}, to leave corridors space around it on this map",
                    size_text(space)
                );
                let fits = variants.iter().any(|variant| {
                    variant.size.x <= space.width() && variant.size.y <= space.height()
                });
                (!fits).then(|| {
                    Fault::new(
                        "size",
                        size_text(Rect::new(0, 0, variants[0].size.x, variants[0].size.y)),
                        allowed,
                    )
                })
            }
        };
        let too_far = (settings.max_rooms > 0 && sources[index].min_distance >= settings.max_rooms)
            .then(|| {
                Fault::new(
                    "min_distance",
                    sources[index].min_distance,
                    format!("below max_rooms ({})", settings.max_rooms),
                )
            });
        let far_start = (is_start(index) && sources[index].min_distance > 0).then(|| {
            Fault::new(
                "min_distance",
                sources[index].min_distance,
                "0, since it is the start_template",
            )
        });
        fault
            .or(too_far)
            .or(far_start)
            .map_or(Ok(()), |fault| Err(fault.in_template(&design.name)))?;
    }

    let floor_of = |design: usize| {
        let blocks = &catalog.variants[catalog.designs[design].variants.start].floor;
        required(design) * blocks.iter().map(|block| i64::from(block.area())).sum::<i64>()
    };
    let mut floor_left = i64::from(fit.interior.area());
    for (index, source) in sources.iter().enumerate() {
        floor_left -= floor_of(index);
        if floor_left < 0 {
            let allowed =
                format!("low enough for the required rooms to fit in {}", size_text(fit.interior));
            return Err(
                Fault::new("min_count", source.min_count, allowed).in_template(&source.name)
            );
        }
    }

    let without_role = (0..sources.len()).filter(|&design| roles[design].is_none()).map(required);
    let cast: BTreeSet<usize> = roles.iter().flatten().copied().collect();
    let total: i64 = without_role.chain(cast.iter().map(|&role| settings.roles[role].count)).sum();
    if settings.max_rooms > 0 && total > settings.max_rooms {
        let allowed = format!(
            "at least {total}, the number of rooms that the templates and their roles require"
        );
        return Err(SettingsError::new("max_rooms", settings.max_rooms, allowed));
    }
    Ok(())
}

/// Which designs some chain of matching doors leads to from the start.
fn reachable_by_doors(catalog: &Catalog, is_used: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut reached = vec![false; catalog.designs.len()];
    let mut pending: Vec<usize> = catalog.start.into_iter().collect();
    let mut open = BTreeSet::new();
    let openings = |design: usize| {
        catalog.variants[catalog.designs[design].variants.clone()]
            .iter()
            .flat_map(|variant| &variant.openings)
    };
    while !pending.is_empty() {
        for &design in &pending {
            reached[design] = true;
            open.extend(
                openings(design).map(|opening| (Cell::default() - opening.side, opening.class)),
            );
        }
        let is_met =
            |design| openings(design).any(|opening| open.contains(&(opening.side, opening.class)));
        pending = (0..reached.len())
            .filter(|&design| !reached[design] && is_used(design) && is_met(design))
            .collect();
    }
    reached
}

fn unmatched_doors(catalog: &Catalog, design: usize, source: &Template) -> Fault {
    let hint = if source.rotate { "" } else { "; or turn on rotate" };
    let allowed = format!(
        "a list with a door that faces one of the same type and width on a room that can be placed{hint}"
    );
    Fault::new("doors", door_list(catalog, design), allowed)
}

fn door_list(catalog: &Catalog, design: usize) -> String {
    let doors = &catalog.designs[design].doors;
    format!("[{}]", doors.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}
