"""Triangle meshes. Every face winds anticlockwise as seen from outside."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from jackhigh import Floats
from jackhigh.scene import Box
from jackhigh.values import Ints

CLUMP = 0.45
"""Metres between the vertices of foliage."""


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
    counts = (np.ptp(corners, axis=0) / step).astype(int).clip(max=60) + 2
    points = np.empty((counts[across], counts[along], 3))
    points[..., axis] = corners[int(sign > 0), axis]
    points[..., across] = np.linspace(*corners[:, across], num=counts[across])[:, None]
    points[..., along] = np.linspace(*corners[:, along], num=counts[along])
    return sheet(points, np.eye(3)[axis] * sign)


def sides(box: Box, step: float = np.inf) -> list[Mesh]:
    return [face(box.low, box.high, axis, sign, step) for axis in range(3) for sign in (1, -1)]


def clipped(side: Mesh, box: Box) -> Mesh:
    """A side of a box as foliage: rounded and uneven, but never outside the box."""
    low, high = np.array(box.low), np.array(box.high)
    crown = low[2] > 1.0
    rounding = (high - low).min() * (0.5 if crown else 0.22)
    core = side.points.clip(low + rounding * np.array([1, 1, crown]), high - rounding)
    normals = unit(side.points - core + 1e-9 * side.normals)
    waves = np.array([[2.1, 1.3, 1.7], [-1.1, 2.9, 0.7], [3.7, -2.3, 2.9], [0.6, 0.8, -3.1]])
    hollows = 0.5 + 0.5 * np.sin(side.points @ waves.T).mean(axis=1, keepdims=True)
    depth = np.linalg.norm(side.points - core, axis=1, keepdims=True).clip(max=rounding)
    return Mesh(core + normals * depth * (1 - 0.4 * hollows), normals, side.faces)


def solid(box: Box) -> list[Mesh]:
    """The six sides of a box, in the order of `sides`."""
    if box.texture != "leaves":
        return sides(box)
    step = min(CLUMP, float(np.subtract(box.high, box.low).min()) / 3)
    return [clipped(side, box) for side in sides(box, max(step, 0.05))]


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

    def spun(along: Floats, out: Floats) -> Floats:
        parts = (
            np.outer(along, turn * 0 + 1),
            np.outer(out, np.cos(turn)),
            np.outer(out, np.sin(turn)),
        )
        return np.stack(parts, axis=-1)

    return sheet(spun(x, radius), spun(*outward.T))
