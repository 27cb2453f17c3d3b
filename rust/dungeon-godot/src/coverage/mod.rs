//! The report on what a TileSet lacks.

mod dialog;
mod picture;

use crate::art::Art;
use crate::convert;
use dungeon_core::Dungeon;
use dungeon_core::tiles::{Gap, Shape};
use godot::classes::{Image, TileSet};
use godot::prelude::*;

/// Godot's `CellNeighbor` values come in pairs of a side and a corner, clockwise from the right.
const DIRECTIONS: [&str; 8] =
    ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"];

/// The tile patterns that a dungeon needs and its TileSet lacks.
///
/// Each was painted with the nearest tile of the same terrain. Get one from `DungeonGenerator.get_coverage()`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct DungeonCoverage {
    gaps: Vec<NamedGap>,
    shape: Shape,
    advice: Vec<String>,
}

struct NamedGap {
    gap: Gap,
    terrain_name: String,
    tile_set: Gd<TileSet>,
}

impl NamedGap {
    fn cell_count_text(&self) -> String {
        match self.gap.cell_count {
            1 => "1 cell".into(),
            count => format!("{count} cells"),
        }
    }
}

#[godot_api]
impl DungeonCoverage {
    /// Whether every cell has a tile with exactly its pattern.
    #[func]
    fn is_complete(&self) -> bool {
        self.gaps.is_empty()
    }

    /// A dictionary for each missing pattern, the most needed of each terrain first: `part` (`"floor"`, `"wall"`, `"face"` or `"liquid"`),
    /// `terrain_set`, `terrain`, `peering_bits` (the `TileSet.CellNeighbor` values that should hold the terrain),
    /// `boundary` (what the other bits should hold), `cell_count` and `first_cell`.
    #[func]
    fn get_missing_patterns(&self) -> Array<VarDictionary> {
        let describe = |NamedGap { gap, .. }: &NamedGap| {
            let bits: PackedInt32Array =
                (0..16).filter(|bit| gap.pattern >> bit & 1 == 1).collect();
            vdict! {
                "part" => gap.part.name(),
                "terrain_set" => gap.terrain.set,
                "terrain" => gap.terrain.index,
                "peering_bits" => &bits,
                "boundary" => gap.boundary,
                "cell_count" => gap.cell_count,
                "first_cell" => convert::vector(gap.first_cell),
            }
        };
        self.gaps.iter().map(describe).collect()
    }

    /// Settings that would suit these tiles better, each as a sentence.
    #[func]
    fn get_advice(&self) -> PackedStringArray {
        self.advice.iter().map(GString::from).collect()
    }

    /// The report to print: a summary, any advice, and a line for each missing pattern.
    #[func]
    fn to_text(&self) -> GString {
        let lines = self
            .gaps
            .iter()
            .zip(1..)
            .map(|(gap, number)| format!("\n{number}. {}", self.describe(gap)));
        (self.summary() + &lines.collect::<String>()).as_str().into()
    }

    /// Each missing pattern, drawn as in the TileSet editor, beside the tile that stands in for it.
    /// They are in the order of `get_missing_patterns()`. `null` if none is missing.
    #[func]
    fn to_image(&self) -> Option<Gd<Image>> {
        picture::draw(&self.gaps, self.shape)
    }
}

impl DungeonCoverage {
    pub fn new(dungeon: &Dungeon, art: &Art) -> Gd<Self> {
        let gaps = art.painter.gaps(dungeon).into_iter().map(|gap| NamedGap {
            terrain_name: art.models[gap.part as usize].name(gap.terrain).into(),
            tile_set: art.tile_set(gap.part).clone(),
            gap,
        });
        Gd::from_object(Self {
            gaps: gaps.collect(),
            shape: art.painter.geometry.shape,
            advice: art.painter.advice(&dungeon.settings),
        })
    }

    fn describe(&self, named: &NamedGap) -> String {
        let NamedGap { gap, terrain_name, .. } = named;
        let bits = self.shape.ring().iter().filter(|&&bit| gap.pattern >> bit & 1 == 1);
        let names: Vec<_> = bits
            .map(|bit| format!("{} {}", DIRECTIONS[bit / 2], ["side", "corner"][bit % 2]))
            .collect();
        let bits = if names.is_empty() { "no bits".into() } else { names.join(", ") };
        format!("{terrain_name}, {} such as {}: {bits}", named.cell_count_text(), gap.first_cell)
    }

    fn summary(&self) -> String {
        let cells: u32 = self.gaps.iter().map(|named| named.gap.cell_count).sum();
        let headline = match self.gaps.len() {
            0 => "The TileSet has every pattern that this dungeon needs.".into(),
            count => format!(
                "Missing patterns: {count}. Cells painted with the nearest tile instead: {cells}."
            ),
        };
        [headline].iter().chain(&self.advice).cloned().collect::<Vec<_>>().join("\n")
    }
}
