extends "res://harness/suite.gd"
## Run on a display by `e2e/saving.rs`. Each case saves a TMX file, our picture and Godot's own.

const Kit := preload("res://fixtures/kit.gd")
const TilesKit := preload("res://fixtures/tiles_kit.gd")
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(0, 1)


func test_flips_tints_offsets_margins_and_large_tiles() -> void:
	var kit := _kit({})
	var generator := _generator(kit)
	kit.add_source(7)
	kit.atlas.resource_name = "../é & <b>"
	kit.atlas.margins = Vector2i(3, 1)
	kit.atlas.separation = Vector2i(2, 4)
	_paint(kit.atlas)
	kit.atlas.create_tile(Vector2i(1, 1))
	kit.atlas.create_tile(Vector2i(3, 2), Vector2i(2, 3))
	kit.atlas.get_tile_data(Vector2i(3, 2), 0).texture_origin = Vector2i(3, -4)
	var turned := kit.atlas.get_tile_data(
		Vector2i(1, 1), kit.atlas.create_alternative_tile(Vector2i(1, 1))
	)
	turned.transpose = true
	turned.flip_h = true
	turned.modulate = Color(1, 0.5, 0.25)
	generator.decor_layer = Kit.add_layer(generator, kit.tile_set)
	generator.generate()
	for flips in 8:
		var x := 4 + 4 * flips
		generator.decor_layer.set_cell(Vector2i(x, 4), 7, Vector2i(1, 1), flips << 12)
		generator.decor_layer.set_cell(Vector2i(x, 6), 7, Vector2i(1, 1), flips << 12 | 1)
		generator.decor_layer.set_cell(Vector2i(x, 12), 7, Vector2i(3, 2), flips << 12)
	await _save("square", generator)


func test_every_isometric_and_six_sided_layout() -> void:
	var shapes := [
		TileSet.TILE_SHAPE_ISOMETRIC,
		TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE,
		TileSet.TILE_SHAPE_HEXAGON
	]
	var layouts := [
		TileSet.TILE_LAYOUT_STACKED,
		TileSet.TILE_LAYOUT_STACKED_OFFSET,
		TileSet.TILE_LAYOUT_DIAMOND_RIGHT
	]
	for shape: int in shapes:
		for layout: int in layouts:
			var axis := layout % 2
			var grid := {"tile_shape": shape, "tile_layout": layout, "tile_offset_axis": axis}
			grid.tile_size = Vector2i(32, 16)
			var generator := _generator(_kit(grid))
			generator.generate()
			await _save("shape_%d_layout_%d" % [shape, layout], generator)


func test_a_dual_grid_with_placeholder_icons() -> void:
	var kit := TilesKit.new(TilesKit.CORNERS, {"tile_size": Vector2i(32, 32)})
	for terrain: Vector2i in [kit.add_terrain("Floor"), kit.add_terrain("Wall")]:
		kit.add_full_tile(terrain)
	kit.add_dual_tiles(WALL, FLOOR.y)
	_paint(kit.atlas)
	var generator := _generator(kit)
	generator.placeholder_icons = true
	generator.generate()
	check(generator.has_node("Icons"))
	await _save("dual", generator)


func test_turned_hand_made_rooms() -> void:
	var kit := _kit({})
	var rug := kit.next_coords()
	kit.add_plain_tile()
	var ground := TileMapLayer.new()
	var things := TileMapLayer.new()
	for layer: TileMapLayer in [ground, things]:
		layer.tile_set = kit.tile_set
	var cells := range(20).map(
		func(index: int) -> Vector2i: return Vector2i(index % 5, index / 5.0)
	)
	ground.set_cells_terrain_connect(cells, FLOOR.x, FLOOR.y)
	things.set_cell(Vector2i(1, 1), 0, rug)
	things.set_cell(Vector2i(3, 2), 0, rug, TileSetAtlasSource.TRANSFORM_FLIP_V)
	var room := DungeonTemplate.new()
	room.scene = load(Kit.save(Kit.level([ground, things]), "room"))
	room.doors = ["N1", "S2", "W1", "E1"]
	room.rotate = true
	room.mirror = true
	var generator := _generator(kit)
	generator.settings.algorithm = "templates"
	generator.settings.templates = [room]
	generator.generate()
	check(generator.get_spawned_nodes().size() > 8)
	await _save("rooms", generator)


func _kit(grid: Dictionary) -> TilesKit:
	var kit := TilesKit.new(TilesKit.BLOB, grid)
	kit.add_complete("Floor")
	kit.make_solid(kit.add_complete("Wall"))
	_paint(kit.atlas)
	return kit


## No tile is symmetric or like another. All but squares get clear corners, so none overlaps.
func _paint(atlas: TileSetAtlasSource) -> void:
	var size := Vector2i(atlas.texture.get_size())
	var tile := atlas.texture_region_size
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for y in size.y:
		for x in size.x:
			var from_middle := (
				(Vector2(x % tile.x + 0.5, y % tile.y + 0.5) / Vector2(tile) * 2 - Vector2.ONE)
				. abs()
			)
			if tile.x == tile.y or from_middle.x + from_middle.y < 1:
				image.set_pixel(x, y, Color8(x * 13 % 251, y * 11 % 241, (x + 3 * y) % 256))
	atlas.texture = ImageTexture.create_from_image(image)


func _generator(kit: TilesKit) -> DungeonGenerator:
	var generator := DungeonGenerator.new()
	generator.settings.load_json('{"width": 41, "height": 26}')
	generator.placeholder_icons = false
	generator.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	generator.floor_layer = Kit.add_layer(generator, kit.tile_set)
	var viewport: SubViewport = add(SubViewport.new())
	viewport.size = Vector2i(2400, 1600)
	viewport.transparent_bg = true
	viewport.add_child(generator)
	generator.position = Vector2(900, 700)
	return generator


func _save(case: String, generator: DungeonGenerator) -> void:
	DirAccess.make_dir_absolute("res://out")
	check_eq(generator.save_tmx("res://out/%s.tmx" % case), OK)
	check_eq(generator.save_png("res://out/%s.png" % case), OK)
	await frames(1)
	var viewport: SubViewport = generator.get_parent()
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png("res://out/%s.godot.png" % case)
	viewport.queue_free()
