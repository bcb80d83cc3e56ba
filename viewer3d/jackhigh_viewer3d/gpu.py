"""The few things that every layer of the picture asks of vispy."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from vispy import gloo
from vispy.gloo import gl

from jackhigh.values import Ints

SHADERS = files(__package__) / "shaders"
LOD_BIAS = 0x8501
"""GL_TEXTURE_LOD_BIAS. It keeps the ground sharp at a low angle, for far less than anisotropy."""


class Shader:
    """A program from the shaders folder, with a macro defined if it has variants."""

    def __init__(self, vertex: str, fragment: str = "", variant: str = "PLAIN") -> None:
        common = f"#define {variant}\n" + (SHADERS / "common.glsl").read_text("utf-8")
        names = f"{vertex}.vert", f"{fragment or vertex}.frag"
        self._program = gloo.Program(*(common + (SHADERS / n).read_text("utf-8") for n in names))
        self._held: dict[str, object] = {}
        self._shape: Shape | None = None

    def set(self, **uniforms: object) -> None:
        """Each call into gloo is slow, so a value that is already there is not sent again."""
        for name, value in uniforms.items():
            key = value.tobytes() if isinstance(value, np.ndarray) else value
            if key != self._held.get(name):
                self._program[f"u_{name}"], self._held[name] = value, key

    def draw(self, shape: "Shape", **uniforms: object) -> None:
        self.set(**uniforms)
        if shape is not self._shape:
            self._shape = shape
            self._program.bind(shape.vertices)
        self._program.draw("triangles", shape.faces)
        # gloo leaves these on, and some drivers would read them after their buffer has gone.
        for attribute in range(len(shape.vertices.dtype)):
            gl.glDisableVertexAttribArray(attribute)


shader = cache(Shader)


class Shape:
    """Triangles on the graphics card. Each keyword is an attribute, with a row for each vertex."""

    def __init__(self, faces: Ints, **attributes: ArrayLike) -> None:
        columns = {f"a_{name}": np.asarray(values) for name, values in attributes.items()}
        layout = [(name, np.float32, values.shape[1:]) for name, values in columns.items()]
        rows = np.empty(len(next(iter(columns.values()))), dtype=layout)
        for name, values in columns.items():
            rows[name] = values
        self.vertices = gloo.VertexBuffer(rows)
        self.faces = gloo.IndexBuffer(faces.astype(np.uint32))


def texture(
    picture: ArrayLike | Image.Image, wrapping: str = "clamp_to_edge", *, mipmaps: bool = False
) -> Any:
    made = gloo.Texture2D(np.asarray(picture), interpolation="linear", wrapping=wrapping)
    if mipmaps:
        # gloo's textures know nothing of mipmaps, but its command queue passes them on.
        made.glir.command("INTERPOLATION", made.id, gl.GL_LINEAR_MIPMAP_NEAREST, gl.GL_LINEAR)
        made.glir.command("FUNC", "glGenerateMipmap", gl.GL_TEXTURE_2D)
        made.glir.command("FUNC", "glTexParameterf", gl.GL_TEXTURE_2D, LOD_BIAS, -0.7)
    return made
