extends "res://fixtures/tiles_suite.gd"
## The kinds of TileSet that people make, complete or not.

const CAVES := {"algorithm": "caves", "corridor_width": 1}


func test_every_cell_gets_its_own_terrain_and_the_exact_tile_if_there_is_one() -> void:
	for count: int in [47, 16, 15, 13, 9, 1]:
		for settings: Dictionary in [{}, CAVES]:
			var kit := Kit.new({16: Kit.SIDES, 15: Kit.CORNERS}.get(count, Kit.BLOB))
			var terrains := [kit.add_terrain("Floor"), kit.add_terrain("Wall")]
			var patterns := kit.all_patterns(terrains[0])
			if count == 15:
				patterns.erase([])
			elif count < 15:
				patterns = kit.box_patterns(count == 13).slice(0, count)
			check_eq(patterns.size(), count)
			for terrain: Vector2i in terrains:
				kit.add_tiles(terrain, patterns)
			_check_both(generated(kit.tile_set, settings), terrains[0], terrains[1])


func test_a_missing_pattern_keeps_its_sides_at_any_cost_in_corners() -> void:
	var kit := Kit.new()
	var ground := kit.add_terrain("Floor")
	var sides_only := kit.add_tiles(ground, [[0, 4, 8, 12]])[0]
	# Against the full pattern this has three bits wrong, not four, but one is a side.
	kit.add_tiles(ground, [[0, 3, 4, 7, 8]])
	var generator := generated(kit.tile_set)
	check_eq(generator.floor_layer.get_cell_tile_data(generator.get_dungeon().start), sides_only)


func test_a_thin_wall_of_13_tiles_turns_its_one_edge_to_the_floor() -> void:
	var kit := Kit.new()
	var wall := kit.add_terrain("Wall")
	kit.add_tiles(wall, kit.box_patterns(true))
	var generator := generated(kit.tile_set)
	var layer := generator.floor_layer
	var ground := floor_of(generator)
	var walls := walls_of(generator)
	for cell: Vector2i in walls:
		var is_straight := Rule.wanted(layer, wall.x, cell, walls) in [[0, 8], [4, 12]]
		var faces_floor := func(side: int) -> bool:
			return ground.has(layer.get_neighbor_cell(cell, side))
		var sides := [0, 4, 8, 12].filter(faces_floor)
		if is_straight and sides.size() == 1:
			check_eq(
				layer.get_cell_tile_data(cell).get_terrain_peering_bit(sides[0]), -1, str(cell)
			)


func test_bits_without_a_centre_belong_to_their_terrain() -> void:
	var kit := Kit.new()
	var ground := kit.add_complete("Floor")
	var wall := kit.add_complete("Wall")
	for tile in Rule.tiles_of(kit.tile_set, wall):
		tile.terrain = -1
	_check_both(generated(kit.tile_set), ground, wall)


func test_terrains_in_different_sets_and_sources_on_one_layer_or_two() -> void:
	var kit := Kit.new(Kit.SIDES, {}, 32767)
	var ground := kit.add_complete("Floor")
	kit.add_terrain_set(Kit.BLOB)
	kit.add_source(300)
	kit.tile_set.add_source(TileSetScenesCollectionSource.new(), 5)
	var wall := kit.add_complete("Wall")
	var generator := generated(kit.tile_set)
	_check_both(generator, ground, wall)

	generator.wall_layer = new_layer(kit.tile_set)
	generator.generate()
	_check_both(generator, ground, wall)
	check_eq(generator.floor_layer.get_used_cells().size(), floor_of(generator).size())
	check_eq(generator.wall_layer.get_used_cells().size(), walls_of(generator).size())


func test_each_layer_may_have_its_own_tile_set_whatever_its_terrain_is_called() -> void:
	var kits := [Kit.new(), Kit.new(Kit.SIDES, {}, 4)]
	var generator := new_generator(kits[0].tile_set)
	generator.wall_layer = new_layer(kits[1].tile_set)
	var ground: Vector2i = kits[0].add_complete("Bricks")
	var wall: Vector2i = kits[1].add_complete("Grass")
	generator.generate()
	_check_both(generator, ground, wall)


func test_a_terrain_of_none_is_not_painted() -> void:
	var kit := Kit.new()
	var terrains := {"floor": kit.add_complete("Floor"), "wall": kit.add_complete("Wall")}
	for unpainted: String in terrains:
		var generator := new_generator(kit.tile_set)
		choose(generator, unpainted, NO_TERRAIN)
		generator.generate()
		var area := floor_of(generator) if unpainted == "wall" else walls_of(generator)
		check_painted(
			generator.floor_layer, terrains["floor" if unpainted == "wall" else "wall"], area
		)
		check_eq(generator.floor_layer.get_used_cells().size(), area.size())


func test_the_boundary_can_be_overridden() -> void:
	var kit := Kit.new()
	var ground := kit.add_complete("Floor")
	var lava := kit.add_terrain("Lava")
	kit.add_tiles(ground, kit.all_patterns(ground), lava.y)
	var generator := generated(kit.tile_set)
	check_painted(generator.floor_layer, ground, floor_of(generator))
	generator.skin.floor_boundary = lava.y
	generator.generate()
	check_painted(generator.floor_layer, ground, floor_of(generator), lava.y)


func test_an_override_moves_the_transition_from_the_wall_to_the_floor() -> void:
	var kit := Kit.new()
	var ground := kit.add_terrain("Floor")
	var wall := kit.add_terrain("Wall")
	kit.add_tiles(ground, kit.all_patterns(ground), wall.y)
	kit.add_tiles(wall, kit.all_patterns(wall), ground.y)
	var generator := new_generator(kit.tile_set)
	generator.skin.floor_boundary = wall.y
	generator.generate()
	check_painted(generator.floor_layer, ground, floor_of(generator), wall.y)
	check_painted(generator.floor_layer, wall, walls_of(generator), wall.y)


func test_a_wall_under_the_floors_edges_keeps_its_own_edges_for_the_rock() -> void:
	var kit := Kit.new()
	var ground := kit.add_terrain("Floor")
	var wall := kit.add_complete("Wall")
	kit.add_tiles(ground, kit.all_patterns(ground), wall.y)
	var generator := generated(kit.tile_set)
	var cells := walls_of(generator).merged(floor_of(generator))
	for cell: Vector2i in walls_of(generator):
		var tile := generator.floor_layer.get_cell_tile_data(cell)
		var wanted := Rule.wanted(generator.floor_layer, wall.x, cell, cells)
		check_eq(Rule.pattern(kit.tile_set, tile, wall.y), wanted)


func test_flipped_alternatives_of_an_animated_tile() -> void:
	var kit := Kit.new()
	var wall := kit.add_terrain("Wall")
	kit.add_plain_tile()
	kit.atlas.set_tile_animation_frames_count(Vector2i.ZERO, 4)
	for pattern: Array in kit.all_patterns(wall):
		var id := kit.atlas.create_alternative_tile(
			Vector2i.ZERO, 4000 - kit.atlas.get_alternative_tiles_count(Vector2i.ZERO)
		)
		var tile := kit.mark(kit.atlas.get_tile_data(Vector2i.ZERO, id), wall, pattern)
		tile.flip_h = id % 2 == 0
		tile.transpose = id % 3 == 0
	var generator := generated(kit.tile_set, CAVES)
	check_painted(generator.floor_layer, wall, walls_of(generator))
	check(generator.get_coverage().is_complete())


func test_variants_follow_their_probability() -> void:
	var kit := Kit.new()
	var ground := kit.add_terrain("Floor")
	var shares := [0.0, 0.75, 0.2, 0.05]
	for share: float in shares:
		kit.add_full_tile(ground).probability = share * 4
	var layer := generated(kit.tile_set, {"width": 400, "height": 300}).floor_layer
	for index in shares.size():
		var count := layer.get_used_cells_by_id(0, Vector2i(index, 0)).size()
		var share := float(count) / layer.get_used_cells().size()
		check(absf(share - shares[index]) <= 0.03 * sqrt(shares[index]), "%d: %f" % [index, share])


func test_a_tile_of_probability_0_is_still_the_exact_one() -> void:
	var kit := Kit.new()
	var ground := kit.add_complete("Floor")
	for tile in Rule.tiles_of(kit.tile_set, ground).slice(0, 40):
		tile.probability = 0
	var generator := generated(kit.tile_set, CAVES)
	check_painted(generator.floor_layer, ground, floor_of(generator))


func test_variants_depend_on_the_seed_and_leave_the_global_generator_alone() -> void:
	var kit := Kit.new()
	var ground := kit.add_terrain("Floor")
	for _variant in 8:
		kit.add_full_tile(ground)
	seed(1)
	var next_number := randi()
	seed(1)
	var first := generated(kit.tile_set)
	check_eq(randi(), next_number)
	check_eq(generated(kit.tile_set).floor_layer.tile_map_data, first.floor_layer.tile_map_data)

	var other := new_generator(kit.tile_set)
	other.seed = 8
	other.generate()
	var shared := floor_of(first).keys().filter(floor_of(other).keys().has)
	var is_alike := func(cell: Vector2i) -> bool:
		return (
			first.floor_layer.get_cell_tile_data(cell) == other.floor_layer.get_cell_tile_data(cell)
		)
	check(shared.filter(is_alike).size() * 4 < shared.size())


func test_without_terrains_a_free_tile_is_floor_and_a_solid_one_wall() -> void:
	var kit := Kit.new()
	kit.tile_set.remove_terrain_set(0)
	kit.add_collision(kit.add_plain_tile())
	for _tile in 3:
		kit.add_plain_tile()
	var generator := generated(kit.tile_set)
	_check_plain(generator.floor_layer, Vector2i(1, 0), floor_of(generator))
	_check_plain(generator.floor_layer, Vector2i(0, 0), walls_of(generator))

	add_prop(generator, "plain_floor", Vector2i(2, 0))
	add_prop(generator, "plain_wall", Vector2i(3, 0))
	generator.generate()
	_check_plain(generator.floor_layer, Vector2i(2, 0), floor_of(generator))
	_check_plain(generator.floor_layer, Vector2i(3, 0), walls_of(generator))


func test_two_tile_sets_of_one_plain_tile_each() -> void:
	var kits := [Kit.new(), Kit.new()]
	for kit: Kit in kits:
		kit.add_plain_tile()
	var generator := new_generator(kits[0].tile_set)
	generator.wall_layer = new_layer(kits[1].tile_set)
	generator.generate()
	_check_plain(generator.floor_layer, Vector2i.ZERO, floor_of(generator))
	_check_plain(generator.wall_layer, Vector2i.ZERO, walls_of(generator))


func test_a_plain_floor_goes_with_an_autotiled_wall() -> void:
	var kit := Kit.new()
	kit.add_plain_tile()
	var wall := kit.add_complete("Ground")
	var generator := new_generator(kit.tile_set)
	add_prop(generator, "plain_floor")
	generator.generate()
	_check_plain(generator.floor_layer, Vector2i.ZERO, floor_of(generator))
	check_painted(generator.floor_layer, wall, walls_of(generator))


func test_the_tile_set_is_neither_replaced_nor_changed() -> void:
	var kit := Kit.new()
	kit.add_complete("Floor")
	kit.add_complete("Wall")
	var saved := _saved(kit.tile_set)
	var generator := generated(kit.tile_set, {"theme": "cave"})
	generator.get_coverage()
	generator.clear()
	check_eq(generator.floor_layer.tile_set, kit.tile_set)
	check_eq(_saved(kit.tile_set), saved)

	generator.skin.tile_set = TileSet.new()
	check_refused(generator, "a layer's TileSet is never replaced")
	check_eq(generator.floor_layer.tile_set, kit.tile_set)


func test_edits_are_picked_up_by_the_next_generate() -> void:
	var kit := Kit.new()
	var first := kit.add_terrain("Floor")
	var tile := kit.add_full_tile(first)
	var generator := generated(kit.tile_set)

	kit.add_tiles(first, kit.all_patterns(first))
	generator.generate()
	check_painted(generator.floor_layer, first, floor_of(generator))

	tile.probability = 0
	generator.generate()
	check_eq(generator.floor_layer.get_used_cells_by_id(0, Vector2i.ZERO).size(), 0)

	kit.tile_set.set_terrain_name(first.x, first.y, "Wall")
	generator.generate()
	check_eq(painted_terrains(generator), [NO_TERRAIN, first])

	kit.add_rim_walls(first, 1)
	generator.generate()
	check_eq(painted_terrains(generator), [first, NO_TERRAIN])


func test_sets_and_choices_that_cannot_work_say_why() -> void:
	check_refused(new_generator(TileSet.new()), "nothing to paint floor or wall with")
	var kit := Kit.new()
	kit.add_complete("Floor")
	kit.add_terrain("Unused")
	var cases := [
		["wall_terrain", 1, '"Unused" (set 0, terrain 1) has no tiles'],
		["wall_terrain", 2, "skin.wall_terrain is 2, but must be"],
		["floor_terrain_set", 1, "skin.floor_terrain_set is 1, but must be"],
		["floor_boundary", 9, "skin.floor_boundary is 9, but must be"],
	]
	for case: Array in cases:
		var generator := new_generator(kit.tile_set)
		generator.skin.set(case[0], case[1])
		check_refused(generator, case[2])

	var twice := new_generator(kit.tile_set)
	twice.skin.floor_terrain = 0
	twice.skin.wall_terrain = 0
	check_refused(twice, "is chosen for both floor and wall")
	var mismatched := new_generator(kit.tile_set)
	mismatched.wall_layer = new_layer(Kit.new(Kit.BLOB, {"tile_size": Vector2i(8, 8)}).tile_set)
	check_refused(mismatched, "must have the same tile size, shape and layout")


func _check_both(generator: DungeonGenerator, ground: Vector2i, wall: Vector2i) -> void:
	check_painted(generator.floor_layer, ground, floor_of(generator))
	var wall_layer := generator.wall_layer if generator.wall_layer else generator.floor_layer
	check_painted(wall_layer, wall, walls_of(generator))


func _check_plain(layer: TileMapLayer, tile: Vector2i, area: Dictionary) -> void:
	var cells := layer.get_used_cells_by_id(0, tile)
	check(cells.size() == area.size() and area.has_all(cells), "tile %s" % tile)


func _saved(tile_set: TileSet) -> String:
	ResourceSaver.save(tile_set, "user://tile_set.tres")
	return FileAccess.get_file_as_string("user://tile_set.tres")
