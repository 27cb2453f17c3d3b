//! The patterns that a terrain has tiles for, and the one nearest to any that is wanted.

use super::geometry::SIDE_BITS;
use super::{Collision, EMPTY, Terrain, TerrainMode, Tile, TileSetModel};
use std::collections::BTreeMap;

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
    is_dual: bool,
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
        Self { model, terrain, groups: groups.into_values().collect(), is_dual, bits_in_use }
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

    /// Every pattern that a map can ask for.
    pub fn required(&self) -> Vec<u16> {
        let mut required: Vec<u16> =
            (0..=u8::MAX).map(|neighbors| self.wanted(0, neighbors)).collect();
        required.sort_unstable();
        required.dedup();
        required
    }

    /// The terrain, or [`EMPTY`], against which most of the required patterns are drawn, and how many are.
    /// A tie goes to `partner`, then to empty.
    pub fn boundary(&self, partner: Option<i32>) -> (i32, usize) {
        let required = self.required();
        let terrain_count = self.model.terrain_sets[self.terrain.set as usize].names.len() as i32;
        let candidates = partner
            .into_iter()
            .chain(EMPTY..terrain_count)
            .filter(|&other| other != self.terrain.index);
        let counted = candidates.map(|boundary| {
            let exact = self.groups.iter().filter(|group| self.stray_bits(group, boundary) == 0);
            let mut drawn: Vec<u16> =
                exact.map(|group| group.own_bits).filter(|bits| required.contains(bits)).collect();
            drawn.sort_unstable();
            drawn.dedup();
            (boundary, drawn.len())
        });
        counted.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap_or((EMPTY, 0))
    }

    /// The group nearest to `wanted`, and whether it is exact. One wrong side is worse than all wrong corners.
    pub fn nearest(&self, wanted: u16, boundary: i32) -> Option<(usize, bool)> {
        let wanted = if boundary == self.terrain.index { self.bits_in_use } else { wanted };
        let ranked = self.groups.iter().enumerate().map(|(index, group)| {
            let wrong = group.own_bits ^ wanted;
            let strays = self.stray_bits(group, boundary);
            let faults = [wrong & SIDE_BITS, wrong & !SIDE_BITS, strays].map(u16::count_ones);
            let is_switched_off = group.tiles.iter().all(|tile| tile.probability <= 0.0);
            // Of two equally wrong tiles, the one that keeps an edge on the wanted side shows the outline better.
            (faults, is_switched_off, (wrong & group.own_bits).count_ones(), index)
        });
        ranked.min().map(|(faults, _, _, index)| (index, faults == [0; 3]))
    }

    /// Whether a strip one cell wide comes out right. A terrain with a single pattern has no edges to get wrong.
    pub fn draws_thin_features(&self, boundary: i32) -> bool {
        const LEFT_AND_RIGHT: u8 = 0b0001_0001;
        let has_strip = |neighbors| {
            self.nearest(self.wanted(0, neighbors), boundary).is_some_and(|(_, is_exact)| is_exact)
        };
        let has_sides = self.model.mode(self.terrain) != TerrainMode::Corners;
        self.is_dual
            || self.groups.len() == 1
            || (has_sides && has_strip(LEFT_AND_RIGHT) && has_strip(LEFT_AND_RIGHT << 2))
    }

    /// The collision in the middle of a large area, and whether the rim has any.
    pub fn collision(&self) -> (Collision, bool) {
        let inner = self
            .nearest(self.bits_in_use, EMPTY)
            .map(|(group, _)| self.groups[group].tiles[0].collision);
        let mut tiles = self.groups.iter().flat_map(|group| &group.tiles);
        (inner.unwrap_or(Collision::None), tiles.any(|tile| tile.collision != Collision::None))
    }

    /// The bits that are neither the terrain nor its boundary.
    fn stray_bits(&self, group: &Group, boundary: i32) -> u16 {
        self.bits_in_use & !group.own_bits & !bits_of(group.tiles[0], boundary)
    }
}

pub(super) fn bits_of(tile: &Tile, terrain: i32) -> u16 {
    tile.bits
        .iter()
        .enumerate()
        .fold(0, |bits, (bit, &value)| bits | u16::from(value == terrain) << bit)
}
