extends "res://harness/suite.gd"
## What follows the player: room signals, sight, streaming and the navigation mesh.

const Kit := preload("res://fixtures/kit.gd")


func test_rooms_and_sight_follow_the_player() -> void:
	var generator := _generator({})
	generator.transform = Transform2D(0.5, Vector2(2, 2), 0, Vector2(30, 40))
	var events := []
	generator.room_entered.connect(func(room: GeneratedRoom) -> void: events.append(room.role))
	generator.room_exited.connect(
		func(room: GeneratedRoom) -> void: events.append("not " + room.role)
	)
	var dungeon := generator.generate()
	await frames(2)
	check(generator.is_in_sight(dungeon.start) and not dungeon.is_explored(dungeon.exit))
	for cell: Vector2i in [dungeon.get_doors()[0].cells[0], dungeon.exit]:
		await _move(generator, cell, 2)
	check_eq(events, ["start", "not start", "exit"])
	check_eq(generator.get_player_room().role, "exit")
	check(dungeon.is_explored(dungeon.start) and not generator.is_in_sight(dungeon.start))
	var seen := generator.get_visible_cells(dungeon.exit, generator.sight_radius)
	check(seen.size() > 20 and seen.all(generator.is_in_sight))


func test_room_signals_come_in_pairs_whatever_ends_the_stay() -> void:
	var generator := _generator({})
	var stays := []
	generator.room_entered.connect(func(room: GeneratedRoom) -> void: stays.append(room.center))
	generator.room_exited.connect(
		func(room: GeneratedRoom) -> void:
			check_eq(stays.pop_back(), room.center)
			check_eq(generator.get_dungeon().get_room_at(room.center).id, room.id)
	)
	for method: String in ["generate", "generate", "generate_async", "clear", "generate"]:
		generator.seed += 1
		generator.call(method)
		while generator.is_generating():
			await frames(1)
		await frames(2)
		check_eq(stays.size(), int(method != "clear"), method)
	generator.player.free()
	await frames(2)
	check(stays.is_empty() and generator.get_player_room() == null)


func test_leaving_a_room_may_replace_the_dungeon_or_free_the_node() -> void:
	for call: String in ["generate", "generate_async", "clear"]:
		for reaction: String in ["generate", "generate_async", "clear", "queue_free"]:
			var generator := _generator({"width": 40, "height": 30})
			generator.generate()
			await frames(2)
			var react := func(_room: GeneratedRoom) -> void: generator.call(reaction)
			generator.room_exited.connect(react, CONNECT_ONE_SHOT)
			generator.call(call)
			await frames(2)
			while is_instance_valid(generator) and generator.is_generating():
				await frames(1)
			await frames(2)
			check_eq(is_instance_valid(generator), reaction != "queue_free")
			if is_instance_valid(generator):
				var last := reaction if call == "generate_async" else call
				check_eq(generator.get_dungeon() == null, last == "clear", call + reaction)
				check_eq(generator.floor_layer.get_used_cells().is_empty(), last == "clear")
				generator.free()


func test_a_player_that_is_moved_far_has_walls_by_its_next_physics_step() -> void:
	var generator := _generator({"width": 600, "height": 500})
	generator.frame_budget_ms = 0.0
	var body: CharacterBody2D = add(CharacterBody2D.new())
	body.add_child(CollisionShape2D.new())
	body.get_child(0).shape = CircleShape2D.new()
	body.get_child(0).shape.radius = 4.0
	generator.player = body
	var dungeon := generator.generate()
	for room: GeneratedRoom in dungeon.get_rooms().slice(0, 1200, 200):
		var wall := room.center
		while dungeon.is_walkable(wall):
			wall.x -= 1
		await frames(1)
		generator.player.global_position = generator.cell_to_global(wall + Vector2i.RIGHT)
		await get_tree().physics_frame
		check(body.test_move(body.global_transform, Vector2(-16, 0)))


func test_the_window_follows_the_stream_distance() -> void:
	var generator := _generator({"width": 600, "height": 500})
	generator.frame_budget_ms = 50.0
	generator.generate()
	for distance: int in [100, 16]:
		generator.stream_distance = distance
		await _move(generator, Vector2i(300, 250), 20)
		var side := generator.get_astar_grid().region.size.x
		check_eq(side, 16 + 32 * ceili(distance / 16.0))
		var painted := generator.floor_layer.get_used_rect().size.x
		check(painted > side - 8 and painted <= side + 32, str(painted))


func test_the_player_cannot_be_shut_in() -> void:
	var generator := _generator({})
	var door := generator.generate().get_doors()[0]
	await _move(generator, door.cells[0], 1)
	check(not generator.close_door(door.id) and generator.close_door(door.id + 1))
	var cell := generator.get_dungeon().draw_free_cell(0)
	await _move(generator, cell, 1)
	check(not generator.fill(cell))


func test_a_huge_map_is_painted_only_near_the_player_and_the_dead_stay_dead() -> void:
	var generator := _generator({"width": 4096, "height": 4096, "enemy_table": [{"id": "ogre"}]})
	generator.generate_async()
	var dungeon: GeneratedDungeon = await generator.generated
	var near_start := Kit.picture(generator)
	check(generator.floor_layer.get_used_rect().size.x <= 144)
	check(generator.get_astar_grid().region.has_point(dungeon.start))
	check_eq(generator.find_path(dungeon.start, dungeon.exit), [])

	var enemies := generator.get_spawned_nodes()
	var chaser: Node2D = enemies[1]
	var dead := GeneratedSpawn.of_node(enemies[0])
	enemies[0].free()
	chaser.global_position = generator.cell_to_global(dungeon.exit)
	await _move(generator, dungeon.exit, 150)
	check(generator.floor_layer.get_used_rect().size.x <= 144 and is_instance_valid(chaser))
	check(not is_instance_valid(enemies[2]) and dungeon.get_spawn_at(dead.cell) == null)
	check(generator.get_astar_grid().region.has_point(dungeon.exit))
	check(generator.floor_layer.get_cell_source_id(dungeon.exit) >= 0)

	chaser.global_position = generator.cell_to_global(dungeon.start)
	await _move(generator, dungeon.start, 150)
	check_eq(Kit.picture(generator), near_start)
	check_eq(generator.get_spawned_nodes().size(), enemies.size() - 1)
	expect_error("only a part of the dungeon is painted")
	check(generator.save_tmx("user://part.tmx") != OK)


func test_streaming_leaves_a_scene_that_has_another_parent() -> void:
	var generator := _generator({"width": 400, "enemy_table": [{"id": "ogre"}]})
	generator.streaming = DungeonGenerator.STREAM_ALWAYS
	generator.stream_distance = 16
	var dungeon := generator.generate()
	var nodes := generator.get_spawned_nodes()
	nodes[0].reparent(add(Node2D.new()))
	await _move(generator, dungeon.exit, 60)
	check(is_instance_valid(nodes[0]) and not is_instance_valid(nodes[1]))


func test_queries_follow_the_generator_and_the_dungeon_that_they_are_asked_of() -> void:
	var pair := [_generator({"width": 30}), _generator({})]
	for turn in 4:
		var generator: DungeonGenerator = pair[turn / 2]
		generator.seed = turn
		var dungeon := generator.generate()
		check_eq(generator.find_path(dungeon.start, dungeon.exit).back(), dungeon.exit)
	var first: GeneratedDungeon = pair[0].get_dungeon()
	check_eq(pair[0].get_visible_cells(Vector2i(50, 9), 3), [])
	pair[0].clear()
	check_eq(pair[0].get_visible_cells(first.start, 3), [])


func test_a_scene_saved_while_streaming_is_painted_again() -> void:
	var generator := _generator({"width": 300})
	generator.streaming = DungeonGenerator.STREAM_ALWAYS
	var json := generator.generate().to_json()
	check_eq(generator.save_json("user://streamed.json"), OK)
	for node in generator.find_children("*", "", true, false):
		node.owner = generator
	var copy: DungeonGenerator = load(Kit.save(generator, "streamed")).instantiate()
	copy.player = null
	add(copy)
	await frames(2)
	check_eq(copy.get_dungeon().to_json(), json)
	check(copy.floor_layer.get_used_rect().size.x > 280)


func test_an_agent_walks_the_mesh_without_touching_a_wall() -> void:
	Engine.physics_ticks_per_second = 600
	for algorithm: String in ["bsp", "caves"]:
		var generator := _generator(
			{"algorithm": algorithm, "lock_count": 1, "width": 56, "height": 40}
		)
		var navigation: DungeonNavigation = add(DungeonNavigation.new())
		navigation.agent_radius = 9
		var agent := NavigationAgent2D.new()
		agent.path_desired_distance = 1.0
		agent.target_desired_distance = 1.0
		generator.player.add_child(agent)
		var dungeon := generator.generate()
		var goal := generator.cell_to_global(dungeon.exit)
		await _wait_for(navigation)
		agent.target_position = goal
		check(not agent.is_target_reachable(), "the lock is in the way")

		var door := dungeon.get_door_at(dungeon.get_walkthrough()[1].cell)
		generator.unlock_door(door.id)
		generator.open_door(door.id)
		await _wait_for(navigation)
		agent.target_position = goal
		var query := PhysicsShapeQueryParameters2D.new()
		query.shape = CircleShape2D.new()
		query.shape.radius = 7.5
		var touches := 0
		for _step in 3000:
			var walker := generator.player
			walker.position = walker.position.move_toward(agent.get_next_path_position(), 4.0)
			query.transform = walker.global_transform
			touches += walker.get_world_2d().direct_space_state.intersect_shape(query).size()
			if agent.is_navigation_finished():
				break
			await get_tree().physics_frame
		check_eq([touches, generator.global_to_cell(generator.player.position)], [0, dungeon.exit])
		for node: Node in [navigation, generator.player, generator]:
			node.free()


func test_the_mesh_loses_no_change_that_closely_follows_another() -> void:
	var generator := _generator({"width": 40, "height": 30})
	var navigation: DungeonNavigation = add(DungeonNavigation.new())
	var door: GeneratedDoor = generator.generate().get_doors()[0]
	var middle := (
		(generator.cell_to_global(door.cells[0]) + generator.cell_to_global(door.cells[-1])) / 2
	)
	var map := generator.get_world_2d().navigation_map
	for gap: int in [1, 2, 1, 2, 1, 2]:
		await _wait_for(navigation)
		for method: String in ["close_door", "open_door", "close_door", "open_door"]:
			check(generator.call(method, door.id))
			for _frame in gap:
				await get_tree().physics_frame
		await _wait_for(navigation)
		check(
			NavigationServer2D.map_get_closest_point(map, middle).distance_to(middle) < 0.1,
			str(gap)
		)


func _generator(settings: Dictionary) -> DungeonGenerator:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	check_eq(generator.settings.load_json(JSON.stringify(settings)), OK)
	generator.player = add(Node2D.new())
	return generator


func _move(generator: DungeonGenerator, cell: Vector2i, frame_count: int) -> void:
	generator.player.global_position = generator.cell_to_global(cell)
	await frames(frame_count)


func _wait_for(navigation: DungeonNavigation) -> void:
	await frames(2)
	while not navigation.is_up_to_date():
		await frames(1)
	# The server links the regions on a thread.
	await get_tree().create_timer(0.4).timeout
