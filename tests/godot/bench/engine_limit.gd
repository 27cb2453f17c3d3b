extends "res://bench/bench.gd"
## The base of the scripts that compare a generator with merely handing Godot its finished result.


## `add` adds a configured generator to the tree. `scene` is the one in its tables, if any.
func compare(case: String, add: Callable, rounds: int, scene: PackedScene = null) -> void:
	var generator: DungeonGenerator = add.call()
	var twins: Dictionary[TileMapLayer, TileMapLayer] = {}
	var twin_root := Node2D.new()
	var twin_spawns := Node2D.new()
	root.add_child(twin_root)
	twin_root.add_child(twin_spawns)
	for turn in rounds + 1:
		var finished := _finished_data(add.call(), turn)
		generator.seed = turn
		var previous := generator.get_spawned_nodes()
		var generating := time(generator.generate)
		# The generator may leave freeing to the end of the frame; it counts all the same.
		var ours := generating + time(update_layers.bind(generator)) + time(_free.bind(previous))
		# Each side leaves work for the physics step, which the other would otherwise pay for.
		await process_frame

		var limit := _time_respawning(twin_spawns, scene, generator.get_spawned_nodes())
		for layer in layers_of(generator):
			if not twins.has(layer):
				twins[layer] = Kit.add_layer(twin_root, layer.tile_set)
				twins[layer].transform = layer.transform
				twins[layer].occlusion_enabled = layer.occlusion_enabled
			limit += time(_assign_and_update.bind(twins[layer], finished.pop_front()))

		# The first turn has no previous seed to replace.
		if turn > 0:
			record(case, "generate", generating)
			record(case, "ours", ours)
			record(case, "limit", limit)
		await process_frame
	generator.free()
	twin_root.free()


## From new layers: a reused one returns its cells out of order, which is slower to assign.
func _finished_data(generator: DungeonGenerator, dungeon_seed: int) -> Array[PackedByteArray]:
	generator.seed = dungeon_seed
	generator.generate()
	var data: Array[PackedByteArray] = []
	for layer in layers_of(generator):
		data.append(layer.tile_map_data)
	generator.free()
	return data


func _assign_and_update(layer: TileMapLayer, data: PackedByteArray) -> void:
	layer.tile_map_data = data
	layer.update_internals()


func _time_respawning(parent: Node, scene: PackedScene, originals: Array[Node]) -> float:
	var positions := PackedVector2Array()
	for original: Node2D in originals:
		positions.append(original.position)
	return time(_free.bind(parent.get_children())) + time(_spawn.bind(parent, scene, positions))


func _spawn(parent: Node, scene: PackedScene, positions: PackedVector2Array) -> void:
	for position in positions:
		var node: Node2D = scene.instantiate()
		node.position = position
		parent.add_child(node)


## From the last, so that no sibling is renumbered.
func _free(nodes: Array[Node]) -> void:
	for index in range(nodes.size() - 1, -1, -1):
		if is_instance_valid(nodes[index]):
			nodes[index].free()
