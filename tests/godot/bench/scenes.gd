extends "res://bench/engine_limit.gd"
## A node with scenes in its tables against the engine's limit.

const ROUNDS: Dictionary[Vector2i, int] = {SMALL: 101, MEDIUM: 15, LARGE: 3}


func run() -> void:
	var entry := DungeonTableEntry.new()
	entry.id = "sprite"
	entry.scene = _sprite_scene()
	for size in ROUNDS:
		var generator := add_generator(size)
		generator.settings.loot_table = [entry]
		generator.settings.chest_table = [entry]
		generator.settings.enemy_table = [entry]
		await compare(label(size), generator, ROUNDS[size], entry.scene)


func _sprite_scene() -> PackedScene:
	var sprite := Sprite2D.new()
	var scene := PackedScene.new()
	scene.pack(sprite)
	sprite.free()
	return scene
