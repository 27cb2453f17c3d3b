extends Node2D
## Browses dungeons: pick a seed, algorithm and theme, then drag and zoom.

const ZOOM_STEP: float = 1.25

@onready var _generator: DungeonGenerator = $DungeonGenerator
@onready var _camera: Camera2D = $Camera2D
@onready var _seed_field: LineEdit = %Seed
@onready var _choices: Container = %Choices
@onready var _status: Label = %Status


func _ready() -> void:
	for key: String in ["algorithm", "theme", "corridor_style"]:
		_add_choice(key)


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion and motion.button_mask:
		_camera.position -= motion.relative / _camera.zoom
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom_by(ZOOM_STEP)
	if click and click.pressed and click.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom_by(1.0 / ZOOM_STEP)


func _zoom_by(factor: float) -> void:
	_camera.zoom = (_camera.zoom * factor).clampf(0.25, 8.0)


## Adds a dropdown with the values that the Inspector offers for a setting.
func _add_choice(key: String) -> void:
	var button: OptionButton = OptionButton.new()
	button.tooltip_text = key.capitalize()
	for property: Dictionary in _generator.settings.get_property_list():
		if property.name == key:
			for value: String in str(property.hint_string).split(","):
				button.add_item(value)
	button.item_selected.connect(
		func(index: int) -> void:
			_generator.settings.set(key, button.get_item_text(index))
			_generator.generate()
	)
	_choices.add_child(button)


func _on_seed_submitted(text: String) -> void:
	_generator.seed = text.to_int()
	_generator.generate()


func _on_new_seed_pressed() -> void:
	_generator.randomize_seed()
	_generator.generate()


func _on_dungeon_ready(dungeon: GeneratedDungeon) -> void:
	_seed_field.text = str(dungeon.seed)
	_status.text = "%d rooms. Drag to move, scroll to zoom." % dungeon.get_rooms().size()
	if DisplayServer.get_name() == "headless":
		print(dungeon.to_text())
		get_tree().quit()
