extends "res://harness/suite.gd"
## Plays the scenes that `buttons_test.gd` saved.

const Description := preload("res://description.gd")


func test_the_game_plays_hand_edits() -> void:
	await _check_plays_as_shown("res://edited")


func test_the_game_plays_a_generator_inside_an_instance() -> void:
	await _check_plays_as_shown("res://outer")


func _check_plays_as_shown(title: String) -> void:
	var level: Node = load(title + ".tscn").instantiate()
	var generator: DungeonGenerator = level.find_child("DungeonGenerator")
	var events := []
	generator.generated.connect(
		func(_dungeon: GeneratedDungeon) -> void: events.append("generated")
	)
	generator.spawned.connect(func(node: Node, _spawn: GeneratedSpawn) -> void: events.append(node))
	generator.dungeon_ready.connect(events.append)
	add(level)
	await frames(2)

	var shown := FileAccess.get_file_as_string(title + ".shown").split("\n")
	check_eq(Description.describe(level), shown)
	var spawned := generator.get_spawned_nodes()
	check(not spawned.is_empty())
	check_eq(events, Array(spawned) + [generator.get_dungeon()])
