extends "case.gd"
## Stepping by hand. reference.cpp has the same level and commands, and wrote reference.json.


func _command_at(tick: int) -> StrafelabCommand:
	var command := StrafelabCommand.new()
	command.forward = 1.0
	command.side = floori(tick / 50.0) % 3 - 1
	command.held = StrafelabCommand.JUMP if tick % 90 < 20 else 0
	command.held |= StrafelabCommand.CROUCH if tick % 400 > 340 else 0
	command.yaw_degrees = tick % 720 / 2.0
	return command


func test_every_preset_has_the_bits_of_the_cpp_library() -> void:
	add_floor().name = "Floor"
	add_body(box(Vector3(8, 0.25, 2)), Vector3(0, 0.125, -4)).name = "Step"
	add_body(box(Vector3(32, 4, 1)), Vector3(0, 2, -8)).name = "North"
	add_body(box(Vector3(1, 4, 32)), Vector3(-8, 2, 0)).name = "West"
	var expected: Dictionary = (load("res://test/reference.json") as JSON).data
	check(expected.size() >= 15, "there are presets")
	for preset: String in expected:
		var player: StrafelabPlayer = add_player(Vector3.UP, true)
		player.tuning.preset = preset
		for tick: int in 1000:
			player.step(_command_at(tick))
		check(player.save_state().hex_encode() == str(expected[preset]), preset + " is the same")
		player.free()


func test_ticks_on_a_lift_play_again_to_the_same_bits() -> void:
	var lift := AnimatableBody3D.new()
	lift.sync_to_physics = false
	add_body(box(Vector3(60, 1, 60)), Vector3.DOWN, lift)
	var place_lift := func(tick: int) -> void:
		lift.transform = Transform3D(Basis(Vector3.UP, tick * 0.002), Vector3(0, tick * 0.01 - 1, 0))
	var player: StrafelabPlayer = add_player(Vector3.ZERO, true)
	var saved := PackedByteArray()
	for tick: int in 300:
		place_lift.call(tick)
		player.step(_command_at(tick))
		if tick == 170:
			saved = player.save_state()
	var first: int = player.get_state_hash()
	var height: float = player.position.y
	check(height > 2.4, "the lift has carried the player")

	place_lift.call(170)
	check(player.load_state(saved) and player.get_state_hash() != first, "it goes back")
	for tick: int in range(171, 300):
		place_lift.call(tick)
		player.simulate(_command_at(tick))
	check(player.get_state_hash() == first, "it comes to the same state")
	await seconds(0.1)
	check(player.position.y == height, "the node follows in the next frame")


func test_damaged_bytes_and_commands_change_nothing() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player(Vector3.UP, true)
	var saved: PackedByteArray = player.save_state()
	for bytes: PackedByteArray in [PackedByteArray(), saved.slice(0, 20)]:
		check(not player.load_state(bytes), "they are refused")
		check_message(["strafelab: "])
	var command := StrafelabCommand.new()
	command.yaw_degrees = NAN
	player.step(command)
	check_message(["the command"])
	check(player.save_state() == saved, "the state is as it was")
	await seconds(0.1)
	check(player.camera.global_transform.is_finite(), "the camera is sound")
