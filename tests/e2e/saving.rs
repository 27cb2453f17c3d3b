//! Scenes, maps and pictures, checked by Godot, by Tiled and by the `tiled` crate.

use crate::suites::imported_project;
use dungeon_core::settings::{Algorithm, Theme};
use dungeon_tests::{Picture, Project, program};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use tiled::PropertyValue::{IntValue, StringValue};

fn read_map(path: impl AsRef<Path>) -> tiled::Map {
    tiled::Loader::new().load_tmx_map(path).unwrap()
}

/// The layer, column and row of each tile, with its number.
fn tiles(map: &tiled::Map) -> BTreeMap<(String, i32, i32), u32> {
    let mut tiles = BTreeMap::new();
    for (name, layer) in map.layers().filter_map(|it| Some((it.name.clone(), it.as_tile_layer()?)))
    {
        for (x, y) in
            (0..map.width as i32).flat_map(|x| (0..map.height as i32).map(move |y| (x, y)))
        {
            tiles.extend(layer.get_tile(x, y).map(|tile| ((name.clone(), x, y), tile.id())));
        }
    }
    tiles
}

fn objects(map: &tiled::Map, layer: &str) -> Vec<tiled::ObjectData> {
    let layer = map.layers().find(|it| it.name == layer).unwrap();
    layer.as_object_layer().unwrap().object_data().to_vec()
}

#[test]
fn the_program_paints_the_tiles_that_the_node_does() {
    let project = imported_project();
    for ((theme, algorithm), faces) in
        Theme::NAMES.iter().zip(Algorithm::NAMES).zip([0, 1, 2, 0, 1])
    {
        let settings = json!({
            "theme": theme, "algorithm": algorithm, "wall_face_height": faces, "special_features": ["wet", "dark", "trapped"],
            "lock_count": 2, "boss_room": true, "secret_room_count": 1, "shortcut_count": 1,
        });
        project.write(format!("cases/{theme}.json"), settings.to_string());
    }
    project.godot().run_suite("res://saving/bundled.gd");
    for theme in Theme::NAMES {
        let generate = |options: &[&str]| {
            let common = ["generate", "--seed", "77", "--settings", &format!("cases/{theme}.json")];
            program(project.path(""), &[&common, options].concat()).bytes()
        };
        let of_node = |extension| project.path(format!("node_{theme}.{extension}"));
        generate(&["-o", "program.tmx"]);
        let maps = [project.path("program.tmx"), of_node("tmx")].map(read_map);
        assert!(tiles(&maps[0]).len() > 2000 && tiles(&maps[0]) == tiles(&maps[1]), "{theme}");
        assert!(objects(&maps[0], "Spawns") == objects(&maps[1], "Spawns"), "{theme}");
        let details = |map: &tiled::Map| -> BTreeMap<_, _> {
            let tiles = map.tilesets()[0].tiles();
            tiles.map(|(id, tile)| (id, (tile.animation.clone(), tile.collision.clone()))).collect()
        };
        assert!(details(&maps[0]) == details(&maps[1]), "{theme}: animations and collision");

        generate(&["-o", "program.png"]);
        Picture::open(project.path("program.png"))
            .assert_like(&Picture::open(of_node("png")), theme);
        assert!(
            generate(&["--format", "png", "--schematic"]) == fs::read(of_node("plan.png")).unwrap()
        );
    }
}

#[test]
fn a_map_read_back_holds_the_dungeon_and_its_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let id = "é & <\"ogre\"/>";
    let settings =
        json!({"lock_count": 2, "boss_room": true, "enemy_table": [{"id": id, "tier": 7}]});
    fs::write(folder.path().join("s.json"), settings.to_string()).unwrap();
    let generate = ["generate", "--seed", "9007199254740993", "--settings", "s.json"];
    program(&folder, &[&generate[..], &["-o", "é & <a>.tmx"]].concat()).bytes();
    let json = program(&folder, &[&generate[..], &["--format", "json"]].concat()).bytes();
    let dungeon: Value = serde_json::from_slice(&json).unwrap();
    let map = read_map(folder.path().join("é & <a>.tmx"));

    assert_eq!(map.properties["seed"], StringValue("9007199254740993".into()));
    let tiles = tiles(&map);
    for (row, y) in dungeon["cells"].as_array().unwrap().iter().zip(0..) {
        for (symbol, x) in row.as_str().unwrap().chars().zip(0..) {
            let has = |layer: &str| tiles.contains_key(&(layer.into(), x, y));
            assert_eq!((has("Floor"), has("Walls")), (symbol == '.', symbol == '#'));
        }
    }
    let cell = |object: &tiled::ObjectData| json!([object.x as i32 / 16, object.y as i32 / 16]);
    let pairs = |layer, key: &str| {
        let (objects, listed) = (objects(&map, layer), dungeon[key].as_array().unwrap());
        assert!(!listed.is_empty() && objects.len() == listed.len(), "{layer}");
        objects.into_iter().zip(listed)
    };
    for (object, room) in pairs("Rooms", "rooms") {
        let tiled::ObjectShape::Rect { width, height } = object.shape else { panic!("{object:?}") };
        assert_eq!(
            json!([object.x, object.y, width, height].map(|it| it as i32 / 16)),
            room["rect"]
        );
        assert_eq!(object.properties["role"], StringValue(room["role"].as_str().unwrap().into()));
    }
    for (object, door) in pairs("Doors", "doors") {
        assert_eq!(cell(&object), door["cells"][0]);
        let lock = door["lock"].as_str().map(|name| StringValue(name.into()));
        assert_eq!(object.properties.get("lock"), lock.as_ref());
    }
    for (object, spawn) in pairs("Spawns", "spawns") {
        let expected = json!([spawn["kind"], spawn["id"], spawn["cell"]]);
        assert_eq!(json!([object.user_type, object.name, cell(&object)]), expected);
    }
    let ogre = objects(&map, "Spawns").into_iter().find(|object| object.name == id).unwrap();
    assert_eq!(ogre.properties["tier"], IntValue(7));
    for marker in objects(&map, "Markers") {
        assert_eq!(cell(&marker), dungeon[&marker.name]);
    }
}

#[test]
fn side_files_are_reused_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let side = |name: &str| folder.path().join("level_files").join(name);
    fs::create_dir(side("")).unwrap();
    for name in ["dungeon.png", "dungeon.tsx"] {
        fs::write(side(name), "mine").unwrap();
    }
    for seed in ["1", "2"] {
        program(&folder, &["generate", "--seed", seed, "-o", "level.tmx"]).bytes();
    }
    assert_eq!(fs::read_dir(side("")).unwrap().count(), 4);
    assert!(
        ["dungeon.png", "dungeon.tsx"].iter().all(|name| fs::read(side(name)).unwrap() == b"mine")
    );
    let map = read_map(folder.path().join("level.tmx"));
    assert_eq!(map.tilesets()[0].image.as_ref().unwrap().source, side("dungeon_2.png"));
}

#[cfg(target_os = "linux")]
#[test]
fn tiled_draws_the_programs_maps_as_we_do() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for file in ["ours.png", "é & <a>: b.tmx"] {
        program(&folder, &["generate", "-o", file]).bytes();
    }
    fs::write(path("piped.tmx"), program(&folder, &["generate", "--format", "tmx"]).bytes())
        .unwrap();
    for map in ["é & <a>: b.tmx", "piped.tmx"] {
        Picture::from_tiled(path(map)).assert_like(&Picture::open(path("ours.png")), map);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn godot_tiled_and_we_draw_users_tiles_alike() {
    let (project, display) = (imported_project(), dungeon_tests::Display::start());
    project.godot().on(&display).run_suite("res://saving/own_tiles.gd");
    let files = fs::read_dir(project.path("out")).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "tmx")).collect();
    assert_eq!(maps.len(), 12);
    for map in maps {
        let (name, ours) = (map.display(), Picture::open(map.with_extension("png")).trimmed());
        let of_godot = Picture::open(map.with_extension("godot.png")).trimmed();
        ours.assert_like(&of_godot, &format!("{name} in Godot"));
        ours.assert_like(&Picture::from_tiled(&map).trimmed(), &format!("{name} in Tiled"));
        assert!(!tiles(&read_map(&map)).is_empty());
    }
}

#[test]
fn a_saved_scene_plays_without_the_addon() {
    let (project, plain) = (imported_project(), Project::without_addon());
    project.godot().run_suite("res://saving/level.gd");
    for file in [
        "é & <level>.tscn",
        "level.scn",
        "rooms.tscn",
        "ogre.tscn",
        "expected.bin",
        "saving/without_addon.gd",
    ] {
        plain.write(file, fs::read(project.path(file)).unwrap());
    }
    plain.godot().run_suite("res://saving/without_addon.gd");
    let text = plain.read("é & <level>.tscn");
    assert!(!text.contains("rotation"), "an instance holds only what differs from its scene");
}

#[test]
fn the_headless_script_saves_with_a_scenes_generator() {
    let project = imported_project();
    project.godot().run_suite("res://saving/level.gd");
    project.write("small.json", r#"{"width": 40, "height": 30}"#);
    let export = |options: &[&str]| {
        let script = ["--script", "addons/dungeon_generator/export.gd", "--", "--seed", "-3"];
        project.godot().args(script).args(options).run()
    };
    export(&["--scene", "source.tscn", "--output", "a.tscn", "--output", "a.tmx"]);
    assert!(project.read("a.tscn").contains("res://ogre.tscn"));
    assert_eq!(read_map(project.path("a.tmx")).tilesets()[0].name, "cave");

    let streamed = "[gd_scene format=3]\n[node name=\"Level\" type=\"DungeonGenerator\" \
        node_paths=PackedStringArray(\"player\")]\nplayer = NodePath(\"Hero\")\nstreaming = 1\n\
        [node name=\"Hero\" type=\"Node2D\" parent=\".\"]";
    project.write("streamed.tscn", streamed);
    export(&["--scene", "streamed.tscn", "--output", "c.tmx"]);
    assert_eq!(read_map(project.path("c.tmx")).width, 80);

    export(&["--settings", "small.json", "--output", "b.json"]);
    let arguments = ["generate", "--seed", "-3", "--settings", "small.json", "--format", "json"];
    assert_eq!(project.read("b.json"), program(project.path(""), &arguments).text());
}
