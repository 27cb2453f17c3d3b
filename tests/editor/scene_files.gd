@tool
## Writes files into the project and returns their paths.


static func copy(source: String, title: String) -> String:
	return write(title + ".tscn", FileAccess.get_file_as_string(source))


static func instance(source: String, title: String) -> String:
	var nodes := '[node name="World" type="Node2D"]\n[node name="Level" parent="." %s]'
	return _write_scene_using(source, nodes, title)


static func inherit(source: String, title: String) -> String:
	return _write_scene_using(source, '[node name="Level" %s]', title)


static func _write_scene_using(source: String, nodes: String, title: String) -> String:
	var header := (
		'[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n' % source
	)
	return write(title + ".tscn", header + nodes % 'instance=ExtResource("1")' + "\n")


static func write(file: String, text: String) -> String:
	var path := "res://" + file
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path
