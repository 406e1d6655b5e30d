"""Builds a textured board in Blender and exports it beside this file.

The image's quarters are red and green above, and blue and clear below. The board is 2 m square, and lies with the
image's top towards Blender's +Y. A mirrored copy is to its left, and a triangle with vertex colours to its right.

Run it with: blender --background --factory-startup --python export_board.py
"""

import pathlib

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF exporter uses this, and NumPy 1.24 lacks it.
here = pathlib.Path(__file__).resolve().parent

bpy.ops.wm.read_factory_settings(use_empty=True)
quarters = [[(0, 0, 1, 1), (0, 0, 0, 0)], [(1, 0, 0, 1), (0, 1, 0, 1)]]  # Blender's rows run upwards.
image = bpy.data.images.new("quarters", 32, 32, alpha=True)
image.pixels = [value for y in range(32) for x in range(32) for value in quarters[y // 16][x // 16]]
for suffix, kind in (("jpg", "JPEG"), ("webp", "WEBP"), ("tga", "TARGA"), ("bmp", "BMP"), ("png", "PNG")):
    image.filepath_raw, image.file_format = str(here / f"quarters.{suffix}"), kind
    image.save()

material = bpy.data.materials.new("Quarters")
material.use_nodes, material.blend_method = True, "CLIP"
texture = material.node_tree.nodes.new("ShaderNodeTexImage")
texture.image = bpy.data.images.load(str(here / "quarters.png"))
for output, socket in (("Color", "Base Color"), ("Alpha", "Alpha")):
    material.node_tree.links.new(texture.outputs[output], material.node_tree.nodes["Principled BSDF"].inputs[socket])


def add(name, corners):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(x, y, 0) for x, y in corners], [], [range(len(corners))])
    made = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(made)
    return made


painted = add("Painted", [(3, 0), (5, 0), (3, 2)]).data
colors = painted.color_attributes.new("Color", "BYTE_COLOR", "CORNER")
painted.color_attributes.active_color, painted.color_attributes.render_color_index = colors, 0
for corner, color in zip(colors.data, ((1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 0.214, 1))):  # 0.214 is 0.5 in sRGB.
    corner.color = color

for name, width in (("Board", 1), ("Mirrored", -1)):
    square = [(0, 0), (2, 0), (2, 2), (0, 2)]
    board = add(name, square)
    board.scale.x = width
    board.data.materials.append(material)
    for corner, (x, y) in zip(board.data.uv_layers.new().data, square):
        corner.uv = (x / 2, y / 2)

bpy.ops.export_scene.gltf(filepath=str(here / "board.glb"), export_normals=False)
bpy.ops.wm.obj_export(filepath=str(here / "board.obj"), export_colors=True, export_normals=False, path_mode="STRIP")
bpy.ops.export_scene.fbx(filepath=str(here / "board.fbx"), path_mode="STRIP")
bpy.ops.export_scene.fbx(filepath=str(here / "board-embedded.fbx"), path_mode="COPY", embed_textures=True)
