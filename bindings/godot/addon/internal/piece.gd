extends RefCounted
## One of Godot's shapes, as the points that the library takes.

# The values of these three are those of strafelab.h.
enum Kind { BOX, HULL, MESH }
enum Contents { SOLID = 0, WATER = 2 }
enum Surface { SLICK = 1, LADDER = 2, FRICTIONLESS = 4 }

# A round shape becomes triangles that are within this many metres of it, or as near as it can.
const _ROUND_ERROR: float = 0.005
const _MOST_SEGMENTS: int = 128
const _WATER_SEGMENTS: int = 16
const _LEAST_THICKNESS: float = 0.002

var kind: Kind = Kind.HULL
## A box's two opposite corners; a hull's points; or three for each triangle.
var points := PackedVector3Array()
var contents: Contents = Contents.SOLID
var surface: int = 0
var friction: float = 1.0


## Reads a shape that stands at `place`, and returns false if it is of a kind that cannot be read.
## An endless plane is cut off at `reach` metres from the origin. Set `contents` first.
func read(shape: Shape3D, place: Transform3D, reach: float) -> bool:
	var size: float = place.basis.get_scale().abs()[place.basis.get_scale().abs().max_axis_index()]
	if shape is BoxShape3D:
		_read_box((shape as BoxShape3D).size, place)
		return true
	if shape is WorldBoundaryShape3D:
		_read_plane(place * (shape as WorldBoundaryShape3D).plane, reach)
		return true

	kind = Kind.MESH
	if shape is ConvexPolygonShape3D:
		kind = Kind.HULL
		points = (shape as ConvexPolygonShape3D).points
	elif shape is ConcavePolygonShape3D:
		points = (shape as ConcavePolygonShape3D).get_faces()
	elif shape is HeightMapShape3D:
		_read_height_map(shape as HeightMapShape3D)
	elif shape is SphereShape3D:
		_read_capsule((shape as SphereShape3D).radius, 0.0, size)
	elif shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		_read_capsule(capsule.radius, capsule.height / 2.0 - capsule.radius, size)
	elif shape is CylinderShape3D:
		_read_cylinder(shape as CylinderShape3D, size)
	else:
		return false
	points = place * points
	# Seen from outside, Godot's triangles go clockwise, and the library's anticlockwise.
	if (shape is ConcavePolygonShape3D) != (place.basis.determinant() < 0.0):
		points.reverse()
	if contents == Contents.WATER:
		kind = Kind.HULL
	if kind == Kind.HULL:
		_thicken_if_flat()
	return true


func _read_box(size: Vector3, place: Transform3D) -> void:
	var thick: Vector3 = size.max(Vector3.ONE * _LEAST_THICKNESS / place.basis.get_scale().abs())
	var box := AABB(-thick / 2.0, thick)
	var basis: Basis = place.basis
	if _is_along_axis(basis.x) and _is_along_axis(basis.y) and _is_along_axis(basis.z):
		kind = Kind.BOX
		points = [place * box.position, place * box.end]
		return
	for corner: int in 8:
		points.append(place * box.get_endpoint(corner))


static func _is_along_axis(direction: Vector3) -> bool:
	var lengths: Vector3 = direction.abs()
	return lengths.x + lengths.y + lengths.z <= 1.000001 * lengths[lengths.max_axis_index()]


func _read_plane(plane: Plane, reach: float) -> void:
	var normal: Vector3 = plane.normal.normalized()
	var other: Vector3 = Vector3.RIGHT if absf(normal.x) < 0.9 else Vector3.UP
	var across: Vector3 = normal.cross(other).normalized()
	var along: Vector3 = normal.cross(across)
	var spread: Vector3 = across.abs() + along.abs()
	var half: float = (0.9 * reach - absf(plane.d)) / spread[spread.max_axis_index()]
	for corner: Vector3 in [across + along, across - along, along - across, -across - along]:
		points.append(plane.get_center() + corner * half)
		points.append(points[-1] - normal * 0.05 * reach)


func _read_height_map(map: HeightMapShape3D) -> void:
	var heights: PackedFloat32Array = map.map_data
	var width: int = map.map_width
	var first := Vector3(1 - width, 0.0, 1 - map.map_depth) / 2.0
	for z: int in map.map_depth - 1:
		for x: int in width - 1:
			var at: int = z * width + x
			var near: Vector3 = first + Vector3(x, heights[at], z)
			var right: Vector3 = first + Vector3(x + 1, heights[at + 1], z)
			var left: Vector3 = first + Vector3(x, heights[at + width], z + 1)
			var far: Vector3 = first + Vector3(x + 1, heights[at + width + 1], z + 1)
			# A height that is not a number makes a hole.
			if is_finite(near.y + right.y + left.y):
				points.append_array([near, right, left])
			if is_finite(far.y + right.y + left.y):
				points.append_array([right, far, left])


func _read_capsule(radius: float, half_middle: float, size: float) -> void:
	var segments: int = _segments_for(radius * size)
	var outline := PackedVector2Array()
	for end: float in [-1.0, 1.0]:
		for step: int in roundi(segments / 4.0) + 1:
			var angle: float = TAU * step / segments + (0.0 if end > 0.0 else -PI / 2.0)
			var across: float = snappedf(cos(angle), 1e-9)
			outline.append(Vector2(across, sin(angle)) * radius + Vector2(0.0, end * half_middle))
	_spin(outline, segments)


func _read_cylinder(cylinder: CylinderShape3D, size: float) -> void:
	var rim := Vector2(cylinder.radius, cylinder.height / 2.0)
	var outline := PackedVector2Array([Vector2(0, -rim.y), Vector2(rim.x, -rim.y), rim])
	outline.append(Vector2(0, rim.y))
	_spin(outline, _segments_for(cylinder.radius * size))


## A multiple of four. A sphere's faces fall short of it in two directions, hence the half.
func _segments_for(radius: float) -> int:
	if contents == Contents.WATER:
		return _WATER_SEGMENTS
	var needed: float = PI / acos(clampf(1.0 - 0.5 * _ROUND_ERROR / radius, 0.0, 0.999999))
	return clampi(4 * ceili(needed / 4.0), 8, _MOST_SEGMENTS)


## Turns an outline of radii and heights about y.
func _spin(outline: PackedVector2Array, segments: int) -> void:
	for segment: int in segments:
		var from := Basis(Vector3.UP, TAU * segment / segments)
		var to := Basis(Vector3.UP, TAU * ((segment + 1) % segments) / segments)
		for i: int in outline.size() - 1:
			var low := Vector3(outline[i].x, outline[i].y, 0.0)
			var high := Vector3(outline[i + 1].x, outline[i + 1].y, 0.0)
			points.append_array([from * low, to * low, to * high])
			points.append_array([from * low, to * high, from * high])


## Godot makes a flat convex shape from a flat mesh, but the library's hulls need a volume.
func _thicken_if_flat() -> void:
	if points.is_empty():
		return
	var first: Vector3 = points[0]
	var edge := Vector3.ZERO
	for point: Vector3 in points:
		if first.distance_squared_to(point) > edge.length_squared():
			edge = point - first
	var normal := Vector3.ZERO
	for point: Vector3 in points:
		if edge.cross(point - first).length_squared() > normal.length_squared():
			normal = edge.cross(point - first)
	normal = normal.normalized() * (-1.0 if normal.y < 0.0 else 1.0)
	for point: Vector3 in points:
		if absf(normal.dot(point - first)) > _LEAST_THICKNESS / 2.0:
			return
	points = points + Transform3D(Basis(), -normal * _LEAST_THICKNESS) * points
