extends "res://bench/bench.gd"
## `generate()` against `set_cells_terrain_connect` on the same cells.

const SKIN: DungeonSkin = preload("res://addons/dungeon_generator/skins/dungeon/skin.tres")
const ROUNDS: Dictionary[Vector2i, int] = {SMALL: 9, MEDIUM: 3, LARGE: 3}


func run() -> void:
	for size in ROUNDS:
		var generator := add_generator(size)
		generator.generate()
		for turn in ROUNDS[size]:
			await process_frame
			generator.seed += 1
			record(label(size), "ours", time(generator.generate))
			var floors := generator.floor_layer.get_used_cells()
			var walls := generator.wall_layer.get_used_cells()
			record(label(size), "cells", floors.size() + walls.size())
			if size != LARGE:
				var seconds := _time_engine(floors, SKIN.floor_terrain_set, SKIN.floor_terrain)
				seconds += _time_engine(walls, SKIN.wall_terrain_set, SKIN.wall_terrain)
				record(label(size), "engine", seconds)
		generator.free()


func _time_engine(cells: Array[Vector2i], terrain_set: int, terrain: int) -> float:
	var layer := Kit.add_layer(root, SKIN.tile_set)
	var seconds := time(layer.set_cells_terrain_connect.bind(cells, terrain_set, terrain))
	assert(layer.get_used_cells().size() == cells.size(), "the engine painted other cells")
	layer.free()
	return seconds
