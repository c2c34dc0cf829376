extends Node
## Added to the demo as an autoload, it prints what the player does, for the script `run` to read.

var _said: Dictionary[String, bool] = {}
var _frames: int = 0


func _process(_delta: float) -> void:
	var player: StrafelabPlayer = get_tree().current_scene.get_node(^"Player")
	var crate: Node3D = get_tree().current_scene.get_node(^"Crate")
	_frames += 1
	_say_once("standing", player.is_on_floor() and _frames > 10)
	_say_once("pushed the crate", crate.position.z < -5.0)
	_say_once("jumped", player.position.y > 0.6 and player.velocity.y > 0.0)
	_say_once("crouched", player.is_crouched())
	_say_once("looked right and up", player.yaw_degrees < -3.0 and player.pitch_degrees > 1.0)
	_say_once("freed the mouse", Input.mouse_mode == Input.MOUSE_MODE_VISIBLE)


func _say_once(what: String, holds: bool) -> void:
	if holds and not _said.has(what):
		_said[what] = true
		print("player: ", what)
