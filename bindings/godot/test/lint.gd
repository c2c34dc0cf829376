extends SceneTree
## With `-- strict`, writes an override.cfg that makes errors of Godot's warnings, and of untyped
## code. Otherwise it compiles every script of the project.

const PREFIX: String = "debug/gdscript/warnings/"
const ALSO: PackedStringArray = ["untyped_declaration", "unsafe_property_access", "unsafe_method_access"]


func _initialize() -> void:
	if "strict" in OS.get_cmdline_user_args():
		quit(_write_strict_settings())
	else:
		quit(0 if _compiles("res://") else 1)


func _write_strict_settings() -> Error:
	var file := ConfigFile.new()
	file.set_value("debug", "gdscript/warnings/directory_rules", {})
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property.name
		var level: Variant = ProjectSettings.get_setting(setting)
		if setting.begins_with(PREFIX) and level is int:
			if level == 1 or setting.trim_prefix(PREFIX) in ALSO:
				file.set_value("debug", setting.trim_prefix("debug/"), 2)
	return file.save("res://override.cfg")


func _compiles(folder: String) -> bool:
	var all_do: bool = true
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			all_do = all_do and script != null and script.can_instantiate()
	for inner: String in DirAccess.get_directories_at(folder):
		all_do = _compiles(folder.path_join(inner)) and all_do
	return all_do
