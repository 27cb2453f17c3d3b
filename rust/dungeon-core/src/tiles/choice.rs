//! Decides what paints each part: what the skin names, or else a guess from names and collision.

use super::patterns::{Patterns, bits_of};
use super::{
    Collision, EMPTY, PART_COUNT, Part, Terrain, TerrainMode, TileError, TileId, TileSetModel,
};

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

    // The surest guesses go first, and a terrain serves only one part.
    let open_parts = Part::ALL.iter().copied().filter(|&part| sources[part as usize].is_none());
    let mut guesses: Vec<_> =
        open_parts.flat_map(|part| guesses(models[part as usize], part, look)).collect();
    guesses.sort_by_key(|&(score, part, _)| (part == Part::Face, -score));
    for (_, part, terrain) in guesses {
        let is_taken = sources.iter().zip(models).any(|(source, model)| {
            std::ptr::eq(model, models[part as usize]) && *source == Some(Source::Terrain(terrain))
        });
        if !is_taken {
            sources[part as usize].get_or_insert(Source::Terrain(terrain));
        }
    }

    for part in [Part::Floor, Part::Wall] {
        let model = models[part as usize];
        if model.tiles.iter().all(|tile| tile.terrain == EMPTY && bits_of(tile, EMPTY) == u16::MAX)
        {
            sources[part as usize].get_or_insert_with(|| guess_plain_tile(model, part));
        }
    }
    Ok(sources.map(|source| source.unwrap_or(Source::Nothing)))
}

/// A set made for a dual grid has corner tiles with no centre that mix two terrains.
pub(super) fn is_drawn_for_dual_grid(model: &TileSetModel, terrain: Terrain) -> bool {
    let corners = model.geometry.bits_in_use(TerrainMode::Corners);
    let mixed = model.tiles.iter().filter(|tile| {
        let own = bits_of(tile, terrain.index);
        tile.terrain_set == terrain.set
            && tile.terrain == EMPTY
            && own != 0
            && corners & !own & !bits_of(tile, EMPTY) != 0
    });
    model.mode(terrain) == TerrainMode::Corners && mixed.count() >= 8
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

/// Each terrain that could paint `part`, with how well it would.
fn guesses(model: &TileSetModel, part: Part, look: &Look) -> Vec<(i32, Part, Terrain)> {
    let wanted_set = look.parts[part as usize].terrain_set;
    let terrains = model
        .terrains()
        .filter(|terrain| [Pick::Automatic, Pick::Index(terrain.set)].contains(&wanted_set));
    terrains.filter_map(|terrain| Some((score(model, terrain, part)?, part, terrain))).collect()
}

const FLOOR_WORDS: &[&str] =
    &["floor", "ground", "grass", "dirt", "path", "road", "sand", "carpet", "pave", "soil"];
const WALL_WORDS: &[&str] =
    &["wall", "brick", "rock", "cliff", "ceiling", "roof", "platform", "block", "solid", "hedge"];
/// Things that stop a walker, and so can stand in for a wall.
const BARRIER_WORDS: &[&str] = &["water", "lava", "hole", "pit", "void", "river", "sea", "chasm"];
const FACE_WORDS: &[&str] = &["face", "front", "facade"];

/// None rules the terrain out. Collision outweighs names, since it decides whether the dungeon plays.
fn score(model: &TileSetModel, terrain: Terrain, part: Part) -> Option<i32> {
    let patterns = Patterns::of(model, terrain, is_drawn_for_dual_grid(model, terrain));
    patterns.groups.first()?;
    let completeness = (patterns.boundary(None).1 * 60 / patterns.required().len()) as i32;
    let words = words_of(model.name(terrain));
    let says =
        |list: &[&str]| words.iter().any(|word| list.iter().any(|known| word.starts_with(known)));
    let (inner, has_collision) = patterns.collision();
    let is_solid = inner == Collision::Solid;
    let has_walls_on_its_rim = has_collision && inner == Collision::None;

    let points = |cases: &[(bool, i32)]| {
        cases.iter().map(|&(applies, points)| i32::from(applies) * points).sum::<i32>()
    };
    match part {
        Part::Floor if is_solid => None,
        Part::Floor => Some(
            completeness
                + points(&[
                    (says(&["floor"]), 40),
                    (says(FLOOR_WORDS), 60),
                    (has_walls_on_its_rim, 80),
                    (says(WALL_WORDS) || says(BARRIER_WORDS) || says(FACE_WORDS), -40),
                ]),
        ),
        Part::Wall if says(FLOOR_WORDS) && !says(WALL_WORDS) && !has_collision => None,
        Part::Wall => Some(
            completeness
                + points(&[
                    (is_solid, 100),
                    (says(WALL_WORDS), 40),
                    (says(&["top", "ceiling", "roof"]), 20),
                    (says(BARRIER_WORDS), 30),
                    (says(FACE_WORDS) || says(FLOOR_WORDS), -30),
                ]),
        ),
        // Once the wall has been chosen, a second terrain called a wall is its face.
        Part::Face => {
            (says(FACE_WORDS) || says(&["wall"])).then(|| points(&[(says(FACE_WORDS), 1)]))
        }
    }
}

/// Lower-case words, split at anything but letters and before capitals.
fn words_of(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower_case = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (letter.is_uppercase() && after_lower_case) {
            words.push(String::new());
        }
        after_lower_case = letter.is_lowercase();
        words
            .last_mut()
            .into_iter()
            .for_each(|word| word.extend(letter.to_lowercase().filter(|c| c.is_alphabetic())));
    }
    words
}

/// The first free tile is the floor. The wall is the first solid one, or else the next free one.
fn guess_plain_tile(model: &TileSetModel, part: Part) -> Source {
    let with = |collision| model.tiles.iter().filter(move |tile| tile.collision == collision);
    let tile = match part {
        Part::Floor => with(Collision::None).next(),
        _ => with(Collision::Solid)
            .chain(with(Collision::Edge))
            .chain(with(Collision::None).skip(1))
            .next(),
    };
    tile.map_or(Source::Nothing, |tile| Source::Tiles(vec![tile.id]))
}
