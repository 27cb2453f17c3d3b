@tool
extends "res://editor_suite.gd"
## Regenerate, New Seed and Clear, with undo, redo, save and reload.

const SceneFiles := preload("res://scene_files.gd")
const LEVEL := "res://fixtures/level.tscn"
const HAND_PAINTED_CELL := Vector2i(-3, -3)


func test_the_first_press_on_a_bare_node_is_one_step() -> void:
	var generator := await open("res://fixtures/bare.tscn")
	check(not is_marked_changed())
	await _check_one_step("Regenerate")
	check(generator.floor_layer.get_used_cells().size() > 500)
	await until(is_marked_changed, "the scene to be marked as changed")
	await undo()
	check_eq(generator.get_child_count(), 0)
	check_eq(generator.get_dungeon(), null)
	await until(func() -> bool: return not is_marked_changed(), "the mark to go")


func test_later_presses_are_one_step_each() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "later"))
	await press("Regenerate")
	var player_position := generator.player.position
	# The user's own work on a spawned scene must come back with it.
	var hat := Node2D.new()
	hat.name = "Hat"
	generator.get_spawned_nodes()[1].add_child(hat)
	hat.owner = scene()

	edit(generator, "seed", 8)
	generator.settings.special_features.append("dark")
	await _check_one_step("Regenerate")
	check(generator.has_node("Darkness"))
	check(generator.player.position != player_position)

	generator.settings.special_features.clear()
	await _check_one_step("New Seed")
	check(not generator.has_node("Darkness"), "the unused node is removed")
	check(generator.seed != 8 and generator.seed >> 32 == 0, str(generator.seed))
	check_eq(generator.get_dungeon().seed, generator.seed)

	await _check_one_step("Clear")
	check_eq(generator.get_dungeon(), null)
	check_eq(generator.floor_layer.get_used_cells().size(), 0)
	check_eq(generator.get_spawned_nodes().size(), 0)


func test_the_areas_of_a_large_map_are_undone_and_saved() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "large"))
	generator.settings.width = 300
	generator.settings.height = 220
	generator.settings.max_rooms = 12
	await _check_one_step("Regenerate")
	await _check_one_step("New Seed")
	check(generator.get_spawned_nodes()[0].get_parent().name.begins_with("Area_"))
	var before := state()
	generator = await save_and_reload()
	check_eq(state(), before)
	await _check_one_step("Clear")
	check_eq(generator.get_node("Spawns").get_child_count(), 0)


func test_a_failed_press_adds_no_step_and_keeps_the_dungeon() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "failed"))
	await press("Regenerate")
	edit(generator.settings, "min_room_size", 100)
	await _check_refused(generator, "New Seed", "min_room_size")


func test_hand_edits_survive_save_and_reload() -> void:
	var generator := await open(SceneFiles.copy(LEVEL, "edited"))
	await press("Regenerate")
	var walls := generator.wall_layer
	var wall := walls.get_used_cells()[0]
	walls.set_cell(HAND_PAINTED_CELL, 0, walls.get_cell_atlas_coords(wall))
	walls.erase_cell(wall)
	generator.get_spawned_nodes()[0].position += Vector2(5, 3)
	var shown := state()

	generator = await save_and_reload()
	check_eq(state(), shown)
	_leave_for_the_game()

	await _check_one_step("Regenerate")
	check_eq(
		generator.get_spawned_nodes().size(), generator.get_dungeon().get_spawns("enemy").size()
	)
	check_eq(state().size(), shown.size(), "no node is doubled")
	check(HAND_PAINTED_CELL in generator.wall_layer.get_used_cells())


func test_regenerating_a_duplicate_leaves_the_original_alone() -> void:
	var original := await open(SceneFiles.copy(LEVEL, "duplicated"))
	await press("Regenerate")
	var before := Description.describe(original)
	await keys("ctrl+d")
	var copy: DungeonGenerator = scene().get_node("DungeonGenerator2")
	await select(copy)
	await press("New Seed")
	check_eq(Description.describe(original), before)
	check_eq(copy.get_child_count(), original.get_child_count())
	check_eq(copy.get_spawned_nodes().size(), copy.get_dungeon().get_spawns("enemy").size())


func test_a_generator_inside_an_instance_loses_nothing_on_save() -> void:
	var generator := await open(SceneFiles.instance(LEVEL, "outer"))
	await _check_one_step("Regenerate")
	var shown := state()
	generator = await save_and_reload()
	check_eq(state(), shown)

	await press("New Seed")
	shown = state()
	await save_and_reload()
	check_eq(state(), shown)
	_leave_for_the_game()


func test_an_instance_can_replace_the_tiles_of_its_source() -> void:
	var source := SceneFiles.copy("res://fixtures/lone.tscn", "tiled_source")
	await open(source)
	await press("Regenerate")
	await save_and_reload()

	var generator := await open(SceneFiles.instance(source, "tiled_outer"))
	# This leaves the source's Decor layer unused.
	generator.settings = DungeonSettings.new()
	generator.settings.decor_density = 0
	generator.settings.special_floor_density = 0
	await _check_one_step("New Seed")
	await undo()
	check(not scene().is_editable_instance(generator), "undo closes the instance again")
	await redo()
	var shown := state()
	await save_and_reload()
	check_eq(state(), shown)


func test_scenes_that_were_spawned_in_another_file_are_not_replaced() -> void:
	var source := SceneFiles.copy(LEVEL, "filled_source")
	await open(source)
	await press("Regenerate")
	await save_and_reload()

	var outer := SceneFiles.instance(source, "filled_outer")
	await _check_refused(await open(outer), "New Seed", source)
	var heir := SceneFiles.inherit(source, "filled_heir")
	var generator := await open(heir)
	await _check_refused(generator, "Clear", source)
	expect_error(source)
	check_eq(generator.generate(), null, "a tool script is refused too")


## Presses, undoes and redoes.
func _check_one_step(button: String) -> void:
	var before := state()
	var step := history().get_current_action()
	await press(button)
	var after := state()
	check(after != before, button + " changes the scene")
	check_eq(history().get_current_action(), step + 1, button)
	await undo()
	check_eq(state(), before, "undoing " + button)
	await redo()
	check_eq(state(), after, "redoing " + button)


func _check_refused(generator: DungeonGenerator, button: String, reason: String) -> void:
	var before := state()
	var steps := history().get_history_count()
	expect_error(reason)
	await click_button(button)
	await until(func() -> bool: return reason in generator.get_error_message(), "a refusal")
	check_eq(history().get_history_count(), steps)
	check_eq(state(), before)


## For `playing_test.gd`.
func _leave_for_the_game() -> void:
	var path := scene().scene_file_path
	SceneFiles.write(path.get_file().get_basename() + ".shown", "\n".join(state()))
