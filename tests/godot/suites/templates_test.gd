extends "res://harness/suite.gd"

const Kit := preload("res://fixtures/kit.gd")
const WALL := 1
const RUG := Vector2i(0, 17)
const TABLE := Vector2i(8, 16)
## `T` is a solid table, `r` a rug, `g` a gap in the wall; the others are as in a drawing.
const SHRINE := [
	"###+###    ",
	"#.....#    ",
	"#.....#    ",
	"#..T..#####",
	"+.........g",
	"#..r......g",
	"#......e..#",
	"#####+#####",
]

var _tile_set: TileSet


func _init() -> void:
	_tile_set = Kit.users_tile_set()
	var table: TileData = _tile_set.get_source(0).get_tile_data(TABLE, 0)
	table.add_collision_polygon(0)
	table.set_collision_polygon_points(0, 0, [Vector2(-7, -7), Vector2(7, -7), Vector2(0, 7)])


func test_json_a_resource_a_drawing_and_a_scene_give_the_same_rooms() -> void:
	var sized := DungeonTemplate.new()
	sized.size = Vector2i(5, 3)
	sized.doors = ["N2", "W1", "E1", "S2"]
	var rows := ["###+###", "#.....#", "+.....+", "#.....#", "###+###"]
	var drawn := DungeonTemplate.new()
	drawn.drawing = "\n".join(rows)
	var painted := DungeonTemplate.new()
	painted.scene = _room_scene(rows, Vector2i(-20, 7))

	var generator: DungeonGenerator = add(DungeonGenerator.new())
	var json := '{"name": "a", "size": [5, 3], "doors": ["N2", "W1", "E1", "S2"]}'
	check_eq(
		generator.settings.load_json('{"algorithm": "templates", "templates": [%s]}' % json), OK
	)
	var shape := func(dungeon): return dungeon.get_rooms().map(func(room): return room.rect.size)
	var expected: Array = shape.call(generator.generate())
	check(expected.size() > 100 and expected[0] == Vector2i(5, 3))
	var doors := _sorted_doors(generator)
	for template in [sized, drawn, painted]:
		template.name = "a"
		generator.settings.templates = [template]
		check_eq(_sorted_doors(generator), doors)
		check(shape.call(generator.generate()).all(func(size): return size == Vector2i(5, 3)))


func test_a_scene_rooms_tiles_nodes_and_markers_appear_in_every_orientation() -> void:
	for algorithm in ["templates", "bsp", "scatter"]:
		var generator := _generator_with_shrines(algorithm)
		generator.transform = Transform2D(0.3, Vector2(2, 2), 0.0, Vector2(40, -9))
		var orientations := {}
		for value in 12:
			generator.seed = value
			var dungeon := generator.generate()
			var shrines := dungeon.get_rooms().filter(
				func(room): return room.template_name == "shrine"
			)
			var instances := generator.get_spawned_nodes()
			check(shrines.size() >= 2 and instances.size() == shrines.size())
			for instance: Node2D in instances:
				orientations[[instance.transform.x.round(), instance.transform.y.round()]] = true
				_check_instance(instance, generator)
		check_eq(orientations.size(), 8)


func test_collision_agrees_with_the_map_and_edges_join_the_dungeon() -> void:
	for algorithm in ["templates", "bsp"]:
		var generator := _generator_with_shrines(algorithm)
		var dungeon := generator.generate()
		check_eq(generator.floor_layer.tile_set, _tile_set, "the rooms' TileSet paints the rest")
		var solid := {}
		for layer: TileMapLayer in generator.find_children("*", "TileMapLayer", true, false):
			for coords in layer.get_used_cells():
				var tile := layer.get_cell_tile_data(coords)
				var cell := generator.global_to_cell(layer.to_global(layer.map_to_local(coords)))
				if (
					layer.tile_set.get_physics_layers_count()
					and tile.get_collision_polygons_count(0)
				):
					solid[cell] = true
				if tile.terrain == WALL:
					check_eq(
						layer, generator.wall_layer, "only the generator's autotiled walls show"
					)
		var wrong := 0
		for y in dungeon.height:
			for x in dungeon.width:
				var is_wall := dungeon.get_cell_kind(Vector2i(x, y)) == GeneratedDungeon.CELL_WALL
				wrong += int(solid.has(Vector2i(x, y)) != is_wall)
		check_eq(wrong, 0)


func test_scene_rooms_survive_saving_and_showing_and_go_with_their_dungeon() -> void:
	var generator := _generator_with_shrines("templates")
	var template: DungeonTemplate = generator.settings.templates[0]
	ResourceSaver.save(template.scene, "user://shrine.tscn")
	template.scene = load("user://shrine.tscn")
	remove_child(generator)
	var level := Kit.level([generator])
	var json := generator.generate().to_json()
	var tiles := _room_tiles(generator)
	generator = add(load(Kit.save(level, "rooms")).instantiate()).get_child(0)
	check_eq(_room_tiles(generator), tiles)
	generator.clear()
	check_eq(_room_tiles(generator), [])
	check_eq(generator.settings.load_json(generator.settings.to_json()), OK)
	check(generator.show_dungeon(GeneratedDungeon.from_json(json)))
	check_eq(_room_tiles(generator), tiles)
	check_eq(generator.generate().to_json(), json)


func test_a_scene_that_cannot_be_a_room_is_named_with_its_fault() -> void:
	var cases := [
		[PackedScene.new(), "scene is missing or empty"],
		[Kit.scene(Node2D.new()), "scene is without tiles"],
		[Kit.scene(Node.new()), "scene is a Node, but must be a scene whose root is a Node2D"],
		[_room_scene(["###", "#+#", "###"]), "scene is without floor"],
		[_room_scene(["+###", "#..#", "#..#", "####"]), 'the door marker "Door" is at (0, 0)'],
	]
	for case in cases:
		var generator := _generator_with_shrines("bsp")
		generator.settings.templates[0].scene = case[0]
		expect_error('template "shrine": ' + case[1])
		check_eq(generator.generate(), null)


func test_a_shortfall_reaches_scripts() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.load_json(
		'{"algorithm": "templates", "width": 20, "height": 14, "max_rooms": 12}'
	)
	check("of 12 rooms: " in generator.generate().get_shortfalls()[0])


func _check_instance(instance: Node2D, generator: DungeonGenerator) -> void:
	var dungeon := generator.get_dungeon()
	var room := dungeon.get_room(GeneratedSpawn.of_node(instance).room_id)
	check_eq(room.tags, PackedStringArray(["holy"]))
	var marked := generator.global_to_cell(instance.get_node("Spawn").global_position)
	var spawns := dungeon.get_spawns().filter(
		func(spawn): return room.rect.has_point(spawn.cell) and spawn.room_id == room.id
	)
	check_eq(spawns.map(func(spawn): return [spawn.id, spawn.cell]), [["priest", marked]])

	var things: TileMapLayer = instance.get_node("Things")
	var cell_of := func(tile):
		var coords := things.get_used_cells_by_id(0, tile)[0]
		return generator.global_to_cell(things.to_global(things.map_to_local(coords)))
	check_eq(dungeon.get_room_id_at(cell_of.call(RUG)), room.id)
	check(not dungeon.is_walkable(cell_of.call(TABLE)))
	check(
		generator.floor_layer.get_cell_source_id(cell_of.call(TABLE)) == 0, "floor under the table"
	)
	check(
		generator.wall_layer.get_cell_source_id(cell_of.call(TABLE)) == -1,
		"no wall under the table"
	)


func _generator_with_shrines(algorithm: String) -> DungeonGenerator:
	var shrine := DungeonTemplate.new()
	shrine.name = "shrine"
	shrine.scene = _room_scene(SHRINE, Vector2i(3, -2))
	shrine.tags = ["holy"]
	shrine.rotate = true
	shrine.mirror = true
	shrine.random_spawns = false
	shrine.min_count = 2
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.settings.algorithm = algorithm
	generator.settings.templates = [shrine]
	return generator


func _room_scene(rows: Array, origin := Vector2i.ZERO) -> PackedScene:
	var ground := TileMapLayer.new()
	var things := TileMapLayer.new()
	things.name = "Things"
	things.position = Vector2(32, 16)
	var root := Kit.level([ground, things])
	var terrains := [[], []]
	for layer in [ground, things]:
		layer.tile_set = _tile_set
	for y in rows.size():
		for x in rows[y].length():
			var symbol: String = rows[y][x]
			var cell := origin + Vector2i(x, y)
			if symbol != " ":
				terrains[int(symbol in "#+")].append(cell)
			if symbol in "Tr":
				things.set_cell(cell - Vector2i(2, 1), 0, TABLE if symbol == "T" else RUG)
			if symbol in "+e" or (symbol == "g" and rows[y - 1][x] != "g"):
				var marker: Marker2D = (
					DungeonSpawnMarker.new() if symbol == "e" else DungeonDoorMarker.new()
				)
				marker.name = "Spawn" if symbol == "e" else "Door"
				marker.set("id", "priest")
				marker.position = ground.map_to_local(cell)
				root.add_child(marker, true)
				marker.owner = root
	for terrain in 2:
		ground.set_cells_terrain_connect(terrains[terrain], 0, terrain)
	return Kit.scene(root)


## Where the one template's doors are, found from the dungeon.
func _sorted_doors(generator: DungeonGenerator) -> Array:
	var offsets := {}
	for room in generator.generate().get_rooms():
		for door in room.get_doors():
			offsets[door.cells[0] - room.rect.position] = true
	var sorted := offsets.keys()
	sorted.sort()
	return sorted


func _room_tiles(generator: DungeonGenerator) -> Array:
	return generator.get_spawned_nodes().map(
		func(room): return [(room.transform * Vector2(1, 2)).round(), Kit.picture(room).values()]
	)
