extends "case.gd"
## The tuning resource. The script `run` writes the files exported.*, with the lab.


func test_every_cvar_is_a_property_with_its_range() -> void:
	var tuning := StrafelabTuning.new()
	var hints: Dictionary = {}
	for property: Dictionary in tuning.get_property_list():
		hints[property.name] = property.hint_string
	check(tuning.get_cvar_names().size() > 50, "there are cvars")
	for cvar: String in tuning.get_cvar_names():
		check(hints.has(cvar), cvar + " is a property")
	check(str(hints.sv_maxspeed) == "0,100000,0.0001,suffix:units/s", str(hints.sv_maxspeed))
	check("default,modern," in str(hints.preset), "the presets are a list")


func test_a_change_stays_over_another_preset_and_can_be_reverted() -> void:
	var tuning := StrafelabTuning.new()
	tuning.sv_friction = 7.5
	tuning.preset = "quake3"
	check(tuning.sv_friction == 7.5 and tuning.tick_rate == 125, "both apply")
	tuning.set(&"sv_friction", tuning.property_get_revert(&"sv_friction"))
	check(tuning.sv_friction == 6.0 and tuning.changes.is_empty(), "it is the preset's again")


func test_bad_values_change_nothing() -> void:
	var tuning := StrafelabTuning.new()
	tuning.sv_friction = -1.0
	check_message(["sv_friction"])
	tuning.preset = "quack"
	check_message(["quack"])
	check(tuning.sv_friction == 4.0 and tuning.preset == "default", "nothing has changed")


func test_it_is_saved_loaded_and_copied() -> void:
	var tuning := StrafelabTuning.new()
	tuning.preset = "cpm"
	tuning.sv_autohop = true
	tuning.sv_gravity = 123.456
	ResourceSaver.save(tuning, "user://tuning.tres")
	var loaded: StrafelabTuning = load("user://tuning.tres")
	var copy: StrafelabTuning = tuning.duplicate()
	for cvar: String in tuning.get_cvar_names():
		check(loaded.get_cvar(cvar) == tuning.get_cvar(cvar), cvar + " is loaded")
		check(copy.get_cvar(cvar) == tuning.get_cvar(cvar), cvar + " is copied")
	copy.sv_gravity = 1.0
	check(tuning.changes["sv_gravity"] > 123.0, "a copy is separate")


func test_the_labs_files_import() -> void:
	var from_json := StrafelabTuning.new()
	from_json.sv_gravity = 1.0
	from_json.import_file = "res://test/exported.json"
	var from_cfg: StrafelabTuning = load("res://test/exported.cfg")
	for tuning: StrafelabTuning in [from_json, from_cfg]:
		check(tuning.preset == "quake3", "the preset is " + tuning.preset)
		check(tuning.changes == {"sv_maxspeed": 400.0}, "the changes are %s" % [tuning.changes])
	check_near(from_json.metres_per_unit, 0.032, 1e-6, "the scale")


func _write(text: String) -> String:
	var file := FileAccess.open("user://typed.cfg", FileAccess.WRITE)
	file.store_string(text)
	file.close()
	return "user://typed.cfg"


func test_typed_files() -> void:
	var tuning := StrafelabTuning.new()
	check(tuning.load_file(_write("\uFEFFPRESET Quake3\r\n\r\nSV_Friction 3\r\n")), "it loads")
	check(tuning.preset == "quake3" and tuning.changes == {"sv_friction": 3.0}, "as typed")
	check(not tuning.load_file(_write("sv_gravity 1\nsv_friction fast\n")), "a bad file fails")
	check_message(["typed.cfg:2"])
	check(not tuning.load_file("res://absent.cfg"), "a missing file fails")
	check_message(["absent.cfg"])
	check(tuning.changes == {"sv_friction": 3.0}, "neither changes anything")


func test_changes_apply_while_the_game_runs() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player(Vector3(0, 0, 30))
	Input.action_press("strafelab_move_forward")
	await seconds(1.0)
	check_near(player.velocity.length(), 8.128, 0.01, "the top speed")
	player.tuning.sv_maxspeed = 160.0
	await seconds(1.0)
	check_near(player.velocity.length(), 4.064, 0.01, "the lower top speed")
	player.tuning.metres_per_unit = 0.032
	await seconds(1.0)
	check_near(player.velocity.length(), 5.12, 0.01, "the top speed at a larger scale")
	player.tuning = null
	await seconds(1.0)
	check_near(player.velocity.length(), 8.128, 0.01, "the top speed with no tuning")
	Input.action_release("strafelab_move_forward")
