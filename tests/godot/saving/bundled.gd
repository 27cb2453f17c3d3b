extends "res://harness/suite.gd"
## Run by `e2e/saving.rs`, which compares these files with the program's.


func test_each_case_is_saved() -> void:
	var generator: DungeonGenerator = add(DungeonGenerator.new())
	generator.seed = 77
	for file in DirAccess.get_files_at("res://cases"):
		check_eq(generator.settings.load_file("res://cases/" + file), OK)
		generator.generate()
		check_eq(generator.save_tmx("node_%s.tmx" % file.get_basename()), OK)
		check_eq(generator.save_png("node_%s.png" % file.get_basename()), OK)
		check_eq(generator.save_schematic("node_%s.plan.png" % file.get_basename()), OK)
