extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")
const Caller := preload("res://fixtures/caller.gd")


func test_scenes_are_instanced_and_announced_instead_of_icons() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var events := []
	generator.spawned.connect(func(node, spawn): events.append([node, spawn.cell, spawn.tier]))
	generator.generated.connect(func(_dungeon): events.append("generated"))
	generator.dungeon_ready.connect(func(_dungeon): events.append("ready"))
	var enemies := generator.generate().get_spawns("enemy")
	var expected := []
	for index in enemies.size():
		expected.append([generator.get_spawned_nodes()[index], enemies[index].cell, 4])
		check_eq(generator.get_node("Items").get_cell_source_id(enemies[index].cell), -1)
	check(enemies.size() > 20)
	check_eq(events, expected + ["generated", "ready"])


func test_scenes_and_the_player_stand_on_their_cells_under_any_transform() -> void:
	for has_own_layer in [true, false]:
		var generator := Kit.generator_spawning(Node2D.new())
		var layer := TileMapLayer.new()
		var player := Node2D.new()
		var level: Node2D = add(Kit.level([generator, layer, Kit.level([player])]))
		level.transform = Transform2D(0.4, Vector2(2, 3), 0.1, Vector2(50, -20))
		generator.transform = Transform2D(-1.0, Vector2(0.5, -1), 0.0, Vector2(7, 9))
		layer.transform = Transform2D(2.0, Vector2(3, 3), 0.0, Vector2(-300, 40))
		player.get_parent().rotation = 1.0
		generator.player = player
		generator.floor_layer = null if has_own_layer else layer
		var dungeon := generator.generate()
		var painted := generator.floor_layer
		var items: TileMapLayer = generator.get_node("Items")
		var middle := func(cell): return painted.to_global(painted.map_to_local(cell))
		for node: Node2D in generator.get_spawned_nodes():
			var cell := GeneratedSpawn.of_node(node).cell
			check(node.global_position.distance_to(middle.call(cell)) < 0.05)
			check(generator.cell_to_global(cell).distance_to(middle.call(cell)) < 0.05)
			check(items.to_global(items.map_to_local(cell)).distance_to(middle.call(cell)) < 0.05)
			check_eq(generator.global_to_cell(node.global_position), cell)
			check_eq(generator.local_to_cell(generator.cell_to_local(cell)), cell)
		check(player.global_position.distance_to(middle.call(dungeon.start)) < 0.05)


func test_a_generator_scaled_to_nothing_still_places_correctly() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	generator.scale = Vector2.ZERO
	generator.generate()
	generator.scale = Vector2.ONE
	var node: Node2D = generator.get_spawned_nodes()[0]
	check_eq(generator.global_to_cell(node.global_position), GeneratedSpawn.of_node(node).cell)


func test_any_kind_of_root_and_any_id_can_be_spawned() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	var odd_id := 'a/b:"c"\n%@.é'
	generator.settings.loot_table = [
		Kit.entry(odd_id, Kit.scene(Node.new())), Kit.entry("label", Kit.scene(Label.new()))
	]
	var loot := generator.generate().get_spawns("loot")
	var nodes := generator.get_spawned_nodes()
	check_eq(
		nodes.map(func(node): return GeneratedSpawn.of_node(node).id),
		loot.map(func(s): return s.id)
	)
	check(loot.any(func(spawn): return spawn.id == odd_id))


func test_regenerating_removes_only_what_the_generator_made() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	generator.generate()
	var old := generator.get_spawned_nodes()
	var carried := old.pop_back() as Node
	carried.reparent(self)
	var users := [Node2D.new(), Node2D.new(), Node2D.new()]
	generator.add_child(users[0])
	generator.floor_layer.add_child(users[1])
	old[0].get_parent().add_child(users[2])
	var outside := [Vector2i(-1, 5), Vector2i(80, 5), Vector2i(300, -200)]
	for cell in outside:
		generator.floor_layer.set_cell(cell, 0, Vector2i.ZERO)

	generator.seed = 9
	generator.settings.width = 30
	var enemies := generator.generate().get_spawns("enemy")
	check_eq(generator.get_spawned_nodes().size(), enemies.size())
	generator.clear()
	await frames(2)
	check(not old.any(is_instance_valid))
	check((users + [carried]).all(func(node): return node.is_inside_tree()))
	check_eq(generator.floor_layer.get_used_cells(), outside)
	check_eq(generator.wall_layer.get_used_cells().size(), 0)
	check_eq(generator.get_dungeon(), null)


func test_regenerating_often_leaves_no_nodes_behind() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var counts := []
	for _round in 3:
		for value in 20:
			generator.seed = value
			generator.generate()
		await frames(2)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	check_eq(counts[2], counts[1])


func test_a_spawned_scene_can_use_the_generator_from_its_ready() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Caller.new()))
	var verdicts := []
	Caller.on_ready = func(node: Node2D):
		var spawn := GeneratedSpawn.of_node(node)
		var room := generator.get_dungeon().get_room_at(
			generator.global_to_cell(node.global_position)
		)
		generator.seed += 1
		generator.settings.floor_number = 2
		verdicts.append(
			room.id == spawn.room_id and generator.floor_layer.get_cell_source_id(spawn.cell) == 0
		)
	var enemies := generator.generate().get_spawns("enemy")
	Caller.on_ready = Callable()
	check_eq(verdicts.count(true), enemies.size())


func test_replacing_the_dungeon_from_a_spawned_ready_is_refused() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Caller.new()))
	Caller.on_ready = func(_node):
		Caller.on_ready = Callable()
		expect_error("use call_deferred()")
		check_eq(generator.generate(), null)
	var dungeon := generator.generate()
	check_eq(generator.get_spawned_nodes().size(), dungeon.get_spawns("enemy").size())
	check_eq(generator.get_error_message(), "")


func test_a_spawned_scene_may_free_itself_or_the_generator() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Caller.new()))
	Caller.on_ready = func(node): node.queue_free()
	check(generator.generate() != null)
	Caller.on_ready = func(_node): generator.queue_free()
	check(generator.generate() != null)
	Caller.on_ready = Callable()


func test_signal_handlers_may_generate_again() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var ready_seeds := []
	var next_seed := func(limit):
		if generator.seed < limit:
			generator.seed += 1
			generator.generate()
	generator.spawned.connect(func(_node, _spawn): next_seed.call(2))
	generator.generated.connect(func(_dungeon): next_seed.call(5))
	generator.dungeon_ready.connect(func(dungeon): ready_seeds.append(dungeon.seed))
	generator.generate()
	check_eq(ready_seeds, [5])
	check_eq(
		generator.get_spawned_nodes().size(), generator.get_dungeon().get_spawns("enemy").size()
	)


func test_a_handler_that_always_generates_is_stopped() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.generated.connect(func(_dungeon): generator.generate())
	expect_error("nested signals")
	check(generator.generate() != null)


func test_a_failure_handler_may_fix_the_settings_and_retry() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.width = 0
	generator.generation_failed.connect(
		func(_message):
			generator.settings.width = 30
			generator.generate()
	)
	expect_error("width is 0")
	generator.generate()
	check_eq(generator.get_dungeon().width, 30)


func test_stairs_can_generate_the_next_floor_from_a_physics_signal() -> void:
	var stairs := _with_shape(Area2D.new())
	var enemy := _with_shape(Area2D.new())
	var generator: DungeonGenerator = add(Kit.generator_spawning(enemy))
	generator.generate()
	stairs.position = Vector2(-500, -500)
	add(stairs).body_entered.connect(
		func(_body):
			generator.settings.floor_number += 1
			generator.generate.call_deferred()
	)
	var walker := _with_shape(CharacterBody2D.new())
	walker.position = stairs.position
	add(walker)
	var next: GeneratedDungeon = await generator.generated
	check_eq(JSON.parse_string(next.to_json()).settings.floor_number, 2)


func test_a_spawn_whose_scene_was_freed_cannot_be_taken_again() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	generator.generate()
	var node := generator.get_spawned_nodes()[0]
	node.queue_free()
	check(not generator.take_spawn(GeneratedSpawn.of_node(node)))


func test_two_scenes_for_one_id_are_refused_unless_a_floor_range_replaces_one() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var depths := DungeonFloorRange.new()
	depths.set("enemy_table", [Kit.entry("ogre", Kit.scene(Sprite2D.new()))])
	generator.settings.floor_ranges.append(depths)
	generator.generate()
	check(generator.get_spawned_nodes()[0] is Sprite2D)
	generator.settings.boss_table = [Kit.entry("ogre", Kit.scene(Node.new()))]
	expect_error("floor_ranges[0].enemy_table[0].scene is not boss_table[0].scene")
	check_eq(generator.generate(), null)


func _with_shape(body: CollisionObject2D) -> CollisionObject2D:
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	shape.owner = body
	return body
