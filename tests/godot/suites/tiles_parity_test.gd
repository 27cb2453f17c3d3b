extends "res://fixtures/tiles_suite.gd"
## On complete sets, the generator paints the patterns of `set_cells_terrain_connect`.

const MODES := [Kit.BLOB, Kit.CORNERS, Kit.SIDES]
## Ragged, to need many patterns, and small, since the engine is slow.
const CAVES := {"algorithm": "caves", "width": 26, "height": 20, "corridor_width": 1}
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(0, 1)
const THIRD := Vector2i(0, 2)


func test_terrains_against_empty_on_every_grid() -> void:
	for grid: Dictionary in _grids(range(6)).filter(_is_usable):
		for mode: TileSet.TerrainMode in MODES:
			var generator := generated(_complete_set(mode, grid, -1, -1), CAVES)
			var engine := new_layer(generator.floor_layer.tile_set)
			_connect(engine, floor_of(generator), FLOOR)
			_connect(engine, walls_of(generator), WALL)
			_check_same(generator, engine, grid)


func test_floor_against_wall() -> void:
	for grid: Dictionary in _grids([TileSet.TILE_LAYOUT_STACKED]):
		for mode: TileSet.TerrainMode in MODES:
			var generator := generated(_complete_set(mode, grid, WALL.y, null), CAVES)
			var engine := _filled(generator, WALL)
			_connect(engine, floor_of(generator), FLOOR)
			_check_same(generator, engine, grid)


func test_wall_against_floor_whether_or_not_the_floor_has_edges_too() -> void:
	for grid: Dictionary in _grids([TileSet.TILE_LAYOUT_STACKED]):
		for mode: TileSet.TerrainMode in MODES:
			for floor_boundary: Variant in [null, WALL.y]:
				var generator := generated(
					_complete_set(mode, grid, floor_boundary, FLOOR.y), CAVES
				)
				var engine := _filled(generator, FLOOR)
				var walls_and_rock := _map_and_margin(generator, 1)
				for cell: Vector2i in floor_of(generator):
					walls_and_rock.erase(cell)
				_connect(engine, walls_and_rock, WALL)
				_check_same(generator, engine, grid)


func test_terrains_against_a_third() -> void:
	for grid: Dictionary in _grids([TileSet.TILE_LAYOUT_STACKED]):
		for mode: TileSet.TerrainMode in MODES:
			var generator := generated(_complete_set(mode, grid, THIRD.y, THIRD.y), CAVES)
			var engine := _filled(generator, THIRD)
			_connect(engine, floor_of(generator), FLOOR)
			_connect(engine, walls_of(generator), WALL)
			_check_same(generator, engine, grid)


func test_neighbours_touch_on_screen_and_only_staggered_diamonds_move_cells() -> void:
	for grid: Dictionary in _grids(range(6)).filter(_is_usable):
		var generator := generated(_complete_set(Kit.SIDES, grid, null, null), CAVES)
		var is_staggered: bool = (
			grid.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
			and grid.tile_layout < TileSet.TILE_LAYOUT_DIAMOND_RIGHT
		)
		for index in 25:
			@warning_ignore("integer_division")
			var cell := Vector2i(index % 5 - 2, index / 5 - 2)
			var coords := generator.cell_to_map(cell)
			var around := generator.floor_layer.get_surrounding_cells(coords)
			check(generator.cell_to_map(cell + Vector2i.RIGHT) in around, str(grid))
			check(generator.cell_to_map(cell + Vector2i.DOWN) in around, str(grid))
			check(is_staggered or coords == cell, str(grid))
			check_eq(generator.map_to_cell(coords), cell, str(grid))
			check_eq(generator.cell_to_global(cell), generator.floor_layer.map_to_local(coords))
			check_eq(generator.global_to_cell(generator.cell_to_global(cell)), cell, str(grid))


func test_six_sided_layouts_that_would_tear_the_dungeon_say_so() -> void:
	for grid: Dictionary in _grids(range(6)):
		if not _is_usable(grid):
			var generator := new_generator(_complete_set(Kit.SIDES, grid, null, null))
			check_refused(
				generator, "would not touch on screen; choose a Stacked or Diamond layout"
			)


func _grids(layouts: Array) -> Array:
	var grids := [{"tile_shape": TileSet.TILE_SHAPE_SQUARE}]
	for shape: int in [
		TileSet.TILE_SHAPE_ISOMETRIC,
		TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE,
		TileSet.TILE_SHAPE_HEXAGON
	]:
		for layout: int in layouts:
			for axis in 2:
				grids.append({"tile_shape": shape, "tile_layout": layout, "tile_offset_axis": axis})
	return grids


func _is_usable(grid: Dictionary) -> bool:
	var torn := [
		[TileSet.TILE_LAYOUT_STAIRS_RIGHT, TileSet.TILE_OFFSET_AXIS_VERTICAL],
		[TileSet.TILE_LAYOUT_STAIRS_DOWN, TileSet.TILE_OFFSET_AXIS_HORIZONTAL],
	]
	var is_six_sided: bool = grid.tile_shape > TileSet.TILE_SHAPE_ISOMETRIC
	return not (is_six_sided and [grid.tile_layout, grid.tile_offset_axis] in torn)


## A boundary of null makes that terrain one full tile.
func _complete_set(
	mode: TileSet.TerrainMode, grid: Dictionary, floor_boundary: Variant, wall_boundary: Variant
) -> TileSet:
	var kit := Kit.new(mode, grid)
	# The first row of the atlas starts with the full tile of each terrain.
	for terrain_name: String in ["Floor", "Wall", "Mist"]:
		kit.add_full_tile(kit.add_terrain(terrain_name))
	var edges := kit.all_patterns(FLOOR)
	edges.erase(kit.full(FLOOR))
	if floor_boundary != null:
		kit.add_tiles(FLOOR, edges, floor_boundary)
	if wall_boundary != null:
		kit.add_tiles(WALL, edges, wall_boundary)
	return kit.tile_set


func _map_and_margin(generator: DungeonGenerator, margin: int) -> Dictionary:
	var cells := {}
	for y in range(-margin, CAVES.height + margin):
		for x in range(-margin, CAVES.width + margin):
			cells[generator.cell_to_map(Vector2i(x, y))] = true
	return cells


func _filled(generator: DungeonGenerator, terrain: Vector2i) -> TileMapLayer:
	var layer := new_layer(generator.floor_layer.tile_set)
	for cell: Vector2i in _map_and_margin(generator, 2):
		layer.set_cell(cell, 0, Vector2i(terrain.y, 0))
	return layer


func _connect(layer: TileMapLayer, area: Dictionary, terrain: Vector2i) -> void:
	layer.set_cells_terrain_connect(area.keys(), terrain.x, terrain.y)


## Each pattern has one tile, so the same patterns are the same tiles.
func _check_same(generator: DungeonGenerator, engine: TileMapLayer, grid: Dictionary) -> void:
	var ours := generator.floor_layer
	var cells := floor_of(generator).merged(walls_of(generator)).keys()
	var differs := func(cell: Vector2i) -> bool:
		return ours.get_cell_atlas_coords(cell) != engine.get_cell_atlas_coords(cell)
	var label := "%s, mode %d" % [grid, ours.tile_set.get_terrain_set_mode(0)]
	check_eq(cells.filter(differs), [], label)
	check_eq(ours.get_used_cells().size(), cells.size(), label)
	check(generator.get_coverage().is_complete(), label)
