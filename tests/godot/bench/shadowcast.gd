extends RefCounted
## Symmetric shadowcasting in typed GDScript, for `run_time.gd` to compare with.

const WAYS: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]

var _is_open := PackedByteArray()
var _width: int
var _seen: Dictionary[Vector2i, bool] = {}
var _origin: Vector2i
var _radius: int


func _init(dungeon: GeneratedDungeon) -> void:
	_width = dungeon.width
	for y in dungeon.height:
		for x in dungeon.width:
			_is_open.append(int(dungeon.is_passable(Vector2i(x, y))))


func visible_cells(origin: Vector2i, radius: int) -> Array[Vector2i]:
	_origin = origin
	_radius = radius
	_seen = {origin: true}
	for way in WAYS:
		_scan(way, 1, Vector2i(-1, 1), Vector2i(1, 1))
	return _seen.keys()


## A slope is a numerator and a denominator.
func _scan(way: Vector2i, depth: int, start: Vector2i, end: Vector2i) -> void:
	if depth > _radius:
		return
	var across := Vector2i(-way.y, way.x)
	var first := floori(float(depth * start.x) / start.y + 0.5)
	var last := ceili(float(depth * end.x) / end.y - 0.5)
	var gap_start := start
	var was_open := false
	for column in range(first, last + 1):
		var cell := _origin + way * depth + across * column
		var is_open := _is_open[cell.y * _width + cell.x] == 1
		var is_centered := column * start.y >= depth * start.x and column * end.y <= depth * end.x
		if (
			(is_centered or not is_open)
			and depth * depth + column * column <= _radius * (_radius + 1)
		):
			_seen[cell] = true
		if is_open and not was_open and column > first:
			gap_start = Vector2i(2 * column - 1, 2 * depth)
		elif was_open and not is_open:
			_scan(way, depth + 1, gap_start, Vector2i(2 * column - 1, 2 * depth))
		was_open = is_open
	if was_open:
		_scan(way, depth + 1, gap_start, end)
