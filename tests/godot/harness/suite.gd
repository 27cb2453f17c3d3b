extends Node
## The base of every suite. Each `test_*` method is a test, and may await.
##
## The lines in square brackets are read by `tests/src/log.rs`.

var _test_name := ""
var _check_count := 0
var _has_failed := false


## Fails the test unless the condition holds. The test goes on either way.
func check(condition: bool, message := "") -> void:
	_check_count += 1
	if not condition:
		_fail("check failed: " + message)


## Fails the test unless the values are equal.
func check_eq(actual: Variant, expected: Variant, message := "") -> void:
	if _are_equal(actual, expected):
		check(true)
	else:
		check(false, "got %s, expected %s. %s" % [_show(actual), _show(expected), message])


## Declares that one error or warning containing the text will be logged later in this test.
func expect_error(text: String) -> void:
	print("[expect error] ", text)


## Adds the node as a child, to be freed after the test, and returns it.
func add(node: Node) -> Node:
	add_child(node)
	return node


## Await this to let frames pass.
func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


## Runs every test in the order of the file, and tells whether all checks held.
func run_tests() -> bool:
	var test_names := _find_test_names()
	if test_names.is_empty():
		push_error(get_script().resource_path, " has no tests")
		return false
	for test_name in test_names:
		await _run_test(test_name)
	return not _has_failed


func _find_test_names() -> Array[String]:
	var names: Array[String] = []
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			names.append(method.name)
	return names


func _run_test(test_name: String) -> void:
	_test_name = test_name
	_check_count = 0
	print("[test] ", test_name)
	await call(test_name)
	if _check_count == 0:
		_fail("made no check")
	for child in get_children():
		child.queue_free()
	# Deferred calls and deletions run now, so that their errors count against this test.
	await frames(2)
	print("[end] ", test_name)


func _fail(message: String) -> void:
	_has_failed = true
	push_error(_test_name, ": ", message)


## A bare `==` would be a script error between unrelated types.
func _are_equal(a: Variant, b: Variant) -> bool:
	for kin: Array in [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]:
		if typeof(a) in kin and typeof(b) in kin:
			return a == b
	return typeof(a) == typeof(b) and a == b


## Shortened, since a whole map would bury the rest of the log.
func _show(value: Variant) -> String:
	var text := str(value) if value is Object else var_to_str(value).replace("\n", " ")
	return text if text.length() <= 300 else text.left(300) + "..."
