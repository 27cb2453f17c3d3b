extends "res://bench/bench.gd"
## Each `save_` method, and a scene in which every enemy is an instance.

const ROUNDS: Dictionary[Vector2i, int] = {SMALL: 11, LARGE: 3}
const EXPORTS: Array[Array] = [
	["save_json", "json"],
	["save_scene", "tscn"],
	["save_scene", "scn"],
	["save_tmx", "tmx"],
	["save_png", "png"],
	["save_schematic", "png"],
]


func run() -> void:
	for size in ROUNDS:
		var generator := add_generator(size)
		generator.generate()
		for export in EXPORTS:
			_measure("`%s` (.%s)" % export, size, Callable(generator, export[0]), export[1])
		generator.settings.enemy_table = [_enemy()]
		generator.generate()
		_measure("`save_scene` (.tscn) with enemy scenes", size, generator.save_scene, "tscn")
		generator.free()


func _measure(case: String, size: Vector2i, save: Callable, extension: String) -> void:
	for _round in ROUNDS[size]:
		record(case, label(size), time(save.bind("user://out." + extension)))


func _enemy() -> DungeonTableEntry:
	var sprite := Sprite2D.new()
	var scene := PackedScene.new()
	scene.pack(sprite)
	sprite.free()
	ResourceSaver.save(scene, "user://enemy.tscn")
	var entry := DungeonTableEntry.new()
	entry.scene = load("user://enemy.tscn")
	return entry
