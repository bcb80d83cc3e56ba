"""Triangle meshes. Every face winds anticlockwise as seen from outside."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from jackhigh import Floats
from jackhigh.scene import Box
from jackhigh.values import Ints

WAVES = np.array([[2.1, 1.3, 1.7], [-1.1, 2.9, 0.7], [3.7, -2.3, 2.9], [0.6, 0.8, -3.1]])
"""Radians to the metre along each axis, for the lumps in foliage."""


@dataclass(frozen=True, eq=False)
class Mesh:
    points: Floats
    """(n, 3)."""
    normals: Floats
    """(n, 3) unit vectors."""
    faces: Ints
    """(k, 3) indices."""


def unit(vectors: ArrayLike) -> Floats:
    array = np.asarray(vectors, dtype=np.float64)
    return np.asarray(array / np.linalg.norm(array, axis=-1, keepdims=True).clip(1e-12))


def lattice(rows: int, columns: int) -> Ints:
    """The faces of a grid of vertices. They look along (next row) × (next column)."""
    index = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def sheet(points: Floats, normals: ArrayLike) -> Mesh:
    """A mesh over a (rows, columns, 3) grid of points."""
    spread = np.broadcast_to(np.asarray(normals, dtype=np.float64), points.shape)
    return Mesh(points.reshape(-1, 3), spread.reshape(-1, 3), lattice(*points.shape[:2]))


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes)])
    return Mesh(
        np.concatenate([mesh.points for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]),
    )


def face(low: ArrayLike, high: ArrayLike, axis: int, sign: int, step: float = np.inf) -> Mesh:
    """The side of a box that looks along one axis, with vertices about `step` apart."""
    corners = np.array([low, high], dtype=np.float64)
    across, along = ((axis + 1) % 3, (axis + 2) % 3)[::sign]
    counts = (np.ptp(corners, axis=0) / step).astype(int).clip(max=40) + 2
    points = np.empty((counts[across], counts[along], 3))
    points[..., axis] = corners[int(sign > 0), axis]
    steps = [np.linspace(a, b, count) for a, b, count in zip(*corners, counts, strict=True)]
    points[..., across], points[..., along] = steps[across][:, None], steps[along]
    return sheet(points, np.eye(3)[axis] * sign)


def sides(box: Box, step: float = np.inf) -> list[Mesh]:
    return [face(box.low, box.high, axis, sign, step) for axis in range(3) for sign in (1, -1)]


def rounded(box: Box, radii: ArrayLike, step: float, uneven: float = 0.0) -> list[Mesh]:
    """The sides of a box with its edges rounded off, by a radius for each axis.

    `uneven` is the share of that radius by which hollows sink in. One on the ground keeps its foot.
    """
    reach = np.asarray(radii, dtype=np.float64)
    low, high = box.low + reach * (1, 1, aloft(box)), box.high - reach
    meshes = []
    for side in sides(box, step):
        core = side.points.clip(low, high)
        normals = unit(side.points - core + 1e-9 * side.normals)
        hollows = 0.5 + 0.5 * np.sin(side.points @ WAVES.T).mean(axis=1, keepdims=True)
        depth = np.linalg.norm(side.points - core, axis=1, keepdims=True).clip(max=reach.max())
        meshes.append(Mesh(core + normals * depth * (1 - uneven * hollows), normals, side.faces))
    return meshes


def aloft(box: Box) -> bool:
    return box.low[2] > 1.0


def boughs(box: Box) -> Iterator[Box]:
    """The cubes of foliage that make up a tree's crown. They may bulge out of a shallow box."""
    middle, half = np.add(box.low, box.high) / 2, np.subtract(box.high, box.low) / 2
    rng = np.random.default_rng(np.abs(middle * 100).astype(int))
    radius = 0.5 * half[:2].min()
    count = int(np.clip(2.2 * half.prod() / radius**3, 4, 16))
    # The golden angle spreads them evenly over an ellipsoid.
    up, turn = np.linspace(-0.8, 0.9, count), 2.4 * np.arange(count) + rng.uniform(0, 7)
    ways = np.stack([np.cos(turn), np.sin(turn), up / np.sqrt(1 - up**2)], axis=1)
    for centre in middle + unit(ways) * (half - radius).clip(0):
        size = radius * rng.uniform(0.8, 1)
        yield replace(box, low=tuple(centre - size), high=tuple(centre + size))


@lru_cache(maxsize=256)
def solid(box: Box) -> list[list[Mesh]]:
    """The six sides of each part of a box: a crown, a hedge, a round post or a plain block."""
    width, depth, height = np.subtract(box.high, box.low).tolist()
    if box.texture == "leaves" and aloft(box):
        parts = [(bough, bough.high[0] - bough.low[0]) for bough in boughs(box)]
        return [rounded(bough, [size / 2] * 3, size / 2.5, uneven=0.2) for bough, size in parts]
    if box.texture == "leaves":
        least = min(width, depth, height)
        return [rounded(box, [0.25 * least] * 3, max(least / 1.5, 0.05), uneven=0.5)]
    if height > 6 * width and math.isclose(width, depth):
        return [rounded(box, (width / 2, width / 2, 0), width / 2.5)]
    return [sides(box)]


def ball(width: float, segments: int) -> Mesh:
    """A ball of radius 1, which is `width` times as long on its x axis.

    A narrow one is an ellipse, a little too long, whose ends are eased into flat faces.
    """
    latitude = np.linspace(0, np.pi, segments // 2 + 1)
    radius, x = np.sin(latitude), np.cos(latitude)
    if width < 1:
        flat = 1 - min(0.6 * (1 - width), 0.1)
        x = x / (1 + np.abs(x / flat) ** 24) ** (1 / 24)
    x = x * width / x.max()
    outward = unit(np.stack([np.gradient(radius), -np.gradient(x)], axis=-1))
    outward[[0, -1]] = (1, 0), (-1, 0)
    turn = np.linspace(0, 2 * np.pi, segments + 1)
    circle = np.stack([np.zeros_like(turn), np.cos(turn), np.sin(turn)], axis=1)

    def spun(along: Floats, out: Floats) -> Floats:
        return np.asarray(along[:, None, None] * (1, 0, 0) + out[:, None, None] * circle)

    return sheet(spun(x, radius), spun(*outward.T))
