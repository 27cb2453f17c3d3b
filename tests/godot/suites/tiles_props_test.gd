extends "res://fixtures/tiles_suite.gd"
## Stairs, doors, decor and the like, drawn with a user's tiles and scenes or with our icons.

const PROP_SOURCE := 9


func test_props_are_drawn_as_tiles_and_the_longest_id_wins() -> void:
	var generator := _generator()
	var ids := ["stairs", "stairs/down", "door", "decor", "floor/cracked", "floor/mossy", "loot"]
	for index in ids.size():
		add_prop(generator, ids[index], Vector2i(index, 0)).source_id = PROP_SOURCE
	var dungeon := generator.generate()
	var id_at := func(layer_name: String, cell: Vector2i) -> String:
		var layer: TileMapLayer = generator.get_node(layer_name)
		var is_drawn := layer.get_cell_source_id(cell) == PROP_SOURCE
		return ids[layer.get_cell_atlas_coords(cell).x] if is_drawn else ""

	check_eq(id_at.call("Items", dungeon.start), "stairs")
	check_eq(id_at.call("Items", dungeon.exit), "stairs/down")
	check_eq(id_at.call("Items", dungeon.get_doors()[0].cells[0]), "door")
	check_eq(id_at.call("Items", dungeon.get_spawns("loot")[0].cell), "loot")
	check_eq(id_at.call("Decor", dungeon.get_spawns("decor")[0].cell), "decor")
	var surfaces := {}
	for cell: Vector2i in floor_of(generator):
		surfaces[[dungeon.get_special_floor(cell), id_at.call("Decor", cell)]] = true
	check(surfaces.has_all([["", ""], ["cracked", "floor/cracked"], ["mossy", "floor/mossy"]]))
	check_eq(surfaces.size(), 3)
	check_eq(generator.get_node("Icons").get_cell_source_id(dungeon.start), -1)


func test_props_with_one_id_are_variants_and_keep_their_flips() -> void:
	var generator := _generator()
	var alternatives := [0, TileSetAtlasSource.TRANSFORM_FLIP_H]
	for alternative: int in alternatives:
		add_prop(generator, "decor").alternative = alternative
	generator.decor_layer = new_layer(generator.floor_layer.tile_set)
	generator.generate()
	for alternative: int in alternatives:
		check(
			not generator.decor_layer.get_used_cells_by_id(0, Vector2i.ZERO, alternative).is_empty()
		)


func test_props_are_instanced_as_scenes_and_a_door_once_at_its_middle() -> void:
	var generator := _generator()
	var scene := PackedScene.new()
	scene.pack(add(Marker2D.new()))
	add_prop(generator, "stairs/down").scene = scene
	add_prop(generator, "door").scene = scene
	generator.floor_layer.position = Vector2(100, -50)
	var dungeon := generator.generate()
	var places := [generator.cell_to_global(dungeon.exit)]
	for door in dungeon.get_doors():
		places.append(
			(generator.cell_to_global(door.cells[0]) + generator.cell_to_global(door.cells[-1])) / 2
		)
	var nodes := generator.get_spawned_nodes()
	check(nodes.size() > dungeon.get_rooms().size())
	for node: Node2D in nodes:
		check(node.global_position in places, "%s is at %s" % [node.name, node.global_position])
		places.erase(node.global_position)
	check(generator.cell_to_global(dungeon.exit) not in places)


func test_a_prop_that_is_not_in_the_tile_set_is_named() -> void:
	var generator := _generator()
	add_prop(generator, "door", Vector2i(15, 15))
	check_refused(generator, "skin.props[0] (door) is source 0, tile (15, 15)")


func test_icons_line_up_on_any_grid() -> void:
	for shape in 4:
		for size: Vector2i in [
			Vector2i(63, 63), Vector2i(32, 16), Vector2i(37, 21), Vector2i(7, 9)
		]:
			var generator := _generator({"tile_shape": shape, "tile_size": size})
			generator.floor_layer.transform = Transform2D(0.5, Vector2(2, 2), 0, Vector2(30, 40))
			var dungeon := generator.generate()
			for cell: Vector2i in [
				dungeon.start, dungeon.exit, dungeon.get_spawns("enemy")[-1].cell
			]:
				check_drawn_at(generator, generator.get_node("Icons"), cell)


func _generator(grid := {}) -> DungeonGenerator:
	var kit := Kit.new(Kit.SIDES, grid)
	kit.add_full_tile(kit.add_terrain("Floor"))
	kit.add_source(PROP_SOURCE)
	for _tile in 8:
		kit.add_plain_tile()
	return new_generator(kit.tile_set, {"width": 60, "height": 40})
