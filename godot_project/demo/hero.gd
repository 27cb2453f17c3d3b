extends CharacterBody2D
## Walks, strikes, and carries gold and keys.

signal struck
signal changed

const SPEED: float = 95.0
const FULL_HEALTH: int = 8
const SAFE_SECONDS: float = 0.8
const KEYS: Dictionary[String, Key] = {
	"ui_left": KEY_A, "ui_right": KEY_D, "ui_up": KEY_W, "ui_down": KEY_S
}

var health: int = FULL_HEALTH
var gold: int = 0
var keys: PackedStringArray = []
var facing: Vector2i = Vector2i.DOWN

var _safe_seconds: float = 0.0

@onready var sprite: Sprite2D = $Sprite2D


func _ready() -> void:
	for action: String in KEYS:
		var event := InputEventKey.new()
		event.physical_keycode = KEYS[action]
		InputMap.action_add_event(action, event)


func _physics_process(delta: float) -> void:
	var direction := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if direction:
		var is_sideways := absf(direction.x) > absf(direction.y)
		facing = Vector2i(direction.sign()) * (Vector2i.RIGHT if is_sideways else Vector2i.DOWN)
		sprite.flip_h = direction.x < 0.0 if direction.x else sprite.flip_h
	velocity = direction * SPEED
	move_and_slide()
	_safe_seconds -= delta
	sprite.modulate = Color.SALMON if _safe_seconds > 0.0 else Color.WHITE
	sprite.position = sprite.position.move_toward(Vector2.ZERO, 40.0 * delta)
	if Input.is_action_just_pressed("ui_accept"):
		sprite.position = facing * 6.0
		struck.emit()


func hurt() -> void:
	if _safe_seconds <= 0.0:
		_safe_seconds = SAFE_SECONDS
		health -= 1
		changed.emit()


func collect(spawn: GeneratedSpawn) -> void:
	if spawn.kind == "key":
		keys.append(spawn.id)
	elif spawn.id == "potion":
		health = mini(health + 2, FULL_HEALTH)
	else:
		gold += 25 if spawn.kind == "chest" else 5 * spawn.tier
	changed.emit()


func use_key(id: String) -> bool:
	var index := keys.find(id)
	if index >= 0:
		keys.remove_at(index)
		changed.emit()
	return index >= 0


func describe() -> Dictionary:
	return {"health": health, "gold": gold, "keys": keys, "x": position.x, "y": position.y}


## What `state` leaves out is as at the start of a run.
func restore(state: Dictionary) -> void:
	health = state.get("health", FULL_HEALTH)
	gold = state.get("gold", 0)
	keys = state.get("keys", [])
	position.x = state.get("x", position.x)
	position.y = state.get("y", position.y)
	changed.emit()
