//! Guesses what paints the parts that a skin leaves automatic, from names, collision and patterns.

use super::choice::{Look, Pick, Source};
use super::patterns::{Patterns, bits_of, is_drawn_for_dual_grid};
use super::{Collision, EMPTY, PART_COUNT, Part, Terrain, TerrainMode, TileSetModel};
use std::cmp::Reverse;

const FLOOR_WORDS: &[&str] =
    &["floor", "ground", "grass", "dirt", "path", "road", "sand", "carpet", "pave", "soil"];
const WALL_WORDS: &[&str] =
    &["wall", "brick", "rock", "cliff", "ceiling", "roof", "platform", "block", "solid", "hedge"];
/// Things that stop a walker, and so can stand in for a wall.
const BARRIER_WORDS: &[&str] = &["water", "lava", "hole", "pit", "void", "river", "sea", "chasm"];
const LIQUID_WORDS: &[&str] =
    &["liquid", "water", "lava", "lake", "river", "sea", "pond", "acid", "swamp", "magma"];
const FACE_WORDS: &[&str] = &["face", "front", "facade"];
/// Dual-grid tools need a terrain that stands for no terrain.
const BLANK_WORDS: &[&str] = &["any", "empty", "none", "nothing"];

type Models<'a> = [&'a TileSetModel; PART_COUNT];
/// None is still to be guessed.
type Sources = [Option<Source>; PART_COUNT];

/// How well a terrain would paint a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// An unlikely terrain is used only if its TileSet would otherwise paint nothing.
    is_likely: bool,
    points: i32,
}

/// What the guesses go by.
struct Clues<'a> {
    model: &'a TileSetModel,
    terrain: Terrain,
    is_dual: bool,
    boundary: i32,
    /// Of the patterns that a map can ask for.
    percent_drawn: i32,
    draws_areas: bool,
    inner: Collision,
    rim: Collision,
}

pub(super) fn fill_in(sources: &mut Sources, models: Models, look: &Look) {
    let is_open = sources.each_ref().map(Option::is_none);
    guess_terrains(sources, models, look);

    let [floor, wall] = [Part::Floor, Part::Wall].map(|part| part as usize);
    let is_shared = std::ptr::eq(models[floor], models[wall]);
    if look.is_on_wall_layer_only
        && is_open[floor]
        && sources[wall].is_none()
        && let Some(Source::Terrain(terrain)) = sources[floor]
        && Clues::of(models[floor], terrain).is_some_and(|clues| clues.could_be_either())
    {
        sources.swap(floor, wall);
    }

    for part in [Part::Floor, Part::Wall] {
        let model = models[part as usize];
        if model.tiles.iter().all(|tile| tile.terrain == EMPTY && bits_of(tile, EMPTY) == u16::MAX)
        {
            sources[part as usize].get_or_insert_with(|| plain_tile(model, part, is_shared));
        }
    }
}

/// The surest guesses go first, and a terrain serves only one part.
fn guess_terrains(sources: &mut Sources, models: Models, look: &Look) {
    let mut guesses = Vec::new();
    for &part in Part::ALL.iter().filter(|&&part| sources[part as usize].is_none()) {
        let (model, wanted_set) = (models[part as usize], look.parts[part as usize].terrain_set);
        let terrains = model
            .terrains()
            .filter(|terrain| [Pick::Automatic, Pick::Index(terrain.set)].contains(&wanted_set));
        for clues in terrains.filter_map(|terrain| Clues::of(model, terrain)) {
            let Some(mut fit) = clues.fit(part) else { continue };
            fit.is_likely &=
                look.dual_grid != Some(true) || model.mode(clues.terrain) == TerrainMode::Corners;
            // On a dual grid a shore drawn against empty would replace the floor's tile beneath it.
            fit.is_likely &=
                look.dual_grid != Some(true) || part != Part::Liquid || clues.boundary != EMPTY;
            guesses.push((part, fit, clues));
        }
    }
    guesses.sort_by_key(|&(part, fit, _)| (part > Part::Wall, Reverse(fit)));

    for (part, fit, clues) in guesses {
        let mut chosen = (sources.iter().zip(models))
            .filter_map(|(source, model)| Some((source.as_ref()?.terrain()?, model)));
        let has_rival = chosen.any(|(terrain, model)| {
            let is_on_other_grid =
                look.dual_grid.is_none() && is_drawn_for_dual_grid(model, terrain) != clues.is_dual;
            is_on_other_grid
                || (std::ptr::eq(model, clues.model)
                    && (!fit.is_likely || terrain == clues.terrain))
        });
        if !has_rival {
            sources[part as usize].get_or_insert(Source::Terrain(clues.terrain));
        }
    }
}

impl<'a> Clues<'a> {
    /// None if the terrain has no tiles.
    fn of(model: &'a TileSetModel, terrain: Terrain) -> Option<Self> {
        let is_dual = is_drawn_for_dual_grid(model, terrain);
        let patterns = Patterns::of(model, terrain, is_dual);
        patterns.groups.first()?;
        let boundary = patterns.boundary(None);
        Some(Self {
            model,
            terrain,
            is_dual,
            boundary,
            percent_drawn: (100 * patterns.count_drawn(boundary) / patterns.required.len()) as i32,
            draws_areas: patterns.draws_areas(boundary),
            inner: patterns.inner_collision(),
            rim: patterns.rim_collision(boundary),
        })
    }

    /// None rules the terrain out. Collision outweighs names, since it decides whether the dungeon plays.
    fn fit(&self, part: Part) -> Option<Fit> {
        match part {
            _ if self.says(BLANK_WORDS) && self.inner == Collision::None => None,
            Part::Floor => (self.inner == Collision::None).then(|| self.as_floor()),
            Part::Wall => Some(self.as_wall()),
            // Once the wall has been chosen, a second terrain called a wall is its face.
            Part::Face => (self.says(FACE_WORDS) || self.says(&["wall"]))
                .then(|| self.scored(true, &[(self.says(FACE_WORDS), 200)])),
            Part::Liquid => (self.says(LIQUID_WORDS) && self.draws_areas)
                .then(|| self.scored(true, &[(self.rim != Collision::None, 100)])),
        }
    }

    fn as_floor(&self) -> Fit {
        let says_otherwise =
            [WALL_WORDS, BARRIER_WORDS, LIQUID_WORDS, FACE_WORDS].iter().any(|w| self.says(w));
        let beneath = Terrain { index: self.boundary, ..self.terrain };
        let lies_on_another_floor =
            self.boundary != EMPTY && says(self.model.name(beneath), FLOOR_WORDS);
        self.scored(
            self.says(FLOOR_WORDS)
                || self.has_walls_on_its_rim()
                || (self.draws_areas && !says_otherwise),
            &[
                (self.says(&["floor"]), 40),
                (self.says(FLOOR_WORDS), 60),
                // Such a rim shows a floor that is not called one, but an open floor is the safer.
                (self.has_walls_on_its_rim(), if self.says(FLOOR_WORDS) { -10 } else { 80 }),
                (says_otherwise, -40),
                (lies_on_another_floor, -20),
            ],
        )
    }

    fn as_wall(&self) -> Fit {
        // Some people leave collision off the inside of a wall, which nobody can reach.
        let is_solid = self.inner != Collision::None || self.rim == Collision::Solid;
        let others_collide = self.model.tiles.iter().any(|tile| tile.collision != Collision::None);
        let could_be_meant = self.says(BARRIER_WORDS) || !others_collide;
        self.scored(
            is_solid
                || (self.says(WALL_WORDS) && !self.says(&["floor"]))
                || (self.draws_areas && could_be_meant && !self.says(FLOOR_WORDS)),
            &[
                (is_solid, 100),
                (self.has_walls_on_its_rim(), -60),
                (self.says(WALL_WORDS), 40),
                (self.says(&["top", "ceiling", "roof"]), 20),
                (self.says(BARRIER_WORDS), 30),
                (self.says(FACE_WORDS) || self.says(FLOOR_WORDS), -50),
            ],
        )
    }

    fn scored(&self, is_likely: bool, cases: &[(bool, i32)]) -> Fit {
        let earned = cases.iter().filter(|case| case.0).map(|case| case.1).sum::<i32>();
        let points = earned + self.percent_drawn * 6 / 10 + 40 * i32::from(self.draws_areas);
        Fit { is_likely, points }
    }

    fn has_walls_on_its_rim(&self) -> bool {
        self.inner == Collision::None && self.rim == Collision::Edge
    }

    /// "Ground" is the floor of a game seen from above, and the wall of one seen from the side.
    fn could_be_either(&self) -> bool {
        self.rim == Collision::None && !self.says(&["floor"])
    }

    fn says(&self, list: &[&str]) -> bool {
        says(self.model.name(self.terrain), list)
    }
}

/// Whether a word of `name` starts with one of `list`. Capitals start words too, as in "WallTop".
fn says(name: &str, list: &[&str]) -> bool {
    let mut previous = ' ';
    name.char_indices().any(|(at, letter)| {
        let starts_word =
            !previous.is_alphabetic() || (previous.is_lowercase() && letter.is_uppercase());
        previous = letter;
        let is_here = |word: &&str| {
            name[at..].get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        starts_word && list.iter().any(is_here)
    })
}

/// The first free tile is the floor. The wall is the first solid one, or else the next free one.
fn plain_tile(model: &TileSetModel, part: Part, is_shared: bool) -> Source {
    let with = |collision| model.tiles.iter().filter(move |tile| tile.collision == collision);
    let tile = match part {
        Part::Floor => with(Collision::None).next(),
        _ => with(Collision::Solid)
            .chain(with(Collision::Edge))
            .chain(with(Collision::None).skip(is_shared.into()))
            .next(),
    };
    tile.map_or(Source::Nothing, |tile| Source::Tiles(vec![tile.id]))
}
