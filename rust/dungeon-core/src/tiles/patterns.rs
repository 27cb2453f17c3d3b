//! The patterns that a terrain has tiles for, and the one nearest to any that is wanted.

use super::geometry::SIDE_BITS;
use super::{Collision, EMPTY, Terrain, TerrainMode, Tile, TileSetModel};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Neighbours, as masks over `Cell::RING`, of a cell in the top row of an area, in its top left
/// corner, and in a strip from left to right. Two places on is a quarter turn.
const ON_A_SIDE: u8 = 0b0001_1111;
const IN_A_CORNER: u8 = 0b0000_0111;
const IN_A_STRIP: u8 = 0b0001_0001;

fn in_every_direction(neighbors: u8) -> [u8; 4] {
    [0, 2, 4, 6].map(|places| neighbors.rotate_left(places))
}

/// Tiles with the same centre and bits: variants of each other.
pub(super) struct Group<'a> {
    pub tiles: Vec<&'a Tile>,
    /// The bits that hold the terrain itself.
    pub own_bits: u16,
}

pub(super) struct Patterns<'a> {
    pub model: &'a TileSetModel,
    pub terrain: Terrain,
    pub groups: Vec<Group<'a>>,
    pub is_dual: bool,
    /// Every pattern that a map can ask for.
    pub required: Vec<u16>,
    bits_in_use: u16,
}

impl<'a> Patterns<'a> {
    pub fn of(model: &'a TileSetModel, terrain: Terrain, is_dual: bool) -> Self {
        let bits_in_use = model.geometry.bits_in_use(model.mode(terrain));
        let mut groups = BTreeMap::new();
        for tile in model.tiles.iter().filter(|tile| tile.terrain_set == terrain.set) {
            let own_bits = bits_of(tile, terrain.index);
            let has_only_own_bits = own_bits != 0 && own_bits | bits_of(tile, EMPTY) == u16::MAX;
            // People often paint the bits and forget the centre. A dual-grid tile has no centre to speak of.
            let belongs = match is_dual {
                true => own_bits != 0,
                false => {
                    tile.terrain == terrain.index || (tile.terrain == EMPTY && has_only_own_bits)
                }
            };
            if belongs {
                let key = (!is_dual && tile.terrain == EMPTY, tile.bits);
                groups.entry(key).or_insert(Group { tiles: Vec::new(), own_bits }).tiles.push(tile);
            }
        }
        let groups = groups.into_values().collect();
        let mut patterns =
            Self { model, terrain, groups, is_dual, required: Vec::new(), bits_in_use };
        patterns.required = distinct((0..=u8::MAX).map(|neighbors| patterns.wanted(0, neighbors)));
        patterns
    }

    /// The pattern for a cell of this parity whose neighbours of the same terrain are `neighbors`.
    pub fn wanted(&self, parity: usize, neighbors: u8) -> u16 {
        let geometry = &self.model.geometry;
        self.bits_in_use
            & if self.is_dual {
                geometry.dual_pattern(neighbors)
            } else {
                geometry.pattern(parity, neighbors)
            }
    }

    /// How many of the required patterns have a tile whose other bits are all `boundary`.
    pub fn count_drawn(&self, boundary: i32) -> usize {
        let exact = self.groups.iter().filter(|group| self.stray_bits(group, boundary) == 0);
        distinct(exact.map(|group| group.own_bits).filter(|bits| self.required.contains(bits)))
            .len()
    }

    /// The terrain, or [`EMPTY`], against which most of the required patterns are drawn.
    /// A tie goes to `partner`, then to empty.
    pub fn boundary(&self, partner: Option<i32>) -> i32 {
        let terrain_count = self.model.terrain_sets[self.terrain.set as usize].names.len() as i32;
        let candidates = partner.into_iter().chain(EMPTY..terrain_count);
        let others = candidates.filter(|&other| other != self.terrain.index);
        others.min_by_key(|&other| Reverse(self.count_drawn(other))).unwrap_or(EMPTY)
    }

    /// The groups that are equally nearest to `wanted`, the best first, and whether that one is exact.
    pub fn nearest(&self, wanted: u16, boundary: i32) -> (Vec<&Group<'a>>, bool) {
        let wanted = if boundary == self.terrain.index { self.bits_in_use } else { wanted };
        let rank = |group: &Group| {
            let is_switched_off = group.tiles.iter().all(|tile| tile.probability <= 0.0);
            let strays = self.stray_bits(group, boundary).count_ones();
            (distance(group.own_bits, wanted), strays, is_switched_off)
        };
        let best = self.groups.iter().map(rank).min();
        let mut nearest: Vec<_> =
            self.groups.iter().filter(|group| Some(rank(group)) == best).collect();
        // Of two equally wrong tiles, the one that keeps an edge on the wanted side shows the outline better.
        nearest.sort_by_key(|group| (group.own_bits & !wanted).count_ones());
        (nearest, matches!(best, Some(([0, 0], 0, _))))
    }

    /// Whether it can fill a room, unlike a rope, a fence or a waterfall. One pattern has no edges to get wrong.
    pub fn draws_areas(&self, boundary: i32) -> bool {
        let rim = [ON_A_SIDE, IN_A_CORNER].into_iter().flat_map(in_every_direction);
        self.groups.len() == 1 || rim.filter(|&place| self.has_exact(place, boundary)).count() >= 4
    }

    /// Whether areas come out right but strips one cell wide do not.
    pub fn needs_width(&self, boundary: i32) -> bool {
        let has_edges = self.groups.len() > 1 && boundary != self.terrain.index;
        let draws_strips = self.model.mode(self.terrain) != TerrainMode::Corners
            && in_every_direction(IN_A_STRIP).iter().all(|&place| self.has_exact(place, boundary));
        has_edges && !self.is_dual && !draws_strips && self.draws_areas(boundary)
    }

    /// Whether it has a bottom edge but no top one, as a face that hangs from a wall's top may.
    pub fn lacks_top_edge(&self, boundary: i32) -> bool {
        let [top, _, bottom, _] = in_every_direction(ON_A_SIDE);
        self.has_exact(bottom, boundary) && !self.has_exact(top, boundary)
    }

    /// In the middle of a large area. A boulder among the variants of a floor does not make it solid.
    pub fn inner_collision(&self) -> Collision {
        self.collisions(u8::MAX, EMPTY).min().unwrap_or(Collision::None)
    }

    /// The most along the straight sides of a large area.
    pub fn rim_collision(&self, boundary: i32) -> Collision {
        let sides = in_every_direction(ON_A_SIDE).into_iter();
        let least = sides.filter_map(|side| self.collisions(side, boundary).min());
        least.max().unwrap_or(Collision::None)
    }

    fn collisions(&self, neighbors: u8, boundary: i32) -> impl Iterator<Item = Collision> {
        let best = self.nearest(self.wanted(0, neighbors), boundary).0.into_iter().take(1);
        best.flat_map(|group| &group.tiles).map(|tile| tile.collision)
    }

    fn has_exact(&self, neighbors: u8, boundary: i32) -> bool {
        self.nearest(self.wanted(0, neighbors), boundary).1
    }

    /// The bits that are neither the terrain nor its boundary.
    fn stray_bits(&self, group: &Group, boundary: i32) -> u16 {
        self.bits_in_use & !group.own_bits & !bits_of(group.tiles[0], boundary)
    }
}

/// A set made for a dual grid has corner tiles with no centre that mix two terrains.
pub(super) fn is_drawn_for_dual_grid(model: &TileSetModel, terrain: Terrain) -> bool {
    let corners = model.geometry.bits_in_use(TerrainMode::Corners);
    let mixed = model.tiles.iter().filter(|tile| {
        let own = bits_of(tile, terrain.index);
        tile.terrain_set == terrain.set
            && tile.terrain == EMPTY
            && own != 0
            && corners & !own & !bits_of(tile, EMPTY) != 0
    });
    model.mode(terrain) == TerrainMode::Corners && mixed.count() >= 8
}

/// One wrong side is worse than all wrong corners.
pub(super) fn distance(pattern: u16, other: u16) -> [u32; 2] {
    [SIDE_BITS, !SIDE_BITS].map(|bits| ((pattern ^ other) & bits).count_ones())
}

fn distinct(patterns: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut patterns: Vec<u16> = patterns.collect();
    patterns.sort_unstable();
    patterns.dedup();
    patterns
}

pub(super) fn bits_of(tile: &Tile, terrain: i32) -> u16 {
    tile.bits
        .iter()
        .enumerate()
        .fold(0, |bits, (bit, &value)| bits | u16::from(value == terrain) << bit)
}
