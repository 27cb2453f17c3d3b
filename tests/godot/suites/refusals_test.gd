extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")


func test_bad_settings_are_named_and_the_previous_dungeon_stays() -> void:
	var cases := [
		["width", -3, "width is -3, but must be a whole number from 4 to 4096"],
		["algorithm", "maze", 'algorithm is "maze", but must be one of bsp'],
		["loot_density", NAN, "loot_density is NaN, but must be a number from 0 to 1"],
		["min_room_size", 70, "height is 60, but must be at least 72"],
	]
	for case in cases:
		await _check_refused(func(generator): generator.settings.set(case[0], case[1]), case[2])


func test_bad_tables_are_named() -> void:
	var cases := [
		[null, "loot_table[0] is empty"],
		[DungeonTableEntry.new(), 'loot_table[0].id is ""'],
		[Kit.entry("gem", PackedScene.new()), "loot_table[0].scene is a missing or empty scene"],
	]
	for case in cases:
		await _check_refused(
			func(generator): generator.settings.loot_table.append(case[0]), case[1]
		)


func test_bad_layers_and_skins_are_named() -> void:
	var free_layer := func(generator):
		generator.wall_layer = TileMapLayer.new()
		generator.wall_layer.free()
	await _check_refused(free_layer, "wall_layer is a layer that has been freed")
	var share_layer := func(generator): generator.decor_layer = generator.wall_layer
	await _check_refused(
		share_layer, 'decor_layer is "Walls", but must not be the floor or wall layer'
	)
	var name_no_terrain := func(generator):
		generator.skin = DungeonSkin.new()
		generator.skin.wall_terrain = 17
	await _check_refused(name_no_terrain, "skin.wall_terrain is 17")


func test_a_freed_player_is_no_obstacle() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.player = Node2D.new()
	generator.player.free()
	check(generator.generate() != null)
	check_eq(generator.player, null)


func test_null_settings_are_the_defaults_and_a_null_dungeon_is_refused() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings = null
	check_eq(generator.generate().width, 80)
	expect_error("the dungeon to show is null")
	check_eq(generator.show_dungeon(null), false)
	expect_error("from_json")
	check_eq(GeneratedDungeon.from_json(generator.get_dungeon().to_json().left(500)), null)


func test_settings_json_is_all_or_nothing_and_keeps_scenes() -> void:
	var settings := DungeonSettings.new()
	var scene := Kit.scene(Node2D.new())
	settings.enemy_table = [Kit.entry("ogre", scene)]
	settings.height = 33
	var before := settings.to_json()
	check_eq(settings.load_json('{"width": 50, "hieght": 9}'), ERR_INVALID_DATA)
	check('did you mean "height"' in settings.get_error_message())
	check_eq(settings.to_json(), before)

	check_eq(
		settings.load_json('{"width": 50.0, "enemy_table": [{"id": "imp"}, {"id": "ogre"}]}'), OK
	)
	check_eq([settings.width, settings.height, settings.get_error_message()], [50, 60, ""])
	check_eq(settings.enemy_table.map(func(entry): return entry.scene), [null, scene])


func test_any_values_give_a_dungeon_or_a_message() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	var numbers := [-9223372036854775807, -1, 0, 0.5, 1, 2, 3, 7, 30, 1 << 40]
	var keys: Array = JSON.parse_string(generator.settings.to_json()).keys()
	keys = keys.filter(
		func(key): return typeof(generator.settings.get(key)) in [TYPE_INT, TYPE_FLOAT]
	)
	var outcomes := {true: 0, false: 0}
	generator.generation_failed.connect(func(message): check("must be" in message, message))
	for _case in 300:
		generator.settings = null
		for _change in 2:
			generator.settings.set(
				keys[random.randi() % keys.size()], numbers[random.randi() % numbers.size()]
			)
		var is_valid := DungeonSettings.new().load_json(generator.settings.to_json()) == OK
		if not is_valid:
			expect_error("must be")
		check_eq(generator.generate() != null, is_valid)
		outcomes[is_valid] += 1
	check(outcomes[true] > 20 and outcomes[false] > 20)


func _check_refused(spoil: Callable, text: String) -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	var dungeon := generator.generate()
	var before := [Kit.picture(generator), generator.get_spawned_nodes()]
	var messages := []
	generator.generation_failed.connect(messages.append)
	generator.seed = 1
	spoil.call(generator)
	expect_error(text)
	check_eq(generator.generate(), null)
	await frames(1)
	check_eq(messages, [generator.get_error_message()])
	check_eq(generator.get_dungeon(), dungeon)
	check_eq([Kit.picture(generator), generator.get_spawned_nodes()], before)
