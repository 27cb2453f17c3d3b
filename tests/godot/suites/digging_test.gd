extends "res://fixtures/tiles_suite.gd"
## Digging, doors, taking spawns, hand edits, and saves of all of these.

const Scenes := preload("res://fixtures/kit.gd")


func test_digging_and_filling_look_exactly_like_a_full_repaint() -> void:
	var isometric := Kit.new(Kit.BLOB, {"tile_shape": TileSet.TILE_SHAPE_ISOMETRIC})
	isometric.add_complete("Floor")
	isometric.add_complete("Wall")
	var dual := Kit.new(Kit.CORNERS)
	var ground := dual.add_terrain("Floor")
	var wall := dual.add_terrain("Wall")
	dual.add_full_tile(ground)
	dual.add_full_tile(wall)
	dual.add_dual_tiles(wall, ground.y)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for case: Array in [
		[null, {"special_features": ["wet", "dark"], "secret_room_count": 1, "decor_density": 0.5}],
		[null, {"algorithm": "caves", "wall_face_height": 2, "wall_thickness": 2}],
		[isometric.tile_set, {}],
		[dual.tile_set, {"fill_rock": true}],
	]:
		var generator := generated(case[0], case[1])
		var changes := 0
		for _turn in 600:
			var cell := Vector2i(random.randi_range(-1, 40), random.randi_range(-1, 30))
			changes += int(generator.dig(cell) if random.randf() < 0.7 else generator.fill(cell))
		check(changes > 200)
		await frames(1)
		check_eq(_picture(_reloaded(generator, case[0])), _picture(generator))


func test_a_dig_opens_the_way_for_bodies_paths_and_sight() -> void:
	var generator := generated(null)
	var dungeon := generator.get_dungeon()
	var grid := generator.get_astar_grid()
	var cell := dungeon.start
	while dungeon.is_walkable(cell):
		cell.x += 1 if dungeon.start.x < 20 else -1
	var dug: Array[Vector2i] = []
	generator.cell_changed.connect(dug.append)
	for is_open: bool in [false, true, false]:
		var is_changed := generator.dig(cell) if is_open else generator.fill(cell)
		check_eq(is_changed, dug.size() > 0)
		check_eq(await _is_solid(generator, cell), not is_open)
		check_eq(grid.is_point_solid(cell), not is_open)
		check_eq(generator.find_path(dungeon.start, cell).is_empty(), not is_open)
		var beyond := cell + (cell - dungeon.start).sign()
		check_eq(generator.has_line_of_sight(dungeon.start, beyond), is_open)
	check_eq(dug, [cell, cell])
	for outside: Vector2i in [Vector2i(0, 5), Vector2i(39, 29), Vector2i.MAX, Vector2i.MIN]:
		check(not generator.dig(outside) and not generator.fill(outside))


func test_a_door_is_unlocked_opened_and_closed_with_any_tile_set() -> void:
	for tile_set: TileSet in [null, Scenes.users_tile_set()]:
		var generator := generated(tile_set, {"lock_count": 1})
		var dungeon := generator.get_dungeon()
		var door := dungeon.get_door_at(dungeon.get_walkthrough()[1].cell)
		var states := []
		generator.door_changed.connect(
			func(own: GeneratedDoor) -> void: states.append(dungeon.is_door_open(own.id))
		)
		check(not generator.open_door(door.id) and dungeon.is_door_locked(door.id))
		for method: String in ["unlock_door", "open_door", "close_door"]:
			check(generator.call(method, door.id))
			var is_shut := method != "open_door"
			check_eq(await _is_solid(generator, door.cells[0]), is_shut)
			check_eq(generator.find_path(dungeon.start, dungeon.exit).is_empty(), is_shut)
			check_eq(generator.get_astar_grid().is_point_solid(door.cells[0]), is_shut)
			check_eq(
				generator.get_distance_field(dungeon.exit).get_distance(dungeon.start) < 0, is_shut
			)
		check_eq(states, [false, true, false])
		expect_error("door_id is 999")
		check(not generator.open_door(999))
		generator.floor_layer.free()
		generator.free()


func test_the_scene_of_a_lock_goes_when_it_is_opened() -> void:
	var generator := new_generator(null, {"lock_count": 1, "shortcut_count": 1})
	add_prop(generator, "lock").scene = Scenes.scene(Node2D.new())
	var dungeon := generator.generate()
	var lock := generator.get_spawned_nodes()[0]
	generator.unlock_door(dungeon.get_door_at(GeneratedSpawn.of_node(lock).cell).id)
	await frames(2)
	check(not is_instance_valid(lock))
	for door in dungeon.get_doors().filter(func(own: GeneratedDoor) -> bool: return own.is_one_way):
		check(
			(
				door.opens_for(door.opens_from)
				and not door.opens_for(door.cells[0] * 2 - door.opens_from)
			)
		)


func test_a_save_restores_what_was_taken_killed_opened_and_explored() -> void:
	var generator := new_generator(null, {"lock_count": 1})
	generator.settings.enemy_table = [Scenes.entry("ogre", Scenes.scene(Node2D.new()))]
	var dungeon := generator.generate()
	var fresh := dungeon.get_fingerprint()
	generator.look_from(dungeon.start, 8)
	dungeon.draw_free_cell(0)
	check_eq(dungeon.get_fingerprint(), fresh)

	var enemies := dungeon.get_spawns("enemy")
	var key := dungeon.get_spawns("key")[0]
	check(generator.take_spawn(key) and not generator.take_spawn(key))
	check_eq(generator.get_node("Items").get_cell_source_id(key.cell), -1)
	generator.get_spawned_nodes()[0].queue_free()
	generator.take_spawn(enemies[1])
	generator.get_spawned_nodes()[2].reparent(self)
	generator.unlock_door(dungeon.get_door_at(dungeon.get_walkthrough()[1].cell).id)
	check_eq(dungeon.get_spawns("enemy").size(), enemies.size() - 2)

	var json := dungeon.to_json()
	check(not json.contains("res://") and dungeon.get_fingerprint() != fresh)
	var loaded := _reloaded(generator, null)
	check_eq(loaded.get_dungeon().to_json(), json)
	check_eq(loaded.get_dungeon().get_fingerprint(), dungeon.get_fingerprint())
	check_eq(loaded.get_spawned_nodes().size(), enemies.size() - 2)
	check_eq(loaded.get_dungeon().draw_free_cell(0), dungeon.draw_free_cell(0))
	check(loaded.get_dungeon().is_explored(dungeon.start) and not dungeon.is_explored(dungeon.exit))

	generator.free()
	check_eq(
		dungeon.get_spawns("enemy").size(), enemies.size() - 2, "leaving the level kills nothing"
	)


func test_hand_edits_become_part_of_the_dungeon() -> void:
	var maker := DungeonGenerator.new()
	maker.settings.load_json('{"width": 140, "loot_density": 0, "enemy_density": 0}')
	var original := maker.generate()
	var rect := original.get_room_at(original.start).rect
	var pillar := original.start + Vector2i.UP
	var gap := Vector2i(rect.position.x - 1, rect.position.y)
	var rug := original.start + Vector2i.RIGHT
	maker.wall_layer.set_cell(pillar, 0, maker.wall_layer.get_cell_atlas_coords(gap))
	maker.wall_layer.erase_cell(gap)
	for cell: Vector2i in [gap, rug]:
		maker.floor_layer.set_cell(cell, 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_V)
	var edited := Scenes.picture(maker)

	var generator: DungeonGenerator = load(Scenes.save(maker, "edited")).instantiate()
	generator.player = add(Node2D.new())
	generator.streaming = DungeonGenerator.STREAM_ALWAYS
	generator.stream_distance = 160
	add(generator)
	var dungeon := generator.get_dungeon()
	check(dungeon.is_walkable(gap) and dungeon.is_walkable(rug) and not dungeon.is_walkable(pillar))
	check(not generator.has_line_of_sight(dungeon.start, pillar + Vector2i.UP))
	check(not generator.find_path(dungeon.start, gap).is_empty())

	generator.player.position += Vector2(16 * 500, 0)
	while generator.floor_layer.get_cell_source_id(rug) != -1:
		await frames(1)
	generator.player.position -= Vector2(16 * 500, 0)
	await frames(60)
	check_eq(Scenes.picture(generator), edited, "after streaming")
	var loaded: DungeonGenerator = add(DungeonGenerator.new())
	loaded.show_dungeon(GeneratedDungeon.from_json(dungeon.to_json()))
	check_eq(Scenes.picture(loaded), edited, "after loading")
	check(generator.dig(gap + Vector2i.UP) and generator.dig(pillar))
	for cell: Vector2i in [gap, rug]:
		check(generator.floor_layer.is_cell_flipped_v(cell))
	check_eq(generator.wall_layer.get_cell_source_id(pillar), -1)


func _reloaded(original: DungeonGenerator, tile_set: TileSet) -> DungeonGenerator:
	var generator := new_generator(tile_set)
	generator.settings = original.settings
	check(generator.show_dungeon(GeneratedDungeon.from_json(original.get_dungeon().to_json())))
	return generator


func _picture(generator: DungeonGenerator) -> Array:
	var names := generator.get_spawned_nodes().map(
		func(node: Node) -> String: return node.name.get_slice("_", 0) + str(node.position)
	)
	names.sort()
	return [Scenes.cells(generator.floor_layer), Scenes.picture(generator), names]


func _is_solid(generator: DungeonGenerator, cell: Vector2i) -> bool:
	await frames(1)
	await get_tree().physics_frame
	await get_tree().physics_frame
	var query := PhysicsPointQueryParameters2D.new()
	query.position = generator.cell_to_global(cell)
	return not generator.get_world_2d().direct_space_state.intersect_point(query).is_empty()
