extends Node3D
## The base of each test file. Each method named test_* runs on a new one, in an empty scene.

const PLAYER: PackedScene = preload("res://addons/strafelab/player.tscn")
const GAP: float = 0.006  # The player keeps about 3 mm from a surface.

var failures: PackedStringArray = []
## All that Godot has printed as an error. Any that a test leaves here fails it.
var errors: Array[String] = []


func check(holds: bool, what: String) -> void:
	if not holds:
		failures.append(what)


func check_near(value: float, expected: float, error: float, what: String) -> void:
	check(absf(value - expected) <= error, "%s is %f, and not %f" % [what, value, expected])


## Checks that there has been one message, with each of these parts.
func check_message(parts: PackedStringArray) -> void:
	check(errors.size() == 1, "there is one message, and not %s" % [errors])
	for part: String in parts:
		check(part in "".join(errors), "%s has '%s'" % [errors, part])
	errors.clear()


func seconds(time: float) -> void:
	await get_tree().create_timer(time).timeout


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func add_body(shape: Shape3D, at: Vector3, body: CollisionObject3D = null) -> CollisionObject3D:
	var made: CollisionObject3D = body if body != null else StaticBody3D.new()
	var holder := CollisionShape3D.new()
	holder.shape = shape
	made.add_child(holder)
	made.position = at
	add_child(made)
	return made


## Its top is at 0.
func add_floor() -> CollisionObject3D:
	return add_body(box(Vector3(64, 1, 64)), Vector3(0, -0.5, 0))


func add_player(at := Vector3.ZERO, manual: bool = false) -> StrafelabPlayer:
	var player: StrafelabPlayer = PLAYER.instantiate()
	player.position = at
	player.manual = manual
	player.tuning = StrafelabTuning.new()
	add_child(player)
	return player


func hold(action: String, time: float) -> void:
	Input.action_press("strafelab_" + action)
	await seconds(time)
	Input.action_release("strafelab_" + action)


## Where the player's feet first touch something, when dropped by hand.
func drop(player: StrafelabPlayer, from: Vector3) -> float:
	player.teleport(from)
	player.velocity = Vector3.ZERO
	var command := StrafelabCommand.new()
	for tick: int in 150:
		player.step(command)
		if player.is_on_floor():
			break
	return player.position.y
