extends "res://fixtures/tiles_suite.gd"
## The coverage report, and that its advice works.


func test_the_report_lists_and_draws_what_this_dungeon_lacks() -> void:
	var kit := Kit.new()
	var ground := kit.add_terrain("Floor")
	kit.add_tiles(ground, kit.box_patterns(false))
	var generator := generated(kit.tile_set)
	var area := floor_of(generator)
	var lacking := {}
	for cell: Vector2i in area:
		var wanted := Rule.wanted(generator.floor_layer, ground.x, cell, area)
		if Rule.pattern(kit.tile_set, generator.floor_layer.get_cell_tile_data(cell), 0) != wanted:
			lacking[wanted] = lacking.get(wanted, 0) + 1

	var coverage := generator.get_coverage()
	var reported := {}
	for missing in coverage.get_missing_patterns():
		reported[Array(missing.peering_bits)] = missing.cell_count
	check_eq(reported, lacking)
	check(not coverage.is_complete())
	check(coverage.to_text().begins_with("Missing patterns: %d." % lacking.size()))
	check(not coverage.to_image().is_invisible())

	kit.add_tiles(ground, reported.keys())
	check(generator.get_coverage().is_complete())
	check_eq(generator.get_coverage().to_image(), null)


func test_one_tile_under_the_others_edges_lacks_nothing() -> void:
	var kit := Kit.new(Kit.CORNERS)
	var grass := kit.add_terrain("Grass")
	var water := kit.add_terrain("Water")
	kit.add_tiles(grass, kit.all_patterns(grass), water.y)
	kit.add_full_tile(water)
	var coverage := generated(kit.tile_set).get_coverage()
	check(coverage.is_complete(), coverage.to_text())
	check_eq(coverage.get_advice(), PackedStringArray())


func test_following_the_advice_leaves_no_thin_feature() -> void:
	for mode: TileSet.TerrainMode in [Kit.BLOB, Kit.CORNERS]:
		var kit := Kit.new(mode)
		for terrain_name: String in ["Floor", "Wall"]:
			kit.add_tiles(kit.add_terrain(terrain_name), kit.box_patterns(true))
		for algorithm: String in ["bsp", "caves"]:
			for number in 6:
				var generator := new_generator(
					kit.tile_set, {"algorithm": algorithm, "corridor_width": 1}
				)
				generator.seed = number
				generator.generate()
				check(not _thin_gaps(generator).is_empty())
				check_eq(follow_advice(generator), {"wall_thickness": 2, "corridor_width": 2})
				check_eq(_thin_gaps(generator), [], "%s, seed %d" % [algorithm, number])
				check_eq(generator.get_coverage().get_advice(), PackedStringArray())


func test_sets_that_draw_thin_features_get_no_advice() -> void:
	for mode: TileSet.TerrainMode in [Kit.BLOB, Kit.SIDES]:
		var kit := Kit.new(mode)
		kit.add_complete("Floor")
		kit.add_complete("Wall")
		check_eq(follow_advice(generated(kit.tile_set, {"corridor_width": 1})), {})


func test_the_advised_width_gets_past_walls_on_the_floors_rim() -> void:
	# Walls half a tile deep need a width of 2, and a whole tile deep 3.
	for depth: int in [1, 2]:
		var kit := Kit.new()
		kit.add_rim_walls(kit.add_complete("Floor"), depth)
		var generator := generated(kit.tile_set, {"corridor_width": depth})
		check(not await is_passable(generator, 0.9))
		check_eq(follow_advice(generator), {"corridor_width": depth + 1})
		check(await is_passable(generator, 0.9))
		generator.clear()


func test_a_solid_floor_is_pointed_out() -> void:
	var kit := Kit.new()
	var ground := kit.add_complete("Ground")
	kit.make_solid(ground)
	var generator := new_generator(kit.tile_set)
	choose(generator, "floor", ground)
	check("nothing can walk on them" in generator.get_coverage().to_text())


## Where two areas touch at a corner, a 13-tile set has no tile at any thickness.
func _thin_gaps(generator: DungeonGenerator) -> Array:
	var is_thin := func(missing: Dictionary) -> bool:
		var corners := Array(missing.peering_bits).filter(
			func(bit: int) -> bool: return bit % 2 == 1
		)
		return corners not in [[3, 11], [7, 15]]
	return generator.get_coverage().get_missing_patterns().filter(is_thin)
