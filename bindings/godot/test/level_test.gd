extends "case.gd"
## The level follows the scene, and its marks work.


func test_bodies_that_come_go_and_change() -> void:
	add_floor()
	var block: CollisionObject3D = add_body(box(Vector3.ONE * 2), Vector3.ZERO)
	var holder: CollisionShape3D = block.get_child(0)
	var player: StrafelabPlayer = add_player(Vector3.UP * 5, true)
	var changes: Array[Array] = [
		["at first", func() -> void: pass, 1.0],
		["disabled", func() -> void: holder.disabled = true, 0.0],
		["enabled", func() -> void: holder.disabled = false, 1.0],
		["resized", func() -> void: (holder.shape as BoxShape3D).size.y = 4.0, 2.0],
		["moved", func() -> void: block.position.y = 1.0, 3.0],
		["scaled", func() -> void: block.scale = Vector3.ONE * 0.5, 2.0],
		["off the layer", func() -> void: block.collision_layer = 2, 0.0],
		["on the layer", func() -> void: block.collision_layer = 1, 2.0],
		["not processed", func() -> void: block.process_mode = PROCESS_MODE_DISABLED, 0.0],
		["processed", func() -> void: block.process_mode = PROCESS_MODE_INHERIT, 2.0],
		["freed", func() -> void: block.free(), 0.0],
		["added", func() -> void: add_body(box(Vector3.ONE), Vector3.ZERO), 0.5],
	]
	for change: Array in changes:
		var what: String = change[0]
		var apply: Callable = change[1]
		var top: float = change[2]
		player.teleport(Vector3.UP * 5)
		apply.call()
		await seconds(0.1)
		check_near(drop(player, Vector3.UP * 5), top, GAP, "the top when " + what)


func test_a_static_body_that_is_freed_is_gone_at_once() -> void:
	add_floor()
	var block: Node = add_body(box(Vector3.ONE * 2), Vector3.ZERO)
	var player: StrafelabPlayer = add_player(Vector3.UP * 2, true)
	check_near(drop(player, Vector3.UP * 2), 1.0, GAP, "the height on the block")
	block.free()
	check_near(drop(player, Vector3.UP * 2), 0.0, GAP, "the height without it")


func test_the_player_can_leave_the_tree_and_come_back() -> void:
	add_floor()
	var player: StrafelabPlayer = add_player(Vector3.UP)
	player.landed.connect(func(_speed: float) -> void: remove_child(player), CONNECT_ONE_SHOT)
	await seconds(1.0)
	check(not player.is_inside_tree(), "the handler has run")
	player.position = Vector3(3, 1, 0)
	add_child(player)
	await seconds(1.0)
	check(player.position.distance_to(Vector3(3, 0, 0)) < GAP, "it lands at %s" % player.position)


func _move(body: Node3D, property: NodePath, goal: Variant, time: float) -> void:
	var tween: Tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(body, property, goal, time)


func test_an_animatable_body_carries() -> void:
	var lift: Node3D = add_body(box(Vector3(3, 1, 3)), Vector3(0, -0.5, 0), AnimatableBody3D.new())
	var player: StrafelabPlayer = add_player()
	await seconds(0.3)
	for goal: Vector3 in [Vector3(4, 5.5, 1), Vector3(-2, -3.5, 0)]:
		_move(lift, ^"position", goal, 2.0)
		for frame: int in 22:
			await seconds(0.1)
			check(player.get_floor_body() == lift, "the player stays on the lift")
		check_near(player.position.distance_to(goal + Vector3.UP * 0.5), 0.0, GAP, "the drift")


func test_a_turntable_turns_the_view() -> void:
	var table: Node3D = add_body(box(Vector3(9, 1, 9)), Vector3(0, -0.5, 0), AnimatableBody3D.new())
	var player: StrafelabPlayer = add_player(Vector3(2, 0, 0))
	await seconds(0.3)
	_move(table, ^"rotation:y", PI / 2.0, 2.0)
	await seconds(2.3)
	check_near(player.yaw_degrees, 90.0, 0.1, "the yaw")
	check_near(player.position.distance_to(Vector3(0, 0, -2)), 0.0, 0.02, "the drift")


func test_an_animatable_body_pushes_and_squeezes() -> void:
	add_floor()
	add_body(box(Vector3(1, 4, 4)), Vector3(6.5, 2, 0))
	var door: Node3D = add_body(box(Vector3(1, 4, 4)), Vector3(-2, 2, 0), AnimatableBody3D.new())
	var player: StrafelabPlayer = add_player()
	var squeezers: Array[Node3D] = []
	player.squeezed.connect(func(by: Node3D) -> void: squeezers.append(by))
	await seconds(0.1)
	_move(door, ^"position:x", 2.0, 1.0)
	await seconds(1.2)
	# As in Quake, a push is by the whole of the door's move in that tick.
	var gap: float = player.position.x - 0.4064 - 2.5
	check(gap > 0.0 and gap < GAP + 4.0 / 72.0, "the gap from the door is %f" % gap)
	check(squeezers.is_empty(), "there is room")
	_move(door, ^"position:x", 5.0, 1.0)
	await seconds(1.2)
	check(door in squeezers, "the door squeezes")
	check(player.position.x < 6.0, "the player is not pushed through the wall")


func test_a_ladder_by_its_group() -> void:
	add_floor()
	add_body(box(Vector3(2, 20, 1)), Vector3(0, 10, -2)).add_to_group("ladder")
	var player: StrafelabPlayer = add_player()
	player.pitch_degrees = 45.0
	await hold("move_forward", 1.5)
	check(player.position.y > 3.0, "the player climbs, to %f" % player.position.y)


func test_a_slick_floor_by_its_metadata() -> void:
	add_floor().set_meta("slick", true)
	var player: StrafelabPlayer = add_player()
	await seconds(0.2)
	player.velocity = Vector3(5, 0, 0)
	await seconds(1.0)
	check_near(player.velocity.x, 5.0, 0.01, "the speed")


func test_water_by_an_area() -> void:
	add_floor()
	add_body(box(Vector3(4, 4, 4)), Vector3(0, 2, 0), Area3D.new()).add_to_group("water")
	var player: StrafelabPlayer = add_player(Vector3.UP * 5)
	var heard: Array[String] = []
	player.entered_water.connect(func() -> void: heard.append("in"))
	player.left_water.connect(func() -> void: heard.append("out"))
	await seconds(2.0)
	check(player.get_water_level() == 3, "the eyes are under water")
	await hold("move_forward", 1.5)
	check(heard == ["in", "out"], "the signals are %s" % [heard])
