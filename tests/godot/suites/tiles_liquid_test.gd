extends "res://fixtures/tiles_suite.gd"
## Lakes and bridges, with a terrain, with a prop, and with neither.

const WET := {"special_features": ["wet"], "lake_chance": 1, "width": 80, "height": 60}


func test_a_water_terrain_is_found_and_draws_the_shore() -> void:
	var kit := Kit.new()
	var ground := kit.add_complete("Floor")
	kit.make_solid(kit.add_complete("Wall"))
	var water := kit.add_complete("Deep water")
	var generator := generated(kit.tile_set, WET)
	var lakes := _lakes(generator)
	for cell: Vector2i in lakes:
		var tile := generator.floor_layer.get_cell_tile_data(cell)
		check_eq(tile.terrain, water.y)
		var right := generator.floor_layer.get_cell_tile_data(cell + Vector2i.RIGHT)
		var is_shore := tile.get_terrain_peering_bit(TileSet.CELL_NEIGHBOR_RIGHT_SIDE) == -1
		check_eq(is_shore, right.terrain == ground.y)
		if is_shore:
			check_eq(right.get_terrain_peering_bit(TileSet.CELL_NEIGHBOR_LEFT_SIDE), ground.y)


func test_a_floor_drawn_against_water_draws_the_shore() -> void:
	var kit := Kit.new()
	var water := kit.add_terrain("Water")
	kit.add_full_tile(water)
	var ground := kit.add_terrain("Grass")
	kit.add_tiles(ground, kit.all_patterns(ground), water.y)
	kit.make_solid(kit.add_complete("Wall"))
	var generator := generated(kit.tile_set, WET)
	check_painted(generator.floor_layer, ground, floor_of(generator), water.y)
	for cell: Vector2i in _lakes(generator):
		check_eq(generator.floor_layer.get_cell_tile_data(cell).terrain, water.y)


func test_without_a_liquid_lakes_are_wall_and_with_a_prop_they_lie_on_floor() -> void:
	var kit := Kit.new()
	var ground := kit.add_complete("Floor")
	var wall := kit.add_complete("Wall")
	var generator := generated(kit.tile_set, WET)
	var lakes := _lakes(generator)
	check_painted(generator.floor_layer, wall, walls_of(generator).merged(lakes))

	add_prop(generator, "liquid", Vector2i(3, 0))
	generator.generate()
	check_painted(generator.floor_layer, ground, floor_of(generator).merged(lakes))
	check_eq(generator.decor_layer.get_used_cells(), lakes.keys())


func test_bundled_lakes_block_and_run_under_their_bridges() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.load_json(JSON.stringify(WET))
	var dungeon := generator.generate()
	var bridged := 0
	for cell: Vector2i in _lakes(generator):
		var tile := generator.floor_layer.get_cell_tile_data(cell)
		check_eq(tile.get_collision_polygons_count(0), 1)
		if dungeon.get_special_floor(cell + Vector2i.DOWN) == "horizontal_bridge":
			bridged += 1
			check_eq(tile.get_terrain_peering_bit(TileSet.CELL_NEIGHBOR_BOTTOM_SIDE), tile.terrain)
			check(generator.decor_layer.get_cell_tile_data(cell + Vector2i.DOWN) != null)
	check(bridged > 0)


func _lakes(generator: DungeonGenerator) -> Dictionary:
	var dungeon := generator.get_dungeon()
	var lakes := _cells_where(
		generator,
		func(cell: Vector2i) -> bool: return dungeon.get_cell_kind(cell) == dungeon.CELL_LIQUID
	)
	check(lakes.size() > 20)
	return lakes
