use super::bundled::{Bundled, ICONS_FILE, SKIN_FILE};
use super::{Icons, Lighting, reader};
use crate::Outcome;
use dungeon_core::settings::Theme;
use dungeon_core::tiles::{Look, PART_COUNT, Painter, Part, TileSetModel};
use godot::classes::TileSet;
use godot::prelude::*;
use std::sync::Arc;

const STALE: &str = "stale";

type Models = [Arc<TileSetModel>; PART_COUNT];

/// What the last generate read and compiled, kept until its sources change.
#[derive(Default)]
pub struct Cache {
    bundled: Option<Bundled>,
    icons: Option<(Theme, reader::TileGrid, Icons)>,
    lighting: Option<(reader::TileGrid, Lighting)>,
    readings: Vec<Reading>,
    painter: Option<(Models, Look, Arc<Painter>)>,
}

#[derive(Clone)]
struct Reading {
    tile_set: Gd<TileSet>,
    model: Arc<TileSetModel>,
    /// The TileSet's `changed` signal marks this object. Freeing it ends the connection.
    watch: Gd<RefCounted>,
}

impl Cache {
    pub fn bundled(&mut self, theme: Theme) -> Outcome<Bundled> {
        let cached = self.bundled.take().filter(|bundled| bundled.theme == theme);
        Ok(self.bundled.insert(cached.map_or_else(|| Bundled::load(theme, SKIN_FILE), Ok)?).clone())
    }

    pub fn icons(&mut self, theme: Theme, tile_set: &Gd<TileSet>) -> Outcome<Icons> {
        let grid = reader::grid(tile_set);
        let icons = match self.icons.take() {
            Some((cached_theme, cached_grid, icons))
                if (cached_theme, cached_grid) == (theme, grid) =>
            {
                icons
            }
            _ => Icons::fitted_to(grid, Bundled::load(theme, ICONS_FILE)?),
        };
        self.icons = Some((theme, grid, icons.clone()));
        Ok(icons)
    }

    pub fn lighting(&mut self, tile_set: &Gd<TileSet>) -> Lighting {
        let grid = reader::grid(tile_set);
        let cached = self.lighting.take().filter(|cached| cached.0 == grid);
        self.lighting.insert(cached.unwrap_or_else(|| (grid, Lighting::fitted_to(grid)))).1.clone()
    }

    /// The model for each part, from the TileSets of the floor and wall layers.
    pub fn models(&mut self, tile_sets: [&Gd<TileSet>; 2]) -> Outcome<Models> {
        self.readings.retain(|reading| {
            tile_sets.contains(&&reading.tile_set) && !reading.watch.has_meta(STALE)
        });
        let [floor, wall] = [self.model(tile_sets[0])?, self.model(tile_sets[1])?];
        Ok(std::array::from_fn(|part| {
            if Part::ALL[part].is_on_wall_layer() { wall.clone() } else { floor.clone() }
        }))
    }

    pub fn painter(&mut self, models: &Models, look: Look) -> Outcome<Arc<Painter>> {
        if let Some((cached_models, cached_look, painter)) = &self.painter
            && cached_models.iter().zip(models).all(|(a, b)| Arc::ptr_eq(a, b))
            && *cached_look == look
        {
            return Ok(painter.clone());
        }
        let painter = Painter::new(models.each_ref().map(Arc::as_ref), &look)
            .map_err(|error| error.to_string())?;
        Ok(self.painter.insert((models.clone(), look, Arc::new(painter))).2.clone())
    }

    fn model(&mut self, tile_set: &Gd<TileSet>) -> Outcome<Arc<TileSetModel>> {
        if let Some(reading) = self.readings.iter().find(|reading| reading.tile_set == *tile_set) {
            return Ok(reading.model.clone());
        }
        let model = Arc::new(reader::read(tile_set)?);
        let watch = RefCounted::new_gd();
        tile_set.clone().connect("changed", &watch.callable("set_meta").bind(vslice![STALE, true]));
        self.readings.push(Reading { tile_set: tile_set.clone(), model: model.clone(), watch });
        Ok(model)
    }
}
