extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")


## Otherwise each project makes up its own, and its scenes warn once the addon is updated.
func test_the_bundled_tile_set_has_a_fixed_uid() -> void:
	var path := "res://addons/dungeon_generator/skins/dungeon/tile_set.tres"
	check_eq(ResourceUID.id_to_text(ResourceLoader.get_resource_uid(path)), "uid://dgendungtile")


func test_a_bare_node_paints_every_cell_with_its_own_terrain() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	for fill_rock in [false, true]:
		generator.settings.fill_rock = fill_rock
		var dungeon := generator.generate()
		var wrong := 0
		for y in range(-1, dungeon.height + 1):
			for x in range(-1, dungeon.width + 1):
				var cell := Vector2i(x, y)
				var is_wall := dungeon.get_cell_kind(cell) == GeneratedDungeon.CELL_WALL
				var floor_tile := generator.floor_layer.get_cell_tile_data(cell)
				var wall_tile := generator.wall_layer.get_cell_tile_data(cell)
				wrong += int((floor_tile != null) != dungeon.is_walkable(cell))
				wrong += int((wall_tile != null) != is_wall)
				wrong += int(floor_tile != null and floor_tile.get_collision_polygons_count(0) > 0)
				wrong += int(wall_tile != null and wall_tile.get_collision_polygons_count(0) == 0)
		check_eq(wrong, 0)


func test_every_spawn_and_both_stairs_are_drawn_without_collision() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	for theme in ["dungeon", "cave", "forest", "castle", "sci-fi"]:
		generator.settings.theme = theme
		var dungeon := generator.generate()
		check(theme in generator.floor_layer.tile_set.resource_path)
		var items: TileMapLayer = generator.get_node("Items")
		check(
			items.get_cell_atlas_coords(dungeon.start) != items.get_cell_atlas_coords(dungeon.exit)
		)
		for spawn in dungeon.get_spawns():
			var layer := generator.decor_layer if spawn.kind == "decor" else items
			var tile := layer.get_cell_tile_data(spawn.cell)
			check(tile != null and tile.get_collision_polygons_count(0) == 0, spawn.id)


func test_a_seed_replays_whatever_was_there_before() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	for value in [0, -1, 9223372036854775807, -9223372036854775807 - 1]:
		generator.seed = value
		var json := generator.generate().to_json()
		var picture := Kit.picture(generator)
		check_eq(JSON.parse_string(json).seed, str(value))
		generator.seed = 5
		generator.settings.width = 120
		check(generator.generate().to_json() != json)
		generator.seed = value
		generator.settings.width = 80
		check_eq(generator.generate().to_json(), json)
		check_eq(Kit.picture(generator), picture)


func test_the_global_random_generator_is_left_alone() -> void:
	seed(7)
	var expected := randi()
	seed(7)
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	var picked := generator.randomize_seed()
	generator.generate()
	check_eq(randi(), expected)
	check(picked == generator.seed and picked >= 0 and picked < 1 << 32)
	check(generator.randomize_seed() != picked)


func test_two_generators_keep_to_themselves() -> void:
	var first: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var second: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	second.seed = 2
	second.settings.width = 40
	await frames(1)
	var picture := Kit.picture(first)
	var nodes := first.get_spawned_nodes()
	check_eq([first.get_dungeon().width, second.get_dungeon().width], [80, 40])
	second.generate()
	second.clear()
	check_eq(Kit.picture(first), picture)
	check_eq(first.get_spawned_nodes(), nodes)


func test_it_works_outside_the_tree() -> void:
	var generator := Kit.generator_spawning(Node2D.new())
	generator.position = Vector2(100, 0)
	var dungeon := generator.generate()
	check_eq(generator.cell_to_global(Vector2i.ZERO), Vector2(108, 8))
	add(generator)
	await frames(2)
	check_eq(generator.get_dungeon(), dungeon)


func test_queries_agree_with_the_json() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	for algorithm in ["bsp", "caves"]:
		generator.settings.algorithm = algorithm
		var dungeon := generator.generate()
		var json: Dictionary = JSON.parse_string(dungeon.to_json())
		check_eq(dungeon.start, _cell(json.start))
		check_eq(dungeon.get_room_at(dungeon.exit).role, "exit")
		check_eq(dungeon.get_rooms().size(), json.rooms.size())
		for room in dungeon.get_rooms():
			var stored: Dictionary = json.rooms[room.id]
			check_eq(room.rect, Rect2i(_cell(stored.rect), _cell(stored.rect.slice(2))))
			check_eq(room.get_cells().size(), room.area)
			check(room.get_cells().all(func(cell): return dungeon.get_room_id_at(cell) == room.id))
			check_eq(
				room.get_neighbors().map(func(other): return float(other.id)), stored.neighbors
			)
			check(room.get_doors().all(func(door): return room.id in door.room_ids))
		for door in dungeon.get_doors():
			check_eq(door.cells, json.doors[door.id].cells.map(_cell))
			check_eq(dungeon.get_door_at(door.cells[0]).id, door.id)
			check_eq(dungeon.get_cell_kind(door.cells[0]), GeneratedDungeon.CELL_DOOR)
		var enemies: Array = json.spawns.filter(func(spawn): return spawn.kind == "enemy")
		check_eq(
			dungeon.get_spawns("enemy").map(func(spawn): return [spawn.id, spawn.cell]),
			enemies.map(func(spawn): return [spawn.id, _cell(spawn.cell)])
		)
		check_eq(dungeon.get_special_floor(_cell(json.special_floor.mossy[0])), "mossy")


func test_queries_outside_the_map_are_harmless() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	var dungeon := generator.generate()
	for cell in [Vector2i(-1, 0), Vector2i(80, 60), Vector2i.MAX, Vector2i.MIN]:
		check_eq(dungeon.get_cell_kind(cell), GeneratedDungeon.CELL_ROCK)
		check(dungeon.get_room_at(cell) == null and dungeon.get_door_at(cell) == null)
		check_eq([dungeon.get_room_id_at(cell), dungeon.get_special_floor(cell)], [-1, ""])
	check(dungeon.get_room(-1) == null and dungeon.get_room(1 << 40) == null)
	expect_error("one of loot, chest")
	check_eq(dungeon.get_spawns("enemies").size(), 0)


func test_a_dungeon_from_json_shows_exactly_like_the_original() -> void:
	var original: DungeonGenerator = add(DungeonGenerator.new())
	original.settings.load_json('{"algorithm": "caves", "theme": "cave", "width": 50}')
	var json := original.generate().to_json()
	var copy: DungeonGenerator = add(DungeonGenerator.new())
	# Godot's own JSON class turns every integer into a float.
	check(copy.show_dungeon(GeneratedDungeon.from_json(JSON.stringify(JSON.parse_string(json)))))
	await frames(2)
	check_eq(copy.get_dungeon().to_json(), json)
	check_eq(Kit.picture(copy), Kit.picture(original))


func _cell(pair: Array) -> Vector2i:
	return Vector2i(pair[0], pair[1])


func test_lists_can_be_assigned_through_an_untyped_variable() -> void:
	var settings = DungeonSettings.new()
	var entry = DungeonTableEntry.new()
	entry.id = "ogre"
	entry.roles = ["boss"]
	settings.enemy_table = [entry]
	settings.set("special_features", ["dark"])
	settings.template_tags = PackedStringArray(["a"])
	var json: Dictionary = JSON.parse_string(settings.to_json())
	check_eq(
		[json.enemy_table[0].roles, json.special_features, json.template_tags],
		[["boss"], ["dark"], ["a"]]
	)
