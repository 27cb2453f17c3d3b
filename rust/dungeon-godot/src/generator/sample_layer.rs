//! Turns the layer that the user painted into the text of `wfc_sample`, so that a dungeon's stored
//! settings replay it without the layer.

use super::Generator;
use crate::Outcome;
use crate::art::{tile_at, wall_tiles};
use dungeon_core::settings::{Algorithm, MAX_SAMPLE_SIDE, Settings};
use dungeon_core::tiles::{Look, TileId};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use std::collections::BTreeSet;

const KEY: &str = "wfc_sample_layer";

pub fn read_into(settings: &mut Settings, this: &Generator) -> Outcome<()> {
    let is_wfc = |floor| settings.on_floor(floor).is_ok_and(|own| own.algorithm == Algorithm::Wfc);
    if this.bind().sample_layer_id.is_none() || !settings.distinct_floors().into_iter().any(is_wfc)
    {
        return Ok(());
    }
    let layer = this.bind().get_wfc_sample_layer().ok_or_else(|| {
        format!("{KEY} is a layer that has been freed, but must be a TileMapLayer or null")
    })?;
    let tile_set = layer.get_tile_set().filter(|_| layer.get_used_rect().has_area());
    let tile_set = tile_set.ok_or_else(|| {
        format!("{KEY} is empty, but must have a TileSet and a small map painted with it")
    })?;
    let walls = wall_tiles(&tile_set, &look_for(&tile_set, this))?;
    settings.wfc_sample = draw(&layer, &walls)?.into();
    Ok(())
}

/// The skin's choice of terrains holds only for the TileSet that the generator paints with.
fn look_for(tile_set: &Gd<TileSet>, this: &Generator) -> Look {
    let supplies = super::inputs::supplies(this, super::inputs::Styling::of_next(this)).ok();
    let paints_with_it = |[_, wall]: [Gd<TileSet>; 2]| wall == *tile_set;
    supplies
        .filter(|supplies| supplies.terrain_tile_sets().is_some_and(paints_with_it))
        .map(|supplies| supplies.look())
        .unwrap_or_default()
}

/// Empty cells are rock, unless only walls were painted; then they are the floor between them.
fn draw(layer: &Gd<TileMapLayer>, walls: &BTreeSet<TileId>) -> Outcome<String> {
    let Rect2i { position, size } = layer.get_used_rect();
    if size.x.max(size.y) as usize > MAX_SAMPLE_SIDE {
        return Err(format!(
            "{KEY} is {}x{} cells, but must be at most {MAX_SAMPLE_SIDE}x{MAX_SAMPLE_SIDE}",
            size.x, size.y
        ));
    }
    let symbol = |cell| match tile_at(layer, cell) {
        None => ' ',
        Some(tile) if walls.contains(&tile) => '#',
        Some(_) => '.',
    };
    let row = |y| (0..size.x).map(|x| symbol(position + Vector2i::new(x, y))).collect();
    let text = (0..size.y).map(row).collect::<Vec<String>>().join("\n");
    let text = text.replace(' ', if text.contains('.') { "#" } else { "." });
    match [text.contains('#'), text.contains('.')] {
        [true, true] => Ok(text),
        [has_wall, _] => Err(format!(
            "{KEY} is all {}, but must have both wall (tiles with solid collision or of the wall terrain) and floor",
            if has_wall { "wall" } else { "floor" }
        )),
    }
}
