extends "res://bench/bench.gd"
## Paths, sight and digging against their rivals, and the cost of the other run-time calls.

const Shadowcast := preload("res://bench/shadowcast.gd")
const ROUNDS := 9
const CALLS := 20
## A look takes so little time that a few would measure only the caches filling up.
const LOOKS := 500
const RADIUS := 10


func run() -> void:
	for size: Vector2i in [SMALL, MEDIUM, LARGE]:
		var generator := add_generator(size)
		var dungeon := generator.generate()
		update_layers(generator)
		var rooms := dungeon.get_rooms()
		var grid := generator.get_astar_grid()
		seed(1)
		for turn in ROUNDS:
			var cells := range(CALLS).map(
				func(_call: int) -> Vector2i: return rooms.pick_random().center
			)
			var goal: Vector2i = rooms.pick_random().center
			record(label(size), "path", _time_each(generator.find_path.bind(goal), cells))
			record(label(size), "path rival", _time_each(grid.get_id_path.bind(goal), cells))
			var calls := _other_calls(generator, dungeon, goal)
			for call_name in calls:
				record("call " + call_name, label(size), _time_each(calls[call_name], cells))
		_time_sight(generator, dungeon, label(size))
		for turn in 3 * ROUNDS:
			_time_dig(generator, rooms.pick_random(), label(size))
		var whole := _whole_map_calls(generator, dungeon)
		for call_name in whole:
			for turn in 3:
				record("call " + call_name, label(size), time(whole[call_name]))
		await _time_views(generator, rooms, label(size))
		generator.free()


func _time_sight(generator: DungeonGenerator, dungeon: GeneratedDungeon, case: String) -> void:
	var rooms := dungeon.get_rooms()
	var ours := generator.get_visible_cells.bind(RADIUS)
	var caster := Shadowcast.new(dungeon)
	var rival := caster.visible_cells.bind(RADIUS)
	for turn in ROUNDS:
		var cells := range(LOOKS).map(
			func(_call: int) -> Vector2i: return rooms.pick_random().get_cells().pick_random()
		)
		record(case, "sight", _time_each(ours, cells))
		record(case, "sight rival", _time_each(rival, cells))
		for cell: Vector2i in cells:
			assert(ours.call(cell).size() == rival.call(cell).size())


## Whole frames, in each of which the player is somewhere new.
func _time_views(generator: DungeonGenerator, rooms: Array, case: String) -> void:
	generator.streaming = DungeonGenerator.STREAM_NEVER
	generator.player = Node2D.new()
	generator.add_child(generator.player)
	for view: Node in [DungeonFog.new(), DungeonMinimap.new(), DungeonNavigation.new()]:
		var start := Time.get_ticks_usec()
		generator.add_child(view)
		if view is DungeonNavigation:
			while not view.is_up_to_date():
				await process_frame
			record(
				"call DungeonNavigation, whole mesh", case, (Time.get_ticks_usec() - start) / 1e6
			)
		else:
			for turn in CALLS:
				generator.player.position = generator.cell_to_local(rooms.pick_random().center)
				start = Time.get_ticks_usec()
				await process_frame
				record(
					"call frame with " + view.get_class(),
					case,
					(Time.get_ticks_usec() - start) / 1e6
				)
		view.free()


func _other_calls(
	node: DungeonGenerator, dungeon: GeneratedDungeon, goal: Vector2i
) -> Dictionary[String, Callable]:
	var field := node.get_distance_field(goal)
	return {
		"has_line_of_sight": node.has_line_of_sight.bind(goal),
		"look_from": node.look_from.bind(RADIUS),
		"get_distance_field, 20 steps": node.get_distance_field.bind(20),
		"field.get_next_cell": func(cell: Vector2i) -> void: field.get_next_cell(cell),
		"get_spawn_at": dungeon.get_spawn_at,
		"draw_free_cell": func(_cell: Vector2i) -> void: dungeon.draw_free_cell(3),
		"close_door and open_door":
		func(_cell: Vector2i) -> bool: return node.close_door(3) and node.open_door(3),
	}


func _whole_map_calls(
	node: DungeonGenerator, dungeon: GeneratedDungeon
) -> Dictionary[String, Callable]:
	var json := dungeon.to_json()
	return {
		"get_distance_field, whole map": node.get_distance_field.bind(dungeon.start),
		"get_fingerprint": dungeon.get_fingerprint,
		"generate again, with an AStarGrid2D": node.generate,
		"to_json": dungeon.to_json,
		"from_json": func() -> void: GeneratedDungeon.from_json(json),
	}


## The engine's own cost is that of setting and updating just the cells that differ.
func _time_dig(generator: DungeonGenerator, room: GeneratedRoom, case: String) -> void:
	var cell := room.rect.position + Vector2i.LEFT
	var before := _tiles_around(generator, cell)
	var ours := time(generator.dig.bind(cell)) + time(update_layers.bind(generator))
	var after := _tiles_around(generator, cell)
	var changed := after.filter(func(tile: Array) -> bool: return tile not in before)
	if changed:
		_set_and_update(generator, before)
		record(case, "dig", ours)
		record(case, "dig rival", time(_set_and_update.bind(generator, changed)))


func _tiles_around(generator: DungeonGenerator, middle: Vector2i) -> Array:
	var tiles := []
	for layer in layers_of(generator):
		for y in range(-3, 4):
			for x in range(-3, 4):
				var cell := middle + Vector2i(x, y)
				tiles.append(
					[layer, cell, layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell)]
				)
	return tiles


func _set_and_update(generator: DungeonGenerator, tiles: Array) -> void:
	for tile: Array in tiles:
		(tile[0] as TileMapLayer).set_cell(tile[1], tile[2], tile[3])
	update_layers(generator)


func _time_each(query: Callable, cells: Array) -> float:
	var start := Time.get_ticks_usec()
	for cell: Vector2i in cells:
		query.call(cell)
	return (Time.get_ticks_usec() - start) / 1e6 / cells.size()
