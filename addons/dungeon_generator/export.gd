extends SceneTree
## Generates a dungeon and saves it, without a window. See USAGE.

const USAGE := """Usage:
  godot --headless --script addons/dungeon_generator/export.gd -- [OPTIONS] --output FILE

  --output FILE    a .tscn, .scn, .tmx, .png or .json file; may be given more than once
  --scene FILE     a scene whose DungeonGenerator is used, with its skin, layers and spawn tables
  --settings FILE  a .json file or a DungeonSettings resource
  --skin FILE      a DungeonSkin resource
  --seed N         any whole number"""
const BAD_INPUT := 2
const SAVERS: Dictionary[String, StringName] = {
	"tscn": &"save_scene",
	"scn": &"save_scene",
	"tmx": &"save_tmx",
	"png": &"save_png",
	"json": &"save_json",
}

var _options: Dictionary[String, String] = {}
var _outputs: Array[String] = []


# The scene never enters the tree, so none of the game's `_ready` functions run.
func _initialize() -> void:
	var problem := _read_arguments()
	if problem:
		quit(_refuse(problem + "\n\n" + USAGE))
		return
	var level := _open_level()
	if level == null:
		quit(_refuse("%s is not a scene" % _options["--scene"]))
		return
	var exit_code := _export(level)
	level.free()
	quit(exit_code)


func _read_arguments() -> String:
	var arguments := OS.get_cmdline_user_args()
	for index: int in range(0, arguments.size(), 2):
		var option := arguments[index]
		if option not in ["--output", "-o", "--scene", "--settings", "--skin", "--seed"]:
			return "%s is not an option" % option
		if index + 1 == arguments.size():
			return "%s needs a value" % option
		var value := arguments[index + 1]
		if option == "--seed" and not value.is_valid_int():
			return "--seed is %s, but must be a whole number" % value
		if option in ["--output", "-o"]:
			if value.get_extension().to_lower() not in SAVERS:
				return "%s is not a kind of file that can be saved" % value
			_outputs.append(value)
		_options[option] = value
	return "" if _outputs else "--output is missing"


func _open_level() -> Node:
	if "--scene" not in _options:
		return DungeonGenerator.new()
	var scene := _load("--scene") as PackedScene
	return scene.instantiate() if scene else null


func _export(level: Node) -> int:
	var generator := level as DungeonGenerator
	if generator == null:
		generator = level.find_children("*", "DungeonGenerator").pop_front()
	var problem := _configure(generator) if generator else "the scene has no DungeonGenerator"
	if problem:
		return _refuse(problem)
	if not _outputs.all(func(path: String) -> bool: return path.to_lower().ends_with(".json")):
		generator.streaming = DungeonGenerator.STREAM_NEVER
	if generator.generate() == null:
		return BAD_INPUT
	for path: String in _outputs:
		if generator.call(SAVERS[path.get_extension().to_lower()], path) != OK:
			return 1
		print("Saved ", path)
		for note: String in generator.get_export_notes():
			print("  ", note)
	return 0


func _configure(generator: DungeonGenerator) -> String:
	if "--seed" in _options:
		generator.seed = _options["--seed"].to_int()
	if "--skin" in _options:
		generator.skin = _load("--skin") as DungeonSkin
		if generator.skin == null:
			return "%s is not a DungeonSkin" % _options["--skin"]
	if "--settings" not in _options:
		return ""
	var path := _options["--settings"]
	if path.get_extension().to_lower() == "json":
		generator.settings.load_file(path)
		return generator.settings.get_error_message()
	var settings := _load("--settings") as DungeonSettings
	generator.settings = settings
	return "" if settings else "%s is not a DungeonSettings resource" % path


func _load(option: String) -> Resource:
	return load(_options[option]) if ResourceLoader.exists(_options[option]) else null


func _refuse(problem: String) -> int:
	printerr("error: ", problem)
	return BAD_INPUT
