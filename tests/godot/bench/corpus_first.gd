extends "res://bench/corpus.gd"
## The first generate with each real TileSet against a later one of the same seed.

const ROUNDS := 7


func run() -> void:
	var paths := usable_sets()
	for turn in ROUNDS:
		for set_name in paths:
			var generator := add_generator_with(paths[set_name], SMALL)
			generator.seed = turn
			record(set_name, "new node", time(generator.generate))
			empty_layers(generator)
			record(set_name, "later", time(generator.generate))
			generator.floor_layer.tile_set = load_afresh(paths[set_name])
			empty_layers(generator)
			record(set_name, "used node", time(generator.generate))
			generator.free()
			await process_frame
