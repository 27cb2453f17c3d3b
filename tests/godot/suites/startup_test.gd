extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")
const Caller := preload("res://fixtures/caller.gd")
const ExtendedGenerator := preload("res://fixtures/extended_generator.gd")
const EDITED_CELL := Vector2i(3, 3)
const EDITED_TILE := Vector2i(0, 16)


func test_an_empty_node_generates_once_after_ready() -> void:
	var generator := DungeonGenerator.new()
	var seeds := _record_seeds(generator)
	add(generator).seed = 5
	check_eq(seeds, [])
	await frames(2)
	remove_child(generator)
	add(generator)
	await frames(2)
	check_eq(seeds, [5])


func test_an_explicit_call_cancels_the_start_and_get_dungeon_brings_it_forward() -> void:
	for case in [["generate", [0]], ["get_dungeon", [0]], ["clear", []]]:
		var generator: DungeonGenerator = add(DungeonGenerator.new())
		var seeds := _record_seeds(generator)
		generator.call(case[0])
		check_eq(seeds, case[1])
		await frames(2)
		check_eq(seeds, case[1])


func test_a_script_that_extends_the_node_keeps_its_start() -> void:
	var generator: DungeonGenerator = add(ExtendedGenerator.new())
	await frames(2)
	check(generator.floor_layer != null)
	check_eq(generator.get_dungeon().width, 41)


func test_a_child_can_ask_for_the_dungeon_in_its_ready() -> void:
	var generator := DungeonGenerator.new()
	var seeds := _record_seeds(generator)
	generator.position = Vector2(10, 0)
	generator.add_child(Kit.level([Caller.new()]))
	var seen := []
	Caller.on_ready = func(_node):
		seen.append(generator.cell_to_global(generator.get_dungeon().start))
	add(generator)
	Caller.on_ready = Callable()
	check(generator.floor_layer.get_used_cells().size() > 0)
	check_eq(seen, [generator.cell_to_global(generator.get_dungeon().start)])
	await frames(2)
	check_eq(seeds, [0])


func test_the_start_never_paints_over_the_users_cells() -> void:
	var layer: TileMapLayer = add(TileMapLayer.new())
	layer.tile_set = Kit.users_tile_set()
	layer.set_cell(EDITED_CELL, 0, Vector2i.ZERO)
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.floor_layer = layer
	expect_error("has cells of its own where the dungeon would go, such as (3, 3)")
	await frames(2)
	check_eq(layer.get_used_cells(), [EDITED_CELL])
	check(generator.generate() != null)


func test_a_stored_dungeon_plays_as_saved_with_hand_edits() -> void:
	var saved := _saved_level(DungeonGenerator.GENERATE_IF_EMPTY)
	var level: Node2D = load(saved.path).instantiate()
	var generator: DungeonGenerator = level.get_node("DungeonGenerator")
	var seeds := _record_seeds(generator)
	var events := []
	generator.spawned.connect(func(_node, spawn): events.append(spawn.id))
	generator.dungeon_ready.connect(func(_dungeon): events.append("ready"))
	add(level)
	check_eq(_without_edits(generator.get_dungeon().to_json()), saved.json)
	check_eq(
		generator.global_to_cell(generator.player.global_position), generator.get_dungeon().start
	)
	await frames(2)
	check_eq(seeds, [])
	check_eq(Kit.picture(generator), saved.picture)
	check_eq(
		events, generator.get_dungeon().get_spawns("enemy").map(func(s): return s.id) + ["ready"]
	)

	generator.settings.width = 30
	var enemies := generator.generate().get_spawns("enemy")
	check_eq(generator.get_spawned_nodes().size(), enemies.size())
	check_eq(Kit.picture(generator).size(), saved.picture.size())
	check(generator.wall_layer.get_used_rect().end.x <= 30)


func test_on_start_chooses_between_the_stored_dungeon_and_a_new_one() -> void:
	var seeds := {}
	for mode in ["ALWAYS_GENERATE", "GENERATE_WITH_NEW_SEED", "NEVER_GENERATE"]:
		var path: String = (
			_saved_level(ClassDB.class_get_integer_constant("DungeonGenerator", mode), mode).path
		)
		# The stored enemies ask for the dungeon while their parent is still being set up.
		Caller.on_ready = func(node): node.get_parent().get_parent().get_dungeon()
		var generator: DungeonGenerator = add(load(path).instantiate()).get_node("DungeonGenerator")
		await frames(2)
		Caller.on_ready = Callable()
		seeds[mode] = generator.get_dungeon().seed
		check_eq(
			generator.get_spawned_nodes().size(), generator.get_dungeon().get_spawns("enemy").size()
		)
	check_eq([seeds.ALWAYS_GENERATE, seeds.NEVER_GENERATE], [2, 1])
	check(seeds.GENERATE_WITH_NEW_SEED > 2)

	var idle: DungeonGenerator = add(DungeonGenerator.new())
	idle.on_start = DungeonGenerator.NEVER_GENERATE
	await frames(2)
	check_eq(idle.get_dungeon(), null)


func test_a_query_never_answers_from_a_dungeon_that_is_about_to_be_replaced() -> void:
	var path: String = _saved_level(DungeonGenerator.ALWAYS_GENERATE, "replaced").path
	var generator: DungeonGenerator = add(load(path).instantiate()).get_node("DungeonGenerator")
	var seeds := _record_seeds(generator)
	generator.has_line_of_sight(Vector2i.ONE, Vector2i.ONE)
	check_eq(seeds, [2])


func test_a_skin_with_other_tiles_is_painted_and_not_taken_for_hand_edits() -> void:
	var level := Kit.level([DungeonGenerator.new()])
	var json: String = level.get_child(0).generate().to_json()
	level.get_child(0).skin = DungeonSkin.new()
	level.get_child(0).skin.tile_set = Kit.users_tile_set()
	var generator: DungeonGenerator = (
		add(load(Kit.save(level, "restyled")).instantiate()).get_child(0)
	)
	await frames(2)
	check_eq(generator.get_dungeon().to_json(), json)
	check_eq(generator.wall_layer.tile_set, generator.skin.tile_set)


func test_a_deleted_scene_is_taken_and_a_moved_one_is_not() -> void:
	var original := Kit.generator_spawning(Node2D.new())
	var level := Kit.level([original])
	var count := original.generate().get_spawns("enemy").size()
	var nodes := original.get_spawned_nodes()
	var cells := nodes.map(func(node: Node) -> Vector2i: return GeneratedSpawn.of_node(node).cell)
	nodes[0].free()
	nodes[1].owner = null
	nodes[1].reparent(level)
	nodes[1].owner = level
	# The loot was painted as tiles, so it has no scene to miss.
	var loot := original.get_dungeon().get_spawns("loot").size()
	original.settings.loot_table = [Kit.entry("gold", Kit.scene(Node2D.new()))]
	var generator: DungeonGenerator = add(load(Kit.save(level, "deleted")).instantiate()).get_child(
		0
	)
	var dungeon := generator.get_dungeon()
	check(dungeon.get_spawn_at(cells[0]) == null and dungeon.get_spawn_at(cells[1]) != null)
	check_eq(
		[dungeon.get_spawns("enemy").size(), dungeon.get_spawns("loot").size()], [count - 1, loot]
	)


func test_a_scene_that_is_assigned_or_removed_after_painting_is_no_hand_edit() -> void:
	var original := Kit.generator_spawning(Node2D.new())
	var level := Kit.level([original])
	original.settings.loot_table = [Kit.entry("gold")]
	var json := original.generate().to_json()
	original.settings.loot_table[0].scene = Kit.scene(Sprite2D.new())
	original.settings.enemy_table[0].scene = null
	var generator: DungeonGenerator = add(load(Kit.save(level, "late")).instantiate()).get_child(0)
	await frames(10)
	var loot := generator.get_dungeon().get_spawns("loot")
	check_eq(
		generator.get_spawned_nodes().filter(is_instance_of.bind(Sprite2D)).size(), loot.size()
	)
	check_eq(generator.get_node("Items").get_cell_source_id(loot[0].cell), -1)
	check_eq(generator.get_dungeon().to_json(), json)


func test_a_scene_with_the_node_loads_on_a_thread() -> void:
	var saved := _saved_level(DungeonGenerator.GENERATE_IF_EMPTY, "threaded")
	check_eq(ResourceLoader.load_threaded_request(saved.path, "", true), OK)
	while (
		ResourceLoader.load_threaded_get_status(saved.path)
		== ResourceLoader.THREAD_LOAD_IN_PROGRESS
	):
		await frames(1)
	var level := add(ResourceLoader.load_threaded_get(saved.path).instantiate())
	var generator: DungeonGenerator = level.get_node("DungeonGenerator")
	check_eq(_without_edits(generator.get_dungeon().to_json()), saved.json)


func test_a_dungeon_from_a_newer_addon_is_reported_and_kept() -> void:
	var saved := _saved_level(DungeonGenerator.GENERATE_IF_EMPTY, "newer")
	var text := FileAccess.get_file_as_string(saved.path).replace('format\\":1', 'format\\":99')
	var file := FileAccess.open(saved.path, FileAccess.WRITE)
	file.store_string(text)
	file.close()
	expect_error("format is 99")
	var generator: DungeonGenerator = add(load(saved.path).instantiate()).get_node(
		"DungeonGenerator"
	)
	await frames(2)
	check_eq(Kit.picture(generator), saved.picture)
	var resaved := PackedScene.new()
	resaved.pack(generator.owner)
	ResourceSaver.save(resaved, "user://resaved.tscn")
	check('format\\":99' in FileAccess.get_file_as_string("user://resaved.tscn"))


func test_a_duplicate_has_its_own_layers_and_spawns() -> void:
	var original: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var dungeon := original.generate()
	var picture := Kit.picture(original)
	var copy: DungeonGenerator = add(original.duplicate())
	check_eq(copy.get_dungeon().to_json(), dungeon.to_json())
	copy.seed = 3
	check_eq(copy.generate().get_spawns("enemy").size(), copy.get_spawned_nodes().size())
	copy.clear()
	check_eq(copy.floor_layer.get_used_cells().size(), 0)
	check_eq(Kit.picture(original), picture)


func _record_seeds(generator: DungeonGenerator) -> Array:
	var seeds := []
	generator.generated.connect(func(dungeon): seeds.append(dungeon.seed))
	return seeds


## A level generated from seed 1 and edited by hand, whose seed was then changed to 2.
func _saved_level(on_start: int, file_name := "level") -> Dictionary:
	var generator := Kit.generator_spawning(Caller.new())
	var player := Node2D.new()
	var level := Kit.level([generator, player])
	generator.seed = 1
	var json := _without_edits(generator.generate().to_json())
	generator.seed = 2
	generator.on_start = on_start
	generator.player = player
	generator.wall_layer.set_cell(EDITED_CELL, 0, EDITED_TILE)
	return {"json": json, "picture": Kit.picture(generator), "path": Kit.save(level, file_name)}


func _without_edits(json: String) -> Dictionary:
	var dungeon: Dictionary = JSON.parse_string(json)
	for key: String in ["cells", "hand_tiles"]:
		dungeon.erase(key)
	return dungeon
