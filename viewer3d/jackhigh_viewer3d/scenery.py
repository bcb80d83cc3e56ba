"""The ground, the solids, the stones, the flag and the sky."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from jackhigh import Floats, Point
from jackhigh.scene import Area, Box, Marker, Scene, Texture
from jackhigh_viewer3d import balls, daylight, flag, gpu, meshes, stones, textures
from jackhigh_viewer3d.cameras import CameraLens
from jackhigh_viewer3d.ground import ground_of
from jackhigh_viewer3d.meshes import Mesh

MOWING = np.array([[1, -1], [1, 1]]) / np.sqrt(2)
"""Greens are cut on the diagonal, both ways, so that no stripe runs along the line of play."""


def boxes_of(scene: Scene) -> tuple[Box, ...]:
    """The scene's own, and a flagpole if it has any wind."""
    return scene.boxes if scene.wind is None else (*scene.boxes, flag.pole(scene))


def draw_solids(scene: Scene, lighting: dict[str, Any]) -> None:
    if scene.wind is not None:
        _surface("plain").draw(_flag(flag.pole(scene), scene.wind), **lighting)
    # Boxes first, so that the ground behind them is never shaded.
    for texture, shape in (*_boxes(boxes_of(scene)), *_ground(scene.areas)):
        _surface(texture).draw(shape, **lighting)


class Stones:
    """Keeps its shapes while the stones stay the same. Hashing so many would slow each frame."""

    def __init__(self) -> None:
        self._markers: list[Marker] = []
        self._shapes: tuple[gpu.Shape, gpu.Shape] | None = None

    def draw(self, scene: Scene, lighting: dict[str, Any]) -> None:
        markers = [marker for marker in scene.markers if marker.kind == "stone"]
        if markers != self._markers:
            self._markers, self._shapes = markers, _stones(markers) if markers else None
        if self._shapes:
            _surface("plain").draw(self._shapes[0], **lighting)

    def draw_shadows(self, lighting: dict[str, Any]) -> None:
        """Of the stones that were last drawn."""
        if self._shapes:
            gpu.shader("decal", "shadow").draw(self._shapes[1], **lighting)


def _stones(markers: list[Marker]) -> tuple[gpu.Shape, gpu.Shape]:
    # Each throws the shadow of a smaller ball, half sunk in the ground.
    inner = stones.spheres(markers)
    inner[:, 2] += 0.5 * inner[:, 3]
    fallen = inner[:, :3] - np.outer(0.5 * inner[:, 3], daylight.SUN / daylight.SUN[2])
    inner[:, 3] *= 0.85
    shadows = balls.decals(inner, fallen, 2.2 * inner[:, 3])
    return _painted(*stones.pebbles(markers), shaded=True), shadows


@lru_cache(maxsize=2)
def _flag(pole: Box, wind: Point) -> gpu.Shape:
    return _painted(*flag.cloth(pole, wind), shaded=False)


def _painted(mesh: Mesh, colours: Floats, *, shaded: bool) -> gpu.Shape:
    """With a colour at each point. If it is `shaded`, it takes the ground's light and shade."""
    flat = mesh.points[:, :2]
    return gpu.Shape(
        mesh.faces,
        at=mesh.points,
        normal=mesh.normals,
        colour=colours,
        tile=flat,
        mown=np.zeros_like(flat),
        ground=np.full(len(flat), float(shaded)),
    )


def draw_sky(scene: Scene, lens: CameraLens) -> None:
    rays = (balls.SQUARE * lens.size * lens.pixel / 2) @ lens.axes[:2] + lens.axes[2]
    _sky(scene.sky).draw(gpu.Shape(meshes.lattice(2, 2), corner=balls.SQUARE, ray=rays))


@lru_cache(maxsize=1)
def _sky(colour: str) -> gpu.Shader:
    shader = gpu.Shader("sky")
    shader.set(panorama=gpu.texture(daylight.panorama(colour), "repeat"))
    return shader


@cache
def _surface(texture: Texture) -> gpu.Shader:
    shader = gpu.Shader("surface", variant=texture.upper())
    shader.set(texture=gpu.texture(textures.baked(texture), "repeat", mipmaps=True))
    return shader


@lru_cache(maxsize=2)
def _ground(areas: tuple[Area, ...]) -> list[tuple[Texture, gpu.Shape]]:
    return _batched(ground_of(areas).pieces())


@lru_cache(maxsize=2)
def _boxes(boxes: tuple[Box, ...]) -> list[tuple[Texture, gpu.Shape]]:
    return _batched((box, side) for box in boxes for part in meshes.solid(box) for side in part)


def _batched(pieces: Iterator[tuple[Area | Box, Mesh]]) -> list[tuple[Texture, gpu.Shape]]:
    """One shape for each texture."""
    groups: dict[Texture, list[tuple[Area | Box, Mesh]]] = defaultdict(list)
    for owner, mesh in pieces:
        groups[owner.texture].append((owner, mesh))
    shapes = []
    for texture, group in groups.items():
        whole = meshes.joined([mesh for _, mesh in group])
        parts = [_attributes(owner, mesh) for owner, mesh in group]
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        shapes.append(
            (texture, gpu.Shape(whole.faces, at=whole.points, normal=whole.normals, **columns))
        )
    return shapes


def _attributes(owner: Area | Box, mesh: Mesh) -> dict[str, Floats]:
    grain = owner.grain if isinstance(owner, Area) else 0.0
    facing = int(np.abs(mesh.normals.mean(axis=0)).argmax())
    flat = np.delete(mesh.points, facing, axis=1)
    lengthways = owner.texture == "planks" and facing == 2 and np.ptp(flat, axis=0).argmax()
    count = len(mesh.points)
    return {
        "colour": np.tile(daylight.rgb(owner.colour), (count, 1)),
        "tile": (flat[:, ::-1] if lengthways else flat) / textures.tile_size(owner.texture, grain),
        "mown": flat @ MOWING / (2 * grain) if grain else np.full((count, 2), 0.25),
        "ground": np.full(count, float(isinstance(owner, Area))),
    }
