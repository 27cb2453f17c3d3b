//! Reads the node's properties into checked values. Nothing here changes the scene.

use super::Generator;
use crate::Outcome;
use crate::art::{Art, Supplies};
use crate::stage::{Drawing, Slot, Stage, own_tile_set};
use dungeon_core::settings::Theme;
use dungeon_core::{Dungeon, Plan};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::sync::Arc;

/// A painted cell costs the engine about 330 bytes, so a larger map would take gigabytes.
const MAX_PAINTED_SIDE: i64 = 2048;

const LAYER_KEYS: [&str; 3] = ["floor_layer", "wall_layer", "decor_layer"];

pub fn plan(this: &Generator) -> Outcome<Plan> {
    let mut settings = this.bind().settings().bind().to_core()?;
    super::sample_layer::read_into(&mut settings, this)?;
    check_paintable(settings.width, settings.height)?;
    Plan::new(&settings).map_err(|error| error.to_string())
}

pub fn new_dungeon(this: &Generator, seed: i64) -> Outcome<Dungeon> {
    dungeon_core::generate(&plan(this)?, seed).map_err(|error| error.to_string())
}

pub fn current_or_next(this: &Generator) -> Outcome<Arc<Dungeon>> {
    let (current, seed) = (this.bind().held.dungeon(), this.bind().seed);
    current.map_or_else(
        || new_dungeon(this, seed).map(Arc::new),
        |current| Ok(current.bind().dungeon.clone()),
    )
}

pub fn drawing(this: &Generator, dungeon: &Arc<Dungeon>) -> Outcome<Drawing> {
    check_paintable(dungeon.map.cells.width().into(), dungeon.map.cells.height().into())?;
    let settings = this.bind().settings();
    let (scenes, room_scenes) = (settings.bind().scenes()?, settings.bind().room_scenes()?);
    Drawing::new(dungeon, art(this, dungeon.settings.theme)?, &scenes, &room_scenes)
}

pub fn art(this: &Generator, theme: Theme) -> Outcome<Art> {
    let supplies = supplies(this, theme)?;
    with_cache(this, |cache| Art::gather(&supplies, cache))
}

pub fn supplies(this: &Generator, theme: Theme) -> Outcome<Supplies> {
    let stage = stage(this)?;
    let layer_tile_sets = Slot::ASSIGNABLE.map(|slot| own_tile_set(&stage.layer(slot)?));
    let settings = this.bind().settings();
    let room_tile_set =
        settings.bind().room_scenes()?.values().map(|room| room.tile_set.clone()).next();
    let this = this.bind();
    Ok(Supplies {
        room_tile_set,
        skin: this.skin.clone(),
        layer_tile_sets,
        has_wall_layer_only: matches!(stage.assigned, [None, Some(_), _]),
        theme,
        placeholder_icons: this.placeholder_icons,
    })
}

/// Loading a resource can run scripts, so the cache leaves the node while it is in use.
pub fn with_cache<T>(this: &Generator, work: impl FnOnce(&mut crate::art::Cache) -> T) -> T {
    let mut cache = std::mem::take(&mut this.clone().bind_mut().cache);
    let result = work(&mut cache);
    this.clone().bind_mut().cache = cache;
    result
}

pub fn stage(this: &Generator) -> Outcome<Stage> {
    let mut stage = painted_stage(this);
    for ((assigned, id), key) in
        stage.assigned.iter_mut().zip(this.bind().assigned_layer_ids).zip(LAYER_KEYS)
    {
        let Some(id) = id else { continue };
        let layer = Gd::<TileMapLayer>::try_from_instance_id(id)
            .ok()
            .filter(|layer| !layer.is_queued_for_deletion());
        *assigned = Some(layer.ok_or_else(|| {
            format!("{key} is a layer that has been freed, but must be a TileMapLayer, or null for the generator to make its own")
        })?);
    }
    if let Some(decor) = &stage.assigned[2]
        && [Slot::Floor, Slot::Wall].iter().any(|&slot| stage.layer(slot).as_ref() == Some(decor))
    {
        return Err(format!(
            "decor_layer is \"{}\", but must not be the floor or wall layer, whose tiles decor would replace",
            decor.get_name()
        ));
    }
    Ok(stage)
}

/// Enough to measure or clear what is there, whatever is assigned now.
pub fn painted_stage(this: &Generator) -> Stage {
    Stage {
        root: this.clone().upcast(),
        assigned: Default::default(),
        painted: this.bind().painted_layers(),
    }
}

fn check_paintable(width: i64, height: i64) -> Outcome<()> {
    if width * height <= MAX_PAINTED_SIDE * MAX_PAINTED_SIDE {
        return Ok(());
    }
    Err(format!(
        "width x height is {width}x{height}, but must be at most {MAX_PAINTED_SIDE}x{MAX_PAINTED_SIDE} cells to be painted at once"
    ))
}
