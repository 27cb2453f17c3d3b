extends "res://bench/corpus.gd"
## Each real TileSet against the engine's limit.

const ROUNDS: Dictionary[Vector2i, int] = {SMALL: 31, MEDIUM: 7}


func run() -> void:
	var paths := usable_sets()
	for size in ROUNDS:
		for set_name in paths:
			var generator := add_generator_with(paths[set_name], size)
			await compare("%s, %s" % [set_name, label(size)], generator, ROUNDS[size])
