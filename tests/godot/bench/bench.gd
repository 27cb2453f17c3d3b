extends SceneTree
## The base of the benchmark scripts. They record samples, and `benches/` makes the tables.

const Kit := preload("res://fixtures/kit.gd")
const SMALL := Vector2i(80, 60)
const MEDIUM := Vector2i(256, 256)
const LARGE := Vector2i(1024, 1024)


func _initialize() -> void:
	# Linking navigation regions takes seconds on another thread, which would disturb the samples.
	NavigationServer2D.map_set_active(root.world_2d.navigation_map, false)
	await process_frame
	await run()
	quit()


## Each script replaces this.
func run() -> void:
	await process_frame


## Adds a sample to one figure of one row.
func record(case: String, figure: String, value: float) -> void:
	print("[sample] %s\t%s\t%.12f" % [case, figure, value])


## The seconds that `work` takes.
func time(work: Callable) -> float:
	var start := Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - start) / 1e6


func label(size: Vector2i) -> String:
	return "%dx%d" % [size.x, size.y]


func add_generator(size: Vector2i) -> DungeonGenerator:
	var generator := DungeonGenerator.new()
	generator.settings.width = size.x
	generator.settings.height = size.y
	root.add_child(generator)
	return generator


func layers_of(generator: DungeonGenerator) -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	layers.assign(generator.get_children().filter(is_instance_of.bind(TileMapLayer)))
	return layers


func update_layers(generator: DungeonGenerator) -> void:
	for layer in layers_of(generator):
		layer.update_internals()


## Leaves the layers as empty as a new node's, so that a later generate compares with a first one.
func empty_layers(generator: DungeonGenerator) -> void:
	generator.clear()
	update_layers(generator)
