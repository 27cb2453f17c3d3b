//! Reads the node's properties into checked values. Nothing here changes the scene.

use super::Generator;
use crate::Outcome;
use crate::art::{Art, Supplies};
use crate::generated::GeneratedDungeon;
use crate::live::Chunks;
use crate::stage::{Scenery, Slot, Stage, own_tile_set};
use dungeon_core::settings::{Feature, Theme};
use dungeon_core::{Dungeon, Plan, Settings};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::sync::Arc;

/// A painted cell costs the engine about 330 bytes, so a larger map would take gigabytes.
const MAX_PAINTED_SIDE: i64 = 2048;

/// Godot holds 262,144, and leaves walls without collision after that. The rest is for the game, and for error.
const MAX_SHAPES: i64 = 240_000;
const MOST_CELLS_UNCHECKED: i64 = 256 * 256;

const LAYER_KEYS: [&str; 3] = ["floor_layer", "wall_layer", "decor_layer"];

pub fn settings(this: &Generator) -> Outcome<Settings> {
    let mut settings = this.bind().settings().bind().to_core()?;
    super::sample_layer::read_into(&mut settings, this)?;
    Ok(settings)
}

pub fn plan(this: &Generator) -> Outcome<Plan> {
    let plan = Plan::new(&settings(this)?).map_err(|error| error.to_string())?;
    check_paintable(this, plan.floor_settings().width, plan.floor_settings().height)?;
    Ok(plan)
}

/// What decides how a floor looks.
#[derive(Clone, Copy)]
pub struct Styling {
    theme: Theme,
    floor_number: i64,
    is_dark: bool,
}

impl Styling {
    pub fn of(floor: &Settings) -> Self {
        Self {
            theme: floor.theme,
            floor_number: floor.floor_number,
            is_dark: floor.has(Feature::Dark),
        }
    }

    /// For the floor that would be generated now, even if the settings are wrong.
    pub fn of_next(this: &Generator) -> Self {
        let settings = this.bind().settings();
        let settings = settings.bind();
        Self { theme: settings.theme(), floor_number: settings.floor_number(), is_dark: false }
    }
}

pub fn new_dungeon(this: &Generator, seed: i64) -> Outcome<Dungeon> {
    dungeon_core::generate(&plan(this)?, seed).map_err(|error| error.to_string())
}

pub fn current_or_next(this: &Generator) -> Outcome<Arc<Dungeon>> {
    let (current, seed) = (this.bind().held.snapshot(), this.bind().seed);
    current.map_or_else(|| new_dungeon(this, seed).map(Arc::new), Ok)
}

pub fn scenery(this: &Generator, dungeon: &Gd<GeneratedDungeon>) -> Outcome<Scenery> {
    let styling = Styling::of(&dungeon.bind().model.get().settings);
    let (settings, floor) = (this.bind().settings(), styling.floor_number);
    let (scenes, room_scenes) =
        (settings.bind().scenes(Some(floor))?, settings.bind().room_scenes(floor)?);
    let art = art(this, styling)?;
    Scenery::new(&dungeon.bind().model.get(), art, &scenes, &room_scenes)
}

/// Whether the skin has been given other tiles since the held dungeon was painted.
pub fn is_restyled(this: &Generator) -> bool {
    let styling = this.bind().held.snapshot().map(|dungeon| Styling::of(&dungeon.settings));
    let art = styling.and_then(|styling| art(this, styling).ok());
    art.zip(stage(this).ok()).is_some_and(|(art, stage)| stage.has_other_tiles_than(&art))
}

pub fn art(this: &Generator, styling: Styling) -> Outcome<Art> {
    let supplies = supplies(this, styling)?;
    with_cache(this, |cache| {
        let mut art = Art::gather(&supplies, cache)?;
        if styling.is_dark {
            art.add_lighting(cache);
        }
        Ok(art)
    })
}

pub fn supplies(
    this: &Generator,
    Styling { theme, floor_number, .. }: Styling,
) -> Outcome<Supplies> {
    let stage = stage(this)?;
    let layer_tile_sets = Slot::ASSIGNABLE.map(|slot| own_tile_set(&stage.layer(slot)?));
    let settings = this.bind().settings();
    let room_tile_set = settings
        .bind()
        .room_scenes(floor_number)?
        .values()
        .map(|room| room.tile_set.clone())
        .next();
    let this = this.bind();
    Ok(Supplies {
        room_tile_set,
        skin: settings.bind().skin_of_floor(floor_number).or(this.skin.clone()),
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

pub fn check_paintable(this: &Generator, width: i64, height: i64) -> Outcome<()> {
    let is_streamed = this.bind().stream_distance_for(width * height).is_some();
    if is_streamed || width * height <= MAX_PAINTED_SIDE * MAX_PAINTED_SIDE {
        return Ok(());
    }
    Err(format!(
        "width x height is {width}x{height}, but must be at most {MAX_PAINTED_SIDE}x{MAX_PAINTED_SIDE} cells to be painted at once; in a running game, assign player to paint only the cells near it"
    ))
}

/// `distance` is the one to stream with, if any.
pub fn check_collision_fits(
    this: &Generator,
    scenery: &Scenery,
    dungeon: &Dungeon,
    distance: Option<i32>,
) -> Outcome<()> {
    let map = dungeon.map.cells.bounds();
    let cells = Chunks::most_cells(map, distance);
    if cells <= MOST_CELLS_UNCHECKED {
        return Ok(());
    }
    let shapes = stage(this)?.expected_shapes(scenery, dungeon, cells);
    if shapes <= MAX_SHAPES {
        return Ok(());
    }
    let remedy = if distance.is_some() {
        "lower stream_distance"
    } else {
        "make the map smaller, or in a running game assign player to paint only the cells near it"
    };
    Err(format!(
        "the tiles of this {}x{} map would need about {},000 collision shapes, but must need at most {},000, as Godot holds few more; {remedy}",
        map.width(),
        map.height(),
        shapes.div_euclid(1000) + 1,
        MAX_SHAPES / 1000
    ))
}
