extends Node3D
## Moves the lift, works the jump pad and shows the player's speed.

@onready var _player: StrafelabPlayer = $Player
@onready var _lift: AnimatableBody3D = $Lift
@onready var _speed: Label = $Speed


func _ready() -> void:
	var tween: Tween = create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(_lift, "position:y", 5.9, 3.0).set_delay(2.0)
	tween.tween_property(_lift, "position:y", _lift.position.y, 3.0).set_delay(2.0)


func _process(_delta: float) -> void:
	_speed.text = "%.1f m/s" % Vector2(_player.velocity.x, _player.velocity.z).length()


func _on_jump_pad_body_entered(body: Node3D) -> void:
	if body == _player:
		_player.launch(Vector3(5.0, 18.0, -8.5))
