class_name StrafelabPlayer
extends AnimatableBody3D
## A first-person player with Quake's movement. Put [code]player.tscn[/code] in a level, and play.
##
## The node's origin is at the feet. It is a box that never turns; [member camera] does. The
## player collides with all that is on the layers of its [member CollisionObject3D.collision_mask].

@warning_ignore_start("unsafe_method_access")

## The player has jumped.
signal jumped
## The player has landed, at this many metres a second downward.
signal landed(speed: float)
## The player has run into a wall at this speed. Leaning on one or sliding along it is no hit.
signal hit_wall(speed: float, normal: Vector3)
## The player has bounced off a wall or a floor.
signal bounced
signal entered_water
signal left_water
## The player has no room. [param by] is the moving body that has closed in, or null.
signal squeezed(by: Node3D)

# The bits of strafelab.h.
enum _Event {
	JUMPED = 1, LANDED = 2, HIT_WALL = 4, BOUNCED = 8, ENTERED_WATER = 16, LEFT_WATER = 32,
	SQUEEZED = 64,
}

const _Native := preload("internal/native.gd")
const _Level := preload("internal/level.gd")

const _GROUND: int = -1  # The index of the contact that the player stands on.
const _FLOOR_LIMIT: float = 0.7  # A surface whose normal has less y cannot be stood on.
const _LONGEST_FRAME: float = 0.25  # After a longer pause the player does not catch up.
const _PATIENCE: int = 30  # Physics frames before an empty level is reported.

## The movement. Without one, it is the [code]default[/code] preset.
@export var tuning: StrafelabTuning:
	set = _set_tuning
## If true, the player moves only when you call [method step].
@export var manual: bool = false
## The most force with which the player pushes a [RigidBody3D].
@export_range(0.0, 5000.0, 1.0, "or_greater", "suffix:N") var push_force: float = 800.0
## The speed that the player pushes a [RigidBody3D] up to.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m/s") var push_speed: float = 2.5

## Where the player looks, as a camera's [code]rotation_degrees.y[/code]. Turning the node sets it.
var yaw_degrees: float = 0.0
## Where the player looks, as a camera's [code]rotation_degrees.x[/code].
var pitch_degrees: float = 0.0
## In metres a second. On a moving body it is relative to that. Setting it is [method launch].
var velocity: Vector3:
	get:
		return _native.get_velocity() if _native != null else Vector3.ZERO
	set(value):
		launch(value)

## Has the view's bob, lean and smoothed stairs. Attach a gun or a ray to it.
@onready var camera: Camera3D = get_node_or_null(^"Camera3D")
## The keys, the mouse and the controller.
@onready var controls: StrafelabControls = get_node_or_null(^"Controls")
@onready var _box: CollisionShape3D = get_node_or_null(^"CollisionShape3D")

var _native: RefCounted = _Native.make("Player")
var _settings: StrafelabTuning  # `tuning`, or the default.
var _level: _Level
var _movers: Array = []  # The same array as `_level.lively`, which is quicker to reach here.
var _is_placed: bool = false  # Whether the native player is in `_level`.
var _shown_at := Vector3.INF  # Where this script last put the node.
var _shown_crouched: bool = false
var _spare: float = 0.0  # Seconds that no tick has covered yet.
var _touched: Array[int] = []
var _empty_frames: int = 0


func _init() -> void:
	sync_to_physics = false
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	process_physics_priority = 1000  # After whatever moves the level's bodies.
	_set_tuning(null)
	if _native != null:
		# So that `velocity` can be set before there is a level.
		var nothing: RefCounted = _Native.make("World")
		nothing.build(_settings.metres_per_unit)
		_native.spawn(nothing, Vector3.ZERO)


func _ready() -> void:
	_resize_box()


func _exit_tree() -> void:
	_level = null
	_is_placed = false


func _physics_process(_delta: float) -> void:
	if _level == null:
		return
	_level.check_some(_touched)
	_touched.clear()
	if not manual:
		_level.read_poses()
	if _empty_frames >= 0:
		_empty_frames += 1
		if _empty_frames == _PATIENCE and _level.is_empty():
			_Native.say(
				"%s has nothing to stand on. Give the level collision on a layer" % get_path()
				+ " of its mask: a StaticBody3D with a shape, a GridMap, or CSG with Use Collision."
			)


# Ticks are played here, and not in _physics_process, so that each has the newest keys and angles.
func _process(delta: float) -> void:
	if not _prepare():
		return
	if manual:
		_show()
		update_camera()
		return
	if controls != null:
		controls.turn(self, delta)
	if _empty_frames >= 0 and not _level.is_empty():
		_empty_frames = -1
	if _empty_frames < 0:
		_play_frame(minf(delta, _LONGEST_FRAME))
	if _level != null:
		_show()
		update_camera(_spare / _settings.get_tick_length())


## Plays one tick, moves the node, pushes what is in the way and emits the signals.
## Moving bodies go from where they were at the last tick to where their nodes are now.
func step(command: StrafelabCommand) -> void:
	if not _prepare():
		return
	yaw_degrees = command.yaw_degrees
	pitch_degrees = command.pitch_degrees
	_level.move_to_nodes(true)
	_tick(command)
	if _level != null:
		_show()


## Plays one tick to the same result as [method step], but changes no node and emits no signal.
## It is for playing ticks again after [method load_state], and is several times as quick.
func simulate(command: StrafelabCommand) -> void:
	if not _is_placed or _movers:
		if not _prepare():
			return
		_level.move_to_nodes(true)
	if _native.step(
		command.forward, command.side, command.pitch_degrees, command.yaw_degrees, command.held
	) < 0:
		_Native.say(_Native.failure())


## The player's state, as the bytes of the C++ library's [code]save_player[/code].
func save_state() -> PackedByteArray:
	return _native.save() if _prepare() else PackedByteArray()


## Goes back to a saved state. Put the level's moving bodies back first. For damaged bytes it
## says so, changes nothing and returns false.
func load_state(bytes: PackedByteArray) -> bool:
	if not _prepare() or not _succeeded(_native.load(bytes)):
		return false
	_level.move_to_nodes(false)
	_show()
	return true


## A hash of what [method save_state] gives. Compare it only within one release.
func get_state_hash() -> int:
	return _native.get_hash() if _prepare() else 0


## Sets a velocity that neither the ground nor a ladder takes away.
func launch(new_velocity: Vector3) -> void:
	if _native != null:
		_succeeded(_native.launch(new_velocity))


## Puts the feet at a global position, or at the nearest free spot within [param reach] metres.
## With none, it changes nothing and returns false. The velocity stays.
## Setting the node's position does the same, with no limit on the reach.
func teleport(feet: Vector3, reach: float = 1.0) -> bool:
	if not _prepare() or not _native.teleport(feet, reach):
		return false
	_show()
	return true


func is_on_floor() -> bool:
	return _native != null and _native.get_on_ground() != 0


## Whether the last tick touched a wall, or a slope too steep to stand on.
func is_on_wall() -> bool:
	return get_wall_normal() != Vector3.ZERO


func is_crouched() -> bool:
	return _native != null and _native.get_crouched() != 0


## 0 is dry, 1 has the feet wet, 2 is swimming, and 3 has the eyes under.
func get_water_level() -> int:
	return _native.get_water_level() if _native != null else 0


## Zero in the air.
func get_floor_normal() -> Vector3:
	return _native.get_contact_normal(_GROUND) if _native != null else Vector3.ZERO


## The node that the player stands on, or null.
func get_floor_body() -> Node3D:
	return _level.node_of(_contact_id(_GROUND)) if _level != null else null


## Zero unless [method is_on_wall].
func get_wall_normal() -> Vector3:
	for i: int in _contact_count():
		var normal: Vector3 = _native.get_contact_normal(i)
		if absf(normal.y) < _FLOOR_LIMIT:
			return normal
	return Vector3.ZERO


## Looks for changes in all of the level now. Otherwise a change is found within a few frames.
func refresh_level() -> void:
	if _prepare():
		_level.check_all()
		_prepare()


## Places the camera. [param blend] goes from 0, where the last tick began, to 1, where it ended.
func update_camera(blend: float = 1.0) -> void:
	if camera != null and _is_placed:
		camera.global_transform = _native.get_camera(pitch_degrees, yaw_degrees, blend)


func _set_tuning(value: StrafelabTuning) -> void:
	tuning = value
	if _settings != null:
		_settings.changed.disconnect(_resize_box)
	_settings = value if value != null else StrafelabTuning.new()
	_settings.changed.connect(_resize_box)
	_resize_box()
	if _native != null:
		_native.set_settings(_settings._native)


## Brings the library up to date with the scene and the node. Returns false if it cannot play.
func _prepare() -> bool:
	if _native == null or not is_inside_tree():
		return false
	if _level == null:
		_level = _Level.new(self)
		_movers = _level.lively
		_empty_frames = 0
	var is_rescaled: bool = _level.metres_per_unit != _settings.metres_per_unit
	_level.update(_settings.metres_per_unit)

	if not global_basis.is_equal_approx(Basis.IDENTITY):
		yaw_degrees = global_rotation_degrees.y
		global_basis = Basis.IDENTITY
	if is_rescaled or not _is_placed:
		var kept: Vector3 = velocity
		_is_placed = _native.spawn(_level.world, global_position)
		if not _is_placed:
			_Native.say("%s cannot start: %s" % [get_path(), _Native.failure()])
			_native = null
			_level = null
			return false
		if kept != Vector3.ZERO:
			launch(kept)
		_show()
	elif global_position != _shown_at:
		_succeeded(_native.teleport(global_position, INF))
		_show()
	return true


func _play_frame(delta: float) -> void:
	_level.begin_frame(Engine.get_physics_interpolation_fraction())
	_spare += delta
	# A signal's handler may take the player out of the tree, move it, or change the tuning.
	while _spare >= _settings.get_tick_length() and not manual and _prepare():
		_spare -= _settings.get_tick_length()
		_level.move_for_tick(clampf(1.0 - _spare / delta, 0.0, 1.0))
		_tick(controls.read_command(self) if controls != null else _idle_command())


func _idle_command() -> StrafelabCommand:
	var command := StrafelabCommand.new()
	command.yaw_degrees = yaw_degrees
	command.pitch_degrees = pitch_degrees
	return command


func _tick(command: StrafelabCommand) -> void:
	var events: int = _native.step(
		command.forward, command.side, command.pitch_degrees, command.yaw_degrees, command.held
	)
	if not _succeeded(events >= 0):
		return
	yaw_degrees += _native.get_turned()
	for i: int in _contact_count():
		var id: int = _contact_id(i)
		if id not in _touched:
			_touched.append(id)
		var rigid := _level.node_of(id) as RigidBody3D
		if rigid != null:
			var normal: Vector3 = _native.get_contact_normal(i)
			_push(rigid, normal)
	if events != 0:
		_show()
		_emit_signals(events)


func _push(body: RigidBody3D, normal: Vector3) -> void:
	if absf(normal.y) >= _FLOOR_LIMIT:
		return
	var direction: Vector3 = -Vector3(normal.x, 0.0, normal.z).normalized()
	# The node's own `linear_velocity` lacks the impulses since the last physics frame.
	var moving: Vector3 = PhysicsServer3D.body_get_state(
		body.get_rid(), PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY
	)
	var needed: float = body.mass * (push_speed - moving.dot(direction))
	var most: float = push_force * _settings.get_tick_length()
	body.apply_central_impulse(direction * clampf(needed, 0.0, most))


func _emit_signals(events: int) -> void:
	# A handler that teleports the player would clear these.
	var landing_speed: float = _native.get_landing_speed()
	var impact_speed: float = _native.get_impact_speed()
	var wall_normal: Vector3 = get_wall_normal()
	var squeezer: int = _native.get_squeezed_by()
	var squeezed_by: Node3D = _level.node_of(squeezer)
	if events & _Event.LANDED:
		landed.emit(landing_speed)
	if events & _Event.JUMPED:
		jumped.emit()
	if events & _Event.HIT_WALL:
		hit_wall.emit(impact_speed, wall_normal)
	if events & _Event.BOUNCED:
		bounced.emit()
	if events & _Event.ENTERED_WATER:
		entered_water.emit()
	if events & _Event.LEFT_WATER:
		left_water.emit()
	if events & _Event.SQUEEZED:
		squeezed.emit(squeezed_by)


func _show() -> void:
	global_position = _native.get_feet()
	_shown_at = global_position
	if is_crouched() != _shown_crouched:
		_resize_box()


func _resize_box() -> void:
	_shown_crouched = is_crouched()
	if _box == null or _box.shape is not BoxShape3D:
		return
	var width: float = _settings.sv_boxwidth
	var height: float = _settings.sv_boxheight
	if _shown_crouched:
		height = minf(height, _settings.sv_duckheight)
	var size: Vector3 = Vector3(width, height, width) * _settings.metres_per_unit
	(_box.shape as BoxShape3D).size = size
	_box.position.y = size.y / 2.0


func _contact_count() -> int:
	return _native.get_contact_count() if _native != null else 0


func _contact_id(index: int) -> int:
	return _native.get_contact_body(index)


func _succeeded(result: Variant) -> bool:
	if not result:
		_Native.say(_Native.failure())
	return result
