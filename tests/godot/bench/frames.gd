extends "res://bench/bench.gd"
## Whole frames during `generate_async()` and streaming. Its arguments are a size and a set-up.

const LIMIT := 0.008
const WALKING_FRAMES := 2000

var _generator: DungeonGenerator


func run() -> void:
	var words := OS.get_cmdline_user_args()
	var sides := words[0].split("x")
	_generator = add_generator(Vector2i(sides[0].to_int(), sides[1].to_int()))
	for word in words.slice(1):
		_set_up(word)
	await _record_frames("first", _load)
	if "grid" in words:
		_generator.get_astar_grid()
	if "running" in words:
		await _record_frames("later", _walk)
	else:
		_generator.seed = 1
		await _record_frames("later", _load)


func _set_up(word: String) -> void:
	match word:
		"caves", "templates":
			_generator.settings.algorithm = word
		"scenes":
			_generator.settings.enemy_table = [Kit.entry("ogre", Kit.scene(Sprite2D.new()))]
			_generator.settings.loot_table = [Kit.entry("gold", Kit.scene(Sprite2D.new()))]
		"floor_layer", "wall_layer":
			_generator.set(word, Kit.add_layer(_generator, null))
		"y_sort":
			_generator.floor_layer.y_sort_enabled = true
		"navigation":
			NavigationServer2D.map_set_active(root.world_2d.navigation_map, true)
			_generator.add_child(DungeonNavigation.new())
		"tile_regions":
			NavigationServer2D.map_set_active(root.world_2d.navigation_map, true)
			_generator.floor_layer = Kit.add_layer(_generator, _navigable_tile_set())
		"player":
			_generator.player = Node2D.new()
			for node: Node in [_generator.player, DungeonFog.new(), DungeonMinimap.new()]:
				_generator.add_child(node)


## Each tile without collision has a navigation polygon.
func _navigable_tile_set() -> TileSet:
	var tile_set := Kit.users_tile_set()
	tile_set.add_navigation_layer()
	var square := NavigationPolygon.new()
	square.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	square.add_polygon([0, 1, 2, 3])
	for source in tile_set.get_source_count():
		var atlas: TileSetAtlasSource = tile_set.get_source(tile_set.get_source_id(source))
		for index in atlas.get_tiles_count():
			var data := atlas.get_tile_data(atlas.get_tile_id(index), 0)
			if data.get_collision_polygons_count(0) == 0:
				data.set_navigation_polygon(0, square)
	return tile_set


func _load(frame: int) -> bool:
	if frame == 0:
		_generator.generate_async()
	return _generator.is_generating()


## At 30 cells a second.
func _walk(frame: int) -> bool:
	var middle := _generator.cell_to_local(Vector2i.ONE * _generator.settings.width / 2)
	_generator.player.position = _generator.player.position.move_toward(middle, 8.0)
	return frame < WALKING_FRAMES


## Until `step` returns false. An idle frame is followed by a rest, as the worker needs its time.
func _record_frames(case: String, step: Callable) -> void:
	var lengths: Array[float] = []
	var is_going := true
	while is_going:
		var start := Time.get_ticks_usec()
		is_going = step.call(lengths.size())
		await process_frame
		lengths.append((Time.get_ticks_usec() - start) / 1e6)
		if lengths[-1] < 0.0005:
			OS.delay_msec(16 if _generator.is_generating() else 1)
	lengths.sort()
	record(case, "frames", lengths.size())
	record(case, "longest", lengths[-1])
	record(case, "over", lengths.size() - lengths.bsearch(LIMIT))
