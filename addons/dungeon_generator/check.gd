extends SceneTree
## Verifies a range of seeds with the settings of a scene's generator. Exits with 1 if any fails:
## godot --headless --script res://addons/dungeon_generator/check.gd -- res://level.tscn 0..10000

const BAD_INPUT: int = 2


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var ends := arguments[1].split("..") if arguments.size() == 2 else PackedStringArray()
	if ends.size() != 2 or not ends[0].is_valid_int() or not ends[1].is_valid_int():
		printerr("Usage: check.gd -- SCENE A..B")
		quit(BAD_INPUT)
		return
	var scene := load(arguments[0]) as PackedScene
	if scene == null:
		printerr("%s is not a scene" % arguments[0])
		quit(BAD_INPUT)
		return
	var level := scene.instantiate()
	quit(_check(level, ends[0].to_int(), ends[1].to_int()))
	level.free()


func _check(level: Node, first: int, end: int) -> int:
	var generators := level.find_children("*", "DungeonGenerator", true, false)
	if level is DungeonGenerator:
		generators.push_front(level)
	if generators.is_empty():
		printerr("The scene has no DungeonGenerator")
		return BAD_INPUT
	var code := 0
	for generator: DungeonGenerator in generators:
		var check := generator.check_seeds(first, end)
		if check == null:
			return BAD_INPUT
		print("%s: %s" % [generator.name, check.get_report()])
		code = code if check.passed() else 1
	return code
