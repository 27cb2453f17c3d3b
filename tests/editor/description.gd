@tool
## Describes a scene so that two states, even in different processes, can be compared.


## A line for each node, in order, with its owner and what a generator may change.
static func describe(root: Node) -> PackedStringArray:
	var lines := PackedStringArray()
	for node in root.find_children("*", "", true, false):
		var facts := [root.get_path_to(node), node.scene_file_path]
		facts.append(root.get_path_to(node.owner) if node.owner else "no owner")
		if node is Node2D:
			facts.append_array([node.transform, node.z_index, node.texture_filter])
		if node is TileMapLayer:
			facts.append_array([node.tile_set.resource_path if node.tile_set else "", _cells(node)])
		if node is DungeonGenerator:
			var dungeon: GeneratedDungeon = node.get_dungeon()
			facts.append_array([node.seed, _identity(dungeon) if dungeon else "empty"])
		lines.append(str(facts))
	return lines


## Leaves out what playing changes: explored cells, and hand edits taken into the map.
static func _identity(dungeon: GeneratedDungeon) -> String:
	var json: Dictionary = JSON.parse_string(dungeon.to_json())
	return str([json.seed, json.settings, json.start, json.exit, json.doors]).md5_text()


static func _cells(layer: TileMapLayer) -> String:
	var cells := layer.get_used_cells()
	cells.sort()
	var tiles := []
	for cell in cells:
		tiles.append([cell, layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell)])
	return "%d cells %d" % [cells.size(), tiles.hash()]
