extends "res://bench/engine_limit.gd"
## The base of the scripts that paint with the TileSets in `res://corpus`.


## The path of each set that the generator accepts, by name. The others are printed.
func usable_sets() -> Dictionary[String, String]:
	var paths: Dictionary[String, String] = {}
	var index: JSON = load("res://corpus/index.json")
	for entry: Dictionary in index.data:
		var path := "res://corpus".path_join(entry.path)
		var generator := add_generator_with(path, SMALL)
		# A refusal is a result here, but an error in the log would fail the run.
		Engine.print_error_messages = false
		var dungeon := generator.generate()
		Engine.print_error_messages = true
		if dungeon:
			paths[entry.name] = path
		else:
			print("[refused] %s: %s" % [entry.name, generator.get_error_message()])
		generator.free()
	return paths


func add_generator_with(tile_set_path: String, size: Vector2i) -> DungeonGenerator:
	var generator := add_generator(size)
	generator.floor_layer = Kit.add_layer(generator, load_afresh(tile_set_path))
	return generator


func load_afresh(tile_set_path: String) -> TileSet:
	return ResourceLoader.load(tile_set_path, "", ResourceLoader.CACHE_MODE_IGNORE)
