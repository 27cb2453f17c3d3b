@tool
extends "res://editor_suite.gd"
## Run by `benches/editor.rs`. Each sample lasts from an action until two frames have passed.

const SceneFiles := preload("res://scene_files.gd")
const ROUNDS := 3


func test_each_tool_at_each_size() -> void:
	OS.low_processor_usage_mode = false
	for size: Vector2i in [Vector2i(80, 60), Vector2i(256, 256), Vector2i(1024, 1024)]:
		var label := "%dx%d" % [size.x, size.y]
		var generator := await open(SceneFiles.copy("res://fixtures/bare.tscn", label))
		edit(generator.settings, "width", size.x)
		edit(generator.settings, "height", size.y)
		for turn in ROUNDS:
			edit(generator, "seed", turn)
			await _time_tools(generator, label)
		check_eq(generator.get_dungeon().width, size.x)
		await _time("Gallery of 24 seeds", label, _fill_gallery)
		await _time("Save the scene", label, EditorInterface.save_scene)
		await _time(
			"Reload the scene",
			label,
			EditorInterface.reload_scene_from_path.bind(scene().scene_file_path)
		)
		EditorInterface.close_scene()


func _time_tools(generator: DungeonGenerator, size: String) -> void:
	await frames(5)
	await _time("Regenerate", size, generator.regenerate_button)
	await _time("Re-roll", size, _choose.bind("Re-roll", 0))
	check_eq(generator.settings.loot_variation, 1)
	await _time("Undo", size, get_viewport().push_input.bind(_undo_key()))
	check_eq(generator.settings.loot_variation, 0, "the re-roll was undone")
	await _time(
		"Change a setting", size, edit.bind(generator.settings, "chest_probability", randf())
	)
	await _time("All overlays", size, _toggle_overlays)
	_toggle_overlays()
	EditorInterface.edit_node(scene())
	await frames(2)
	await _time("Select the node", size, select.bind(generator))


func _time(action: String, size: String, work: Callable) -> void:
	var start := Time.get_ticks_usec()
	await work.call()
	await frames(2)
	print("[sample] %s\t%s\t%.6f" % [action, size, (Time.get_ticks_usec() - start) / 1e6])


func _undo_key() -> InputEventKey:
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.ctrl_pressed = true
	key.pressed = true
	return key


func _button(text: String) -> Button:
	return find(EditorInterface.get_inspector(), "Button", func(it: Button): return it.text == text)


func _choose(menu: String, index: int) -> void:
	_button(menu).get_popup().index_pressed.emit(index)


func _toggle_overlays() -> void:
	var list: PopupMenu = _button("Overlays").get_popup()
	for index in list.item_count:
		list.index_pressed.emit(index)


func _fill_gallery() -> void:
	_button("Seed Gallery").pressed.emit()
	var gallery := await dialog("Seed Gallery")
	var list: ItemList = find(gallery, "ItemList")
	await until(func() -> bool: return list.item_count == 24, "the thumbnails")
	gallery.get_ok_button().pressed.emit()
