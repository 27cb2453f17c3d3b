extends Node
## The main scene of test projects: runs the suite whose path follows `--`, then quits.

const Suite := preload("res://harness/suite.gd")


func _ready() -> void:
	# The root refuses new children until this scene is ready.
	await get_tree().process_frame
	var passed := await _run(OS.get_cmdline_user_args())
	print("[suite finished]")
	get_tree().quit(0 if passed else 1)


func _run(arguments: PackedStringArray) -> bool:
	if arguments.is_empty():
		push_error("no suite was named after --")
		return false
	var script: GDScript = load(arguments[0])
	if script == null or not script.can_instantiate():
		return false
	var suite: Suite = script.new()
	add_child(suite)
	return await suite.run_tests()
