extends "res://fixtures/tiles_suite.gd"
## Paints with the real TileSets that `e2e/tiles_corpus.rs` has copied to `FOLDER`.

const FOLDER := "res://corpus/sets/"
const MAPS := [{}, {"corridor_width": 1}, {"algorithm": "caves"}]
const REFUSED := {"dual-hex": "is for a dual grid of hexagons"}
## Seen from the side, "Ground" is the wall. Without collision, nothing in the set says so.
const GROUND_TAKEN_FOR_FLOOR := ["kenney-animated", "treasure-corners"]


func test_no_holes_foreign_tiles_or_missed_exact_tiles() -> void:
	print("| TileSet | Cells | Generator | Engine, from code | Engine, as the brush |")
	print("|---|--:|--:|--:|--:|")
	var totals := [0, Vector3i.ZERO, Vector3i.ZERO, Vector3i.ZERO]
	for entry: Dictionary in _usable_entries():
		var row := [0, Vector3i.ZERO, Vector3i.ZERO, Vector3i.ZERO]
		for settings: Dictionary in MAPS:
			_add_to(row, _measure(entry, settings))
		check_eq(row[1], Vector3i.ZERO, entry.name)
		_print_row(entry.name, row)
		_add_to(totals, row)
	_print_row("All", totals)


func test_guesses_match_the_labels() -> void:
	for entry: Dictionary in _usable_entries():
		var generator := generated(entry.tile_set)
		var guess := painted_terrains(generator)
		if entry.name in GROUND_TAKEN_FOR_FLOOR:
			check_eq(guess, [entry.wall, NO_TERRAIN], entry.name)
		elif _is_solid(entry.tile_set, entry.floor):
			check(guess[0] == NO_TERRAIN and guess[1] in [entry.floor, entry.wall], entry.name)
		else:
			check_eq(guess, [entry.floor, entry.wall], entry.name)


func test_the_exit_can_be_reached_as_assigned_and_as_advised() -> void:
	for entry: Dictionary in _usable_entries():
		if entry.shape != "square":
			continue
		var generator := generated(entry.tile_set)
		check(await is_passable(generator, 0.9), entry.name)
		generator.settings.corridor_width = 1
		generator.generate()
		follow_advice(generator)
		check(await is_passable(generator, 0.9), entry.name + ", as advised")
		generator.clear()


func test_sets_that_cannot_work_say_why() -> void:
	for set_name: String in REFUSED:
		check_refused(new_generator(load(FOLDER + set_name + "/tileset.tres")), REFUSED[set_name])


func _usable_entries() -> Array:
	var entries: Array = JSON.parse_string(FileAccess.get_file_as_string(FOLDER + "index.json"))
	for entry: Dictionary in entries:
		entry.tile_set = load(FOLDER + entry.path)
		for part: String in ["floor", "wall"]:
			entry[part] = Vector2i(entry[part][0], entry[part][1]) if entry[part] else NO_TERRAIN
	return entries.filter(func(entry: Dictionary) -> bool: return entry.name not in REFUSED)


## The number of cells, then the faults of the generator and of the engine's two ways of painting.
func _measure(entry: Dictionary, settings: Dictionary) -> Array:
	var generator := new_generator(entry.tile_set, settings)
	choose(generator, "floor", entry.floor)
	choose(generator, "wall", entry.wall)
	generator.generate()
	var areas := {entry.floor: floor_of(generator), entry.wall: walls_of(generator)}
	var whole: Dictionary = areas[entry.floor].merged(areas[entry.wall])
	areas.erase(NO_TERRAIN)
	var is_floor_on_wall := _has_bits_of(entry.tile_set, entry.floor, entry.wall)
	var row := [0, Vector3i.ZERO, Vector3i.ZERO, Vector3i.ZERO]
	for terrain: Vector2i in areas:
		var area: Dictionary = areas[terrain]
		var boundary: int = entry.wall.y if is_floor_on_wall else -1
		row[0] += area.size()
		row[1] += Rule.faults(generator.floor_layer, terrain, area, boundary)
		for column: int in [2, 3]:
			# The engine gets its best case: a layer for each terrain, or the wall already underneath.
			var engine := new_layer(entry.tile_set)
			if is_floor_on_wall:
				engine.set_cells_terrain_connect(whole.keys(), entry.wall.x, entry.wall.y, false)
			var painted: Vector2i = entry.floor if is_floor_on_wall else terrain
			engine.set_cells_terrain_connect(
				areas[painted].keys(), painted.x, painted.y, column == 2
			)
			row[column] += Rule.faults(engine, terrain, area, boundary)
	return row


func _has_bits_of(tile_set: TileSet, terrain: Vector2i, other: Vector2i) -> bool:
	if terrain == NO_TERRAIN or terrain.x != other.x:
		return false
	return Rule.tiles_of(tile_set, terrain).any(
		func(tile: TileData) -> bool: return other.y in Rule.bit_values(tile_set, tile)
	)


func _is_solid(tile_set: TileSet, terrain: Vector2i) -> bool:
	if terrain == NO_TERRAIN or tile_set.get_physics_layers_count() == 0:
		return false
	return Rule.tiles_of(tile_set, terrain).all(
		func(tile: TileData) -> bool: return tile.get_collision_polygons_count(0) > 0
	)


func _add_to(totals: Array, row: Array) -> void:
	for column in row.size():
		totals[column] += row[column]


func _print_row(title: String, row: Array) -> void:
	var as_text := func(faults: Vector3i) -> String:
		return "%d / %d / %d" % [faults.x, faults.y, faults.z]
	print("| %s | %d | %s |" % [title, row[0], " | ".join(row.slice(1).map(as_text))])
