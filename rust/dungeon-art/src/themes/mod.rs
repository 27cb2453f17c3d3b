//! What sets each theme apart: its floor, walls and liquid, and its drawings.

mod castle;
mod cave;
mod dungeon;
mod forest;
mod sci_fi;

use crate::sheet::Sheet;
use crate::{Color, Image, Pattern};

pub(crate) const ALL: [Theme; 5] =
    [dungeon::THEME, cave::THEME, forest::THEME, castle::THEME, sci_fi::THEME];

/// Drawings that suit every fantasy theme. A theme's own sheet may replace any of them.
const FANTASY_SHEET: &str = include_str!("../../sheets/fantasy.txt");

pub(crate) struct Theme {
    pub name: &'static str,
    pub sheets: &'static [&'static str],
    /// The colours of the digits in the sheets.
    pub wall_shades: &'static [Color],
    /// The colours of the liquid symbols in the sheets, darkest first.
    pub liquid_shades: [Color; 5],
    /// The glow around a torch.
    pub light: Color,
    pub floor: TerrainArt,
    pub wall: TerrainArt,
    pub liquid: TerrainArt,
    pub face: TerrainArt,
}

pub(crate) struct TerrainArt {
    /// Draws one variant of a pattern. Rare patterns have variant 0 only.
    pub draw: fn(&Sheet, Pattern, usize) -> Image,
    /// How often each variant appears.
    pub weights: &'static [u32],
}
