@tool
class_name StrafelabSettings
extends Resource
## All of a [StrafelabTuning] but its list of cvars. Make one of those, and not one of these.

@warning_ignore_start("unsafe_method_access")

const _Native := preload("internal/native.gd")

## Whose movement to start from. The cvars that you have changed stay as they are.
@export var preset: String = "default":
	set = _set_preset

## The length of one unit. At 0.0254 the player is 1.42 m tall; at 0.032, 1.79 m.
@export_range(0.001, 1.0, 0.0001, "suffix:m") var metres_per_unit: float = 0.0254:
	set(value):
		metres_per_unit = clampf(value, 0.001, 1.0)
		emit_changed()

## Choose a .cfg or .json file from the lab, to replace this tuning with a copy of it.
@export_custom(PROPERTY_HINT_GLOBAL_FILE, "*.cfg,*.json", PROPERTY_USAGE_EDITOR)
var import_file: String:
	get:
		return ""
	set(path):
		if not path.is_empty():
			load_file(path)

## The cvars that differ from the preset, by name.
@export_storage var changes: Dictionary[String, float] = {}:
	set(value):
		changes = value.duplicate()
		_apply()

static var _cvar_names: PackedStringArray = []

var _native: RefCounted = _Native.make("Settings")
var _native_preset: RefCounted = _Native.make("Settings")


## Reads a .cfg or .json file from the lab. If it cannot, it says why and returns null.
static func from_file(path: String) -> StrafelabTuning:
	var tuning := StrafelabTuning.new()
	return tuning if tuning.load_file(path) else null


## Replaces this tuning with a file's. If it cannot, it says why, changes nothing and returns false.
func load_file(path: String) -> bool:
	var loaded: RefCounted = _Native.make("Settings")
	if loaded == null:
		return false
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		_Native.say("%s: %s" % [path, error_string(FileAccess.get_open_error())])
		return false
	if not loaded.load(bytes, path):
		_Native.say(_Native.failure())
		return false
	var warnings: String = loaded.get_warnings()
	for warning: String in warnings.split("\n", false):
		_Native.say(warning)

	var text: String = bytes.get_string_from_utf8()
	var named: String = _value_in(text, "preset").to_lower()
	changes = {}
	preset = named if named in _preset_names() else "default"
	var differences: Dictionary[String, float] = {}
	for cvar: String in get_cvar_names():
		if loaded.get_cvar(cvar) != _native_preset.get_cvar(cvar):
			differences[cvar] = loaded.get_cvar(cvar)
	changes = differences
	if _value_in(text, "metres_per_unit").is_valid_float():
		metres_per_unit = _value_in(text, "metres_per_unit").to_float()
	return true


## The names of all the cvars.
func get_cvar_names() -> PackedStringArray:
	if _cvar_names.is_empty() and _native != null:
		_cvar_names = _native.get_cvar_names().split(",")
	return _cvar_names.duplicate()


## A cvar by its name. A switch is 0 or 1, and a choice is its place in the list.
func get_cvar(cvar: String) -> float:
	return _native.get_cvar(cvar) if _native != null else 0.0


## Sets a cvar by its name. For a value that is out of range, it says so and changes nothing.
func set_cvar(cvar: String, value: float) -> void:
	if _native == null:
		return
	var was_model: float = get_cvar("sv_model")
	if not _native.set_cvar(cvar, value):
		_Native.say(_Native.failure())
		return
	if get_cvar(cvar) == _native_preset.get_cvar(cvar):
		changes.erase(cvar)
	else:
		changes[cvar] = get_cvar(cvar)
	if get_cvar("sv_model") != was_model:
		notify_property_list_changed()
	emit_changed()


## The seconds that one tick covers.
func get_tick_length() -> float:
	return _native.get_tick_length() if _native != null else 1.0


func _set_preset(value: String) -> void:
	if _native != null and not _native_preset.reset(value):
		_Native.say(_Native.failure())
		return
	preset = value
	_apply()


func _apply() -> void:
	if _native == null:
		return
	_native.reset(preset)
	for cvar: String in changes:
		if not _native.set_cvar(cvar, changes[cvar]):
			_Native.say(_Native.failure())
	notify_property_list_changed()
	emit_changed()


func _preset_names() -> PackedStringArray:
	return _native.get_preset_names().split(",") if _native != null else PackedStringArray()


## The word after the last use of a key, in .cfg or JSON text.
static func _value_in(text: String, key: String) -> String:
	var pattern := RegEx.create_from_string('(?im)(?:^|[{,;])\\s*"?%s[":\\s]+([\\w.+-]+)' % key)
	var found: Array[RegExMatch] = pattern.search_all(text)
	return "" if found.is_empty() else found[-1].get_string(1)


func _validate_property(property: Dictionary) -> void:
	if property.name == "preset":
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(_preset_names())
	if not Engine.is_editor_hint():
		return
	var name: String = property.name
	var index: int = get_cvar_names().find(name)
	# Godot could not save a change to a .cfg file. "Make Unique" gives a copy that can change.
	var is_cfg: bool = resource_path.get_extension().to_lower() == "cfg"
	if is_cfg or (index >= 0 and not _native.is_read(index)):
		property.usage |= PROPERTY_USAGE_READ_ONLY


func _property_can_revert(property: StringName) -> bool:
	return property in get_cvar_names()


func _property_get_revert(property: StringName) -> Variant:
	if not _property_can_revert(property):
		return null
	return type_convert(_native_preset.get_cvar(property), typeof(get(property)))
