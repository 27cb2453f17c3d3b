@tool
extends "res://editor_suite.gd"
## What the editor tells a designer: the icon, warnings, dropdowns, the coverage dialog and help.

const SceneFiles := preload("res://scene_files.gd")
const BARE := "res://fixtures/bare.tscn"
const OWN_TILES := "res://fixtures/own_tiles.tscn"


func test_the_node_has_its_icon() -> void:
	var icon := _scene_dock_item(await open(BARE)).get_icon(0)
	check_eq(icon.resource_path, "res://addons/dungeon_generator/icons/dungeon_generator.svg")


func test_on_start_is_offered_in_words() -> void:
	await open(BARE)
	await until(func() -> bool: return _dropdown("on_start") != null, "the dropdown")
	check_eq(_choices("on_start")[DungeonGenerator.NEVER_GENERATE], "Never Generate")


func test_a_warning_comes_and_goes_with_a_bad_setting() -> void:
	var generator := await open(BARE)
	var is_warning := func() -> bool: return "min_room_size" in _scene_dock_tooltips(generator)
	check(not is_warning.call())
	edit(generator.settings, "min_room_size", 100)
	await until(is_warning, "the warning")
	await undo()
	await until(func() -> bool: return not is_warning.call(), "undo to remove the warning")
	await redo()
	await until(is_warning, "redo to bring the warning back")
	edit(generator.settings, "min_room_size", 5)
	await until(func() -> bool: return not is_warning.call(), "a fix to remove the warning")


func test_a_warning_tells_of_a_skin_with_other_tiles_until_it_is_painted() -> void:
	var generator := await open(BARE)
	await press("Regenerate")
	var is_warning := func() -> bool: return "other tiles" in _scene_dock_tooltips(generator)
	check(not is_warning.call())
	edit(generator, "skin", load("res://addons/dungeon_generator/skins/forest/skin.tres"))
	await until(is_warning, "the warning")
	await press("Regenerate")
	await until(func() -> bool: return not is_warning.call(), "Regenerate to remove the warning")


func test_terrains_are_offered_once_a_layer_is_assigned() -> void:
	var generator := await open(OWN_TILES)
	await until(func() -> bool: return property_editor("seed") != null)
	check_eq(_dropdown("floor_terrain"), null)
	edit(generator, "floor_layer", scene().get_node("Ground"))
	await until(func() -> bool: return _dropdown("floor_terrain") != null, "the dropdowns")
	var terrains := ["None", "Brick Wall", "Stone Floor", "Lava"]
	check_eq(_choices("floor_terrain"), ["Stone Floor (automatic)"] + terrains)
	check_eq(_choices("wall_terrain"), ["Brick Wall (automatic)"] + terrains)


func test_choosing_a_terrain_paints_with_it_and_undoes() -> void:
	var generator := await _open_with_own_tiles()
	await _choose("floor_terrain", "Lava")
	await press("Regenerate")
	check_eq(_terrain_at_start(generator), "Lava")

	await undo()
	await undo()
	await _until_chosen("floor_terrain", "Stone Floor (automatic)")
	check_eq(generator.skin, null, "the skin that the choice made is gone")
	await redo()
	await _until_chosen("floor_terrain", "Lava")
	await undo()
	await press("Regenerate")
	check_eq(_terrain_at_start(generator), "Stone Floor")


func test_a_choice_is_saved_in_a_skin_with_its_own_file() -> void:
	var generator := await open(SceneFiles.copy(OWN_TILES, "skinned"))
	ResourceSaver.save(DungeonSkin.new(), "res://skin.tres")
	edit(generator, "floor_layer", scene().get_node("Ground"))
	edit(generator, "skin", load("res://skin.tres"))
	await save_and_reload()
	await _choose("floor_terrain", "Lava")
	await save_and_reload()
	check("floor_terrain = 2" in FileAccess.get_file_as_string("res://skin.tres"))


func test_a_choice_is_saved_over_the_skin_of_a_base_scene() -> void:
	var source := SceneFiles.copy(OWN_TILES, "chosen_source")
	var generator := await open(source)
	edit(generator, "floor_layer", scene().get_node("Ground"))
	await _choose("floor_terrain", "Stone Floor")
	await save_and_reload()

	var heir := SceneFiles.inherit(source, "chosen_heir")
	await open(heir)
	await _choose("floor_terrain", "Lava")
	await save_and_reload()
	check("floor_terrain = 2" in FileAccess.get_file_as_string(heir))


func test_entries_and_props_are_listed_by_id() -> void:
	for resource: Resource in [DungeonTableEntry.new(), DungeonProp.new()]:
		resource.set("id", "rat")
		check_eq(resource.resource_name, "rat")


func test_tile_coverage_opens_a_dialog_with_a_picture() -> void:
	await _open_with_own_tiles()
	await click_button("Tile Coverage")
	var is_coverage := func(dialog: Window) -> bool: return dialog.title == "Tile Coverage"
	var locate := find.bind(get_window(), "AcceptDialog", is_coverage)
	await until(func() -> bool: return locate.call() and locate.call().has_focus(), "the dialog")
	var has_texture := func(picture: TextureRect) -> bool: return picture.texture != null
	var picture: TextureRect = find(locate.call(), "TextureRect", has_texture)
	check(picture.is_visible_in_tree())
	check(not picture.texture.get_image().is_invisible())
	xdotool(["key", "Escape"])
	await until(func() -> bool: return locate.call() == null, "the dialog to be freed")


func test_every_member_has_help() -> void:
	var is_ours := func(type: String) -> bool:
		return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	var classes := Array(ClassDB.get_class_list()).filter(is_ours)
	check("DungeonGenerator" in classes)
	for type: String in classes:
		var page := await _help_page(type)
		check(not "There is currently no description" in page, type + " is fully described")
		for property in ClassDB.class_get_property_list(type, true):
			if property.name.begins_with("_"):
				check(not property.name in page, "%s hides %s" % [type, property.name])
			elif property.type != TYPE_NIL:
				# Once in the table, and once above its description.
				check(page.count(property.name) >= 2, "%s describes %s" % [type, property.name])


func _open_with_own_tiles() -> DungeonGenerator:
	var generator := await open(OWN_TILES)
	edit(generator, "floor_layer", scene().get_node("Ground"))
	return generator


func _terrain_at_start(generator: DungeonGenerator) -> String:
	var tile := generator.floor_layer.get_cell_tile_data(generator.get_dungeon().start)
	return generator.floor_layer.tile_set.get_terrain_name(tile.terrain_set, tile.terrain)


func _scene_dock_item(node: Node) -> TreeItem:
	var is_shown := func(editor: Control) -> bool: return editor.is_visible_in_tree()
	var tree: Tree = find(find(get_window(), "SceneTreeEditor", is_shown), "Tree")
	var item := tree.get_root()
	while item.get_text(0) != node.name:
		item = item.get_next_in_tree()
	return item


func _scene_dock_tooltips(node: Node) -> String:
	var item := _scene_dock_item(node)
	var tooltips := ""
	for button in item.get_button_count(0):
		tooltips += item.get_button_tooltip_text(0, button)
	return tooltips


func _dropdown(key: String) -> OptionButton:
	var editor := property_editor(key)
	return find(editor, "OptionButton") if editor else null


func _choices(key: String) -> Array:
	return range(_dropdown(key).item_count).map(_dropdown(key).get_item_text)


func _choose(key: String, choice: String) -> void:
	await click(_dropdown.bind(key))
	var list := _dropdown(key).get_popup()
	await until(func() -> bool: return list.visible, "the list to open")
	list.set_focused_item(_choices(key).find(choice))
	xdotool(["key", "Return"])
	await _until_chosen(key, choice)


func _until_chosen(key: String, choice: String) -> void:
	await until(func() -> bool: return _dropdown(key) and _dropdown(key).text == choice, choice)


## The text of the page that F1 shows.
func _help_page(type: String) -> String:
	EditorInterface.get_script_editor().goto_help("class_name:" + type)
	var help := find(get_window(), "EditorHelp", func(page: Node) -> bool: return page.name == type)
	var text: RichTextLabel = find(help, "RichTextLabel")
	await until(func() -> bool: return type in text.get_parsed_text(), "the help for " + type)
	return text.get_parsed_text()
