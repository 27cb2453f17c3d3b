extends "res://bench/bench.gd"
## The cost of one call of each query and conversion.

const ROUNDS := 7
const CELL_COUNT := 1000
## Queries that list a whole dungeon are too slow to call for every cell.
const LISTING_CALLS := 3


func run() -> void:
	for size: Vector2i in [SMALL, MEDIUM, LARGE]:
		var generator := add_generator(size)
		var dungeon := generator.generate()
		var cells := _room_centers(dungeon)
		var lookups := _lookups(generator, dungeon)
		var listings := _listings(dungeon)
		for turn in ROUNDS:
			_measure(lookups, cells, size)
			_measure(listings, cells.slice(0, LISTING_CALLS), size)
		generator.free()


func _lookups(node: DungeonGenerator, dungeon: GeneratedDungeon) -> Dictionary[String, Callable]:
	var layer := node.floor_layer
	var room := dungeon.get_room(0)
	return {
		"empty lambda": func(_cell: Vector2i) -> void: pass,
		"TileMapLayer.get_cell_source_id":
		func(cell: Vector2i) -> void: layer.get_cell_source_id(cell),
		"TileMapLayer.map_to_local": func(cell: Vector2i) -> void: layer.map_to_local(cell),
		"get_cell_kind": func(cell: Vector2i) -> void: dungeon.get_cell_kind(cell),
		"is_walkable": func(cell: Vector2i) -> void: dungeon.is_walkable(cell),
		"get_special_floor": func(cell: Vector2i) -> void: dungeon.get_special_floor(cell),
		"get_room_id_at": func(cell: Vector2i) -> void: dungeon.get_room_id_at(cell),
		"get_room_at": func(cell: Vector2i) -> void: dungeon.get_room_at(cell),
		"get_door_at": func(cell: Vector2i) -> void: dungeon.get_door_at(cell),
		"room.get_cells": func(_cell: Vector2i) -> void: room.get_cells(),
		"room.get_doors": func(_cell: Vector2i) -> void: room.get_doors(),
		"room.get_neighbors": func(_cell: Vector2i) -> void: room.get_neighbors(),
		"get_dungeon": func(_cell: Vector2i) -> void: node.get_dungeon(),
		"cell_to_global": func(cell: Vector2i) -> void: node.cell_to_global(cell),
		"global_to_cell": func(cell: Vector2i) -> void: node.global_to_cell(cell),
		"cell_to_local": func(cell: Vector2i) -> void: node.cell_to_local(cell),
		"local_to_cell": func(cell: Vector2i) -> void: node.local_to_cell(cell),
		"cell_to_map": func(cell: Vector2i) -> void: node.cell_to_map(cell),
		"map_to_cell": func(cell: Vector2i) -> void: node.map_to_cell(cell),
	}


func _listings(dungeon: GeneratedDungeon) -> Dictionary[String, Callable]:
	return {
		"get_rooms": func(_cell: Vector2i) -> void: dungeon.get_rooms(),
		"get_doors": func(_cell: Vector2i) -> void: dungeon.get_doors(),
		"get_spawns": func(_cell: Vector2i) -> void: dungeon.get_spawns(),
	}


func _room_centers(dungeon: GeneratedDungeon) -> Array[Vector2i]:
	var rooms := dungeon.get_rooms()
	var cells: Array[Vector2i] = []
	for index in CELL_COUNT:
		cells.append(rooms[index % rooms.size()].center)
	return cells


func _measure(queries: Dictionary[String, Callable], cells: Array, size: Vector2i) -> void:
	for query in queries:
		record(query, label(size), time(_call_each.bind(queries[query], cells)) / cells.size())


func _call_each(query: Callable, cells: Array) -> void:
	for cell: Vector2i in cells:
		query.call(cell)
