extends "res://harness/suite.gd"
## Run by `e2e/saving.rs` in a project that has no addon and was never imported.


func test_the_text_scene_plays() -> void:
	await _check_level("res://é & <level>.tscn")


func test_the_binary_scene_plays() -> void:
	await _check_level("res://level.scn")


func test_hand_made_rooms_need_no_addon() -> void:
	var rooms: Array[Node] = (
		add(load("res://rooms.tscn").instantiate()).get_node("Rooms").get_children()
	)
	check_eq(rooms.size(), 4)
	for room in rooms:
		check_eq(room.get_node("Altar").get_class(), "Marker2D")
		check_eq(room.get_node("Altar").position, Vector2(24, 24))
		check(room.has_node("Altar/Timer"))
		check_eq(room.get_node("Statue").scene_file_path, "res://ogre.tscn")
		check_eq(room.get_node("Ground").get_used_cells().size(), 9, "the rim stays trimmed")


func _check_level(path: String) -> void:
	check(not ClassDB.class_exists("DungeonGenerator"))
	var expected: Dictionary = FileAccess.open("res://expected.bin", FileAccess.READ).get_var()
	var level: Node2D = add(load(path).instantiate())
	for layer_name: String in expected.cells:
		var layer: TileMapLayer = level.get_node(layer_name)
		var cells: Dictionary = expected.cells[layer_name]
		var is_same := func(cell): return layer.get_cell_atlas_coords(cell) == cells[cell][1]
		check(
			cells.size() == layer.get_used_cells().size() and cells.keys().all(is_same), layer_name
		)
		check_eq(layer.tile_set, level.get_node("Floor").tile_set)
		check_eq(layer.texture_filter, CanvasItem.TEXTURE_FILTER_NEAREST)
		check_eq(layer.tile_set.get_source(0).texture.get_image().get_pixel(8, 8), expected.pixels)
	check_eq(level.get_node("Start").position, expected.start)
	check_eq(level.get_node("Exit").position, expected.exit)

	var monsters := get_tree().get_nodes_in_group("monsters")
	check_eq(monsters.map(func(it): return it.position), expected.enemies)
	check_eq([monsters[0].scene_file_path, monsters[0].z_index], ["res://ogre.tscn", 3])
	check_eq(monsters[0].get_meta("_dungeon_spawn")[1], 'o"gre & <é>')
	check_eq(level.find_children("*", "Timer").size(), expected.chests)
	check(level.get_node("Darkness") is CanvasModulate)
	check(level.find_children("*", "PointLight2D")[0].texture != null)

	var body: CharacterBody2D = add(CharacterBody2D.new())
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 4
	body.add_child(shape)
	body.position = expected.start
	for _step in 3:
		await get_tree().physics_frame
	check(not body.test_move(body.transform, Vector2(2, 0)), "the start is free")
	check(body.test_move(body.transform, Vector2(2000, 0)), "a wall stops the body")
