//! Saves the dungeon as a scene of the engine's own classes.

use super::copies::Copier;
use super::{Piece, Shown};
use crate::files::{self, Failure};
use crate::stage::{DARKNESS, find_own, instances_in, spawned_nodes, with_areas};
use godot::classes::resource_loader::CacheMode;
use godot::classes::{
    CanvasModulate, Marker2D, Os, ProjectSettings, ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;
use std::fs::File;
use std::io;

impl Shown {
    pub fn save_scene(&self, path: &GString) -> Result<(), Failure> {
        let refuse =
            |code, cause| Err(Failure::new(code, format!("cannot save \"{path}\": {cause}")));
        let extension = path.get_extension().to_lower();
        if extension != "tscn" && extension != "scn" {
            return refuse(
                Error::ERR_FILE_UNRECOGNIZED,
                "a scene's name must end in .tscn or .scn",
            );
        }
        let local_path = ProjectSettings::singleton().localize_path(&files::resource_path(path));
        let generator = self.stage.root.clone().upcast::<Node>();
        let holders = std::iter::successors(Some(generator), |node| node.get_parent());
        let mut sources = holders.chain(spawned_nodes(&self.stage.root));
        if sources.any(|node| node.get_scene_file_path() == local_path) {
            let cause = "that scene holds the generator or is spawned by it; choose another name";
            return refuse(Error::ERR_CYCLIC_LINK, cause);
        }

        let mut root = Node2D::new_alloc();
        let mut copier = Copier::new(root.clone().upcast());
        self.fill(&mut root, &mut copier);
        let mut scene = PackedScene::new_gd();
        let packed = scene.pack(&root);
        root.free();
        if packed != Error::OK {
            return refuse(packed, "Godot cannot pack the spawned scenes");
        }
        write(&scene, &local_path, &extension)
    }

    fn fill(&self, root: &mut Gd<Node2D>, copier: &mut Copier) {
        let generator = &self.stage.root;
        root.set_name("Dungeon");
        root.set_y_sort_enabled(generator.is_y_sort_enabled());
        root.set_texture_filter(generator.get_texture_filter());
        let to_root = self.space.to_local_of(generator);
        for piece in self.pieces() {
            match piece {
                Piece::Layer(layer) => {
                    // An assigned layer may be anywhere in the scene.
                    let to_floor = self.space.undo_local_of(&layer.clone().upcast());
                    copier.add_plain(&layer).set_transform(to_root * to_floor);
                }
                Piece::Rooms(parent) => add_children(&parent, copier, Copier::add_in_full),
                Piece::Spawns(parent) => add_children(&parent, copier, Copier::add_spawned),
            }
        }
        if let Some(darkness) = find_own::<CanvasModulate>(generator, DARKNESS) {
            copier.add_plain(&darkness);
        }
        for (name, cell) in [("Start", self.dungeon.start), ("Exit", self.dungeon.exit)] {
            let mut marker = Marker2D::new_alloc();
            marker.set_name(name);
            marker.set_position(to_root * self.space.center(cell));
            copier.add(&root.clone().upcast(), &marker.upcast());
        }
    }
}

fn add_children(
    parent: &Gd<Node2D>,
    copier: &mut Copier,
    add: fn(&mut Copier, &Gd<Node>, &Gd<Node>),
) {
    let copy = copier.add_plain(parent).upcast();
    let nodes = with_areas(&parent.clone().upcast()).into_iter().flat_map(|own| instances_in(&own));
    nodes.filter(|node| !node.is_queued_for_deletion()).for_each(|node| add(copier, &copy, &node));
}

/// Godot writes straight into its target, so it gets a draft outside the project.
fn write(scene: &Gd<PackedScene>, path: &GString, extension: &GString) -> Result<(), Failure> {
    let (mut loader, mut saver) = (ResourceLoader::singleton(), ResourceSaver::singleton());
    files::save(path, |output| {
        let folder = tempfile::tempdir_in(Os::singleton().get_user_data_dir().to_string())?;
        let draft = folder.path().join(format!("draft.{extension}"));
        let draft_path = GString::from(&*draft.to_string_lossy());
        let saved = saver.save_ex(scene).path(&draft_path).done();
        if saved != Error::OK {
            return Err(io::Error::other(format!("Godot failed to save it ({saved:?})")));
        }
        // Other scenes know the old file by this id. Godot 4.4 has no way to keep it.
        let uid = if files::on_disk(path).is_file() { loader.get_resource_uid(path) } else { -1 };
        if uid != -1 && saver.has_method("set_uid") {
            saver.call("set_uid", vslice![draft_path, uid]);
        }
        io::copy(&mut File::open(draft)?, output).map(drop)
    })?;
    if loader.has_cached(path) {
        loader.load_ex(path).cache_mode(CacheMode::REPLACE).done();
    }
    Ok(())
}
