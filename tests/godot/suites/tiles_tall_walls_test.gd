extends "res://fixtures/tiles_suite.gd"
## Walls with a top and a face, for a three-quarter view.

const FLOOR := Vector2i(0, 0)
const FACE := Vector2i(0, 1)
const TOP := Vector2i(0, 2)


func test_every_wall_above_floor_has_a_whole_face_and_a_top() -> void:
	var tile_set := _tall_set().tile_set
	for algorithm: String in ["bsp", "caves"]:
		for height: int in [1, 2]:
			var settings := {"algorithm": algorithm, "wall_face_height": height, "height": 50}
			var generator := generated(tile_set, settings)
			var ground := floor_of(generator)
			var tops := walls_of(generator)
			var faces := {}
			for cell: Vector2i in ground:
				if not ground.has(cell + Vector2i.UP):
					for rise in range(1, height + 1):
						faces[cell + Vector2i.UP * rise] = true
						check(tops.erase(cell + Vector2i.UP * rise), "no face above %s" % cell)
					check(tops.has(cell + Vector2i.UP * (height + 1)), "no top above %s" % cell)
			check_painted(generator.floor_layer, FLOOR, ground)
			check_painted(generator.floor_layer, FACE, faces)
			check_painted(generator.floor_layer, TOP, tops)


func test_doors_are_cut_through_face_and_top() -> void:
	var kit := _tall_set()
	kit.make_solid(FACE)
	kit.make_solid(TOP)
	for height: int in [1, 2]:
		var generator := generated(kit.tile_set, {"wall_face_height": height, "height": 50})
		var dungeon := generator.get_dungeon()
		var is_in_a_face := func(door: GeneratedDoor) -> bool:
			return dungeon.get_room_id_at(door.cells[0] + Vector2i.DOWN) >= 0
		check(dungeon.get_doors().any(is_in_a_face))
		check(await is_passable(generator, 1.9))
		generator.clear()


func test_a_top_joins_a_face_that_is_drawn_against_it() -> void:
	var kit := Kit.new(Kit.SIDES)
	kit.add_complete("Floor")
	kit.add_terrain("Wall Face")
	kit.add_complete("Wall")
	kit.add_tiles(FACE, kit.all_patterns(FACE), TOP.y)
	var generator := generated(kit.tile_set, {"wall_face_height": 1})
	var layer := generator.floor_layer
	var walls := walls_of(generator)
	for cell: Vector2i in walls:
		var tile := layer.get_cell_tile_data(cell)
		if tile.terrain == TOP.y:
			check_eq(Rule.pattern(kit.tile_set, tile, TOP.y), Rule.wanted(layer, 0, cell, walls))


func test_a_face_with_no_top_edge_hangs_from_the_wall() -> void:
	var kit := Kit.new()
	kit.add_complete("Floor")
	kit.add_terrain("Wall Face")
	kit.add_complete("Wall")
	var joins_above := func(bits: Array) -> bool: return TileSet.CELL_NEIGHBOR_TOP_SIDE in bits
	kit.add_tiles(FACE, kit.all_patterns(FACE).filter(joins_above))
	for height: int in [1, 2]:
		var coverage := generated(kit.tile_set, {"wall_face_height": height}).get_coverage()
		check(coverage.is_complete(), coverage.to_text())


func test_without_a_face_terrain_the_faces_are_wall_and_the_report_says_so() -> void:
	var generator := new_generator(_tall_set().tile_set, {"wall_face_height": 1})
	choose(generator, "face", NO_TERRAIN)
	generator.generate()
	check_painted(generator.floor_layer, TOP, walls_of(generator))
	check("Choose a face_terrain" in generator.get_coverage().to_text())


func _tall_set() -> Kit:
	var kit := Kit.new()
	for terrain_name: String in ["Floor", "Wall", "WallTop"]:
		kit.add_complete(terrain_name)
	return kit
