extends "res://harness/suite.gd"
## `generate_async()`: its result, its order, and every way of stopping it.

const Kit := preload("res://fixtures/kit.gd")


## First, as each theme must not have been loaded yet.
func test_its_skin_can_be_loaded_while_it_is_loading_it() -> void:
	for theme: String in ["forest", "sci-fi"]:
		var generator := _generator()
		generator.settings.theme = theme
		generator.generate_async()
		if theme == "forest":
			check(generator.generate() != null)
		else:
			check(load("res://addons/dungeon_generator/skins/sci-fi/skin.tres") is DungeonSkin)
			await generator.generated


func test_it_gives_exactly_the_blocking_result() -> void:
	var pair := [_generator(), _generator()]
	for settings: Dictionary in [
		{"width": 130, "lock_count": 2, "special_features": ["wet", "dark"]},
		{"algorithm": "caves", "theme": "cave", "wall_face_height": 2},
	]:
		for generator: DungeonGenerator in pair:
			settings["enemy_table"] = [{"id": "ogre"}]
			generator.settings.load_json(JSON.stringify(settings))
		pair[0].generate()
		pair[1].generate_async()
		await pair[1].generated
		check_eq(_describe(pair[1]), _describe(pair[0]))
		check_eq(pair[1].save_tmx("user://loaded.tmx"), OK)
		for generator: DungeonGenerator in pair:
			generator.floor_layer.set_cell(Vector2i(-3, 2), 0, Vector2i.ZERO)


## The layers of such a map are made on another thread.
func test_a_large_map_gives_the_blocking_result_and_leaves_no_layer_if_stopped() -> void:
	var orphans := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	var generators := [_generator(), _generator(), _generator()]
	for generator: DungeonGenerator in generators:
		generator.settings.width = 1200
		generator.frame_budget_ms = 50.0
	generators[0].generate_async()
	while await generators[0].generation_progressed < 0.3:
		pass
	generators[0].cancel()
	generators[1].generate()
	generators[2].generate_async()
	await generators[2].generated
	check_eq(_describe(generators[2]), _describe(generators[1]))
	check(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT) <= orphans)


## Such layers are painted and erased in bands of rows.
func test_a_large_y_sorted_map_gives_the_blocking_result() -> void:
	var pair := [_generator(), _generator()]
	for generator: DungeonGenerator in pair:
		generator.floor_layer = Kit.add_layer(generator, null)
		generator.floor_layer.name = "Sorted"
		generator.floor_layer.y_sort_enabled = true
		generator.settings.width = 1300
		generator.frame_budget_ms = 50.0
	for count in 2:
		pair[0].generate()
		pair[1].generate_async()
		await pair[1].generated
		check_eq(_describe(pair[1]), _describe(pair[0]))
		for generator: DungeonGenerator in pair:
			generator.seed += 1


func test_the_scenes_of_a_large_map_are_kept_in_areas_that_go_with_it() -> void:
	var generator := _generator()
	generator.settings.width = 330
	generator.settings.height = 200
	generator.frame_budget_ms = 50.0
	generator.generate_async()
	var enemies: Array = (await generator.generated).get_spawns("enemy")
	var spawns := generator.get_node("Spawns")
	check_eq([spawns.get_child_count(), generator.get_spawned_nodes().size()], [6, enemies.size()])
	for node: Node2D in generator.get_spawned_nodes():
		var cell := GeneratedSpawn.of_node(node).cell
		check_eq(node.get_parent(), spawns.get_node("Area_%d_%d" % [cell.x / 128, cell.y / 128]))
		check_eq(node.global_position, generator.cell_to_global(cell))
	check_eq(generator.save_scene("user://areas.scn"), OK)
	var saved: Node = load("user://areas.scn").instantiate()
	check_eq(saved.get_node("Spawns").get_child_count(), enemies.size())
	saved.free()

	spawns.get_node("Area_1_1").add_child(Node2D.new())
	generator.settings.width = 80
	generator.generate_async()
	enemies = (await generator.generated).get_spawns("enemy")
	check_eq(generator.get_spawned_nodes().size(), enemies.size())
	check_eq(
		spawns.get_child_count(), enemies.size() + 1, "the area with a node of the user's stays"
	)


func test_a_large_navigation_mesh_waits_for_the_loading_and_then_is_whole() -> void:
	var generator := _generator()
	var navigation: DungeonNavigation = add(DungeonNavigation.new())
	generator.settings.load_json('{"width": 400, "height": 320}')
	generator.frame_budget_ms = 10.0
	var nearest := func() -> float:
		var start := generator.cell_to_local(generator.get_dungeon().start)
		var firsts := navigation.get_children(true).map(
			func(region): return region.navigation_polygon.vertices[0].distance_to(start)
		)
		return firsts.min()
	var fractions: Array[float] = []
	generator.generation_progressed.connect(fractions.append)
	for count in 2:
		fractions.clear()
		generator.seed = count
		generator.generate_async()
		await generator.generated
		check(range(1, fractions.size()).all(func(at): return fractions[at - 1] <= fractions[at]))
		check(navigation.get_child_count(true) < 450 and not navigation.is_up_to_date())
		check(nearest.call() < 256 * sqrt(2), "the start's chunk has its mesh")
		while not navigation.is_up_to_date():
			await frames(1)
		check_eq(navigation.get_child_count(true), 25 * 20)


func test_the_old_dungeon_keeps_just_the_spawns_that_were_not_taken() -> void:
	for ending: String in ["finish", "generate", "cancel", "free"]:
		var generator := _generator()
		generator.settings.width = 900
		var old := generator.generate()
		var count := old.get_spawns("enemy").size()
		check(count > 300, "too few to need several frames")
		generator.frame_budget_ms = 0.0
		generator.settings.width = 40
		generator.generate_async()
		generator.get_spawned_nodes()[0].queue_free()
		generator.get_spawned_nodes()[-1].queue_free()
		while generator.get_dungeon():
			await frames(1)
		await frames(1)
		generator.frame_budget_ms = 50.0
		if ending == "finish":
			await generator.generated
		else:
			generator.call(ending)
		await frames(20)
		check_eq(old.get_spawns("enemy").size(), count - 2, ending)


func test_the_astar_grid_is_that_of_the_new_dungeon_or_empty() -> void:
	var generator := _generator()
	generator.generate()
	var grid := generator.get_astar_grid()
	grid.set_point_weight_scale(Vector2i(5, 5), 9.0)
	generator.seed = 3
	generator.frame_budget_ms = 0.0
	generator.generate_async()
	var dungeon: GeneratedDungeon = await generator.generated
	check_eq(
		[grid.region, grid.get_point_weight_scale(Vector2i(5, 5))], [Rect2i(0, 0, 80, 60), 1.0]
	)
	for index in 80 * 60:
		var cell := Vector2i(index % 80, index / 80)
		check_eq(grid.is_point_solid(cell), not dungeon.is_walkable(cell))

	generator.generate_async()
	while generator.get_dungeon():
		await frames(1)
	generator.cancel()
	await frames(2)
	check(not grid.region.has_area())


func test_it_paints_the_start_first_and_reports_rising_progress() -> void:
	var generator := _generator()
	generator.frame_budget_ms = 0.0
	var fractions: Array[float] = []
	var spawned: Array[Node] = []
	generator.generation_progressed.connect(fractions.append)
	generator.spawned.connect(
		func(node: Node, _spawn: GeneratedSpawn) -> void: spawned.append(node)
	)
	generator.generate_async()
	check(generator.is_generating())
	while generator.floor_layer == null or generator.floor_layer.get_used_cells().is_empty():
		await frames(1)
	var dungeon := generator.get_dungeon()
	check(generator.floor_layer.get_used_rect().has_point(dungeon.start))
	check(generator.floor_layer.get_used_cells().size() <= 256)
	check_eq(await generator.generated, dungeon)
	var sorted := fractions.duplicate()
	sorted.sort()
	check(fractions == sorted and fractions.size() > 20 and fractions[-1] == 1.0)
	check_eq(spawned.size(), dungeon.get_spawns("enemy").size())
	check(not generator.is_generating())


func test_cancelling_keeps_the_old_dungeon_early_and_leaves_none_late() -> void:
	var generator := _generator()
	generator.generate()
	var before := _describe(generator)
	generator.generated.connect(func(_dungeon: GeneratedDungeon) -> void: check(false, "generated"))
	generator.seed = 5
	generator.generate_async()
	generator.cancel()
	await frames(10)
	check_eq(_describe(generator), before)

	generator.frame_budget_ms = 0.2
	generator.generate_async()
	while await generator.generation_progressed < 0.6:
		pass
	generator.cancel()
	await frames(150)
	check(generator.get_dungeon() == null and generator.get_spawned_nodes().is_empty())
	check_eq(generator.wall_layer.get_used_cells(), [])


func test_a_later_call_supersedes_it_at_any_point() -> void:
	var reference := _generator()
	reference.seed = 2
	reference.generate()
	for point: float in [0.0, 0.15, 0.5]:
		for is_blocking: bool in [false, true]:
			var generator := _generator()
			generator.frame_budget_ms = 0.3
			generator.generate()
			var seeds := []
			generator.generated.connect(func(new: GeneratedDungeon) -> void: seeds.append(new.seed))
			generator.seed = 1
			generator.generate_async()
			while point > 0.0 and await generator.generation_progressed < point:
				pass
			generator.seed = 2
			generator.call("generate" if is_blocking else "generate_async")
			while generator.is_generating():
				await frames(1)
			await frames(3)
			check_eq([seeds, _describe(generator)], [[2], _describe(reference)])


func test_a_failure_is_signalled_and_keeps_the_dungeon() -> void:
	var generator := _generator()
	var dungeon := generator.generate()
	generator.settings.width = 1
	expect_error("width is 1")
	generator.generate_async()
	check((await generator.generation_failed).begins_with("width is 1"))
	check_eq([generator.get_dungeon(), generator.is_generating()], [dungeon, false])


func test_a_thousand_regenerations_leave_memory_and_nodes_flat() -> void:
	var generator := _generator()
	generator.settings.width = 40
	generator.settings.height = 30
	generator.player = add(Node2D.new())
	for view: Node in [DungeonFog.new(), DungeonMinimap.new(), DungeonNavigation.new()]:
		add(view)
	generator.get_astar_grid()
	Engine.max_fps = 0
	OS.low_processor_usage_mode_sleep_usec = 0
	var readings := []
	for count in 1000:
		generator.seed = count % 100
		if count % 10 == 5:
			generator.generate_async()
			await generator.generated
		else:
			generator.generate()
		await frames(1)
		if count in [199, 999]:
			await frames(5)
			var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
			var nodes := get_tree().get_node_count()
			readings.append([nodes, objects, OS.get_static_memory_usage(), Kit.resident_bytes()])
	print("nodes, objects, engine bytes and resident bytes: ", readings)
	# The navigation server lets go of old meshes in its own time.
	var allowed := [0, 24, 200_000, 4_000_000]
	for index in allowed.size():
		check(readings[1][index] - readings[0][index] <= allowed[index], str(readings))


## Last, since it leaves a worker running whose memory another test would count.
func test_it_goes_on_while_paused_and_survives_being_freed() -> void:
	get_tree().paused = true
	for point: float in [0.0, 0.15, 0.5]:
		var generator := _generator()
		generator.frame_budget_ms = 0.3
		generator.generate()
		generator.generate_async()
		while point > 0.0 and await generator.generation_progressed < point:
			pass
		generator.queue_free()
		await frames(3)
		check(not is_instance_valid(generator))
	get_tree().paused = false
	# Still computing when the game quits.
	var last := _generator()
	last.settings.load_json('{"width": 2048, "height": 2048, "algorithm": "wfc"}')
	last.generate_async()


func _generator() -> DungeonGenerator:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	generator.clear()
	return generator


func _describe(generator: DungeonGenerator) -> Array:
	var nodes := {}
	for node: Node2D in generator.get_spawned_nodes():
		nodes[node.name] = node.position
	var names := generator.get_children().map(func(child: Node) -> String: return child.name)
	return [generator.get_dungeon().to_json(), Kit.picture(generator), nodes, names]
