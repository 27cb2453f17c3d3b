//! What sets each theme apart: its floor, its walls and its drawings.

mod dungeon;

use crate::sheet::Sheet;
use crate::{Color, Image, Pattern};

pub(crate) const ALL: [Theme; 1] = [dungeon::THEME];

/// Loot that suits every fantasy theme. A theme's own sheet may replace any of it.
const TREASURE_SHEET: &str = include_str!("../../sheets/treasure.txt");

pub(crate) struct Theme {
    pub name: &'static str,
    pub sheets: &'static [&'static str],
    /// The colours of the digits in the sheets.
    pub wall_shades: &'static [Color],
    /// The glow around a torch.
    pub light: Color,
    pub floor: TerrainArt,
    pub wall: TerrainArt,
}

pub(crate) struct TerrainArt {
    /// Draws one variant of a pattern. Rare patterns have variant 0 only.
    pub draw: fn(&Sheet, Pattern, usize) -> Image,
    /// How often each variant appears.
    pub weights: &'static [u32],
}
