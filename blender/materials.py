"""Node trees: the true materials, and the white ones of the light pass."""

from typing import Any

import bpy


class Tree:
    """A material's or a world's nodes."""

    def __init__(self, owner: Any) -> None:
        if bpy.app.version < (5, 0):
            owner.use_nodes = True
        self.owner = owner
        self._tree = owner.node_tree
        self._tree.nodes.clear()

    def node(self, kind: str, inputs: dict[str | int, Any] | None = None, **settings: Any) -> Any:
        node = self._tree.nodes.new(f"ShaderNode{kind}")
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                self._tree.links.new(value, node.inputs[socket])
            else:
                node.inputs[socket].default_value = value
        return node

    def out(self, kind: str, inputs: dict[str | int, Any] | None = None, **settings: Any) -> Any:
        return self.node(kind, inputs, **settings).outputs[0]

    def texture(self, name: str, extension: str = "EXTEND") -> Any:
        return self.out("TexImage", image=image(name), extension=extension)

    def finish(self, shader: Any, cut: bool = False) -> Any:
        if cut:
            there = self.out("Math", {0: self.texture("sheet_cut"), 1: 0.5}, operation="GREATER_THAN")
            shader = self.out("MixShader", {0: there, 1: self.out("BsdfTransparent"), 2: shader})
        self.node("OutputMaterial", {"Surface": shader})
        return self.owner


def image(name: str) -> Any:
    if name not in bpy.data.images:
        bpy.data.images.new(name, 4, 4, float_buffer=True, is_data=True)
    return bpy.data.images[name]


def true_material(part: str, cut: bool) -> Any:
    tree = Tree(bpy.data.materials.new(part))
    finish = tree.node("SeparateXYZ", {0: tree.node("Attribute", attribute_name="finish").outputs["Vector"]})
    inputs: dict[str | int, Any] = dict(
        zip(("Roughness", "Metallic", "Specular IOR Level"), finish.outputs, strict=True)
    )
    if part == "props":
        inputs["Base Color"] = tree.node("Attribute", attribute_name="colour").outputs["Vector"]
    elif part == "desk":
        inputs["Base Color"] = tree.texture("desk_albedo", "MIRROR")
    else:
        sides: dict[str | int, Any] = {
            0: tree.node("NewGeometry").outputs["Backfacing"],
            1: tree.texture("sheet_albedo"),
        }
        inputs["Base Color"] = tree.out("MixRGB", {**sides, 2: tree.texture("sheet_back")})
        inputs["Normal"] = tree.out("NormalMap", {"Color": tree.texture("sheet_normals")})
    return tree.finish(tree.out("BsdfPrincipled", inputs), cut)


def white_material(cut: bool) -> Any:
    """White to the camera, and the object's colour to bounced light.

    With a lamp of colour (1, 0, 1), a world of (0, 1, 0) and objects of (0, a, a), one render holds
    three things: red is the lamp's direct light, green the room's, and blue minus red the lamp's bounce.
    """
    tree = Tree(bpy.data.materials.new("white"))
    seen = tree.node("LightPath").outputs["Is Camera Ray"]
    own = tree.node("ObjectInfo").outputs["Color"]
    colour = tree.out("VectorMath", {0: own, 1: seen}, operation="MAXIMUM")
    return tree.finish(tree.out("BsdfDiffuse", {"Color": colour}), cut)


def world(white: bool) -> Any:
    tree = Tree(bpy.data.worlds.new("room"))
    colour = (0, 1, 0, 1) if white else tree.out("TexEnvironment", image=image("room"))
    tree.node("OutputWorld", {"Surface": tree.out("Background", {"Color": colour})})
    # An even sky needs no light samples, which leaves them all to the lamp.
    tree.owner.cycles.sampling_method = "NONE" if white else "MANUAL"
    tree.owner.cycles.sample_map_resolution = 128
    return tree.owner
