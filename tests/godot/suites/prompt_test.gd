extends "res://harness/suite.gd"
## The built-in reader from a script. `fixtures/prompts.gd` has the cases with a server.

const Kit := preload("res://fixtures/kit.gd")


func test_a_result_changes_only_what_was_described() -> void:
	var generator: DungeonGenerator = add(Kit.generator_spawning(Node2D.new()))
	generator.settings.special_features = ["wet"]
	var result := await _read("A dark ORCHARD, 50x40, with wobbly fences", generator.settings)
	check_eq(result.changes.keys(), ["theme", "width", "height", "special_features"])
	check_eq(result.unused_words, ["wobbly", "fences"])
	check_eq([result.model, result.fallback_reason, result.error_message], ["", "", ""])
	check_eq(generator.settings.width, 80)

	result.apply_to(generator.settings)
	check_eq(generator.settings.special_features, ["wet", "dark"])
	check_eq(generator.generate().width, 50)
	check(generator.settings.enemy_table[0].scene != null)


func test_bad_input_finishes_with_a_message() -> void:
	check("is empty" in (await _read(" ", null)).error_message)
	check("longer than 2000" in (await _read("cave ".repeat(1000), null)).error_message)
	var settings := DungeonSettings.new()
	settings.width = -1
	var result := await _read("a cave", settings)
	check("width is -1" in result.error_message and result.changes.is_empty())


func _read(text: String, settings: DungeonSettings) -> DungeonPromptResult:
	var prompt: DungeonPrompt = add(DungeonPrompt.new())
	prompt.use_model = false
	return await prompt.read(text, settings)
