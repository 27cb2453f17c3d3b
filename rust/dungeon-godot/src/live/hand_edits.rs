//! Makes what was painted by hand on a stored dungeon a part of it.

use super::Live;
use crate::art::{has_tile, tile_at, wall_tiles};
use crate::convert;
use crate::stage::{Drawing, PlacedScene, Slot, for_each_tile};
use dungeon_core::play::HandTile;
use dungeon_core::tiles::{Part, TileId};
use dungeon_core::{Cell, CellKind};
use std::collections::BTreeSet;

/// Where a table's scene has been assigned or removed since painting, a tile too many or too few is no hand edit.
struct Swapped {
    stale_tiles: BTreeSet<Cell>,
    scenes: BTreeSet<Cell>,
}

impl Live {
    /// `late` are the spawns that are painted as tiles, but have a scene by now.
    pub(super) fn take_in_hand_edits(&self, drawing: &Drawing, late: &[PlacedScene]) {
        let swapped = Swapped {
            stale_tiles: late.iter().map(|placed| placed.first_cell).collect(),
            scenes: self.instances.borrow().keys().map(|key| key.0).collect(),
        };
        let edited = self.record_differences(drawing, &swapped, false);
        if edited.is_empty() || self.scenery.art.painter.is_dual_grid {
            return;
        }
        let art = &self.scenery.art;
        let terrain =
            self.layers.iter().filter(|own| own.1[0].is_terrain()).map(|(layer, slots)| {
                let tile_set = art.tile_set_of(slots[0]);
                let mut walls = wall_tiles(tile_set, &art.look).unwrap_or_default();
                walls.extend(&art.look.parts[Part::Wall as usize].plain_tiles);
                (layer, tile_set, walls)
            });
        let terrain: Vec<_> = terrain.collect();

        for cell in edited {
            let coords = convert::vector(self.space.to_layer_cell(cell));
            let tiles = terrain.iter().filter_map(|(layer, tile_set, walls)| {
                let tile = tile_at(layer, coords).filter(|&tile| has_tile(tile_set, tile))?;
                Some(walls.contains(&tile))
            });
            // Where only floor or only wall is painted, an empty cell is the other.
            let unpainted =
                [Part::Floor, Part::Wall].into_iter().find(|&part| !art.painter.paints(part));
            let Some(is_wall) = tiles.max().or(unpainted.map(|part| part == Part::Wall)) else {
                continue;
            };
            // A lake's own tiles may have no collision.
            if self.model.get().map.kind(cell) != CellKind::Liquid || !self.is_liquid_at(cell) {
                self.model.edit(|dungeon| dungeon.repaint(cell, !is_wall));
            }
        }
        let redrawn = self.scenery.draw(&self.model.get(), self.scenery.extent());
        self.record_differences(&redrawn, &swapped, true);
    }

    fn is_liquid_at(&self, cell: Cell) -> bool {
        let tile =
            self.layers[0].0.get_cell_tile_data(convert::vector(self.space.to_layer_cell(cell)));
        let liquid = self.scenery.art.painter.terrain(Part::Liquid);
        tile.zip(liquid).is_some_and(|(tile, own)| {
            (tile.get_terrain_set(), tile.get_terrain()) == (own.set, own.index)
        })
    }

    /// Keeps every tile that differs from a fresh drawing. Returns the cells where floor or wall does.
    fn record_differences(
        &self,
        drawing: &Drawing,
        swapped: &Swapped,
        is_leftover: bool,
    ) -> BTreeSet<Cell> {
        let mut edited = BTreeSet::new();
        for (layer, slots) in &self.layers {
            let bounds = self.scenery.footprint(slots[0]).bounds;
            let mut unmatched = self.tiles_on(slots, drawing, bounds);
            let mut differences: Vec<(Cell, Option<TileId>)> = Vec::new();
            for_each_tile(layer, |coords, tile| {
                let cell = self.space.to_dungeon_cell(coords);
                if bounds.contains(cell) && unmatched[cell].take() != Some(tile) {
                    differences.push((cell, Some(tile)));
                }
            });
            differences.extend(
                bounds.cells().filter(|&cell| unmatched[cell].is_some()).map(|cell| (cell, None)),
            );

            differences.retain(|(cell, tile)| {
                let excused = if tile.is_some() { &swapped.stale_tiles } else { &swapped.scenes };
                slots[0].is_terrain() || !excused.contains(cell)
            });
            for (cell, tile) in differences {
                // On a shared layer, the first slot takes the tile and the others are emptied.
                for (&slot, tile) in slots.iter().zip([tile, None]) {
                    let tile = HandTile { tile, is_leftover };
                    self.model
                        .edit(|dungeon| dungeon.history.hand_tiles.insert((cell, slot), tile));
                }
                edited.extend((slots[0] <= Slot::Wall).then_some(cell));
            }
        }
        edited
    }
}
