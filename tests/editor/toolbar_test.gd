@tool
extends "res://editor_suite.gd"
## The text box and the menus at the top of the Inspector.

const SceneFiles := preload("res://scene_files.gd")
const BARE := "res://fixtures/bare.tscn"


func test_a_description_is_shown_applied_and_undone() -> void:
	var address := FileAccess.get_file_as_string("res://ollama_address.txt")
	EditorInterface.get_editor_settings().set_setting("dungeon_generator/ollama/host", address)
	var generator := await open(BARE)
	await click(func() -> Control: return find(_toolbar(), "LineEdit") if _toolbar() else null)
	xdotool(["type", "a small flooded cave of wonders"])
	await click_button("Describe")
	var window := await dialog("Describe Dungeon")
	await until(func() -> bool: return not window.get_ok_button().disabled, "the answer")
	var report: String = find(window, "RichTextLabel").text
	for expected: String in ["lacks the model", 'theme: "dungeon" -> "cave"', "not used: wonders"]:
		check(expected in report, report)
	check_eq(generator.settings.theme, "dungeon")

	window.get_ok_button().pressed.emit()
	await until(func() -> bool: return generator.settings.theme == "cave", "the changes")
	check_eq([generator.settings.width, generator.settings.special_features], [48, ["wet"]])
	await select(generator)
	xdotool(["mousemove", 700, 500, "click", 2])
	await undo()
	check_eq(generator.settings.to_json(), DungeonSettings.new().to_json())


func test_a_description_can_regenerate_at_once() -> void:
	var generator := await open(SceneFiles.copy(BARE, "described"))
	await click_button("Describe")
	var window := await dialog("Describe Dungeon")
	await until(func() -> bool: return not window.get_ok_button().disabled, "the answer")
	var regenerates := func(button: Button) -> bool: return button.text == "Apply and Regenerate"
	find(window, "Button", regenerates).pressed.emit()
	check_eq(generator.get_dungeon().width, 48, "the box kept its text")


func test_a_preset_is_saved_undone_and_loaded() -> void:
	var generator := await open(BARE)
	await pick("Settings File", "Preset: forest")
	check_eq(generator.settings.theme, "forest")
	var preset := generator.settings.to_json()
	await pick("Settings File", "Save Settings...")
	await _answer("Save Settings", "mine.json")
	check_eq(FileAccess.get_file_as_string("res://mine.json"), preset + "\n")

	await undo()
	check_eq(generator.settings.theme, "dungeon")
	await pick("Settings File", "Load Settings...")
	await _answer("Load Settings", "mine.json")
	check_eq(generator.settings.to_json(), preset)


func test_a_scene_and_a_map_are_exported() -> void:
	var generator := await open(BARE)
	await press("Regenerate")
	await pick("Export", "Scene...")
	await _answer("Scene", "out.tscn")
	var level: Node = add(load("res://out.tscn").instantiate())
	check_eq(level.get_node("Floor").get_used_cells(), generator.floor_layer.get_used_cells())
	await pick("Export", "Tiled Map...")
	await _answer("Tiled Map", "out.tmx")
	check("out_files/forest.tsx" in FileAccess.get_file_as_string("res://out.tmx"))
	var files := EditorInterface.get_resource_filesystem()
	await until(func() -> bool: return not files.is_scanning(), "the scan")


func test_a_json_file_has_the_hand_edits_and_the_scene_is_left_alone() -> void:
	var generator := await open(SceneFiles.copy(BARE, "edited"))
	await press("Regenerate")
	var before := generator.get_dungeon().to_json()
	var start := generator.get_dungeon().start
	var wall := generator.wall_layer.get_used_cells()[0]
	var cell := start + Vector2i.UP
	generator.wall_layer.set_cell(cell, 0, generator.wall_layer.get_cell_atlas_coords(wall))
	check_eq(generator.save_json("user://edited.json"), OK)
	var saved := GeneratedDungeon.from_json(FileAccess.get_file_as_string("user://edited.json"))
	check(generator.get_dungeon().is_walkable(cell) and not saved.is_walkable(cell))
	check_eq(generator.get_dungeon().to_json(), before)


func _toolbar() -> Node:
	return EditorInterface.get_inspector().find_child("DungeonToolbar", true, false)


func _answer(title: String, file: String) -> void:
	var window := await dialog(title)
	var dialog_id := window.get_instance_id()
	await frames(3)
	window.set("current_file", file)
	window.get_ok_button().pressed.emit()
	await until(func() -> bool: return not is_instance_id_valid(dialog_id), "the dialog to close")
