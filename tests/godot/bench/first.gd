extends "res://bench/bench.gd"
## First generates against a later one, at the width and height that follow `--`.


func run() -> void:
	var arguments := OS.get_cmdline_user_args()
	var size := Vector2i(int(arguments[0]), int(arguments[1]))
	var case := label(size)
	var first := add_generator(size)
	record(case, "process", time(first.generate))
	# The skin is unloaded with its last user, as when a game changes scene.
	first.free()

	var alone := add_generator(size)
	record(case, "alone", time(alone.generate))
	var beside := add_generator(size)
	record(case, "beside", time(beside.generate))
	empty_layers(beside)
	record(case, "later", time(beside.generate))
	alone.free()
	beside.free()
