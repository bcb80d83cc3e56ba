"""The balls, their shadows and the dents that they leave."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image

from jackhigh import Floats
from jackhigh.scene import Quaternion, Scene
from jackhigh_viewer3d import daylight, gpu, meshes
from jackhigh_viewer3d.cameras import CameraLens
from jackhigh_viewer3d.daylight import SUN, rgb
from jackhigh_viewer3d.ground import ground_of

FINISHES = {"resin": (0.0, 1.0), "steel": (1.0, 0.9), "wood": (0.0, 0.45), "leather": (0.0, 0.15)}
"""How metallic, and how glossy."""
CHALKED = meshes.unit((0.05, -0.15, 1.0))
"""The marker chalks the top of a ball, where everyone can see it."""
NOBODY = (0.0, 0.0, -1000.0, 0.001)
SQUARE = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


def rotation(attitude: Quaternion) -> Floats:
    """The rows are the body's own axes."""
    x, y, z, w = attitude
    cross = np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]])
    return np.asarray(np.eye(3) + 2 * (w * cross + cross @ cross) / math.hypot(*attitude) ** 2)


def draw_balls(
    scene: Scene, lens: CameraLens, lighting: dict[str, Any], chalk: dict[str, Floats]
) -> None:
    """`chalk` remembers where each cross was made, so that it turns with its ball."""
    for gone in chalk.keys() - {body.id for body in scene.bodies if body.chalked}:
        del chalk[gone]
    gpu.shader("ball").set(panorama=_surroundings(scene.sky), **lighting)
    for body in scene.bodies:
        x, y, ahead = lens.locate(body.at)
        radius = body.radius / (lens.pixel * max(ahead, body.radius))
        edge = 2 * radius + 1
        if ahead < 0 or not (-edge < x < lens.size[0] + edge and -edge < y < lens.size[1] + edge):
            continue
        turn, floor = rotation(body.attitude), ground_of(scene.areas).area_at(*body.at[:2])
        others = [(*other.at, other.radius) for other in scene.bodies if other is not body]
        gpu.shader("ball").draw(
            _shape(body.width, segments=16 if radius < 14 else 32 if radius < 60 else 72),
            ball=(*body.at, body.radius),
            turn=turn,
            neighbour=min(others, key=lambda ball: math.dist(ball[:3], body.at), default=NOBODY),
            floor=(*rgb(floor.colour), floor.z),
            colour=rgb(body.colour),
            finish=FINISHES[body.finish],
            marks=(body.grooves, body.marked_face),
            chalk=chalk.setdefault(body.id, turn @ CHALKED) if body.chalked else (0, 0, 0),
        )


@lru_cache(maxsize=32)
def _shape(width: float, segments: int) -> gpu.Shape:
    mesh = meshes.ball(width, segments)
    return gpu.Shape(mesh.faces, at=mesh.points, normal=mesh.normals)


@lru_cache(maxsize=1)
def _surroundings(sky: str) -> Any:
    """The panorama as a worn surface reflects it."""
    return gpu.texture(daylight.panorama(sky).resize((24, 48), Image.Resampling.BOX), "repeat")


def draw_marks(scene: Scene, lighting: dict[str, Any]) -> None:
    dents = [(*m.at, m.radius or 0.03) for m in scene.markers if m.kind == "dent"]
    if dents:
        shapes = np.array(dents)
        holes = decals(shapes, shapes[:, :3], 1.9 * shapes[:, 3])
        gpu.shader("decal", "dent").draw(holes, **lighting)
    if scene.bodies:
        shapes = np.array([(*body.at, body.radius) for body in scene.bodies])
        floors = ground_of(scene.areas).height(shapes[:, 0], shapes[:, 1])
        heights = (shapes[:, 2] - floors).clip(0)
        fallen = shapes[:, :3] - np.outer(heights, SUN / SUN[2])
        shadows = decals(shapes, fallen, 4 * shapes[:, 3] + 0.04 * heights)
        gpu.shader("decal", "shadow").draw(shadows, **lighting)


def decals(shapes: Floats, at: Floats, reach: Floats) -> gpu.Shape:
    """A level square about each point, in which a shader draws each shape."""
    corners = at[:, None] + reach[:, None, None] * np.pad(SQUARE, ((0, 0), (0, 1)))
    faces = meshes.lattice(2, 2) + 4 * np.arange(len(at))[:, None, None]
    return gpu.Shape(faces, at=corners.reshape(-1, 3), shape=shapes.repeat(4, axis=0))
