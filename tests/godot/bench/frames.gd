extends "res://bench/bench.gd"
## The length of whole frames during `generate_async()` and streaming.

const LIMIT := 0.008


func run() -> void:
	for size: Vector2i in [SMALL, MEDIUM, Vector2i(512, 512), LARGE]:
		var generator := add_generator(size)
		await _load(generator, label(size) + ", first")
		generator.seed = 1
		await _load(generator, label(size) + ", replacing")
		generator.free()
		await process_frame

	var assigned := add_generator(LARGE)
	assigned.floor_layer = Kit.add_layer(assigned, null)
	assigned.wall_layer = Kit.add_layer(assigned, null)
	await _load(assigned, label(LARGE) + ", first, on assigned layers")
	assigned.free()
	await process_frame

	var huge := add_generator(Vector2i(4096, 4096))
	huge.player = Node2D.new()
	huge.add_child(huge.player)
	await _load(huge, "4096x4096, streamed")
	var heading := huge.player.position.direction_to(huge.cell_to_local(Vector2i(2048, 2048)))
	var walk := func(frame: int) -> bool:
		huge.player.position += heading * 8.0
		return frame < 2000
	await _record_frames("4096x4096, running 30 cells a second", walk)
	huge.free()


func _load(generator: DungeonGenerator, case: String) -> void:
	var start := func(frame: int) -> bool:
		if frame == 0:
			generator.generate_async()
		return generator.is_generating()
	await _record_frames(case, start)


## Until `step` returns false. An idle frame is followed by a rest, as the worker needs its time.
func _record_frames(case: String, step: Callable) -> void:
	var lengths: Array[float] = []
	var is_going := true
	while is_going:
		var start := Time.get_ticks_usec()
		is_going = step.call(lengths.size())
		await process_frame
		lengths.append((Time.get_ticks_usec() - start) / 1e6)
		if lengths[-1] < 0.0005:
			OS.delay_msec(1 if case.contains("running") else 16)
	lengths.sort()
	record(case, "frames", lengths.size())
	record(case, "usual", lengths[lengths.size() * 95 / 100])
	record(case, "longest", lengths[-1])
	record(case, "over", lengths.size() - lengths.bsearch(LIMIT))
