extends RefCounted
## One node that may have collision: a physics body, an area, a root CSG shape or a GridMap.
##
## It reads the node's shapes as pieces, and notices when they change.

const Native := preload("native.gd")
const Piece := preload("piece.gd")

var node: Node3D
## Comes back in the library's contacts.
var id: int
## Whether it is a mover in the library's world, or else part of what stands still there.
var is_mover: bool = false
## Whether it is likely to move, so that its pose is read in every physics frame.
var is_lively: bool
var has_changed: bool = false
## Empty if it has no collision for this player now. A mover's are relative to its pose.
var pieces: Array[Piece] = []

## Its position and rotation: in the last two physics frames, and for the last two drawn frames.
var previous_pose: Transform3D
var pose: Transform3D
var frame_start: Transform3D
var frame_end: Transform3D

var _player: PhysicsBody3D
var _summary: Array = []
var _stretch: Basis
var _has_reported: bool = false


static func can_read(candidate: Node) -> bool:
	return (
		candidate is StaticBody3D or candidate is RigidBody3D or candidate is CharacterBody3D
		or candidate is Area3D or candidate is CSGShape3D or candidate is GridMap
	)


func _init(of: Node3D, number: int, player: PhysicsBody3D) -> void:
	node = of
	id = number
	_player = player
	is_lively = of is AnimatableBody3D or of is RigidBody3D or of is CharacterBody3D


## The node's transform with no scale, skew or mirroring. Those go into the pieces.
func read_pose() -> Transform3D:
	var place: Transform3D = node.global_transform
	if not place.is_finite() or place.basis.determinant() == 0.0:
		return Transform3D()
	return Transform3D(Basis(place.basis.get_rotation_quaternion()), place.origin)


func jump_to(place: Transform3D) -> void:
	previous_pose = place
	pose = place
	frame_start = place
	frame_end = place


## Whether `read_pieces` would now give other pieces, apart from a move or a turn.
func is_outdated() -> bool:
	var summary: Array = _summarise()
	if summary != _summary:
		return true
	return not summary.is_empty() and not _read_stretch().is_equal_approx(_stretch)


## `reach` is how many metres the library's world extends from the origin.
func read_pieces(reach: float) -> void:
	_summary = _summarise()
	_stretch = _read_stretch()
	jump_to(read_pose())
	pieces = []
	if _summary.is_empty() or node.global_basis.determinant() == 0.0:
		return
	var place: Transform3D = Transform3D(_stretch) if is_mover else node.global_transform
	if node is CSGShape3D:
		_add((node as CSGShape3D).bake_collision_shape(), place, node, reach)
	elif node is GridMap:
		_add_cells(node as GridMap, place, reach)
	else:
		_add_shapes(node as CollisionObject3D, place, reach)


## Says once what is wrong with this node.
func report(problem: String) -> void:
	if not _has_reported:
		_has_reported = true
		Native.say("a shape of %s is left out: %s" % [node.get_path(), problem])


func _read_stretch() -> Basis:
	return read_pose().basis.transposed() * node.global_basis


## All that the pieces depend on, but for the node's transform. Empty if it has no collision.
func _summarise() -> Array:
	var layer: int = node.get(&"collision_layer")
	if (layer & _player.collision_mask) == 0 or node.get_world_3d() != _player.get_world_3d():
		return []
	var summary: Array = [_has_mark(&"water", node), _surface_of(node), _friction_of(node)]
	if node is CSGShape3D:
		var csg := node as CSGShape3D
		# Each update makes a new mesh.
		var is_solid: bool = csg.use_collision and csg.is_root_shape()
		return summary + csg.get_meshes() if is_solid and not csg.get_meshes().is_empty() else []
	if node is GridMap:
		var grid := node as GridMap
		var cells: int = hash(grid.get(&"data"))
		return summary + [cells, grid.mesh_library, grid.cell_scale, grid.map_to_local(Vector3i.ONE)]

	var object := node as CollisionObject3D
	if object is Area3D and not (_has_mark(&"water", node) or _has_mark(&"ladder", node)):
		return []
	if object.disable_mode == CollisionObject3D.DISABLE_MODE_REMOVE and _is_disabled(object):
		return []
	for owner: int in object.get_shape_owners():
		if not object.is_shape_owner_disabled(owner):
			summary.append(object.shape_owner_get_transform(owner))
			for i: int in object.shape_owner_get_shape_count(owner):
				summary.append(object.shape_owner_get_shape(owner, i))
	return summary


static func _is_disabled(at: Node) -> bool:
	while at.process_mode == Node.PROCESS_MODE_INHERIT and at.get_parent() != null:
		at = at.get_parent()
	return at.process_mode == Node.PROCESS_MODE_DISABLED


func _add_shapes(object: CollisionObject3D, place: Transform3D, reach: float) -> void:
	for owner: int in object.get_shape_owners():
		if object.is_shape_owner_disabled(owner):
			continue
		var marked := object.shape_owner_get_owner(owner) as Node
		for i: int in object.shape_owner_get_shape_count(owner):
			var shape: Shape3D = object.shape_owner_get_shape(owner, i)
			_add(shape, place * object.shape_owner_get_transform(owner), marked, reach)


func _add_cells(grid: GridMap, place: Transform3D, reach: float) -> void:
	if grid.mesh_library == null:
		return
	var shapes_by_item: Dictionary[int, Array] = {}
	for item: int in grid.mesh_library.get_item_list():
		shapes_by_item[item] = grid.mesh_library.get_item_shapes(item)
	for cell: Vector3i in grid.get_used_cells():
		var basis: Basis = grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var cell_place: Transform3D = place * Transform3D(basis, grid.map_to_local(cell))
		# Each shape is followed by its transform.
		var shapes: Array = shapes_by_item.get(grid.get_cell_item(cell), [])
		for i: int in range(0, shapes.size(), 2):
			var shape: Shape3D = shapes[i]
			var shape_place: Transform3D = shapes[i + 1]
			_add(shape, cell_place * shape_place, grid, reach)


func _add(shape: Shape3D, place: Transform3D, marked: Node, reach: float) -> void:
	if shape == null:
		return
	if not shape.changed.is_connected(_forget_summary):
		shape.changed.connect(_forget_summary)
	var piece := Piece.new()
	piece.contents = Piece.Contents.WATER if _has_mark(&"water", marked) else Piece.Contents.SOLID
	piece.surface = _surface_of(marked)
	piece.friction = _friction_of(marked)
	if not piece.read(shape, place, reach):
		report("a %s cannot be read" % shape.get_class())
	elif not piece.points.is_empty():
		pieces.append(piece)


func _forget_summary() -> void:
	_summary = [null]


func _surface_of(marked: Node) -> int:
	var slick: int = Piece.Surface.SLICK if _has_mark(&"slick", marked) else 0
	var ladder: int = Piece.Surface.LADDER if _has_mark(&"ladder", marked) else 0
	return slick | ladder | (Piece.Surface.FRICTIONLESS if _friction_of(marked) == 0.0 else 0)


func _friction_of(marked: Node) -> float:
	for at: Node in [marked, node]:
		if at != null and at.has_meta(&"friction"):
			return type_convert(at.get_meta(&"friction"), TYPE_FLOAT)
	return 1.0


## A mark is a group, or metadata that is true. It may be on a shape, or on its body.
func _has_mark(mark: StringName, marked: Node) -> bool:
	for at: Node in [marked, node]:
		if at != null and (at.is_in_group(mark) or at.get_meta(mark, false)):
			return true
	return false
