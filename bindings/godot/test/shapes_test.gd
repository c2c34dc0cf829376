extends "case.gd"
## Each kind of collision is where Godot has it.


## A thin player comes to rest where Godot's own ray hits.
func _check_against_rays(spots: Array[Vector2], what: String) -> void:
	var player: StrafelabPlayer = add_player(Vector3(0, 30, 0), true)
	player.tuning.sv_boxwidth = 1.0
	player.collision_layer = 0
	await seconds(0.1)
	for spot: Vector2 in spots:
		var top := Vector3(spot.x, 8, spot.y)
		var ray := PhysicsRayQueryParameters3D.create(top, top + Vector3.DOWN * 12)
		ray.hit_back_faces = true
		var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
		check(not hit.is_empty(), "a ray hits the %s at %s" % [what, spot])
		var expected: Vector3 = hit.get("position", Vector3.ZERO)
		check_near(drop(player, top), expected.y, 0.03, "the top of the %s at %s" % [what, spot])
	player.free()


func _height_map() -> HeightMapShape3D:
	var map := HeightMapShape3D.new()
	map.map_width = 4
	map.map_depth = 3
	map.map_data = [0, 0.3, 0.1, 0, 0.2, 0, 0.4, 0.1, 0, 0.3, 0, 0.3]
	return map


func _shapes() -> Array[Shape3D]:
	var sphere := SphereShape3D.new()
	sphere.radius = 2.0
	var capsule := CapsuleShape3D.new()
	capsule.height = 5.0
	capsule.radius = 2.0
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 2.0
	var prism := PrismMesh.new()
	prism.size = Vector3(6, 1, 4)
	return [
		box(Vector3(3, 1, 3)), sphere, capsule, cylinder, prism.create_convex_shape(),
		prism.create_trimesh_shape(), _height_map(), WorldBoundaryShape3D.new(),
	]


func test_every_shape_is_solid_when_moved_turned_and_scaled() -> void:
	var tilted: Basis = Basis.from_euler(Vector3(0.1, 0.7, -0.15)).scaled(Vector3.ONE * 1.5)
	for shape: Shape3D in _shapes():
		for turn: Basis in [Basis(), tilted]:
			var body: Node3D = add_body(shape, Vector3(0.1, 0.5, 0))
			body.basis = turn
			await _check_against_rays([Vector2(0.3, 0.2), Vector2(-0.3, -0.3)], shape.get_class())
			body.free()


func test_a_height_map_is_cut_along_godots_diagonals() -> void:
	add_body(_height_map(), Vector3.ZERO)
	await _check_against_rays([Vector2(0, -0.5), Vector2(-1, 0.5), Vector2(1, 0.5)], "height map")


func test_a_mirrored_and_stretched_body() -> void:
	var body: Node3D = add_body(box(Vector3.ONE), Vector3.ZERO)
	(body.get_child(0) as Node3D).position = Vector3(2, 0, 0)
	body.scale = Vector3(-2, 3, 1)
	check_near(drop(add_player(Vector3.UP * 9, true), Vector3(-4, 4, 0)), 1.5, GAP, "its top")


## Not against a ray: Jolt in Godot 4.6 puts such a plane on the other side of its origin.
func test_a_plane_with_a_distance_is_where_the_editor_draws_it() -> void:
	var plane := WorldBoundaryShape3D.new()
	plane.plane = Plane(Vector3.UP, 0.5)
	add_body(plane, Vector3.ZERO)
	check_near(drop(add_player(Vector3.UP, true), Vector3(900, 2, 900)), 0.5, GAP, "its height")


func test_flat_shapes_are_solid() -> void:
	add_body(PlaneMesh.new().create_convex_shape(), Vector3.ZERO)
	var player: StrafelabPlayer = add_player(Vector3.UP, true)
	check_near(drop(player, Vector3.UP), 0.0, GAP, "the top of a flat hull")


func test_a_collision_polygon() -> void:
	var body := StaticBody3D.new()
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [Vector2(-3, 0), Vector2(3, 0), Vector2(3, 2), Vector2(0, 1), Vector2(-3, 2)]
	body.add_child(polygon)
	add_child(body)
	await _check_against_rays([Vector2(-2, 0), Vector2(1, 0)], "polygon")


func test_csg_with_a_hole_that_changes() -> void:
	var block := CSGBox3D.new()
	block.size = Vector3(10, 4, 10)
	block.use_collision = true
	var pit := CSGBox3D.new()
	pit.size = Vector3(2, 4, 2)
	pit.position.y = 3.0
	pit.operation = CSGShape3D.OPERATION_SUBTRACTION
	block.add_child(pit)
	add_child(block)
	var player: StrafelabPlayer = add_player(Vector3.UP * 3)
	await seconds(1.0)
	check_near(player.position.y, 1.0, GAP, "the bottom of the pit")
	pit.position.y = 2.0
	await seconds(1.0)
	check_near(player.position.y, 0.0, GAP, "the bottom of the deeper pit")


func test_a_closed_mesh_is_solid_inside_unless_it_is_a_room() -> void:
	add_floor()
	var blocks: Array[CSGBox3D] = []
	for x: float in [-10.0, 0.0, 10.0]:
		blocks.append(CSGBox3D.new())
		blocks[-1].size = Vector3.ONE * 5
		blocks[-1].position = Vector3(x, 3, 0)
		blocks[-1].use_collision = true
		add_child(blocks[-1])
	blocks[1].flip_faces = true
	var hollow := CSGBox3D.new()
	hollow.size = Vector3.ONE * 4.5
	hollow.operation = CSGShape3D.OPERATION_SUBTRACTION
	blocks[2].add_child(hollow)
	var player: StrafelabPlayer = add_player(Vector3(0, 0, 10), true)
	await seconds(0.1)
	check(not player.teleport(Vector3(-10, 2, 0), 0.0), "a block is solid")
	check(player.teleport(Vector3(0, 2, 0), 0.0), "a block with flipped faces is a room")
	check(player.teleport(Vector3(10, 2, 0), 0.0), "a hollow block is a room")


func test_a_grid_map_with_turned_cells_that_change() -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box(Vector3(2, 1, 2)), Transform3D(Basis(), Vector3.DOWN)])
	grid.set_cell_item(Vector3i(0, 0, 0), 0)
	var upside_down: int = grid.get_orthogonal_index_from_basis(Basis(Vector3.RIGHT, PI))
	grid.set_cell_item(Vector3i(2, 0, 0), 0, upside_down)
	grid.position = Vector3(-1, 0, -1)
	add_child(grid)
	await _check_against_rays([Vector2(0, 0), Vector2(4, 0)], "grid")

	var player: StrafelabPlayer = add_player(Vector3.UP)
	await seconds(0.5)
	check(player.get_floor_body() == grid, "the player stands on the grid")
	grid.set_cell_item(Vector3i(0, 0, 0), GridMap.INVALID_CELL_ITEM)
	await seconds(0.5)
	check(player.position.y < -1.0, "the player falls where a cell was")


func test_decoration_areas_and_other_layers_are_not_solid() -> void:
	add_floor()
	var picture := MeshInstance3D.new()
	picture.mesh = BoxMesh.new()
	add_child(picture)
	add_child(CSGBox3D.new())
	add_body(box(Vector3.ONE), Vector3.ZERO, Area3D.new())
	add_body(box(Vector3.ONE), Vector3.ZERO).collision_layer = 2
	var player: StrafelabPlayer = add_player(Vector3.UP * 2)
	await seconds(1.0)
	check_near(player.position.y, 0.0, GAP, "the height")

	player.teleport(Vector3.UP * 2)
	player.collision_mask = 3
	await seconds(1.0)
	check_near(player.position.y, 0.5, GAP, "the height with the second layer in the mask")


func test_a_shape_that_cannot_be_read_is_named_once_and_the_rest_is_solid() -> void:
	add_floor()
	add_body(SeparationRayShape3D.new(), Vector3(5, 0, 0)).name = "Odd"
	var player: StrafelabPlayer = add_player(Vector3.UP)
	await seconds(1.0)
	check_message(["Odd", "SeparationRayShape3D"])
	check(player.is_on_floor(), "the floor is solid")


func test_a_shape_that_is_too_far_is_named_once_and_the_rest_is_solid() -> void:
	add_floor()
	add_body(box(Vector3.ONE), Vector3(9000, 0, 0)).name = "Far"
	var player: StrafelabPlayer = add_player(Vector3.UP)
	await seconds(1.0)
	check_message(["Far", "131072"])
	check(player.is_on_floor(), "the floor is solid")


func test_in_an_empty_level_the_player_waits_and_says_so_once() -> void:
	var player: StrafelabPlayer = add_player(Vector3.UP)
	await seconds(2.0)
	check_message(["has nothing to stand on"])
	add_floor()
	await seconds(1.0)
	check_near(player.position.y, 0.0, GAP, "the height once there is a floor")
