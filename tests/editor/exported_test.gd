extends "res://harness/suite.gd"
## Runs in a game exported with the release template.

const Description := preload("res://description.gd")
const STORED := "res://stored.tscn"


func test_this_is_a_release_build() -> void:
	check(OS.has_feature("template_release"))


func test_no_class_of_the_editor_is_loaded() -> void:
	var is_ours := func(type: String) -> bool:
		return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	var is_interface := func(type: String) -> bool:
		return ["Container", "Window"].any(func(base): return ClassDB.is_parent_class(type, base))
	var classes := Array(ClassDB.get_class_list()).filter(is_ours)
	check("DungeonGenerator" in classes)
	check_eq(classes.filter(is_interface), [])
	check_eq(classes.filter(func(type: String) -> bool: return type.ends_with("Plugin")), [])


func test_a_script_generates_what_the_command_line_does() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	var expected := FileAccess.get_file_as_string("res://expected.json").strip_edges()
	check_eq(
		generator.settings.load_json(FileAccess.get_file_as_string("res://fixtures/settings.json")),
		OK
	)
	generator.settings.enemy_table[0].scene = load("res://fixtures/monster.tscn")
	generator.seed = GeneratedDungeon.from_json(expected).seed
	var dungeon := generator.generate()
	check_eq(dungeon.to_json(), expected)
	check(not generator.get_spawned_nodes().is_empty())
	check_eq(generator.get_spawned_nodes().size(), dungeon.get_spawns("enemy").size())


func test_every_bundled_skin_is_exported() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	for theme: String in ["dungeon", "cave", "forest", "castle", "sci-fi"]:
		generator.settings.theme = theme
		var start := generator.generate().start
		var layer := generator.floor_layer
		var atlas: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(start))
		check(atlas.texture.resource_path.ends_with("/%s/tiles.png" % theme), theme)


func test_a_stored_dungeon_plays_after_a_threaded_load() -> void:
	check_eq(ResourceLoader.load_threaded_request(STORED, "", true), OK)
	while ResourceLoader.load_threaded_get_status(STORED) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await frames(1)
	var level: Node = ResourceLoader.load_threaded_get(STORED).instantiate()
	var generator: DungeonGenerator = level.get_node("DungeonGenerator")
	var announced := []
	generator.spawned.connect(
		func(node: Node, _spawn: GeneratedSpawn) -> void: announced.append(node)
	)
	add(level)
	await generator.dungeon_ready

	var stored: Array = JSON.parse_string(FileAccess.get_file_as_string("res://stored.json"))
	check_eq(Description.describe(level), PackedStringArray(stored))
	check(not announced.is_empty())
	check_eq(announced, Array(generator.get_spawned_nodes()))


func test_a_level_is_saved_from_the_game() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	check_eq(generator.settings.load_file("res://addons/dungeon_generator/presets/cave.json"), OK)
	check_eq(generator.save_tmx("user://level.tmx"), OK)
	check_eq(generator.save_scene("user://level.scn"), OK)
	var saved: TileMapLayer = add(load("user://level.scn").instantiate()).get_node("Floor")
	check_eq(saved.get_used_cells().size(), generator.floor_layer.get_used_cells().size())
	check(not saved.tile_set.get_source(0).texture.get_image().is_invisible())
	expect_error("read-only in an exported game")
	check_eq(generator.save_png("res://level.png"), ERR_FILE_NO_PERMISSION)
