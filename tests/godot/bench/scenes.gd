extends "res://bench/engine_limit.gd"
## A node with scenes in its tables against the engine's limit.

const ROUNDS: Dictionary[Vector2i, int] = {SMALL: 101, MEDIUM: 15, LARGE: 3}


func run() -> void:
	var entry := DungeonTableEntry.new()
	entry.id = "sprite"
	entry.scene = _sprite_scene()
	for size in ROUNDS:
		await compare(label(size), _add_spawning.bind(entry, size), ROUNDS[size], entry.scene)


func _add_spawning(entry: DungeonTableEntry, size: Vector2i) -> DungeonGenerator:
	var generator := add_generator(size)
	generator.settings.loot_table = [entry]
	generator.settings.chest_table = [entry]
	generator.settings.enemy_table = [entry]
	return generator


func _sprite_scene() -> PackedScene:
	var sprite := Sprite2D.new()
	var scene := PackedScene.new()
	scene.pack(sprite)
	sprite.free()
	return scene
