//! What the painter and users' saved scenes rely on.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use dungeon_art::{Pattern, Role, Skin, TILE_SIZE, Terrain, Tile, addon_files, skins};

static SKINS: LazyLock<Vec<Skin>> = LazyLock::new(skins);

fn required_ids() -> Vec<String> {
    let mut ids = ["chest", "key", "loot", "enemy", "trap", "lock", "closed", "shortcut", "secret"]
        .map(String::from)
        .to_vec();
    let mut add = |group: &str, names: &[&str]| {
        ids.extend(names.iter().map(|name| format!("{group}/{name}")));
    };
    add("stairs", &["up", "down"]);
    add("bridge", &["horizontal", "vertical"]);
    add("loot", &["gold", "potion", "scroll", "sword", "shield", "gem"]);
    add("enemy", &["rat", "slime", "bat", "skeleton", "goblin", "boss"]);
    for group in ["key", "lock"] {
        add(
            group,
            &["small", "red", "blue", "green", "yellow", "purple", "orange", "white", "black"],
        );
    }
    add("floor", &["cracked", "cracked/edge", "mossy", "mossy/edge"]);
    for group in ["decor/torch", "decor/crack", "decor/moss", "decor/cobweb"] {
        add(group, &["down", "up", "left", "right"]);
    }
    for group in ["door/horizontal", "door/vertical"] {
        add(group, &["single", "first", "middle", "last"]);
    }
    ids
}

fn find_terrain(skin: &Skin, wanted: (Terrain, Pattern)) -> Option<&Tile> {
    skin.tiles.iter().find(|tile| {
        matches!(tile.role, Role::Terrain { terrain, pattern, weight }
            if (terrain, pattern) == wanted && weight > 0)
    })
}

fn find_prop<'a>(skin: &'a Skin, wanted: &str) -> Option<&'a Tile> {
    skin.tiles.iter().find(|tile| matches!(tile.role, Role::Prop { id, .. } if id == wanted))
}

fn alphas(skin: &Skin, tile: &Tile) -> Vec<u8> {
    let (left, top) = (tile.column * TILE_SIZE, tile.row * TILE_SIZE);
    (0..TILE_SIZE * TILE_SIZE)
        .map(|n| skin.atlas.pixel(left + n % TILE_SIZE, top + n / TILE_SIZE).alpha())
        .collect()
}

fn decode_png(bytes: &[u8]) -> ((u32, u32), Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    ((frame.width, frame.height), pixels)
}

#[test]
fn every_neighborhood_has_a_floor_a_wall_and_a_liquid_tile() {
    assert_eq!(Pattern::all().count(), 47);
    for skin in SKINS.iter() {
        for pattern in (0..=u8::MAX).map(Pattern::from_neighbors) {
            for terrain in [Terrain::Floor, Terrain::Wall, Terrain::Liquid] {
                let tile = find_terrain(skin, (terrain, pattern));
                assert!(tile.is_some(), "{} lacks {terrain:?} {pattern:?}", skin.theme);
            }
        }
    }
}

#[test]
fn wall_faces_have_every_pattern_of_sides() {
    assert_eq!(Pattern::sides_only().count(), 16);
    for skin in SKINS.iter() {
        for pattern in Pattern::sides_only() {
            let tile = find_terrain(skin, (Terrain::WallFace, pattern));
            assert!(tile.is_some(), "{} lacks {pattern:?}", skin.theme);
        }
    }
}

#[test]
fn tiles_lie_inside_the_atlas_and_share_no_cell() {
    for skin in SKINS.iter() {
        let mut taken = BTreeSet::new();
        for tile in &skin.tiles {
            let width = if let Role::Prop { frames, .. } = tile.role { frames } else { 1 };
            let is_inside = (tile.column + width) * TILE_SIZE <= skin.atlas.width()
                && (tile.row + 1) * TILE_SIZE <= skin.atlas.height();
            let is_free = (0..width).all(|frame| taken.insert((tile.column + frame, tile.row)));
            assert!(is_inside && is_free, "{} {tile:?}", skin.theme);
        }
    }
}

#[test]
fn all_terrain_but_floor_blocks_bodies_and_only_walls_block_light() {
    let files = BTreeMap::from_iter(addon_files());
    for skin in SKINS.iter() {
        let tile_set =
            String::from_utf8_lossy(&files[&format!("skins/{}/tile_set.tres", skin.theme)]);
        for tile in &skin.tiles {
            let Role::Terrain { terrain, .. } = tile.role else { continue };
            let has =
                |layer| tile_set.contains(&format!("\n{}:{}/0/{layer}", tile.column, tile.row));
            assert_eq!(has("physics_layer_0"), terrain != Terrain::Floor, "{tile:?}");
            assert_eq!(has("occlusion_layer_0"), terrain == Terrain::Wall, "{tile:?}");
        }
    }
}

#[test]
fn every_required_prop_is_present() {
    for skin in SKINS.iter() {
        for id in required_ids() {
            assert!(find_prop(skin, &id).is_some(), "{} lacks {id}", skin.theme);
        }
    }
}

#[test]
fn terrain_and_bridges_are_opaque_and_props_are_visible() {
    for skin in SKINS.iter() {
        for tile in &skin.tiles {
            let alphas = alphas(skin, tile);
            let is_right = match tile.role {
                Role::Prop { id, .. } if !id.starts_with("bridge/") => {
                    alphas.iter().any(|&alpha| alpha > 0)
                }
                _ => alphas.iter().all(|&alpha| alpha == u8::MAX),
            };
            assert!(is_right, "{} {tile:?}", skin.theme);
        }
    }
}

/// Saved scenes hold atlas coordinates. The listing has the places that all skins share; lines
/// may be added to it, but never changed.
#[test]
fn tiles_stay_where_they_were_released() {
    let places: Vec<_> = SKINS.iter().map(places).collect();
    for released in include_str!("released_places.txt").lines() {
        for skin in &places {
            assert!(skin.iter().any(|place| place == released), "moved: {released}");
        }
    }
}

fn places(skin: &Skin) -> Vec<String> {
    let describe = |tile: &Tile| match tile.role {
        Role::Terrain { terrain, pattern, .. } => {
            let joins =
                Pattern::NEIGHBORS.map(|(dx, dy)| if pattern.joins(dx, dy) { '#' } else { '.' });
            format!("{},{} {terrain:?} {}", tile.column, tile.row, String::from_iter(joins))
        }
        Role::Prop { id, .. } => format!("{},{} {id}", tile.column, tile.row),
    };
    skin.tiles.iter().map(describe).collect()
}

#[test]
fn committed_files_are_what_the_code_draws() {
    let addon = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/dungeon_generator");
    for (path, drawn) in addon_files() {
        let committed = std::fs::read(addon.join(&path)).unwrap_or_default();
        // Compression may change with the encoder's version; the pixels may not.
        let is_same = if path.ends_with(".png") && !committed.is_empty() {
            decode_png(&committed) == decode_png(&drawn)
        } else {
            committed == drawn
        };
        assert!(is_same, "{path} is out of date: run `cargo xtask art`");
    }
}
