extends RefCounted
## One player's copy of the scene's collision, which follows the scene.
##
## Static bodies are built together into the library's static world. One that is added later, or
## that changes or moves, becomes a mover of its own, so that the rest need not be built again.

@warning_ignore_start("unsafe_method_access")

const Native := preload("native.gd")
const Body := preload("body.gd")
const Piece := preload("piece.gd")

# The library's world ends this many units from the origin.
const _REACH: float = 131072.0
# Godot does not signal that a body has changed, so they are checked in turn, this many a frame.
const _CHECKS_PER_FRAME: int = 64
# A body that moves more metres than this in one physics frame has teleported, and pushes nobody.
const _LONGEST_MOVE: float = 4.0

var world: RefCounted = Native.make("World")
## Zero until the first `update`.
var metres_per_unit: float = 0.0
## The movers whose pose is read in every physics frame.
var lively: Array[Body] = []

var _player: PhysicsBody3D
var _bodies: Dictionary[int, Body] = {}
var _ids: Dictionary[Node, int] = {}
var _to_read: Dictionary[int, Body] = {}
var _to_check: Array[int] = []
var _needs_build: bool = true


func _init(player: PhysicsBody3D) -> void:
	_player = player
	var tree: SceneTree = player.get_tree()
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	for node: Node in tree.root.find_children("*", "Node3D", true, false):
		_on_node_added(node)


func is_empty() -> bool:
	for id: int in _bodies:
		if not _bodies[id].pieces.is_empty():
			return false
	return true


## The node that a contact names, or null.
func node_of(id: int) -> Node3D:
	return _bodies[id].node if _bodies.has(id) else null


## Looks for changes in the next few bodies, and in those that are given.
func check_some(touched: Array[int]) -> void:
	if _to_check.is_empty():
		_to_check.assign(_bodies.keys())
	for i: int in mini(_CHECKS_PER_FRAME, _to_check.size()):
		var id: int = _to_check.pop_back()
		_check(id)
	for id: int in touched:
		_check(id)


func check_all() -> void:
	for id: int in _bodies:
		_check(id)


## Gives the library all that has been found to be new or changed.
func update(scale: float) -> void:
	if _needs_build or scale != metres_per_unit:
		_build(scale)
	elif not _to_read.is_empty():
		for id: int in _to_read:
			_drop_mover(_to_read[id])
			_add_mover(_to_read[id])
		_to_read.clear()


## Reads where the movers are, once in each physics frame.
func read_poses() -> void:
	for body: Body in lively:
		body.previous_pose = body.pose
		body.pose = body.read_pose()
		if body.pose.origin.distance_to(body.previous_pose.origin) > _LONGEST_MOVE:
			body.jump_to(body.pose)
			_move(body, body.pose, false)


## Starts a drawn frame, which is `fraction` of the way from one physics frame to the next.
func begin_frame(fraction: float) -> void:
	for body: Body in lively:
		body.frame_start = body.frame_end
		body.frame_end = _between(body.previous_pose, body.pose, fraction)


## Sends the movers on, for a tick that ends `share` of the way through the drawn frame.
func move_for_tick(share: float) -> void:
	for body: Body in lively:
		_move(body, _between(body.frame_start, body.frame_end, share), true)


## Sends the movers to where their nodes are now.
func move_to_nodes(pushes: bool) -> void:
	for body: Body in lively:
		var from: Vector3 = body.pose.origin
		body.jump_to(body.read_pose())
		_move(body, body.pose, pushes and from.distance_to(body.pose.origin) <= _LONGEST_MOVE)


static func _between(from: Transform3D, to: Transform3D, share: float) -> Transform3D:
	if from.basis == to.basis:
		return Transform3D(to.basis, from.origin.lerp(to.origin, share))
	return from.interpolate_with(to, share)


func _move(body: Body, pose: Transform3D, pushes: bool) -> void:
	world.move(body.id, pose.origin, pose.basis.get_rotation_quaternion(), pushes)


func _on_node_added(node: Node) -> void:
	# A node of a scene that is still entering the tree is both found and signalled.
	if node == _player or _ids.has(node) or not node.is_inside_tree() or not Body.can_read(node):
		return
	if _player.is_ancestor_of(node):
		return
	# A saved player has the number of its floor, so that must be the same in every run.
	var id: int = str(node.get_path()).hash()
	while id == 0 or _bodies.has(id):
		id = (id + 1) & 0xFFFFFFFF
	_ids[node] = id
	_bodies[id] = Body.new(node as Node3D, id, _player)
	_to_read[id] = _bodies[id]


func _on_node_removed(node: Node) -> void:
	if not _ids.has(node):
		return
	var body: Body = _bodies[_ids[node]]
	_take_out(body)
	_to_read.erase(body.id)
	_bodies.erase(body.id)
	_ids.erase(node)


func _check(id: int) -> void:
	if not _bodies.has(id) or _to_read.has(id):
		return
	var body: Body = _bodies[id]
	var is_solid: bool = not body.pieces.is_empty()
	var has_moved: bool = is_solid and not body.is_lively and body.read_pose() != body.pose
	if has_moved or body.is_outdated():
		body.is_lively = body.is_lively or has_moved
		body.has_changed = body.has_changed or is_solid
		_needs_build = _needs_build or (is_solid and not body.is_mover)
		_to_read[id] = body


func _take_out(body: Body) -> void:
	_needs_build = _needs_build or (not body.is_mover and not body.pieces.is_empty())
	_drop_mover(body)


func _drop_mover(body: Body) -> void:
	if body.is_mover and not body.pieces.is_empty():
		world.remove_mover(body.id)
		if body.is_lively:
			lively.erase(body)


func _build(scale: float) -> void:
	var is_rescaled: bool = scale != metres_per_unit
	metres_per_unit = scale
	var still: Array[Body] = []
	var movers: Array[Body] = []
	for id: int in _bodies:
		var body: Body = _bodies[id]
		if body.is_lively or body.has_changed:
			movers.append(body)
			continue
		if is_rescaled or body.is_mover or _to_read.has(id):
			body.is_mover = false
			body.read_pieces(_REACH * scale)
		still.append(body)
	_build_from(world, still)
	lively.clear()
	for body: Body in movers:
		_add_mover(body)
	_to_read.clear()
	_needs_build = false


func _add_mover(body: Body) -> void:
	body.is_mover = true
	body.read_pieces(_REACH * metres_per_unit)
	if body.pieces.is_empty():
		return
	var shape: RefCounted = Native.make("World")
	_build_from(shape, [body])
	if body.pieces.is_empty():
		return
	var rotation: Quaternion = body.pose.basis.get_rotation_quaternion()
	if not world.add_mover(body.id, shape, body.pose.origin, rotation):
		body.report(Native.failure())
		body.pieces = []
	elif body.is_lively:
		lively.append(body)


## The library refuses a whole list for one bad shape. Then each is tried alone, to find which.
func _build_from(into: RefCounted, bodies: Array[Body]) -> void:
	if _try_build(into, bodies):
		return
	var trial: RefCounted = Native.make("World")
	for body: Body in bodies:
		var good: Array[Piece] = []
		for piece: Piece in body.pieces:
			_add_piece(trial, piece, body.id)
			if trial.build(metres_per_unit):
				good.append(piece)
			else:
				body.report(Native.failure().trim_prefix("shape 0: "))
		body.pieces = good
	_try_build(into, bodies)


func _try_build(into: RefCounted, bodies: Array[Body]) -> bool:
	for body: Body in bodies:
		for piece: Piece in body.pieces:
			_add_piece(into, piece, body.id)
	return into.build(metres_per_unit)


static func _add_piece(into: RefCounted, piece: Piece, id: int) -> void:
	into.add_shape(piece.kind, piece.points, piece.contents, id, piece.surface, piece.friction)
