extends "res://harness/suite.gd"
## What the `save_` methods refuse, report and leave alone.

const Kit := preload("res://fixtures/kit.gd")


func test_there_must_be_a_dungeon() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.clear()
	expect_error("there is no dungeon to save")
	check_eq(generator.save_png("user://none.png"), ERR_UNCONFIGURED)
	check(not FileAccess.file_exists("user://none.png"))


func test_saving_brings_the_first_dungeon_forward() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	check_eq(generator.save_json("user://first.json"), OK)
	check_eq(_read("user://first.json"), generator.get_dungeon().to_json() + "\n")


func test_a_bad_path_is_named() -> void:
	var generator := _generated()
	for method: String in ["save_scene", "save_tmx", "save_png", "save_schematic", "save_json"]:
		expect_error("its folder does not exist")
		check_eq(generator.call(method, "user://no/such.tscn"), ERR_FILE_BAD_PATH)
		check("user://no/such.tscn" in generator.get_error_message())
	expect_error("must end in a file name")
	check_eq(generator.save_tmx(""), ERR_FILE_BAD_PATH)
	expect_error("must end in .tscn or .scn")
	check_eq(generator.save_scene("user://level.txt"), ERR_FILE_UNRECOGNIZED)
	check_eq(generator.save_scene("user://level.tscn"), OK)
	check_eq(generator.get_error_message(), "")


func test_a_failure_leaves_the_old_file() -> void:
	var generator := _generated()
	_write("user://old.png", "old")
	expect_error("the cell size is 500, but must be from 1 to 204")
	check_eq(generator.save_png("user://old.png", 500), ERR_INVALID_PARAMETER)
	check_eq(_read("user://old.png"), "old")

	_write("user://old.tmx", "old")
	_write("user://old_files", "a file where the folder would go")
	expect_error("old_files")
	check_eq(generator.save_tmx("user://old.tmx"), ERR_FILE_CANT_WRITE)
	check_eq(_read("user://old.tmx"), "old")


func test_the_generators_own_scene_is_not_replaced() -> void:
	var path := Kit.save(Kit.level([DungeonGenerator.new()]), "own")
	var before := _read(path)
	var generator: DungeonGenerator = add(load(path).instantiate()).get_child(0)
	expect_error("that scene holds the generator")
	check_eq(generator.save_scene(path), ERR_CYCLIC_LINK)
	check_eq(_read(path), before)


func test_a_scene_that_is_saved_again_loads_as_the_new_one() -> void:
	var generator := _generated()
	generator.save_scene("user://again.tscn")
	var first: PackedScene = load("user://again.tscn")
	generator.seed = 5
	var start := generator.cell_to_local(generator.generate().start)
	generator.save_scene("user://again.tscn")
	check_eq(add(load(first.resource_path).instantiate()).get_node("Start").position, start)


func test_a_users_tile_set_is_referred_to_and_not_copied() -> void:
	var tile_set := Kit.users_tile_set()
	var atlas: TileSetAtlasSource = tile_set.get_source(0)
	atlas.texture = ImageTexture.create_from_image(atlas.texture.get_image())
	ResourceSaver.save(tile_set, "user://own_tiles.res")
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.skin = DungeonSkin.new()
	generator.skin.tile_set = load("user://own_tiles.res")
	check_eq(generator.save_scene("user://own_tiles.tscn"), OK)
	check('path="user://own_tiles.res"' in _read("user://own_tiles.tscn"))
	check(not "res://addons" in _read("user://own_tiles.tscn"), "the icons are embedded")


func test_what_tmx_leaves_out_is_reported() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	generator.generate()
	generator.floor_layer.set_cell(Vector2i(-9, 3), 0, Vector2i.ZERO)
	generator.floor_layer.set_cell(Vector2i(1, 1), 99, Vector2i.ZERO)
	check_eq(generator.save_tmx("user://notes.tmx"), OK)
	var notes := "\n".join(generator.get_export_notes())
	for expected: String in ["outside the dungeon", "Spawned scenes", "occluders", "no longer has"]:
		check(expected in notes, expected)


func test_a_picture_has_the_cell_size_that_was_asked_for() -> void:
	var generator := _generated()
	check_eq(generator.save_png("user://small.png", 3), OK)
	check_eq(Image.load_from_file("user://small.png").get_size(), Vector2i(240, 180))


func test_settings_go_to_a_file_and_back() -> void:
	var settings := DungeonSettings.new()
	settings.width = 33
	check_eq(settings.save_file("user://é & <s>.json"), OK)
	var loaded := DungeonSettings.new()
	check_eq(loaded.load_file("user://é & <s>.json"), OK)
	check_eq(loaded.width, 33)

	_write("user://bad.json", '{\n"widht": 40}')
	check_eq(loaded.load_file("user://bad.json"), ERR_INVALID_DATA)
	for expected: String in ["user://bad.json", "line 2", 'did you mean "width"']:
		check(expected in loaded.get_error_message(), loaded.get_error_message())
	check_eq(loaded.load_file("user://missing.json"), ERR_FILE_NOT_FOUND)
	check_eq(loaded.width, 33)


func _generated() -> DungeonGenerator:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.generate()
	return generator


func _read(path: String) -> String:
	return FileAccess.get_file_as_string(path)


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
