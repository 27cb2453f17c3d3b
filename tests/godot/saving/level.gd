extends "res://harness/suite.gd"
## Run by `e2e/saving.rs`, to write what `without_addon.gd` and the headless script open.

const Kit := preload("res://fixtures/kit.gd")
const OGRE := "res://ogre.tscn"


func test_a_level_with_scenes_and_a_hand_edit_is_saved() -> void:
	var ogre := Sprite2D.new()
	ogre.rotation = 0.5
	ogre.add_to_group("monsters", true)
	ResourceSaver.save(Kit.scene(ogre), OGRE)
	var generator := DungeonGenerator.new()
	generator.settings.load_json('{"theme": "cave", "special_features": ["dark"]}')
	generator.settings.enemy_table = [Kit.entry('o"gre & <é>', load(OGRE), 4)]
	generator.settings.chest_table = [Kit.entry("box", Kit.scene(Kit.level([Timer.new()])))]
	var level: Node2D = add(Kit.level([generator]))
	var source := PackedScene.new()
	source.pack(level)
	ResourceSaver.save(source, "res://source.tscn")

	generator.position = Vector2(500, 70)
	generator.spawned.connect(func(node: Node2D, _spawn: GeneratedSpawn) -> void: node.z_index = 3)
	var dungeon := generator.generate()
	generator.floor_layer.erase_cell(dungeon.exit)
	for path: String in ["res://é & <level>.tscn", "res://level.scn"]:
		check_eq(generator.save_scene(path), OK)
	check(generator.floor_layer.tile_set.get_source_count() == 1, "the original keeps its atlas")

	var expected := {
		"cells": Kit.picture(generator),
		"start": generator.cell_to_local(dungeon.start),
		"exit": generator.cell_to_local(dungeon.exit),
		"enemies":
		dungeon.get_spawns("enemy").map(func(it): return generator.cell_to_local(it.cell)),
		"chests": dungeon.get_spawns("chest").size(),
		"pixels": generator.floor_layer.tile_set.get_source(0).texture.get_image().get_pixel(8, 8),
	}
	FileAccess.open("res://expected.bin", FileAccess.WRITE).store_var(expected)


func test_hand_made_rooms_with_markers_and_bundled_tiles_are_saved() -> void:
	var ground := TileMapLayer.new()
	ground.name = "Ground"
	ground.tile_set = load("res://addons/dungeon_generator/skins/castle/tile_set.tres")
	var cells := range(25).map(func(at: int) -> Vector2i: return Vector2i(at % 5, int(at / 5.0)))
	ground.set_cells_terrain_connect(cells, 0, 0)
	var marker := DungeonSpawnMarker.new()
	marker.name = "Altar"
	marker.position = Vector2(24, 24)
	var prop: Node = load(OGRE).instantiate()
	prop.name = "Statue"
	var source := Kit.level([ground, marker, prop])
	var candle := Timer.new()
	marker.add_child(candle, true)
	candle.owner = source
	var room := DungeonTemplate.new()
	room.scene = load(Kit.save(source, "chapel"))
	room.doors = ["N1", "S1", "W1", "E1"]
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.algorithm = "templates"
	generator.settings.max_rooms = 4
	generator.settings.templates = [room]
	generator.generate()
	check_eq(generator.save_scene("res://rooms.tscn"), OK)
