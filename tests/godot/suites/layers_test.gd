extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")


func test_one_assigned_layer_takes_floor_and_walls() -> void:
	for key in ["floor_layer", "wall_layer"]:
		var generator: DungeonGenerator = add(DungeonGenerator.new())
		generator.generate()
		var expected := Kit.cells(generator.floor_layer).merged(Kit.cells(generator.wall_layer))
		var layer: TileMapLayer = add(TileMapLayer.new())
		generator.set(key, layer)
		generator.generate()
		check_eq(Kit.cells(layer), expected)
		check(not generator.has_node("Floor") and not generator.has_node("Walls"))


func test_three_assigned_layers_each_get_their_part() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.generate()
	var expected := Kit.picture(generator)
	var layers := {"floor_layer": "Floor", "wall_layer": "Walls", "decor_layer": "Decor"}
	for key in layers:
		generator.set(key, add(TileMapLayer.new()))
	generator.generate()
	for key in layers:
		check_eq(Kit.cells(generator.get(key)), expected[layers[key]])


func test_switching_layers_takes_the_old_dungeon_off_the_old_one_even_after_a_reload() -> void:
	var generator := DungeonGenerator.new()
	var level := Kit.level([generator, TileMapLayer.new(), TileMapLayer.new()])
	generator.floor_layer = level.get_child(1)
	generator.generate()
	generator.floor_layer.set_cell(Vector2i(-4, -4), 0, Vector2i.ZERO)
	generator.floor_layer = level.get_child(2)
	level = add(load(Kit.save(level, "switched")).instantiate())
	level.get_child(0).generate()
	check_eq(level.get_child(1).get_used_cells(), [Vector2i(-4, -4)])
	check(level.get_child(2).get_used_cells().size() > 1000)


func test_a_skin_lends_its_tile_set_but_never_replaces_one() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.floor_layer = add(TileMapLayer.new())
	generator.skin = DungeonSkin.new()
	for _change in 2:
		generator.skin.tile_set = Kit.users_tile_set()
		generator.generate()
		check_eq(generator.floor_layer.tile_set, generator.skin.tile_set)
	var own := Kit.users_tile_set()
	generator.floor_layer.tile_set = own
	expect_error("skin.tile_set is not the TileSet of floor_layer")
	check_eq(generator.generate(), null)
	check_eq(generator.floor_layer.tile_set, own)


func test_a_tile_set_put_on_the_generators_own_layer_is_used() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.generate()
	var own := Kit.users_tile_set()
	generator.floor_layer.tile_set = own
	generator.generate()
	check_eq([generator.floor_layer.tile_set, generator.wall_layer.tile_set], [own, own])


func test_what_stands_on_the_floor_is_drawn_over_it_and_under_the_users_children() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var player := Node2D.new()
	player.name = "Player"
	generator.add_child(player)
	generator.generate()
	var names := generator.get_children().map(func(child): return str(child.name))
	check_eq(names, ["Floor", "Walls", "Decor", "Items", "Spawns", "Player"])
	check_eq(generator.get_node("Items").z_index, 0)

	generator.floor_layer = add(TileMapLayer.new())
	generator.generate()
	check(generator.get_node("Items").z_index > 0 and generator.get_node("Spawns").z_index > 0)


func test_a_deleted_own_layer_is_made_again() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.generate()
	var picture := Kit.picture(generator)
	generator.floor_layer.free()
	generator.generate()
	check_eq(Kit.picture(generator), picture)


func test_occlusion_pauses_while_there_are_more_walls_than_godot_has_occluders() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.load_json('{"width": 800, "height": 800, "fill_rock": true}')
	generator.generate()
	generator.wall_layer.update_internals()
	check(generator.wall_layer.get_used_cells().size() > 262144)
	check(not generator.wall_layer.occlusion_enabled)
	generator.settings = null
	generator.generate()
	check(generator.wall_layer.occlusion_enabled)
	generator.wall_layer.occlusion_enabled = false
	generator.generate()
	check(not generator.wall_layer.occlusion_enabled, "the user's own choice stays")


func test_the_same_dungeon_again_resets_its_scene_tiles() -> void:
	var scenes := TileSetScenesCollectionSource.new()
	var prop := DungeonProp.new()
	prop.id = "stairs"
	prop.alternative = scenes.create_scene_tile(Kit.scene(Node2D.new()))
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.skin = DungeonSkin.new()
	generator.skin.tile_set = Kit.users_tile_set()
	prop.source_id = generator.skin.tile_set.add_source(scenes)
	generator.skin.props = [prop]
	generator.generate()
	await frames(2)
	var before := generator.get_node("Items").get_child(0)
	generator.generate()
	await frames(2)
	check(not is_instance_valid(before) and generator.get_node("Items").get_child_count() == 2)
