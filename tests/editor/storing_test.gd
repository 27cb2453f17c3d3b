extends "res://harness/suite.gd"
## Saves the scene that `exported_test.gd` plays.

const Description := preload("res://description.gd")


func test_a_level_is_stored() -> void:
	var level := add(load("res://fixtures/level.tscn").instantiate())
	var generator: DungeonGenerator = level.get_node("DungeonGenerator")
	generator.generate()
	# If the game generated again, it would now get another dungeon.
	generator.seed += 1

	var scene := PackedScene.new()
	check_eq(scene.pack(level), OK)
	check_eq(ResourceSaver.save(scene, "res://stored.tscn"), OK)
	var description := JSON.stringify(Description.describe(level))
	FileAccess.open("res://stored.json", FileAccess.WRITE).store_string(description)
