//! The methods that save the node's dungeon to a file.

use super::{DungeonGenerator, Generator, inputs, playing, showing, startup};
use crate::export::Shown;
use crate::files::{self, Failure};
use crate::generated::GeneratedDungeon;
use crate::live::Live;
use dungeon_core::Dungeon;
use dungeon_formats::picture::{Collage, draw_schematic_with_legend, draw_tiles};
use dungeon_formats::tmx::Tmx;
use dungeon_formats::{FormatError, dungeon_to_json};
use godot::classes::Engine;
use godot::global::Error;
use godot::prelude::*;
use std::sync::Arc;

#[godot_api(secondary)]
impl DungeonGenerator {
    /// Saves a `.tscn` or `.scn` file of plain TileMapLayers, the spawned scenes, and the Marker2Ds `Start` and `Exit`.
    /// It opens without this addon. On failure an old file stays whole, and `get_error_message()` says why.
    #[func(gd_self)]
    fn save_scene(this: Gd<Self>, path: GString) -> Error {
        export(&this, |shown, _| shown.save_scene(&path))
    }

    /// Saves a map for Tiled. For `level.tmx`, its tilesets and images go in the folder `level_files`.
    /// `get_export_notes()` lists what the map leaves out.
    #[func(gd_self)]
    fn save_tmx(this: Gd<Self>, path: GString) -> Error {
        export(&this, |shown, notes| {
            let map = shown.tile_map(notes)?;
            shown.note_what_tmx_lacks(notes);
            let center_of = &|cell| shown.center_on_map(cell);
            let tmx = Tmx { map: &map, dungeon: &shown.dungeon, center_of };
            files::save_with(&path, |file| dungeon_files::save_tmx(file, &tmx))
        })
    }

    /// Saves a picture of the tiles, without spawned scenes. `cell_size` is a cell's width in pixels; 0 is the tiles' own,
    /// or less if the picture would be over 16384 pixels a side.
    #[func(gd_self)]
    fn save_png(this: Gd<Self>, path: GString, #[opt(default = 0)] cell_size: i32) -> Error {
        export(&this, |shown, notes| {
            save_picture(&path, draw_tiles(&shown.tile_map(notes)?, asked(cell_size)))
        })
    }

    /// Saves a PNG in flat colours that shows room roles, locks and spawns. `cell_size` is in pixels; 0 is automatic.
    #[func(gd_self)]
    fn save_schematic(this: Gd<Self>, path: GString, #[opt(default = 0)] cell_size: i32) -> Error {
        export(&this, |shown, _| {
            save_picture(&path, draw_schematic_with_legend(&shown.dungeon, asked(cell_size)))
        })
    }

    /// Saves the dungeon as `GeneratedDungeon.to_json()` gives it.
    #[func(gd_self)]
    fn save_json(this: Gd<Self>, path: GString) -> Error {
        attempt(&this, |_| {
            let dungeon = current(&this)?;
            files::save(&path, |file| writeln!(file, "{}", dungeon_to_json(&dungeon)))
        })
    }

    /// What the last `save_tmx()` or `save_png()` had to leave out, a sentence each.
    #[func]
    fn get_export_notes(&self) -> PackedStringArray {
        self.export_notes.clone()
    }
}

fn export(
    this: &Generator,
    write: impl FnOnce(&Shown, &mut Vec<String>) -> Result<(), Failure>,
) -> Error {
    attempt(this, |notes| write(&shown(this)?, notes))
}

fn attempt(this: &Generator, write: impl FnOnce(&mut Vec<String>) -> Result<(), Failure>) -> Error {
    startup::generate_if_due(this);
    if !this.is_instance_valid() {
        return Error::ERR_DOES_NOT_EXIST;
    }
    let mut notes = Vec::new();
    let failure = write(&mut notes).err();
    let mut node = this.clone();
    node.bind_mut().export_notes = notes.iter().map(GString::from).collect();
    node.bind_mut().error_message = failure.as_ref().map_or("", |it| &it.message).into();
    failure.inspect(|it| showing::log_error(this, &it.message)).map_or(Error::OK, |it| it.code)
}

fn missing(message: &str) -> Failure {
    Failure::new(Error::ERR_UNCONFIGURED, message)
}

fn current(this: &Generator) -> Result<Arc<Dungeon>, Failure> {
    this.bind().note_freed_spawns();
    let dungeon = this.bind().held.snapshot();
    let dungeon = dungeon.map(|dungeon| as_edited(this, &dungeon).unwrap_or(dungeon));
    dungeon.ok_or_else(|| missing("there is no dungeon to save; generate one first"))
}

/// In the editor, the dungeon as the game would find it, with its hand edits.
fn as_edited(this: &Generator, dungeon: &Dungeon) -> Option<Arc<Dungeon>> {
    let copy =
        Engine::singleton().is_editor_hint().then(|| GeneratedDungeon::new(dungeon.clone()))?;
    Some(playing::adopt(this, &copy).ok()?.model.get())
}

fn shown(this: &Generator) -> Result<Shown, Failure> {
    let dungeon = current(this)?;
    let stage = inputs::stage(this).map_err(|message| missing(&message))?;
    let space = stage.space().filter(|_| !this.bind().activity.is_waiting());
    let space =
        space.ok_or_else(|| missing("the dungeon is not painted; save it after dungeon_ready"))?;
    if Live::is_partial(&stage.painted[0]) {
        return Err(missing(
            "only a part of the dungeon is painted; set streaming to Never, or wait for dungeon_ready",
        ));
    }
    Ok(Shown::new(dungeon, stage, space))
}

fn asked(cell_size: i32) -> Option<i32> {
    (cell_size != 0).then_some(cell_size)
}

fn save_picture(path: &GString, picture: Result<Collage, FormatError>) -> Result<(), Failure> {
    let picture = picture.map_err(|error| Failure::new(Error::ERR_INVALID_PARAMETER, error))?;
    files::save(path, |file| picture.write_png(file))
}
