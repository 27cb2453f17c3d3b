//! A seed's dungeon as a small picture. It is drawn on any thread, and becomes a texture on the main one.

use crate::Outcome;
use dungeon_core::survey::Measure;
use dungeon_core::{Plan, Rect};
use dungeon_formats::picture::{Picture, draw_overview};
use godot::classes::ImageTexture;
use godot::prelude::*;

pub(super) struct Sketch {
    pub bounds: Rect,
    pub rooms: u64,
    pub path_length: u64,
    pub shortfalls: Vec<String>,
    picture: Picture,
}

impl Sketch {
    /// `side` is the most pixels either way.
    pub fn draw(plan: &Plan, seed: i64, side: i32) -> Outcome<Self> {
        let dungeon = dungeon_core::generate(plan, seed).map_err(|error| error.to_string())?;
        Ok(Self {
            bounds: dungeon.map.cells.bounds(),
            rooms: Measure::Rooms.of(&dungeon),
            path_length: Measure::PathLength.of(&dungeon),
            picture: draw_overview(&dungeon, side).map_err(|error| error.to_string())?,
            shortfalls: dungeon.shortfalls,
        })
    }

    pub fn summary(&self) -> String {
        format!("{} rooms, path {}", self.rooms, self.path_length)
    }

    pub fn to_texture(&self) -> Option<Gd<ImageTexture>> {
        crate::convert::texture(self.picture.size(), self.picture.bytes())
    }
}
