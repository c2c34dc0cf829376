class_name StrafelabControls
extends Node
## Turns the keys, the mouse and a controller into a [StrafelabPlayer]'s commands.
##
## For each thing that a player can do, it uses the project's input action if there is one, such
## as [code]move_forward[/code] or [code]jump[/code]. Otherwise it adds an action of its own.

# For each: other names that projects give to the action, and then the default bindings.
const _DEFAULTS: Dictionary[StringName, Dictionary] = {
	&"move_forward": {also = ["forward"], keys = [KEY_W], axis = JOY_AXIS_LEFT_Y, toward = -1},
	&"move_back": {
		also = ["move_backward", "move_backwards", "backward", "back"],
		keys = [KEY_S], axis = JOY_AXIS_LEFT_Y, toward = 1,
	},
	&"move_left": {also = ["left"], keys = [KEY_A], axis = JOY_AXIS_LEFT_X, toward = -1},
	&"move_right": {also = ["right"], keys = [KEY_D], axis = JOY_AXIS_LEFT_X, toward = 1},
	&"look_up": {keys = [KEY_UP], axis = JOY_AXIS_RIGHT_Y, toward = -1},
	&"look_down": {keys = [KEY_DOWN], axis = JOY_AXIS_RIGHT_Y, toward = 1},
	&"look_left": {keys = [KEY_LEFT], axis = JOY_AXIS_RIGHT_X, toward = -1},
	&"look_right": {keys = [KEY_RIGHT], axis = JOY_AXIS_RIGHT_X, toward = 1},
	&"jump": {also = ["move_jump"], keys = [KEY_SPACE], button = JOY_BUTTON_A},
	&"crouch": {also = ["move_crouch", "duck"], keys = [KEY_C, KEY_CTRL], button = JOY_BUTTON_B},
	&"sprint": {also = ["move_sprint", "run"], keys = [KEY_SHIFT], button = JOY_BUTTON_LEFT_STICK},
}
const _HELD_BITS: Dictionary[StringName, int] = {
	&"jump": StrafelabCommand.JUMP,
	&"crouch": StrafelabCommand.CROUCH,
	&"sprint": StrafelabCommand.SPRINT,
}
const _PITCH_LIMIT: float = 89.0

## Degrees for each count of the mouse. Quake's is 0.066.
@export_range(0.001, 1.0, 0.001, "or_greater") var mouse_sensitivity: float = 0.066
## How fast a stick or an arrow key turns the view.
@export_range(0.0, 720.0, 1.0, "suffix:°/s") var turn_speed: float = 180.0
## Whether pushing the mouse or the stick forward looks down.
@export var invert_pitch: bool = false
## Takes the mouse at the start and on a click, and frees it on Esc.
@export var captures_mouse: bool = true
## The project's own names for actions, such as [code]{"jump": "player_hop"}[/code].
@export var actions: Dictionary[StringName, StringName] = {}

var _in_use: Dictionary[StringName, StringName] = {}
var _mouse_turn := Vector2.ZERO
var _tapped: int = 0  # Keys that have gone down since the last tick.


func _ready() -> void:
	for action: StringName in _DEFAULTS:
		_in_use[action] = _find_or_add(action)
	var player := get_parent() as StrafelabPlayer
	if captures_mouse and player != null and not player.manual:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


# Not _unhandled_input: a crosshair in the middle of the screen would swallow the motion.
func _input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_mouse_turn += motion.screen_relative * mouse_sensitivity
	for action: StringName in _HELD_BITS:
		if event.is_action_pressed(_in_use[action]):
			_tapped |= _HELD_BITS[action]


func _unhandled_input(event: InputEvent) -> void:
	if not captures_mouse:
		return
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel") and event is InputEventKey:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## Turns the player's view by what the mouse and the stick did. Call it once a frame.
func turn(player: StrafelabPlayer, delta: float) -> void:
	var stick := Vector2(_axis(&"look_left", &"look_right"), _axis(&"look_up", &"look_down"))
	var degrees: Vector2 = _mouse_turn + stick * turn_speed * delta
	_mouse_turn = Vector2.ZERO
	player.yaw_degrees = wrapf(player.yaw_degrees - degrees.x, -180.0, 180.0)
	var pitch: float = player.pitch_degrees + (degrees.y if invert_pitch else -degrees.y)
	player.pitch_degrees = clampf(pitch, -_PITCH_LIMIT, _PITCH_LIMIT)


## The command for the next tick. A key that was tapped since the last one counts as held.
func read_command(player: StrafelabPlayer) -> StrafelabCommand:
	var command := StrafelabCommand.new()
	command.forward = _axis(&"move_back", &"move_forward")
	command.side = _axis(&"move_left", &"move_right")
	command.pitch_degrees = player.pitch_degrees
	command.yaw_degrees = player.yaw_degrees
	command.held = _tapped
	_tapped = 0
	for action: StringName in _HELD_BITS:
		if Input.is_action_pressed(_in_use[action]):
			command.held |= _HELD_BITS[action]
	return command


func _axis(negative: StringName, positive: StringName) -> float:
	return Input.get_axis(_in_use[negative], _in_use[positive])


func _find_or_add(action: StringName) -> StringName:
	var defaults: Dictionary = _DEFAULTS[action]
	var own := StringName("strafelab_" + action)
	var other_names: Array = defaults.get("also", [])
	for candidate: StringName in [actions.get(action, action), action] + other_names + [own]:
		if InputMap.has_action(candidate):
			return candidate

	InputMap.add_action(own, 0.2)
	for key: Key in defaults["keys"]:
		var press := InputEventKey.new()
		press.physical_keycode = key
		InputMap.action_add_event(own, press)
	if defaults.has("axis"):
		var motion := InputEventJoypadMotion.new()
		motion.device = -1
		motion.axis = defaults.axis
		motion.axis_value = defaults.toward
		InputMap.action_add_event(own, motion)
	else:
		var button := InputEventJoypadButton.new()
		button.device = -1
		button.button_index = defaults.button
		InputMap.action_add_event(own, button)
	return own
