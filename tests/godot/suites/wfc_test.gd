extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")
const ROWS: Array[String] = [
	"###########",
	"#...###...#",
	"#.........#",
	"#...###...#",
	"##.#####.##",
	"##.......##",
	"###########",
]
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)


func test_a_painted_layer_gives_the_dungeon_of_the_same_drawing() -> void:
	var typed := _generator(null)
	typed.settings.wfc_sample = "\n".join(ROWS)
	var expected := typed.generate().to_json()
	for tile_set: TileSet in [_tiles_with_collision(), _tiles_with_terrains(["Floor", "Wall"])]:
		var generator := _generator(_paint(tile_set, {".": FLOOR, "#": WALL}))
		check_eq(generator.generate().to_json(), expected)
		check_eq(generator.settings.wfc_sample, "")


func test_the_stored_settings_replay_the_dungeon_without_the_layer() -> void:
	var dungeon := _generator(_paint(_tiles_with_collision(), {".": FLOOR, "#": WALL})).generate()
	var stored: Dictionary = JSON.parse_string(dungeon.to_json()).settings
	check_eq(stored.wfc_sample, Array(ROWS))
	var replay: DungeonGenerator = add(DungeonGenerator.new())
	check_eq(replay.settings.load_json(JSON.stringify(stored)), OK)
	check_eq(replay.generate().to_json(), dungeon.to_json())


func test_json_takes_the_sample_as_rows_or_as_one_string() -> void:
	var settings := DungeonSettings.new()
	for sample: Variant in [ROWS, "\n".join(ROWS)]:
		check_eq(settings.load_json(JSON.stringify({"wfc_sample": sample})), OK)
		check_eq(settings.wfc_sample, "\n".join(ROWS))
	check_eq(settings.load_json('{"wfc_sample": ["#.", 5]}'), ERR_INVALID_DATA)
	check(settings.get_error_message().begins_with("wfc_sample[1]: invalid type: integer `5`"))


func test_painting_only_the_floor_or_only_the_walls_is_enough() -> void:
	var walls := _paint(_tiles_with_collision(), {"#": WALL})
	check_eq(_sample_of(_generator(walls)), Array(ROWS))
	var floors := _paint(_tiles_with_collision(), {".": FLOOR})
	var inner := ROWS.slice(1, -1).map(func(row: String) -> String: return row.substr(1, 9))
	check_eq(_sample_of(_generator(floors)), inner)


func test_a_flipped_tile_is_still_a_wall() -> void:
	var layer := _paint(_tiles_with_collision(), {".": FLOOR, "#": WALL})
	layer.set_cell(layer.get_used_rect().position, 0, WALL, TileSetAtlasSource.TRANSFORM_FLIP_H)
	check_eq(_sample_of(_generator(layer)), Array(ROWS))


func test_the_skin_says_which_terrain_is_wall() -> void:
	var generator := _generator(_paint(_tiles_with_terrains(["A", "B"]), {".": WALL, "#": FLOOR}))
	generator.skin = DungeonSkin.new()
	generator.skin.tile_set = generator.wfc_sample_layer.tile_set
	generator.wall_terrain = 0
	generator.floor_terrain = 1
	check_eq(_sample_of(generator), Array(ROWS))


func test_the_layer_is_kept_in_a_saved_scene() -> void:
	var generator := _generator(_paint(_tiles_with_collision(), {".": FLOOR, "#": WALL}))
	var nodes: Array[Node] = [generator.duplicate(), generator.wfc_sample_layer.duplicate()]
	nodes[0].wfc_sample_layer = nodes[1]
	var level: Node = add(load(Kit.save(Kit.level(nodes), "sampled")).instantiate())
	check_eq(_sample_of(level.get_child(0)), Array(ROWS))


func test_a_layer_that_is_no_sample_is_refused_by_wfc_alone() -> void:
	var layer := _paint(_tiles_with_collision(), {".": FLOOR, "#": FLOOR})
	var generator := _generator(layer)
	_check_refused(generator, "wfc_sample_layer is all floor")
	layer.set_cell(Vector2i(200, 0), 0, WALL)
	_check_refused(generator, "wfc_sample_layer is 205x7 cells, but must be at most 128x128")
	layer.clear()
	_check_refused(generator, "wfc_sample_layer is empty")
	var doomed := TileMapLayer.new()
	generator.wfc_sample_layer = doomed
	doomed.free()
	_check_refused(generator, "wfc_sample_layer is a layer that has been freed")
	generator.settings.algorithm = "caves"
	check(generator.generate() != null)


func test_the_sample_is_typed_in_a_box_of_several_lines() -> void:
	for property in DungeonSettings.new().get_property_list():
		if property.name == "wfc_sample":
			check_eq(property.hint, PROPERTY_HINT_MULTILINE_TEXT)


func _check_refused(generator: DungeonGenerator, message: String) -> void:
	expect_error(message)
	check_eq(generator.generate(), null)


func _generator(layer: TileMapLayer) -> DungeonGenerator:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.algorithm = "wfc"
	generator.wfc_sample_layer = layer
	return generator


func _sample_of(generator: DungeonGenerator) -> Array:
	return JSON.parse_string(generator.generate().to_json()).settings.wfc_sample


## Paints ROWS away from the origin, leaving out the symbols that have no tile.
func _paint(tile_set: TileSet, tiles: Dictionary) -> TileMapLayer:
	var layer: TileMapLayer = add(TileMapLayer.new())
	layer.tile_set = tile_set
	for y in ROWS.size():
		for x in ROWS[y].length():
			if ROWS[y][x] in tiles:
				layer.set_cell(Vector2i(x - 4, y - 3), 0, tiles[ROWS[y][x]])
	return layer


func _two_tiles() -> TileSet:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_RGB8))
	atlas.create_tile(FLOOR)
	atlas.create_tile(WALL)
	var tile_set := TileSet.new()
	tile_set.add_source(atlas, 0)
	return tile_set


func _tiles_with_collision() -> TileSet:
	var tile_set := _two_tiles()
	tile_set.add_physics_layer()
	var wall: TileData = tile_set.get_source(0).get_tile_data(WALL, 0)
	wall.add_collision_polygon(0)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	wall.set_collision_polygon_points(0, 0, square)
	return tile_set


func _tiles_with_terrains(names: Array[String]) -> TileSet:
	var tile_set := _two_tiles()
	tile_set.add_terrain_set()
	for index in names.size():
		tile_set.add_terrain(0)
		tile_set.set_terrain_name(0, index, names[index])
		var tile: TileData = tile_set.get_source(0).get_tile_data(Vector2i(index, 0), 0)
		tile.terrain_set = 0
		tile.terrain = index
	return tile_set
