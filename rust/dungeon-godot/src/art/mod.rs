//! Works out what to paint with, from the skin, the layers' TileSets and the bundled skins.
//! Nothing here changes the scene.

mod atlas;
mod bundled;
mod cache;
mod icons;
mod lighting;
mod prop_table;
mod reader;
mod walls;

pub use atlas::{atlas_image, atlas_of, tile_data};
pub use bundled::{SkinRequest, is_bundled, is_in_skins_folder, preset_path};
pub use cache::Cache;
pub use icons::Icons;
pub use lighting::Lighting;
pub use prop_table::{ALTERNATIVE_ID_BITS, Depiction, PropTable, has_tile};
pub use reader::{TileGrid, grid};
pub use walls::{tile_at, wall_tiles};

use crate::Outcome;
use crate::resources::DungeonSkin;
use dungeon_core::settings::Theme;
use dungeon_core::tiles::{Look, PART_COUNT, Painter, Part, Slot, TileSetModel};
use godot::classes::{AtlasTexture, TileSet};
use godot::prelude::*;
use std::sync::Arc;

/// The TileSets and skin that the user has given, all optional.
pub struct Supplies {
    pub skin: Option<Gd<DungeonSkin>>,
    /// The TileSets that the floor, wall and decor layers have of their own.
    pub layer_tile_sets: [Option<Gd<TileSet>>; 3],
    pub has_wall_layer_only: bool,
    /// That of a hand-made room, for when nothing else gives one.
    pub room_tile_set: Option<Gd<TileSet>>,
    pub theme: Theme,
    pub placeholder_icons: bool,
}

pub struct Art {
    pub floor_tile_set: Gd<TileSet>,
    pub wall_tile_set: Gd<TileSet>,
    pub prop_tile_set: Gd<TileSet>,
    pub models: [Arc<TileSetModel>; PART_COUNT],
    pub look: Look,
    pub painter: Arc<Painter>,
    /// Searched in order for each prop; their tiles are in `prop_tile_set`.
    pub props: Vec<PropTable>,
    /// For things that no prop draws.
    pub icons: Option<Icons>,
    /// For a dark level whose walls cast no shadow of their own.
    pub shadow_tile_set: Option<Gd<TileSet>>,
}

impl Supplies {
    /// The user's TileSets for floor and wall, if they gave any.
    pub fn terrain_tile_sets(&self) -> Option<[Gd<TileSet>; 2]> {
        let [floor, wall, _] = self.layer_tile_sets.clone();
        let shared = self
            .skin_tile_set()
            .or(floor.clone())
            .or(wall.clone())
            .or(self.room_tile_set.clone())?;
        Some([floor, wall].map(|own| own.unwrap_or(shared.clone())))
    }

    pub fn look(&self) -> Look {
        let of_skin = self.skin.as_ref().map(|skin| skin.bind().look()).unwrap_or_default();
        Look { is_on_wall_layer_only: self.has_wall_layer_only, ..of_skin }
    }

    fn skin_tile_set(&self) -> Option<Gd<TileSet>> {
        self.skin.as_ref()?.bind().tile_set.clone()
    }

    fn check_skin_fits_layers(&self) -> Outcome<()> {
        let Some(of_skin) = self.skin_tile_set() else { return Ok(()) };
        let mut layers =
            ["floor_layer", "wall_layer", "decor_layer"].into_iter().zip(&self.layer_tile_sets);
        match layers.find(|(_, own)| own.as_ref().is_some_and(|own| *own != of_skin)) {
            Some((key, _)) => Err(format!(
                "skin.tile_set is not the TileSet of {key}, but must be the same one or empty, since a layer's TileSet is never replaced"
            )),
            None => Ok(()),
        }
    }
}

impl Art {
    pub fn tile_set(&self, part: Part) -> &Gd<TileSet> {
        self.tile_set_of(part.slot())
    }

    pub fn tile_set_of(&self, slot: Slot) -> &Gd<TileSet> {
        match (slot, &self.icons, &self.shadow_tile_set) {
            (Slot::Floor, ..) => &self.floor_tile_set,
            (Slot::Wall, ..) => &self.wall_tile_set,
            (Slot::Icons, Some(icons), _) => &icons.tile_set,
            (Slot::Shadows, _, Some(shadows)) => shadows,
            _ => &self.prop_tile_set,
        }
    }

    /// Whether it has the tiles that `part` is painted from.
    pub fn describes(&self, part: Part, tile_set: &Gd<TileSet>) -> bool {
        tile_set == self.tile_set(part)
            || reader::read(tile_set).is_ok_and(|own| own == *self.models[part as usize])
    }

    /// The variants of a prop, and the layer for those that are tiles: `slot`, unless only an icon draws it.
    pub fn find(&self, id: &str, slot: Slot) -> Option<(&[Depiction], Slot)> {
        let in_skin = self.props.iter().find_map(|table| table.find(id)).map(|own| (own, slot));
        in_skin.or_else(|| Some((self.icons.as_ref()?.find(id)?, Slot::Icons)))
    }

    pub fn texture_of(&self, id: &str) -> Option<Gd<AtlasTexture>> {
        let (variants, slot) = self.find(id, Slot::Items)?;
        let Depiction::Tile(tile) = variants[0] else { return None };
        let atlas = atlas_of(self.tile_set_of(slot), tile.source.into())?;
        let mut texture = AtlasTexture::new_gd();
        texture.set_atlas(atlas.get_texture().as_ref());
        texture.set_region(
            atlas.get_tile_texture_region(Vector2i::new(tile.x.into(), tile.y.into())).to_rect2(),
        );
        Some(texture)
    }

    pub fn gather(supplies: &Supplies, cache: &mut Cache) -> Outcome<Self> {
        supplies.check_skin_fits_layers()?;
        let [floor_tile_set, wall_tile_set] = match supplies.terrain_tile_sets() {
            Some(tile_sets) => tile_sets,
            None => {
                let bundled = cache.bundled(supplies.theme)?.tile_set;
                [bundled.clone(), bundled]
            }
        };
        let prop_tile_set = supplies.layer_tile_sets[2].clone().unwrap_or(floor_tile_set.clone());
        if [&wall_tile_set, &prop_tile_set]
            .iter()
            .any(|other| reader::grid(other) != reader::grid(&floor_tile_set))
        {
            return Err("the TileSets of floor_layer, wall_layer and decor_layer must have the same tile size, shape and layout".into());
        }

        let own_props = supplies.skin.as_ref().map(|skin| {
            PropTable::read(&skin.bind().props, [&floor_tile_set, &wall_tile_set, &prop_tile_set])
        });
        let mut props: Vec<PropTable> = own_props.transpose()?.into_iter().collect();
        let mut look = supplies.look();
        for part in [Part::Floor, Part::Wall] {
            look.parts[part as usize].plain_tiles =
                props.iter().flat_map(|table| table.plain_tiles(part)).collect();
        }
        let mut icons = None;
        if let Some(theme) = bundled::theme_of(&prop_tile_set) {
            props.push(cache.bundled(theme)?.props);
        } else if supplies.placeholder_icons {
            icons = Some(cache.icons(supplies.theme, &floor_tile_set)?);
        }

        look.allow_for_props(|id| props.iter().any(|table| table.find(id).is_some()));

        let models = cache.models([&floor_tile_set, &wall_tile_set])?;
        let painter = cache.painter(&models, look.clone())?;
        let shadow_tile_set = None;
        Ok(Self {
            floor_tile_set,
            wall_tile_set,
            prop_tile_set,
            models,
            look,
            painter,
            props,
            icons,
            shadow_tile_set,
        })
    }

    pub fn add_lighting(&mut self, cache: &mut Cache) {
        let lighting = cache.lighting(&self.floor_tile_set);
        self.props.push(lighting.props);
        let has_occluders = self.wall_tile_set.get_occlusion_layers_count() > 0;
        self.shadow_tile_set = (!has_occluders).then_some(lighting.shadow_tile_set);
    }
}
