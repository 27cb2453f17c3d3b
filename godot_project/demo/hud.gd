extends CanvasLayer
## The status line, and the panel for seed, algorithm and theme.

signal run_chosen

const Hero := preload("res://demo/hero.gd")

var _fade: Tween

@onready var _seed: LineEdit = %Seed
@onready var _choices: Container = %Choices
@onready var _status: Label = %Status
@onready var _keys: Container = %Keys
@onready var _message: Label = %Message


func offer_choices(generator: DungeonGenerator) -> void:
	_seed.text_submitted.connect(
		func(text: String) -> void:
			generator.seed = DungeonGenerator.seed_from_text(text)
			_seed.release_focus()
			run_chosen.emit()
	)
	for property: Dictionary in generator.settings.get_property_list():
		if property.name in ["algorithm", "theme"]:
			_add_choice(generator.settings, str(property.name), str(property.hint_string))


func show_floor(generator: DungeonGenerator) -> void:
	_seed.text = str(generator.seed)
	say(
		(
			"Floor %d. Arrows or WASD to walk, Space to strike or dig."
			% generator.settings.floor_number
		)
	)


func show_hero(hero: Hero, generator: DungeonGenerator) -> void:
	var floor_number := generator.settings.floor_number
	_status.text = "  Floor %d    Health %d    Gold %d  " % [floor_number, hero.health, hero.gold]
	for icon: Node in _keys.get_children():
		icon.queue_free()
	for id: String in hero.keys:
		var icon := TextureRect.new()
		icon.texture = generator.get_prop_texture("key/" + id)
		icon.custom_minimum_size = Vector2(32, 32)
		_keys.add_child(icon)


func say(text: String) -> void:
	_message.text = text
	_message.modulate.a = 1.0
	if _fade:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(_message, "modulate:a", 0.0, 0.5).set_delay(4.0)


## A dropdown with the values that the Inspector offers for a setting.
func _add_choice(settings: DungeonSettings, key: String, values: String) -> void:
	var button := OptionButton.new()
	button.tooltip_text = key.capitalize()
	button.focus_mode = Control.FOCUS_NONE
	for value: String in values.split(","):
		button.add_item(value)
	button.item_selected.connect(
		func(index: int) -> void:
			settings.set(key, button.get_item_text(index))
			run_chosen.emit()
	)
	_choices.add_child(button)
