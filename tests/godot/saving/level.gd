extends "res://harness/suite.gd"
## Run by `e2e/saving.rs`, to write what `without_addon.gd` opens and what the headless script starts from.

const Kit := preload("res://fixtures/kit.gd")


func test_a_level_with_scenes_and_a_hand_edit_is_saved() -> void:
	var ogre := Sprite2D.new()
	ogre.rotation = 0.5
	ogre.add_to_group("monsters", true)
	ResourceSaver.save(Kit.scene(ogre), "res://ogre.tscn")
	var generator := DungeonGenerator.new()
	generator.settings.load_json('{"theme": "cave", "special_features": ["dark"]}')
	generator.settings.enemy_table = [Kit.entry('o"gre & <é>', load("res://ogre.tscn"), 4)]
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
