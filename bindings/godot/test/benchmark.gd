extends SceneTree
## Times a tick from GDScript beside `move_and_slide`. Each runs in a circle at 8.128 m/s and 125
## ticks a second, on a flat mesh of 8,192 triangles. Batches alternate, and the quickest counts.

const BATCH: int = 500
const WARM_UP: int = 5  # Physics frames, in which the bodies enter the physics engine.
const ROUNDS: int = 40

var _player: StrafelabPlayer = preload("res://addons/strafelab/player.tscn").instantiate()
var _commands: Array[StrafelabCommand] = []
var _runs: Dictionary[String, Callable] = {"simulate": _simulate, "step": _step}
var _best: Dictionary[String, float] = {}
var _frame: int = 0


func _initialize() -> void:
	var faces := PackedVector3Array()
	for cell: int in 64 * 64:
		var corner := Vector3(cell % 64 - 32, 0, floori(cell / 64.0) - 32) * 2.0
		for offset: Vector2 in [Vector2(0, 0), Vector2(2, 0), Vector2(0, 2), Vector2(2, 0),
				Vector2(2, 2), Vector2(0, 2)]:
			faces.append(corner + Vector3(offset.x, 0, offset.y))
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	_add(StaticBody3D.new(), mesh)

	var box := BoxShape3D.new()
	box.size = Vector3(0.8128, 1.4224, 0.8128)
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4064
	capsule.height = 1.4224
	for shape: Shape3D in [box, capsule]:
		var character := CharacterBody3D.new()
		character.collision_layer = 0
		character.position.y = 0.72
		_add(character, shape)
		_runs["move_and_slide, " + shape.get_class()] = _move_and_slide.bind(character)

	for tick: int in BATCH:
		_commands.append(StrafelabCommand.new())
		_commands[tick].forward = 1.0
		_commands[tick].yaw_degrees = 360.0 * tick / BATCH
	Engine.physics_ticks_per_second = 125
	_player.manual = true
	_player.collision_layer = 0
	_player.tuning = StrafelabTuning.new()
	_player.tuning.tick_rate = 125
	root.add_child(_player)


func _add(body: PhysicsBody3D, shape: Shape3D) -> void:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	root.add_child(body)


func _simulate() -> void:
	for command: StrafelabCommand in _commands:
		_player.simulate(command)


func _step() -> void:
	for command: StrafelabCommand in _commands:
		_player.step(command)


func _move_and_slide(character: CharacterBody3D) -> void:
	var velocity := Vector3(0, -20.32 / 125, -8.128)
	var turn := Basis(Vector3.UP, TAU / BATCH)
	for tick: int in BATCH:
		velocity = turn * velocity
		character.velocity = velocity
		character.move_and_slide()
	assert(character.is_on_floor())


func _physics_process(_delta: float) -> bool:
	_frame += 1
	if _frame <= WARM_UP:
		return false
	for run: String in _runs:
		_runs[run].call()  # So that none pays for the caches that the one before has filled.
		var start: int = Time.get_ticks_usec()
		_runs[run].call()
		var time: float = float(Time.get_ticks_usec() - start) / BATCH
		_best[run] = minf(time, _best[run]) if _best.has(run) else time
	if _frame < WARM_UP + ROUNDS:
		return false
	assert(_player.is_on_floor() and _player.velocity.length() > 8.0)
	for run: String in _best:
		print("%-32s %6.2f µs %6.1f" % [run, _best[run], _best[run] / _best["simulate"]])
	return true
