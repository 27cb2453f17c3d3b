//! Decides what paints each part: what the skin names, or else a guess.

use super::{PART_COUNT, Part, Terrain, TileError, TileId, TileSetModel, guess};

/// A skin's number for a terrain set, terrain or boundary.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pick {
    #[default]
    Automatic,
    None,
    Index(i32),
}

/// A skin's wishes for one part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartLook {
    pub terrain_set: Pick,
    pub terrain: Pick,
    pub boundary: Pick,
    /// Painted without autotiling when no terrain is named.
    pub plain_tiles: Vec<TileId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub parts: [PartLook; PART_COUNT],
    /// None recognises a dual-grid set by its tiles.
    pub dual_grid: Option<bool>,
    /// The user assigned a wall layer and no floor layer, which hints at what the tiles are.
    pub is_on_wall_layer_only: bool,
    /// A prop draws liquid over the floor.
    pub has_liquid_prop: bool,
    /// A prop covers each bridge, so liquid needs no shore there.
    pub has_bridge_prop: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Nothing,
    Terrain(Terrain),
    Tiles(Vec<TileId>),
}

impl Source {
    pub fn terrain(&self) -> Option<Terrain> {
        if let Self::Terrain(terrain) = *self { Some(terrain) } else { None }
    }
}

/// `models` holds the TileSet of each part's layer; parts that share a TileSet share a reference.
pub fn choose_sources(
    models: [&TileSetModel; PART_COUNT],
    look: &Look,
) -> Result<[Source; PART_COUNT], TileError> {
    let mut sources: [Option<Source>; PART_COUNT] = Default::default();
    for &part in Part::ALL {
        sources[part as usize] =
            named_source(models[part as usize], part, &look.parts[part as usize])?;
    }
    if look.has_liquid_prop {
        sources[Part::Liquid as usize].get_or_insert(Source::Nothing);
    }
    guess::fill_in(&mut sources, models, look);
    Ok(sources.map(|source| source.unwrap_or(Source::Nothing)))
}

/// None leaves the part to be guessed.
fn named_source(
    model: &TileSetModel,
    part: Part,
    look: &PartLook,
) -> Result<Option<Source>, TileError> {
    let set = match look.terrain_set {
        Pick::None => return Ok(Some(Source::Nothing)),
        Pick::Index(set) => set,
        Pick::Automatic => 0,
    };
    let refusal = |suffix: &str, value: i32| {
        let terrains: Vec<String> =
            model.terrains().map(|terrain| model.describe(terrain).to_string()).collect();
        let choices = if terrains.is_empty() { "no terrains".into() } else { terrains.join(", ") };
        TileError(format!(
            "skin.{}_{suffix} is {value}, but must be -2 (automatic), -1 (none) or exist in the TileSet, which has {choices}",
            part.name()
        ))
    };
    let terrains = usize::try_from(set).ok().and_then(|set| model.terrain_sets.get(set));
    if terrains.is_none() && look.terrain_set != Pick::Automatic && look.terrain != Pick::None {
        return Err(refusal("terrain_set", set));
    }
    let count = terrains.map_or(0, |terrains| terrains.names.len() as i32);
    match look.terrain {
        Pick::Index(index) if (0..count).contains(&index) => {
            Ok(Some(Source::Terrain(Terrain { set, index })))
        }
        Pick::Index(index) => Err(refusal("terrain", index)),
        Pick::None => Ok(Some(Source::Nothing)),
        Pick::Automatic => {
            Ok((!look.plain_tiles.is_empty()).then(|| Source::Tiles(look.plain_tiles.clone())))
        }
    }
}

impl Look {
    /// Notes the props that change how terrain is painted.
    pub fn allow_for_props(&mut self, has_prop: impl Fn(&str) -> bool) {
        self.has_liquid_prop = has_prop(super::LIQUID_ID);
        self.has_bridge_prop = has_prop("bridge/horizontal") && has_prop("bridge/vertical");
    }
}
