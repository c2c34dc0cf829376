"""Builds a small level in Blender and exports it in each format, for shapes_test.cpp.

Run as: blender -b --factory-startup -P export_from_blender.py -- FOLDER
"""

import sys

import bpy


def add_block(name, x, height):
    bpy.ops.mesh.primitive_cube_add(location=(x, 0, height / 2))
    bpy.context.object.scale.z = height / 2
    bpy.context.object.name = name


def add_face(name, outline, z):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(x, y, z) for x, y in outline], [], [range(len(outline))])
    bpy.context.collection.objects.link(bpy.data.objects.new(name, mesh))


bpy.ops.wm.read_factory_settings(use_empty=True)
add_face("Ground", [(-25, -25), (25, -25), (25, 25), (-25, 25)], 0)
add_face("U", [(0, 10), (9, 10), (9, 19), (6, 19), (6, 13), (3, 13), (3, 19), (0, 19)], 1)
add_block("Notes-noimp", -16, 1)
add_block("Walk-navmesh", -12, 1)
add_block("Fence-colonly", -8, 1)
add_block("Fence-convcolonly", -4, 1)
for x in (4, 8):  # Blender numbers the second pair ".001".
    add_block("Rock", x, 2)
    add_block("UCX_Rock_00", x, 1)
add_block("Wall", 12, 2)

folder = sys.argv[-1]
bpy.ops.export_scene.gltf(filepath=f"{folder}/level.glb", export_format="GLB")
bpy.ops.export_scene.gltf(filepath=f"{folder}/level 10%.gltf", export_format="GLTF_SEPARATE")
bpy.ops.wm.obj_export(filepath=f"{folder}/level.obj")
