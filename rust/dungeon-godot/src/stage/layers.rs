//! Which layer each kind of tile goes to, and making the ones that the user did not assign.

use super::cells::Footprint;
use super::own_nodes::raise_above;
use super::{CellSpace, Changes, Scenery, Slot, Stage, find_own, has_mark, other_scene_of};
use crate::art::{Art, is_bundled};
use dungeon_core::Rect;
use dungeon_core::tiles::Part;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

/// Remembers a TileSet that the generator gave a layer, and may therefore take back.
const LENT_META: &str = "_dungeon_lent_tile_set";

/// Marks a layer whose occlusion the generator switched off, and may therefore switch on again.
const OCCLUSION_META: &str = "_dungeon_paused_occlusion";
/// Godot holds 262,144 occluders in all, and logs an error for each one more.
const MAX_OCCLUDERS: usize = 200_000;

/// The layer's TileSet, unless the generator lent it.
pub fn own_tile_set(layer: &Gd<TileMapLayer>) -> Option<Gd<TileSet>> {
    let is_lent = |tile_set: &Gd<TileSet>| {
        layer.has_meta(LENT_META) && layer.get_meta(LENT_META) == tile_set.to_variant()
    };
    layer.get_tile_set().filter(|tile_set| !is_lent(tile_set))
}

impl Stage {
    /// The layer that `slot` would be painted on, if it exists yet.
    pub fn layer(&self, slot: Slot) -> Option<Gd<TileMapLayer>> {
        self.users_layer(slot).or_else(|| find_own(&self.root, slot.role()))
    }

    /// One assigned terrain layer takes both floor and wall.
    fn users_layer(&self, slot: Slot) -> Option<Gd<TileMapLayer>> {
        let [floor, wall, decor] = self.assigned.clone();
        match slot {
            Slot::Floor => floor.or(wall),
            Slot::Wall => wall.or(floor),
            Slot::Decor => decor,
            Slot::Items | Slot::Icons | Slot::Shadows => None,
        }
    }

    /// Makes and fits the layers that the scenery needs, the floor's first.
    pub(super) fn prepare_layers(
        &self,
        scenery: &Scenery,
        wall_count: usize,
        changes: &mut Changes,
    ) -> Vec<(Slot, Gd<TileMapLayer>)> {
        let mut prepared = Vec::new();
        let mut beneath: Vec<Gd<TileMapLayer>> = Vec::new();
        for slot in Slot::ALL.into_iter().filter(|&slot| scenery.needs(slot)) {
            let layer = self.layer(slot).unwrap_or_else(|| {
                let layer = TileMapLayer::new_alloc();
                self.adopt(&layer, slot.role(), &beneath, changes);
                layer
            });
            lend(slot, &layer, &scenery.art, beneath.first(), changes);
            if let (None, Some(floor)) = (self.users_layer(slot), beneath.first()) {
                self.align(slot, &layer, floor, scenery, changes);
                raise_above(&layer.clone().upcast(), &beneath, changes);
            }
            if matches!(slot, Slot::Wall | Slot::Shadows) {
                limit_occluders(&layer, wall_count, changes);
            }
            beneath.push(layer.clone());
            prepared.push((slot, layer));
        }
        prepared
    }

    /// Whether the floor or walls were painted from a TileSet that `art` does not describe. Saving a scene may copy one.
    pub fn has_other_tiles_than(&self, art: &Art) -> bool {
        [Part::Floor, Part::Wall].into_iter().any(|part| {
            let layer = self.layer(part.slot()).filter(|layer| self.painted.contains(layer));
            layer
                .and_then(|layer| layer.get_tile_set())
                .is_some_and(|own| !art.describes(part, &own))
        })
    }

    /// Removes the generator's own layers that nothing is left on.
    pub(super) fn drop_unused_layers(&self, used: &[Gd<TileMapLayer>], changes: &mut Changes) {
        for layer in
            Slot::ALL.iter().filter_map(|slot| find_own::<TileMapLayer>(&self.root, slot.role()))
        {
            if !used.contains(&layer)
                && layer.get_child_count() == 0
                && !layer.get_used_rect().has_area()
                && other_scene_of(&[layer.clone().upcast()]).is_none()
            {
                changes.remove(&layer.upcast());
            }
        }
    }

    /// Where cells would be if a dungeon were painted with `art` now.
    pub fn with_future_space<T>(&self, art: &Art, measure: impl FnOnce(&CellSpace) -> T) -> T {
        let mut probe = TileMapLayer::new_alloc();
        probe.set_tile_set(&art.floor_tile_set);
        let anchor = self.layer(Slot::Floor).map_or(self.root.clone(), Gd::upcast);
        let measured = measure(
            &CellSpace::new(
                probe.clone(),
                Footprint::new(Rect::default(), Slot::Floor, &art.painter),
            )
            .anchored_at(anchor),
        );
        probe.free();
        measured
    }

    /// Lays one of the generator's own layers over the floor's.
    fn align(
        &self,
        slot: Slot,
        layer: &Gd<TileMapLayer>,
        floor: &Gd<TileMapLayer>,
        scenery: &Scenery,
        changes: &mut Changes,
    ) {
        let space = CellSpace::new(floor.clone(), scenery.footprint(Slot::Floor));
        let mut transform = space.to_local_of(&self.root);
        if !slot.is_terrain() {
            transform = transform.translated_local(space.dual_grid_offset());
        }
        if let (Slot::Icons, Some(icons)) = (slot, &scenery.art.icons) {
            transform = transform.scaled_local(icons.scale);
        }
        changes.update(layer, "transform", &transform.to_variant());
    }
}

fn limit_occluders(layer: &Gd<TileMapLayer>, wall_count: usize, changes: &mut Changes) {
    let has_occluders =
        layer.get_tile_set().is_some_and(|set| set.get_occlusion_layers_count() > 0);
    let must_pause = has_occluders && wall_count > MAX_OCCLUDERS;
    let is_paused = has_mark(layer, OCCLUSION_META);
    if must_pause != is_paused && (is_paused || layer.is_occlusion_enabled()) {
        changes.set(layer, "occlusion_enabled", &(!must_pause).to_variant());
        changes.set_mark(layer, OCCLUSION_META, must_pause);
    }
}

/// `Art::gather` has made sure that this replaces no TileSet of the user's on the layers they can assign.
fn lend(
    slot: Slot,
    layer: &Gd<TileMapLayer>,
    art: &Art,
    floor: Option<&Gd<TileMapLayer>>,
    changes: &mut Changes,
) {
    let (tile_set, previous) = (art.tile_set_of(slot), layer.get_tile_set());
    if previous.as_ref() == Some(tile_set) {
        return;
    }
    changes.set(layer, "tile_set", &tile_set.to_variant());
    changes.set_meta(layer, LENT_META, &tile_set.to_variant());

    // The bundled pixel art blurs under the default filter.
    let filter = if slot == Slot::Icons || is_bundled(tile_set) {
        TextureFilter::NEAREST
    } else if previous.is_some_and(|previous| is_bundled(&previous))
        || layer.get_texture_filter() == TextureFilter::PARENT_NODE
    {
        floor.map_or(TextureFilter::PARENT_NODE, |floor| floor.get_texture_filter())
    } else {
        return;
    };
    changes.update(layer, "texture_filter", &filter.to_variant());
}
