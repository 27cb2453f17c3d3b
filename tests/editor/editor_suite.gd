@tool
extends "res://harness/suite.gd"
## The base of suites that work the real editor with the real mouse and keyboard.

const Description := preload("res://description.gd")
const TIME_LIMIT_MSEC := 40_000


## Await this before anything else. Opening the scene on its command line is the editor's last step.
func editor_started() -> void:
	await until(func() -> bool: return scene() != null)
	await until(func() -> bool: return get_window().has_focus())


## Waits for the condition. A time-out quits, since the rest of the suite would mean nothing.
func until(condition: Callable, awaited := "the editor") -> void:
	var deadline := Time.get_ticks_msec() + TIME_LIMIT_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			check(false, "timed out waiting for " + awaited)
			get_tree().quit(1)
		await frames(1)


## Opens the scene, and selects and returns its generator.
func open(path: String) -> DungeonGenerator:
	# The editor ignores the request while it is still settling into another scene.
	var try_to_open := func() -> bool:
		EditorInterface.open_scene_from_path(path)
		return scene() and scene().scene_file_path == path
	await until(try_to_open, path)
	await frames(1)
	var generator: DungeonGenerator = find(scene().get_parent(), "DungeonGenerator")
	await select(generator)
	return generator


## Saves with the keyboard, and loads the scene from its file again.
func save_and_reload() -> DungeonGenerator:
	var path := scene().scene_file_path
	await until(is_marked_changed, "something to save")
	xdotool(["key", "ctrl+s"])
	await until(func() -> bool: return not is_marked_changed(), "the save")
	var saved_id := scene().get_instance_id()
	EditorInterface.reload_scene_from_path(path)
	await until(func() -> bool: return not is_instance_id_valid(saved_id), "the reload")
	return await open(path)


func scene() -> Node:
	return EditorInterface.get_edited_scene_root()


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await until(func() -> bool: return EditorInterface.get_inspector().get_edited_object() == node)


func state() -> PackedStringArray:
	return Description.describe(scene())


## A checksum of the middle of the 2D view, as it is drawn now.
func view() -> int:
	await frames(3)
	RenderingServer.force_draw()
	var container: Control = EditorInterface.get_editor_viewport_2d().get_parent()
	var region := container.get_global_rect().grow(-40)
	return hash(get_window().get_texture().get_image().get_region(region).get_data())


func property_editor(key: String) -> EditorProperty:
	var edits_key := func(editor: EditorProperty) -> bool:
		return editor.get_edited_property() == key
	return find(EditorInterface.get_inspector(), "EditorProperty", edits_key)


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(scene()))


func is_marked_changed() -> bool:
	var tabs: TabBar = find(find(get_window(), "EditorSceneTabs"), "TabBar")
	return "(*)" in tabs.get_tab_title(tabs.current_tab)


## Changes a property as the Inspector does.
func edit(object: Object, property: String, value: Variant) -> void:
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Set " + property, UndoRedo.MERGE_DISABLE, scene())
	manager.add_do_property(object, property, value)
	manager.add_undo_property(object, property, object.get(property))
	manager.commit_action()


## Clicks the Inspector's button with this text, and waits for the scene's history to move.
func press(text: String) -> void:
	var version := history().get_version()
	await click_button(text)
	await _until_history_leaves(version, text)


func click_button(text: String) -> void:
	var has_text := func(button: Button) -> bool: return button.text == text
	await click(find.bind(EditorInterface.get_inspector(), "Button", has_text))


## Chooses an item from one of the toolbar's menus.
func pick(menu: String, item: String) -> void:
	await click_button(menu)
	var list := await menu_list(menu)
	list.set_focused_item(range(list.item_count).map(list.get_item_text).find(item))
	xdotool(["key", "Return"])
	var list_id := list.get_instance_id()
	var is_closed := func() -> bool:
		return not is_instance_id_valid(list_id) or not instance_from_id(list_id).visible
	await until(is_closed, "the menu to close")


## Waits for the menu to open.
func menu_list(menu: String) -> PopupMenu:
	var is_menu := func(button: MenuButton) -> bool: return button.text == menu
	var list: PopupMenu = find(EditorInterface.get_inspector(), "MenuButton", is_menu).get_popup()
	await until(func() -> bool: return list.visible, "the menu")
	return list


## Waits for the dialog to open.
func dialog(title: String) -> AcceptDialog:
	var is_open := func(window: Window) -> bool: return window.title == title and window.visible
	var locate := find.bind(get_window(), "AcceptDialog", is_open)
	await until(func() -> bool: return locate.call() != null, title)
	return locate.call()


func click(locate: Callable) -> void:
	var place := await place_of(locate)
	xdotool(["mousemove", int(place.x), int(place.y), "click", 1])


## The middle of the control that `locate` returns, once the Inspector has stopped moving it.
func place_of(locate: Callable) -> Vector2:
	var places: Array[Vector2] = []
	var is_at_rest := func() -> bool:
		var control: Control = locate.call()
		if control == null:
			places.clear()
			return false
		_reveal(control)
		places.push_front(control.get_screen_position() + control.size / 2)
		return places.slice(0, 3).count(places[0]) == 3
	await until(is_at_rest, "a control to click")
	return places[0]


func undo() -> void:
	await keys("ctrl+z")


func redo() -> void:
	await keys("ctrl+shift+z")


## Presses a combination, and waits for the scene's history to move.
func keys(combination: String) -> void:
	var version := history().get_version()
	await until(func() -> bool: return get_window().has_focus(), "the keyboard")
	xdotool(["key", combination])
	await _until_history_leaves(version, combination)


func xdotool(arguments: PackedStringArray) -> void:
	if OS.execute("xdotool", arguments) != 0:
		check(false, "xdotool %s" % arguments)


## The first node of a class under `parent` that `accept` takes, or null.
func find(parent: Node, type: String, accept := Callable()) -> Node:
	for node in parent.find_children("*", type, true, false):
		if not node.is_queued_for_deletion() and (accept.is_null() or accept.call(node)):
			return node
	return null


func _reveal(control: Control) -> void:
	var ancestor := control.get_parent()
	while ancestor != EditorInterface.get_inspector():
		if ancestor.is_class("EditorInspectorSection") and not control.is_visible_in_tree():
			ancestor.call("unfold")
		ancestor = ancestor.get_parent()
	EditorInterface.get_inspector().ensure_control_visible(control)


func _until_history_leaves(version: int, cause: String) -> void:
	await until(func() -> bool: return history().get_version() != version, "the effect of " + cause)
