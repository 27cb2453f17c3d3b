@tool
extends "res://editor_suite.gd"
## The seed gallery, live preview, overlays, re-rolls and pins.

const SceneFiles := preload("res://scene_files.gd")
const LEVEL := "res://fixtures/level.tscn"


func test_the_gallery_fills_sorts_and_applies_a_seed_as_one_step() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "gallery"))
	await click_button("Seed Gallery")
	var gallery := await dialog("Seed Gallery")
	var list: ItemList = find(gallery, "ItemList")
	await until(func() -> bool: return list.item_count == 24, "the thumbnails")
	check_eq(list.get_selected_items(), PackedInt32Array([generator.seed]))
	check(
		list.get_item_icon(0).get_image().get_data() != list.get_item_icon(1).get_image().get_data()
	)

	var order: OptionButton = find(gallery, "OptionButton")
	order.select(range(order.item_count).map(order.get_item_text).find("Most Rooms"))
	order.item_selected.emit(order.selected)
	var counts := range(24).map(func(card: int) -> int: return _number(list, card, 1))
	check(counts[0] > counts[23] and range(23).all(func(i): return counts[i] >= counts[i + 1]))

	var chosen := 1 if _number(list, 0, 0) == generator.seed else 0
	list.force_update_list_size()
	var card := list.get_screen_position() + list.get_item_rect(chosen).get_center()
	var before := state()
	var version := history().get_version()
	xdotool(["mousemove", int(card.x), int(card.y), "click", 1])
	await until(func() -> bool: return history().get_version() > version, "the choice")
	check_eq(generator.seed, _number(list, chosen, 0))
	check_eq(generator.get_dungeon().get_rooms().size(), counts[chosen])

	edit(generator.settings, "min_room_size", 100)
	var names_the_cause := func(label: Label) -> bool: return "min_room_size" in label.text
	await until(func() -> bool: return find(gallery, "Label", names_the_cause) != null, "the cause")
	check_eq(list.item_count, 0)
	gallery.get_ok_button().pressed.emit()
	await undo()
	await undo()
	check_eq(state(), before)


func test_a_slow_drag_with_live_preview_is_one_step() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "dragged"))
	await press("Regenerate")
	var before := state()
	var step := history().get_current_action()
	await click_button("Live Preview")
	await frames(5)
	await click(_editor_part.bind("settings", "Button"))
	var slider := await place_of(_editor_part.bind("width", "EditorSpinSlider"))
	xdotool(["mousemove", int(slider.x), int(slider.y), "mousedown", 1])
	for _move in 2:
		await frames(3)
		xdotool(["mousemove_relative", 12, 0])
		# The editor's own merging of steps gives up after 800 ms.
		await get_tree().create_timer(0.9).timeout
	check_eq(state(), before, "the scene waits for the end of the drag")
	var previewed := await view()
	xdotool(["mouseup", 1])
	await until(func() -> bool: return generator.settings.width > 40, "the value")
	check_eq(generator.get_dungeon().width, generator.settings.width)
	check_eq(history().get_current_action(), step + 1)
	await undo()
	check_eq([state(), generator.settings.width], [before, 40])
	check(previewed != await view(), "the drag showed something else")
	await click_button("Live Preview")


func test_each_overlay_draws_and_changes_no_scene() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "overlaid"))
	edit(generator.settings, "lock_count", 1)
	await press("Regenerate")
	var before := [state(), history().get_version()]
	var seen := [await view()]
	await click_button("Overlays")
	var list := await menu_list("Overlays")
	for index in list.item_count:
		list.set_focused_item(index)
		xdotool(["key", "Return"])
		await until(list.is_item_checked.bind(index), "the tick")
		var now := await view()
		check(now not in seen, list.get_item_text(index))
		seen.append(now)
	list.hide()
	check_eq([state(), history().get_version()], before)


func test_a_reroll_changes_one_kind_and_keeps_hand_edits() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "rerolled"))
	await press("Regenerate")
	var erased := generator.wall_layer.get_used_cells()[0]
	generator.wall_layer.erase_cell(erased)
	var before := state()
	var spawns := _spawns(generator)
	await pick("Re-roll", "Loot")
	await until(func() -> bool: return generator.settings.loot_variation == 1, "the re-roll")
	check(_spawns(generator)[0] != spawns[0])
	check_eq(_spawns(generator).slice(1), spawns.slice(1))
	check_eq(generator.wall_layer.get_cell_source_id(erased), -1)
	await undo()
	check_eq([state(), generator.settings.loot_variation], [before, 0])

	edit(generator, "seed", 8)
	expect_error("press Regenerate first")
	await pick("Re-roll", "Enemies")
	await until(func() -> bool: return generator.get_error_message() != "", "a refusal")
	check_eq([_spawns(generator), generator.settings.enemy_variation], [spawns, 0])


func test_a_clicked_room_is_pinned_and_survives_a_new_seed() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "pinned"))
	await press("Regenerate")
	var room := generator.get_dungeon().get_room(0)
	await click_button("Pin Rooms")
	await _click_cell(generator, room.center)
	await until(func() -> bool: return generator.settings.pinned_rooms.size() == 1, "the pin")
	await press("New Seed")
	check_eq(generator.get_dungeon().get_room_at(room.center).rect, room.rect)
	await _click_cell(generator, room.center)
	await until(func() -> bool: return generator.settings.pinned_rooms.is_empty(), "no pin")
	await undo()
	check_eq(generator.settings.pinned_rooms.size(), 1)


func test_a_reroll_is_saved_in_an_inherited_scene_and_spares_a_duplicate() -> void:
	var source := SceneFiles.copy("res://fixtures/bare.tscn", "reroll_source")
	var generator := await open(source)
	edit(generator.settings, "width", 40)
	await press("Regenerate")
	await save_and_reload()
	await open(SceneFiles.inherit(source, "reroll_heir"))
	await pick("Re-roll", "Decor")
	generator = await save_and_reload()
	check_eq([generator.settings.width, generator.settings.decor_variation], [40, 1])

	await keys("ctrl+d")
	var copy: DungeonGenerator = scene().get_node("DungeonGenerator2")
	await select(copy)
	await pick("Re-roll", "Loot")
	await until(func() -> bool: return copy.settings.loot_variation == 1, "the re-roll")
	check_eq(generator.settings.loot_variation, 0)
	check_eq(copy.get_child_count(), generator.get_child_count())


func test_a_button_works_on_each_selected_generator() -> void:
	var first := await open(SceneFiles.copy(LEVEL, "several"))
	await press("Regenerate")
	await keys("ctrl+d")
	var second: DungeonGenerator = scene().get_node("DungeonGenerator2")
	var before := state()
	await select(first)
	EditorInterface.get_selection().add_node(second)
	var inspector := EditorInterface.get_inspector()
	await until(func() -> bool: return inspector.get_edited_object().is_class("MultiNodeEdit"))
	await press("New Seed")
	check(first.seed != 7 and second.seed not in [7, first.seed])
	for generator: DungeonGenerator in [first, second]:
		var enemies := generator.get_dungeon().get_spawns("enemy")
		check_eq(generator.get_spawned_nodes().size(), enemies.size())
	await undo()
	await undo()
	check_eq(state(), before)


## Of a card's seed, rooms and path.
func _number(list: ItemList, card: int, place: int) -> int:
	return int(
		RegEx.create_from_string("\\d+").search_all(list.get_item_text(card))[place].strings[0]
	)


func _editor_part(key: String, type: String) -> Control:
	var editor := property_editor(key)
	var is_shown := func(part: Control) -> bool: return part.visible
	return find(editor, type, is_shown) if editor else null


## The cells of the loot, the enemies and the decor.
func _spawns(generator: DungeonGenerator) -> Array:
	var cell_of := func(spawn: GeneratedSpawn) -> Vector2i: return spawn.cell
	var dungeon := generator.get_dungeon()
	return ["loot", "enemy", "decor"].map(func(kind): return dungeon.get_spawns(kind).map(cell_of))


func _click_cell(generator: DungeonGenerator, cell: Vector2i) -> void:
	await frames(3)
	var container: Control = EditorInterface.get_editor_viewport_2d().get_parent()
	var in_view := generator.get_viewport_transform() * generator.cell_to_global(cell)
	var on_screen := container.get_screen_position() + in_view
	xdotool(["mousemove", int(on_screen.x), int(on_screen.y), "click", 1])
