extends "res://harness/suite.gd"
## Locks, roles, floor ranges, darkness and checking seeds, through the node.

const Kit := preload("res://fixtures/kit.gd")


func test_locks_block_and_the_walkthrough_names_their_keys() -> void:
	for tile_set: TileSet in [null, Kit.users_tile_set()]:
		var generator := _generator({"lock_count": 2, "boss_room": true})
		generator.skin = DungeonSkin.new()
		generator.skin.tile_set = tile_set
		var dungeon := generator.generate()
		var steps := dungeon.get_walkthrough().map(
			func(step: GeneratedStep) -> String: return "%s %s" % [step.action, step.id]
		)
		var of_red := steps.filter(func(step: String) -> bool: return step.contains("red"))
		check_eq(of_red, ["key red", "door red"])
		check_eq(steps.slice(-2), ["boss ", "exit "])
		for door in dungeon.get_doors():
			var layer: TileMapLayer = generator.get_node_or_null("Icons" if tile_set else "Items")
			var tile := layer.get_cell_tile_data(door.cells[0])
			check_eq(tile != null and tile.get_collision_polygons_count(0) > 0, door.lock != "")


func test_a_secret_door_is_painted_as_wall() -> void:
	var generator := _generator({"secret_room_count": 2})
	var secrets := generator.generate().get_doors().filter(
		func(door: GeneratedDoor) -> bool: return door.is_secret
	)
	check_eq(secrets.size(), 2)
	for door: GeneratedDoor in secrets:
		check(generator.wall_layer.get_cell_tile_data(door.cells[0]) != null)
		check_eq(generator.floor_layer.get_cell_tile_data(door.cells[0]), null)


func test_keys_the_boss_and_a_roles_table_get_their_scenes() -> void:
	var generator := _generator({"lock_count": 1, "boss_room": true})
	var scene := Kit.scene(Node2D.new())
	generator.settings.key_table = [Kit.entry("skull", scene)]
	generator.settings.boss_table = [Kit.entry("lich", scene)]
	var shrine := DungeonRoleRule.new()
	shrine.name = "shrine"
	shrine.dead_end = true
	shrine.loot_table = [Kit.entry("idol", scene)]
	generator.settings.roles = [shrine]
	check_eq(generator.settings.load_json(generator.settings.to_json()), OK)
	var dungeon := generator.generate()
	var roles := {}
	for node in generator.get_spawned_nodes():
		var spawn := GeneratedSpawn.of_node(node)
		roles[spawn.id] = dungeon.get_room(spawn.room_id).role
	check_eq([roles.size(), roles.get("lich"), roles.get("idol")], [3, "boss", "shrine"])


func test_a_floor_range_changes_settings_scenes_and_skin_and_survives_saving() -> void:
	var deep := DungeonFloorRange.new()
	deep.min_floor = 3
	deep.set("width", 40)
	deep.set("lock_count", 0)
	deep.set("enemy_table", [Kit.entry("ghost", Kit.scene(Node2D.new()))])
	deep.skin = DungeonSkin.new()
	deep.skin.tile_set = Kit.users_tile_set()
	var first := DungeonGenerator.new()
	first.settings.lock_count = 1
	first.settings.floor_ranges = [deep]
	var saved: PackedScene = load(Kit.save(first, "floors"))
	var generator: DungeonGenerator = add(saved.instantiate())
	check_eq(generator.settings.load_json(generator.settings.to_json()), OK)
	for floor_number: int in [2, 3, 1]:
		generator.settings.floor_number = floor_number
		var dungeon := generator.generate()
		var is_deep := floor_number == 3
		check_eq(dungeon.width, 40 if is_deep else 80)
		check_eq(dungeon.get_spawns("key").size(), 0 if is_deep else 1)
		check_eq(generator.get_spawned_nodes().is_empty(), not is_deep)
		check_eq(generator.floor_layer.tile_set.resource_path.contains("addons"), not is_deep)
	generator.settings.floor_ranges[0].set("width", null)
	generator.settings.floor_number = 3
	check_eq(generator.generate().width, 80)


func test_dark_dims_the_level_and_lights_each_torch_from_the_floor() -> void:
	var generator := _generator({"special_features": ["dark"]})
	var dungeon := generator.generate()
	check(generator.get_node("Darkness") is CanvasModulate)
	var torches := dungeon.get_spawns("decor").filter(
		func(spawn: GeneratedSpawn) -> bool: return spawn.id == "torch"
	)
	var lights := generator.get_spawned_nodes()
	check(lights.size() >= torches.size() and torches.size() > 10)
	for light: PointLight2D in lights:
		check(light.shadow_enabled and dungeon.is_walkable(generator.global_to_cell(light.position)))
	check(not generator.has_node("Shadows"))

	generator.skin = DungeonSkin.new()
	generator.skin.tile_set = Kit.users_tile_set()
	generator.skin.tile_set.remove_occlusion_layer(0)
	generator.generate()
	check_eq(Kit.cells(generator.get_node("Shadows")).size(), Kit.cells(generator.wall_layer).size())

	generator.settings.special_features = []
	generator.generate()
	check(not generator.has_node("Darkness") and not generator.has_node("Shadows"))
	check_eq(generator.get_spawned_nodes().size(), 0)


func test_checking_seeds_reports_spread_and_failures() -> void:
	var generator := _generator({"max_rooms": 9, "lock_count": 2})
	generator.clear()
	var good := generator.check_seeds(0, 50)
	check(good.passed() and good.is_done() and good.get_progress() == 1.0)
	check_eq(good.get_spread("rooms"), {"min": 9, "median": 9, "max": 9, "mean": 9.0})

	generator.settings.load_json('{"width": 14, "height": 10, "lock_count": 5}')
	var bad := generator.check_seeds(3, 6)
	check_eq(bad.get_failed_seeds(), PackedInt64Array([3, 4, 5]))
	check(not bad.passed() and bad.get_report().contains("lock_count 5"))

	expect_error("must be above first")
	check_eq(generator.check_seeds(5, 5), null)
	# Left running, to show that the game can quit in the middle of it.
	check(not generator.check_seeds(0, 1 << 60).is_done())


func _generator(settings: Dictionary) -> DungeonGenerator:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	check_eq(generator.settings.load_json(JSON.stringify(settings)), OK)
	return generator
