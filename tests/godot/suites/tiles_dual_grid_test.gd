extends "res://fixtures/tiles_suite.gd"
## Sets whose tiles sit where four cells meet.

const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(0, 1)
const ISOMETRIC := {"tile_shape": TileSet.TILE_SHAPE_ISOMETRIC, "tile_size": Vector2i(32, 16)}


func test_a_set_that_mixes_two_terrains_is_recognised_on_one_layer_or_two() -> void:
	for grid: Dictionary in [{}, ISOMETRIC]:
		var kit := _mixed_set(grid)
		# An ordinary terrain must not be guessed into the dual grid.
		kit.add_terrain_set(Kit.SIDES)
		kit.add_complete("Wall Face")
		var generator := generated(kit.tile_set, {"algorithm": "caves"})
		_check_corners(generator, generator.floor_layer, FLOOR, floor_of(generator))
		check(generator.get_coverage().is_complete())
		check_eq(follow_advice(generator), {})

		generator.wall_layer = new_layer(kit.tile_set)
		generator.generate()
		_check_corners(generator, generator.wall_layer, WALL, walls_of(generator))
		var inner := generator.floor_layer.get_used_cells()
		check(inner.size() > 0 and not inner.any(generator.wall_layer.get_used_cells().has))


func test_two_15_tile_terrains_overlap_on_two_layers() -> void:
	var kit := Kit.new(Kit.CORNERS)
	for terrain: Vector2i in [kit.add_terrain("Floor"), kit.add_terrain("Wall")]:
		kit.add_dual_tiles(terrain, -1)
		kit.add_full_tile(terrain)
	var generator := new_generator(kit.tile_set)
	generator.wall_layer = new_layer(kit.tile_set)
	generator.skin.dual_grid = 1
	generator.generate()
	_check_corners(generator, generator.floor_layer, FLOOR, floor_of(generator))
	_check_corners(generator, generator.wall_layer, WALL, walls_of(generator))

	generator.clear()
	check_eq(generator.wall_layer.get_used_cells().size(), 0)


func test_a_terrain_that_stands_for_nothing_is_not_painted() -> void:
	var kit := _mixed_set({})
	kit.tile_set.set_terrain_name(0, 0, "<any>")
	kit.tile_set.set_terrain_name(0, 1, "FG -tiles.png")
	var generator := generated(kit.tile_set)
	_check_corners(generator, generator.floor_layer, Vector2i(0, 1), floor_of(generator))


func test_props_and_icons_stand_in_the_middle_of_their_cells() -> void:
	for grid: Dictionary in [{}, ISOMETRIC]:
		var generator := new_generator(_mixed_set(grid).tile_set)
		add_prop(generator, "stairs/up")
		add_prop(generator, "decor")
		var dungeon := generator.generate()
		check_drawn_at(generator, generator.get_node("Items"), dungeon.start)
		check_drawn_at(generator, generator.get_node("Icons"), dungeon.exit)
		check_eq(generator.global_to_cell(generator.cell_to_global(dungeon.exit)), dungeon.exit)
		check_drawn_at(generator, generator.get_node("Decor"), dungeon.get_spawns("decor")[0].cell)


func test_dual_grids_that_cannot_work_say_why() -> void:
	var hexagons := _mixed_set({"tile_shape": TileSet.TILE_SHAPE_HEXAGON})
	check_refused(new_generator(hexagons.tile_set), "is for a dual grid of hexagons")
	var kit := Kit.new()
	kit.add_complete("Floor")
	var generator := new_generator(kit.tile_set)
	generator.skin.dual_grid = 1
	check_refused(generator, "must be in a Match Corners terrain set")


func _mixed_set(grid: Dictionary) -> Kit:
	var kit := Kit.new(Kit.CORNERS, grid)
	kit.add_full_tile(kit.add_terrain("Floor"))
	kit.add_full_tile(kit.add_terrain("Wall"))
	kit.add_dual_tiles(WALL, FLOOR.y)
	return kit


## Looks at the screen: each quarter of a cell lies in one tile, whose corner there must show the
## terrain if the cell is in `area`, and must not if the cell is other floor.
func _check_corners(
	generator: DungeonGenerator, layer: TileMapLayer, terrain: Vector2i, area: Dictionary
) -> void:
	var wrong := []
	for coords: Vector2i in area.merged(floor_of(generator)):
		var middle := generator.cell_to_global(generator.map_to_cell(coords))
		for corner: int in Rule.bits_in_use(layer.tile_set, 0):
			var direction := layer.map_to_local(layer.get_neighbor_cell(coords, corner))
			direction -= layer.map_to_local(coords)
			var tile := layer.get_cell_tile_data(layer.local_to_map(middle - direction / 4))
			var is_shown := tile != null and tile.get_terrain_peering_bit(corner) == terrain.y
			if is_shown != area.has(coords):
				wrong.append(coords)
	check_eq(wrong, [])
