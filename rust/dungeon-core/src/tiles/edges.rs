//! What each part's edges are drawn against, and so which neighbours it joins without an edge.

use super::choice::{Look, Pick};
use super::kinds::{BRIDGE, Kinds, ROCK, kind};
use super::patterns::Patterns;
use super::{EMPTY, PART_COUNT, Part, Terrain, TileError};

#[derive(Clone, Copy)]
pub(super) struct Edges {
    /// The terrain in the bits that are not the part's own. Its own terrain means no edges at all.
    pub boundary: i32,
    pub joins: Kinds,
    /// The parts whose tiles show the transition to this one.
    pub lies_under: Kinds,
}

/// `patterns` is None for a part that no terrain paints.
pub(super) fn settle(
    patterns: &[Option<Patterns>; PART_COUNT],
    look: &Look,
) -> Result<[Edges; PART_COUNT], TileError> {
    let mut edges: [Edges; PART_COUNT] = std::array::from_fn(|part| Edges {
        boundary: EMPTY,
        joins: kind(Part::ALL[part]),
        lies_under: 0,
    });
    let of = |part: Part| patterns[part as usize].as_ref();
    // The terrain of `other`, if the bits of `part` can name it.
    let index_of = |part: Part, other: Part| {
        let (own, other) = (of(part)?, of(other)?);
        (std::ptr::eq(own.model, other.model) && own.terrain.set == other.terrain.set)
            .then_some(other.terrain.index)
    };
    let wish = |part: Part| look.parts[part as usize].boundary;
    for &part in Part::ALL {
        let Some(own) = of(part) else { continue };
        let partner = index_of(part, if part == Part::Floor { Part::Wall } else { Part::Floor });
        edges[part as usize].boundary = boundary(own, part, wish(part), partner)?;
    }

    // Only one side of a transition shows it. Where both could, the earlier pair decides.
    let mut pairs =
        [(Part::Floor, Part::Wall), (Part::Wall, Part::Floor), (Part::Wall, Part::Face)];
    if wish(Part::Floor) != Pick::Automatic {
        pairs.swap(0, 1);
    }
    for (under, over) in pairs {
        let (Some(lower), Some(upper)) = (of(under), of(over)) else { continue };
        let upper_boundary = edges[over as usize].boundary;
        let shows_transition =
            index_of(over, under) == Some(upper_boundary) && upper.count_drawn(upper_boundary) > 1;
        if !shows_transition || edges[over as usize].lies_under & kind(under) != 0 {
            continue;
        }
        // Edges that show floor belong beside floor only.
        if over == Part::Wall {
            edges[over as usize].joins |= ROCK | kind(Part::Face);
        }
        let edges = &mut edges[under as usize];
        edges.lies_under |= kind(over);
        if wish(under) == Pick::Automatic {
            edges.joins |= kind(over);
            let has_outer_edges = under == Part::Wall && lower.count_drawn(EMPTY) > 1;
            if over != Part::Face {
                edges.boundary = if has_outer_edges { EMPTY } else { lower.terrain.index };
            }
        }
    }
    if let Some(liquid) = of(Part::Liquid) {
        let floor_has_shore =
            index_of(Part::Floor, Part::Liquid) == Some(edges[Part::Floor as usize].boundary);
        settle_shores(&mut edges, liquid, floor_has_shore, look);
    }
    Ok(edges)
}

/// Liquid runs up to walls and under bridges, and either it or the floor shows the shore.
fn settle_shores(
    [floor, _, _, liquid]: &mut [Edges; PART_COUNT],
    patterns: &Patterns,
    floor_has_shore: bool,
    look: &Look,
) {
    liquid.joins |= ROCK | kind(Part::Wall) | kind(Part::Face);
    liquid.joins |= if look.has_bridge_prop { BRIDGE } else { 0 };
    if floor_has_shore {
        liquid.boundary = patterns.terrain.index;
        liquid.joins |= kind(Part::Floor);
        liquid.lies_under |= kind(Part::Floor);
    } else if patterns.count_drawn(liquid.boundary) > 1 {
        floor.joins |= kind(Part::Liquid);
        floor.lies_under |= kind(Part::Liquid);
    }
}

fn boundary(
    patterns: &Patterns,
    part: Part,
    wish: Pick,
    partner: Option<i32>,
) -> Result<i32, TileError> {
    let (model, terrain) = (patterns.model, patterns.terrain);
    match wish {
        Pick::Automatic => Ok(patterns.boundary(partner)),
        Pick::None => Ok(EMPTY),
        Pick::Index(index) if model.terrains().any(|one| one == Terrain { index, ..terrain }) => {
            Ok(index)
        }
        Pick::Index(index) => Err(TileError(format!(
            "skin.{}_boundary is {index}, but must be -2 (automatic), -1 (empty) or a terrain in the set of {}",
            part.name(),
            model.describe(terrain)
        ))),
    }
}
