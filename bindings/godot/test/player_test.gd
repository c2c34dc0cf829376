extends "case.gd"
## The player's controls, camera and signals, and its life among Godot's physics.


func test_stairs_are_climbed_with_a_smooth_camera() -> void:
	add_floor()
	for i: int in 6:
		add_body(box(Vector3(4, 0.25, 20)), Vector3(0, 0.125 + 0.25 * i, -12 - i))
	var player: StrafelabPlayer = add_player()
	await seconds(0.2)
	Input.action_press("strafelab_move_forward")
	var largest_rise: float = 0.0
	for frame: int in roundi(1.5 / get_process_delta_time()):
		var before: float = player.camera.global_position.y
		await get_tree().process_frame
		largest_rise = maxf(largest_rise, player.camera.global_position.y - before)
	Input.action_release("strafelab_move_forward")
	check_near(player.position.y, 1.5, GAP, "the height")
	check(largest_rise < 0.125, "the camera rises by at most %f in a frame" % largest_rise)


func test_the_camera_moves_evenly_between_ticks() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player(Vector3(0, 0, 25))
	player.tuning.tick_rate = 25
	Input.action_press("strafelab_move_forward")
	await seconds(1.5)
	await get_tree().process_frame
	for frame: int in 30:
		var before: float = player.camera.global_position.z
		await get_tree().process_frame
		var speed: float = (before - player.camera.global_position.z) / get_process_delta_time()
		check_near(speed, 8.128, 0.01, "the camera's speed")
	Input.action_release("strafelab_move_forward")


func test_the_view_starts_as_the_node_is_turned_and_leans() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player()
	player.rotation_degrees.y = 90.0
	player.pitch_degrees = 20.0
	await hold("move_right", 1.0)
	check(player.position.z < -5.0, "facing -x, right is -z")
	var angles: Vector3 = player.camera.global_rotation_degrees
	check(angles.distance_to(Vector3(20, 90, -2)) < 0.1, "the camera's angles are %s" % angles)


func test_signals() -> void:
	add_floor()
	add_body(box(Vector3(8, 4, 1)), Vector3(0, 2, -8))
	var player: StrafelabPlayer = add_player()
	await seconds(0.2)
	var heard: Array[String] = []
	player.jumped.connect(func() -> void: heard.append("jumped"))
	player.landed.connect(func(speed: float) -> void: heard.append("landed %.0f" % speed))
	player.hit_wall.connect(func(speed: float, normal: Vector3) -> void:
		heard.append("wall %.0f %.0f" % [speed, normal.z]))
	await hold("jump", 0.2)
	check(not player.is_on_floor() and player.velocity.y > 0.0, "the player rises")
	await seconds(1.0)
	check(player.get_floor_normal() == Vector3.UP, "the player stands")
	await hold("move_forward", 2.0)
	check(player.is_on_wall(), "the player leans on the wall")
	check(heard == ["jumped", "landed 7", "wall 8 1"], "the signals are %s" % [heard])


func test_velocity_and_position_can_be_set() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player()
	player.velocity.y = 10.0
	await seconds(0.49)
	check_near(player.position.y, 2.46, 0.1, "the top of a launch from before the first tick")
	await seconds(1.0)
	player.position = Vector3(5, -0.1, 5)
	await seconds(0.2)
	check(player.position.distance_to(Vector3(5, 0, 5)) < GAP, "it is at %s" % player.position)
	add_body(box(Vector3.ONE * 10), Vector3(-20, 0, 0))
	check(not player.teleport(Vector3(-20, 0, 0)), "there is no room in a block")
	check(player.teleport(Vector3(-20, 5, 0)), "there is room on it")
	player.velocity = Vector3(NAN, 0, 0)
	check_message(["the velocity must be a number"])


func test_an_area_and_a_ray_find_the_player() -> void:
	add_floor()
	var area := add_body(box(Vector3.ONE), Vector3(0, 1, -4), Area3D.new()) as Area3D
	var player: StrafelabPlayer = add_player()
	var heard: Array[Node3D] = []
	area.body_entered.connect(func(body: Node3D) -> void: heard.append(body))
	area.body_exited.connect(func(body: Node3D) -> void: heard.append(body))
	await hold("move_forward", 1.0)
	check(heard == [player, player], "the area sees the player come and go, not %s" % [heard])

	await seconds(1.0)
	var top: Vector3 = player.position + Vector3.UP * 3
	var ray := PhysicsRayQueryParameters3D.create(top, player.position)
	for height: float in [1.4224, 1.016]:
		var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
		var point: Vector3 = hit.get("position", Vector3.ZERO)
		check_near(point.y, height, GAP, "the top of the player")
		Input.action_press("strafelab_crouch")
		await seconds(0.5)
	Input.action_release("strafelab_crouch")


func _add_crate(mass: float, at: Vector3) -> RigidBody3D:
	var crate := add_body(box(Vector3.ONE), at, RigidBody3D.new()) as RigidBody3D
	crate.mass = mass
	return crate


func test_a_light_rigid_body_is_pushed_and_a_heavy_one_is_not() -> void:
	add_floor()
	for mass: float in [1.0, 20.0, 2000.0]:
		var crate: RigidBody3D = _add_crate(mass, Vector3(0, 0.5, -2))
		var player: StrafelabPlayer = add_player()
		await hold("move_forward", 3.0)
		var moved: float = -2.0 - crate.position.z
		check(moved > 3.0 and moved < 8.0 if mass < 100.0 else moved < 0.1,
			"%.0f kg moves by %f" % [mass, moved])
		check(player.position.z > crate.position.z + 0.85, "the player is behind the crate")
		crate.free()
		player.free()


func test_the_player_stands_on_a_rigid_body() -> void:
	add_floor()
	var crate: RigidBody3D = _add_crate(1.0, Vector3(0, 0.5, 0))
	var player: StrafelabPlayer = add_player(Vector3.UP * 3)
	await seconds(3.0)
	check(player.get_floor_body() == crate, "the player stands on the crate")
	check_near(player.position.distance_to(Vector3.UP), 0.0, 0.05, "the drift")


func test_players_are_solid_to_each_other() -> void:
	add_floor()
	add_player(Vector3(0, 0, -3), true)
	var player: StrafelabPlayer = add_player()
	await hold("move_forward", 1.0)
	check_near(player.position.z, -3 + 0.8128, GAP, "the place in front of the other")


func test_the_projects_actions_come_first() -> void:
	InputMap.add_action("move_backward")
	add_floor()
	var player: StrafelabPlayer = add_player()
	await hold("move_back", 0.3)
	check(player.position.z == 0.0, "the add-on's own action does nothing")
	Input.action_press("move_backward")
	await seconds(0.3)
	Input.action_release("move_backward")
	check(player.position.z > 1.0, "the project's action moves the player")
	player.free()
	InputMap.erase_action("move_backward")


func _lean_stick(axis: JoyAxis, amount: float) -> void:
	var motion := InputEventJoypadMotion.new()
	motion.device = 1
	motion.axis = axis
	motion.axis_value = amount
	Input.parse_input_event(motion)


func test_a_controller_moves_turns_and_taps_jump() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player()
	_lean_stick(JOY_AXIS_LEFT_Y, -1.0)
	_lean_stick(JOY_AXIS_RIGHT_X, 1.0)
	await seconds(0.5)
	_lean_stick(JOY_AXIS_LEFT_Y, 0.0)
	_lean_stick(JOY_AXIS_RIGHT_X, 0.0)
	check_near(player.yaw_degrees, -90.0, 7.0, "the yaw")
	check(player.position.x > 1.0 and player.position.z < -1.0, "the player runs a curve")
	for is_down: bool in [true, false]:
		var tap := InputEventJoypadButton.new()
		tap.button_index = JOY_BUTTON_A
		tap.pressed = is_down
		Input.parse_input_event(tap)
	await seconds(0.2)
	check(player.position.y > 0.5, "a tap within one frame jumps")
