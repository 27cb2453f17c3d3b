use super::reader::tile_id;
use crate::Outcome;
use crate::resources::{DungeonProp, check_scene};
use dungeon_core::tiles::{Part, TileId, fallback_ids};
use godot::classes::TileSet;
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The low bits of an alternative; the rest flip and transpose it.
pub const ALTERNATIVE_ID_BITS: u16 = 0x0FFF;

#[derive(Clone)]
pub enum Depiction {
    Tile(TileId),
    Scene(Gd<PackedScene>),
}

/// A skin's props, checked, with the variants of each id.
#[derive(Clone)]
pub struct PropTable(Rc<BTreeMap<String, Vec<Depiction>>>);

fn plain_id(part: Part) -> String {
    format!("plain_{}", part.name())
}

impl PropTable {
    /// Plain floor and wall tiles must be in the first two TileSets, and all others in the third.
    pub fn read(
        props: &Array<Option<Gd<DungeonProp>>>,
        [floor, wall, others]: [&Gd<TileSet>; 3],
    ) -> Outcome<Self> {
        let plain_ids = [(plain_id(Part::Floor), floor), (plain_id(Part::Wall), wall)];
        let mut table: BTreeMap<String, Vec<Depiction>> = BTreeMap::new();
        for (index, prop) in props.iter_shared().enumerate() {
            let prop = prop.filter(|prop| !prop.bind().id.is_empty());
            let prop = prop.ok_or_else(|| format!("skin.props[{index}] is empty, but must be a DungeonProp with an id; fill the slot or remove it"))?;
            let prop = prop.bind();
            let id = prop.id.to_string().trim().to_string();
            let plain_tile_set = plain_ids.iter().find(|plain| plain.0 == id).map(|plain| plain.1);
            let depiction = match &prop.scene {
                Some(scene) if plain_tile_set.is_none() => {
                    check_scene(scene, || format!("skin.props[{index}].scene"))?;
                    Depiction::Scene(scene.clone())
                }
                _ => Depiction::Tile(tile_of(&prop, plain_tile_set.unwrap_or(others)).ok_or_else(|| {
                    format!(
                        "skin.props[{index}] ({id}) is source {}, tile {}, alternative {}, but must be a tile of the TileSet",
                        prop.source_id, prop.atlas_coords, prop.alternative
                    )
                })?),
            };
            table.entry(id).or_default().push(depiction);
        }
        Ok(Self(Rc::new(table)))
    }

    pub fn of_one(id: &str, depiction: Depiction) -> Self {
        Self(Rc::new([(id.into(), vec![depiction])].into()))
    }

    /// The variants of `id`, or of the longest shorter form that has any.
    pub fn find(&self, id: &str) -> Option<&[Depiction]> {
        fallback_ids(id).find_map(|id| self.0.get(id)).map(Vec::as_slice)
    }

    pub fn plain_tiles(&self, part: Part) -> Vec<TileId> {
        let variants = self.0.get(&plain_id(part)).into_iter().flatten();
        variants
            .filter_map(
                |variant| if let Depiction::Tile(tile) = variant { Some(*tile) } else { None },
            )
            .collect()
    }
}

fn tile_of(prop: &DungeonProp, tile_set: &Gd<TileSet>) -> Option<TileId> {
    tile_id(prop.source_id, prop.atlas_coords, prop.alternative)
        .filter(|&tile| has_tile(tile_set, tile))
}

pub fn has_tile(tile_set: &Gd<TileSet>, tile: TileId) -> bool {
    let source =
        tile_set.has_source(tile.source.into()).then(|| tile_set.get_source(tile.source.into()));
    let (coords, alternative) =
        (Vector2i::new(tile.x.into(), tile.y.into()), tile.alternative & ALTERNATIVE_ID_BITS);
    source.flatten().is_some_and(|source| {
        source.has_tile(coords) && source.has_alternative_tile(coords, alternative.into())
    })
}
