@tool
extends Object
## Makes the native library's objects, and prints the add-on's messages.
##
## No script names a native class as a type. If the library were missing, each such script would
## fail to parse, and so would each of the user's scripts that names one of ours.

static var _has_said_missing: bool = false


## Returns a StrafelabNativeSettings, World or Player, or null if the library is missing.
static func make(kind: String) -> RefCounted:
	if ClassDB.class_exists("StrafelabNative" + kind):
		return ClassDB.instantiate("StrafelabNative" + kind)
	if not _has_said_missing:
		_has_said_missing = true
		say(
			"the native library is not loaded, so the player cannot move. Unzip the whole add-on"
			+ " as addons/strafelab, and restart Godot. It runs on 64-bit x86 Linux and Windows."
		)
	return null


## Why the last call to the library failed.
static func failure() -> String:
	return make("Failure").call(&"get_message")


## Unlike push_error, this reaches the editor's Output panel from a running game.
static func say(message: String) -> void:
	printerr("strafelab: ", message)
