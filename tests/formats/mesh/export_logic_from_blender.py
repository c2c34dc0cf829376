"""Builds the level of "Logic in glTF" in docs/maps.md and exports it, for logic_test.cpp.

Run as: blender -b --factory-startup -P export_logic_from_blender.py -- FOLDER
"""

import math
import sys

import bpy


def finish(name, keys):
    thing = bpy.context.object
    thing.name = name
    for key, value in keys.items():
        thing[key] = value  # A custom property.
    return thing


def add_box(name, centre, size, **keys):
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre)
    bpy.context.object.scale = size
    return finish(name, keys)


def add_empty(name, place, degrees=0, **keys):
    bpy.ops.object.empty_add(location=place, rotation=(0, 0, math.radians(degrees)))
    return finish(name, keys)


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene["classname"] = "worldspawn"
bpy.context.scene["gravity"] = 600

# A corridor along +y: the start, a key, the door that needs it, a button, its gate and the exit.
add_box("Floor", (0, 12, -0.25), (4, 28, 0.5), note="not an entity")
for x in (-2.25, 2.25):
    add_box("Wall", (x, 12, 2), (0.5, 28, 4))
add_empty("Player", (0, 0, 0.7), 90, classname="info_player_start")
add_empty("Key", (0, 3, 0.5), classname="item_key1")
add_box("Locked", (0, 7, 2), (4, 0.3, 4), classname="func_door", angle=-1, spawnflags=16)
add_box("Button", (0, 11, 0.5), (1, 0.2, 1), classname="func_button", angle=-2, target="gate",
        wait=-1)
gate = add_box("Gate", (0, 16, 2), (4, 0.3, 4), classname="func_door", targetname="gate",
               angles=(-90, 0, 0), speed=200.5, wait=-1)
handle = add_box("Handle", (1, 15.8, 1), (0.2, 0.2, 0.2))
handle.parent = gate
handle.matrix_parent_inverse = gate.matrix_world.inverted()
add_box("Exit", (0, 23, 1), (4, 1, 2), classname="trigger_changelevel")

folder = sys.argv[-1]
bpy.ops.export_scene.gltf(filepath=f"{folder}/logic.glb", export_extras=True)
bpy.ops.export_scene.gltf(filepath=f"{folder}/plain.glb")
