@tool
extends EditorPlugin
## Runs the suite whose path follows `--` inside the editor, then quits.

const EditorSuite := preload("res://editor_suite.gd")


func _ready() -> void:
	var suite: EditorSuite = load(OS.get_cmdline_user_args()[0]).new()
	add_child(suite)
	await suite.editor_started()
	# Drawing every frame without a graphics card would take most of the time.
	RenderingServer.render_loop_enabled = false
	var passed := await suite.run_tests()
	print("[suite finished]")
	get_tree().quit(0 if passed else 1)
