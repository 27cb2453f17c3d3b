extends "res://fixtures/tiles_suite.gd"
## What paints floor and wall when a layer is merely assigned.

const FIRST := Vector2i(0, 0)
const SECOND := Vector2i(0, 1)
const THIRD := Vector2i(0, 2)


func test_names_decide_without_collision() -> void:
	var cases := [
		[["Walls", "stone_floor"], SECOND, FIRST],
		[["Brick Floor", "CaveWall"], FIRST, SECOND],
		[["Wall", "WallTop", "FLOOR"], THIRD, SECOND],
		[["Water", "Grass"], SECOND, FIRST],
		[["Wall", "Water"], NO_TERRAIN, FIRST],
		[["Wall Face", "Wall"], NO_TERRAIN, SECOND],
		[["Grass", "Dirt"], FIRST, NO_TERRAIN],
		[["Terrain 0", "Terrain 1"], FIRST, SECOND],
		[["Sól", "壁"], FIRST, SECOND],
		[["Terrain 0"], FIRST, NO_TERRAIN],
	]
	for case: Array in cases:
		var kit := Kit.new(Kit.SIDES)
		for terrain_name: String in case[0]:
			kit.add_complete(terrain_name)
		check_eq(painted_terrains(generated(kit.tile_set)), case.slice(1), str(case[0]))


func test_a_solid_terrain_is_never_the_floor() -> void:
	# The second collides in its lower half only, as walls do in a three-quarter view.
	for part: Rect2 in [Rect2(-1, -1, 2, 2), Rect2(-1, 0, 2, 1)]:
		var kit := Kit.new(Kit.SIDES)
		for tile in Rule.tiles_of(kit.tile_set, kit.add_complete("Floor")):
			kit.add_collision(tile, part)
		check_eq(painted_terrains(generated(kit.tile_set)), [NO_TERRAIN, FIRST])
		kit.add_complete("Terrain 1")
		check_eq(painted_terrains(generated(kit.tile_set)), [SECOND, FIRST])


func test_walls_on_the_rim_make_a_floor_whatever_its_name() -> void:
	var kit := Kit.new()
	kit.add_rim_walls(kit.add_complete("Dungeon Walls"), 1)
	kit.add_complete("Puddles")
	check_eq(painted_terrains(generated(kit.tile_set)), [FIRST, NO_TERRAIN])


func test_an_open_floor_goes_before_one_with_walls_on_its_rim() -> void:
	var kit := Kit.new(Kit.SIDES)
	kit.add_rim_walls(kit.add_complete("Fenced Floor"), 1)
	kit.add_complete("Floor")
	check_eq(painted_terrains(generated(kit.tile_set)), [SECOND, NO_TERRAIN])


func test_a_wall_with_no_collision_inside_is_a_wall() -> void:
	var kit := Kit.new()
	kit.add_rim_walls(kit.add_complete("Terrain 0"), 2)
	check_eq(painted_terrains(generated(kit.tile_set)), [NO_TERRAIN, FIRST])


func test_a_terrain_of_strands_is_left_out() -> void:
	var kit := Kit.new()
	kit.make_solid(kit.add_complete("Terrain 0"))
	kit.add_tiles(kit.add_terrain("Vines"), [[4], [4, 12], [12], [0, 8]])
	check_eq(painted_terrains(generated(kit.tile_set)), [NO_TERRAIN, FIRST])


func test_the_floor_is_the_one_that_is_drawn_against_the_wall() -> void:
	var kit := Kit.new(Kit.SIDES)
	for terrain_name: String in ["Dirt", "Grass", "Water"]:
		kit.add_terrain(terrain_name)
	kit.add_tiles(FIRST, kit.all_patterns(FIRST), SECOND.y)
	kit.add_tiles(SECOND, kit.all_patterns(SECOND), THIRD.y)
	kit.add_full_tile(THIRD)
	check_eq(painted_terrains(generated(kit.tile_set)), [SECOND, THIRD])


func test_a_lone_terrain_is_wall_on_the_wall_layer_or_with_no_floor() -> void:
	var kit := Kit.new(Kit.SIDES)
	kit.add_complete("Ground")
	var generator := generated(kit.tile_set)
	check_eq(painted_terrains(generator), [FIRST, NO_TERRAIN])
	generator.wall_layer = generator.floor_layer
	generator.floor_layer = null
	generator.generate()
	check_eq(painted_terrains(generator), [NO_TERRAIN, FIRST])

	var floorless := new_generator(kit.tile_set)
	choose(floorless, "floor", NO_TERRAIN)
	floorless.generate()
	check_eq(painted_terrains(floorless), [NO_TERRAIN, FIRST])
