extends SceneTree
## Runs every test of the files *_test.gd beside it.

const Case := preload("case.gd")


class ErrorLog extends Logger:
	var lines: Array[String] = []

	func _log_message(message: String, is_error: bool) -> void:
		if is_error:
			lines.append(message)

	func _log_error(
		_function: String, file: String, line: int, code: String, reason: String,
		_notifies: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		lines.append("%s:%d: %s %s" % [file, line, code, reason])


func _initialize() -> void:
	var errors := ErrorLog.new()
	OS.add_logger(errors)
	await process_frame
	var count: int = 0
	var failed: int = 0
	for file: String in DirAccess.get_files_at("res://test"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://test".path_join(file))
		failed += 0 if script.can_instantiate() else 1
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_"):
				count += 1
				failed += 0 if await _passes(script, test, errors) else 1
	print("%d tests, of which %d failed" % [count, failed])
	quit(0 if count > 0 and failed == 0 else 1)


# These tests run far faster than real time. On a busy machine Godot's worker threads would fall
# behind, and Jolt would run out of jobs and warn. So each frame waits for them to catch up.
func _physics_process(_delta: float) -> bool:
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass, true))
	return false


func _passes(script: GDScript, test: String, errors: ErrorLog) -> bool:
	var case: Case = script.new()
	errors.lines.clear()
	case.errors = errors.lines
	case.name = "Case"
	root.add_child(case)
	await case.call(test)
	var failures: PackedStringArray = case.failures
	case.queue_free()
	await process_frame
	await process_frame
	failures.append_array(errors.lines)
	for failure: String in failures:
		print("FAILED %s: %s" % [test, failure])
	return failures.is_empty()
