@tool
class_name StrafelabTuningLoader
extends ResourceFormatLoader
## Lets a .cfg file from the lab be loaded, or dragged onto a player, as a [StrafelabTuning].


func _get_recognized_extensions() -> PackedStringArray:
	return ["cfg"]


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"StrafelabSettings", &"StrafelabTuning"]


func _get_resource_type(path: String) -> String:
	return "Resource" if _is_tuning(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "StrafelabTuning" if _is_tuning(path) else ""


func _load(path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	if not _is_tuning(path):
		return ERR_FILE_UNRECOGNIZED
	var tuning: StrafelabTuning = StrafelabSettings.from_file(path)
	if tuning == null:
		return ERR_PARSE_ERROR
	return tuning


## Godot's own .cfg files have "=" after a key, and the lab's do not.
static func _is_tuning(path: String) -> bool:
	if path.get_extension().to_lower() != "cfg":
		return false
	var command := RegEx.create_from_string("(?im)^\\s*(preset|(sv|cl)_\\w+)[ \\t]+[^=\\s]")
	return command.search(FileAccess.get_file_as_string(path)) != null
