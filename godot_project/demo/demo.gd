extends Node2D
## A small dungeon crawl: find the keys, beat the boss and take the stairs.

const ENEMY: PackedScene = preload("res://demo/enemy.tscn")
const Enemy := preload("res://demo/enemy.gd")
const Hero := preload("res://demo/hero.gd")
const Hud := preload("res://demo/hud.gd")
const SAVE_PATH: String = "user://save.json"
## How many steps away enemies notice the hero.
const CHASE_STEPS: int = 9

@onready var generator: DungeonGenerator = $DungeonGenerator
@onready var hero: Hero = $Hero
@onready var hud: Hud = $Hud


func _ready() -> void:
	var ids: Array[String] = ["rat", "slime", "bat", "goblin", "skeleton"]
	for index: int in ids.size():
		generator.settings.enemy_table.append(_enemy_entry(ids[index], 1 + (index >> 1)))
	generator.settings.boss_table.append(_enemy_entry("boss", 8))
	hud.offer_choices(generator)
	start_run()


func _physics_process(_delta: float) -> void:
	var dungeon := generator.get_dungeon()
	if generator.is_generating() or dungeon == null:
		return
	var cell := generator.global_to_cell(hero.global_position)
	var field := generator.get_distance_field(cell, CHASE_STEPS)
	for enemy: Enemy in get_tree().get_nodes_in_group("enemies"):
		enemy.chase(hero, generator, field)
	_step_on(dungeon.get_spawn_at(cell))
	_try_door(dungeon.get_door_at(cell + hero.facing), cell)
	if cell == dungeon.exit and not _is_boss_alive():
		_go_to_floor(generator.settings.floor_number + 1)
	elif hero.health <= 0:
		start_run()


func start_run() -> void:
	hero.restore({})
	_go_to_floor(1)


## The dungeon's JSON holds what has been dug, opened, taken and explored.
func save_game() -> void:
	if generator.is_generating():
		return
	var state := hero.describe()
	state["settings"] = generator.settings.to_json()
	state["dungeon"] = generator.get_dungeon().to_json()
	FileAccess.open(SAVE_PATH, FileAccess.WRITE).store_string(JSON.stringify(state))
	hud.say("Saved.")


func load_game() -> void:
	if not FileAccess.file_exists(SAVE_PATH):
		hud.say("There is no save yet.")
		return
	var state: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(SAVE_PATH))
	var dungeon := GeneratedDungeon.from_json(str(state["dungeon"]))
	if dungeon:
		generator.settings.load_json(str(state["settings"]))
		generator.seed = dungeon.seed
		generator.show_dungeon(dungeon)
		hero.restore(state)


func _enemy_entry(id: String, tier: int) -> DungeonTableEntry:
	var entry := DungeonTableEntry.new()
	entry.id = id
	entry.scene = ENEMY
	entry.tier = tier
	entry.weight = 1.0 / tier
	return entry


func _go_to_floor(number: int) -> void:
	hero.set_physics_process(false)
	generator.settings.floor_number = number
	generator.generate_async()


func _step_on(spawn: GeneratedSpawn) -> void:
	if spawn == null or spawn.kind == "enemy":
		return
	if spawn.kind == "trap":
		hero.hurt()
	elif generator.take_spawn(spawn):
		hero.collect(spawn)


func _try_door(door: GeneratedDoor, cell: Vector2i) -> void:
	if door == null or door.is_secret or not generator.get_dungeon().is_door_locked(door.id):
		return
	if not door.opens_for(cell):
		hud.say("It opens from the other side.")
	elif door.lock and not hero.use_key(door.lock):
		hud.say("You need the %s key." % door.lock)
	else:
		generator.unlock_door(door.id)
		generator.open_door(door.id)


func _is_boss_alive() -> bool:
	for enemy: GeneratedSpawn in generator.get_dungeon().get_spawns("enemy"):
		if enemy.id == "boss":
			hud.say("The boss guards these stairs.")
			return true
	return false


func _on_hero_struck() -> void:
	var has_hit := false
	for enemy: Enemy in get_tree().get_nodes_in_group("enemies"):
		has_hit = enemy.take_blow_from(hero) or has_hit
	if not has_hit:
		generator.dig(generator.global_to_cell(hero.global_position) + hero.facing)


func _on_hero_changed() -> void:
	hud.show_hero(hero, generator)


func _on_spawned(node: Node, spawn: GeneratedSpawn) -> void:
	var enemy := node as Enemy
	if enemy:
		enemy.become(generator.get_prop_texture("enemy/" + spawn.id), spawn.tier)


func _on_room_entered(room: GeneratedRoom) -> void:
	if room.role in ["boss", "secret", "treasure"]:
		hud.say("A %s room!" % room.role)


func _on_dungeon_ready(dungeon: GeneratedDungeon) -> void:
	hero.sprite.texture = generator.get_prop_texture("player")
	hero.set_physics_process(true)
	hud.show_floor(generator)
	hud.show_hero(hero, generator)
	if DisplayServer.get_name() == "headless" and get_tree().current_scene == self:
		print(dungeon.to_text())
		get_tree().quit()
