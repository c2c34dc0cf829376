extends "case.gd"
## The demo's parts work. The script `run` pushes its crate, with real keys.


func _open_at(feet: Vector3) -> StrafelabPlayer:
	add_child((load("res://addons/strafelab/demo/demo.tscn") as PackedScene).instantiate())
	var player: StrafelabPlayer = get_node(^"Demo/Player")
	player.position = feet
	return player


func test_the_stairs_lead_up() -> void:
	var player: StrafelabPlayer = _open_at(Vector3(-5, 0, -4))
	await hold("move_forward", 1.0)
	check_near(player.position.y, 2.0, GAP, "the height")


func test_the_lift_leads_to_the_tower() -> void:
	var player: StrafelabPlayer = _open_at(Vector3(3, 0.3, -11))
	await seconds(5.2)
	await hold("move_forward", 0.5)
	check(player.position.z < -13.0, "the player walks off")
	check_near(player.position.y, 6.0, GAP, "the height")


func test_the_jump_pad_leads_to_a_surf() -> void:
	var player: StrafelabPlayer = _open_at(Vector3(5, 0, -4))
	await seconds(1.5)
	await hold("move_left", 2.0)
	check(not player.is_on_floor() and player.position.y > 1.0, "it surfs at %s" % player.position)
	check_near(player.velocity.z, -8.5, 0.01, "the speed along the ramp")
