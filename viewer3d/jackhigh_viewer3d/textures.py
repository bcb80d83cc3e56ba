"""Seamless textures, baked when first needed.

Each is a brightness about 0.5 that multiplies the scene's colour, and has broad mottling in its
alpha channel.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jackhigh.scene import Texture

Field: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]

STONES_ACROSS = 64
"""How many stones of an area's grain fit across one tile of gravel."""


def noise(rng: np.random.Generator, shape: tuple[int, int], across: int, down: int) -> Field:
    """Smooth, seamless noise about 0, with so many lumps each way."""
    lumps = np.pad(rng.standard_normal((down, across), dtype=np.float32), 2, mode="wrap")
    inner = (2, 2, across + 2, down + 2)
    return np.asarray(Image.fromarray(lumps).resize(shape[::-1], Image.Resampling.BICUBIC, inner))


def clouds(rng: np.random.Generator, shape: tuple[int, int], across: int, down: int) -> Field:
    octaves = [0.6**k * noise(rng, shape, across << k, down << k) for k in range(5)]
    return np.asarray(0.8 * sum(octaves), dtype=np.float32)


def heap(
    rng: np.random.Generator, size: int, layers: list[tuple[int, float]], slim: float
) -> tuple[Field, Field]:
    """The height in pixels, and a random number for each, of pebbles dropped on one another.

    A layer is a grid of cells so many pixels wide, and the share of them that hold a pebble.
    """
    height, tone = np.zeros((2, size, size), dtype=np.float32)
    for cell, share in layers:
        count = size // cell
        x, y, turn, girth, rise, shade, there = rng.random((7, count, 1, count, 1), np.float32)
        radius = 0.26 + 0.24 * girth
        steps = (np.arange(cell, dtype=np.float32) + 0.5) / cell - 0.5
        dx = (steps - (x - 0.5) * (1 - 2 * radius)) / radius
        dy = (steps[:, None, None] - (y - 0.5) * (1 - 2 * radius)) / radius
        cos, sin = np.cos(7 * turn), np.sin(7 * turn)
        u, v = np.abs(dx * cos + dy * sin), np.abs(dy * cos - dx * sin) / slim
        # Part ellipse and part diamond, so that a stone has corners and a leaf has a tip.
        inside = (1 - 0.65 * (u * u + v * v) - 0.4 * (u + v)).clip(0) * (there < share)
        top = (np.sqrt(inside) * radius * 0.6 + (inside > 0) * rise * 0.2) * cell
        shift = rng.integers(size, size=2)
        top, shade = (
            np.roll(np.broadcast_to(part, top.shape).reshape(size, size), shift, (0, 1))
            for part in (top, shade - 0.5)
        )
        np.copyto(tone, shade, where=top > height)
        np.maximum(height, top, out=height)
    return height, tone


def relief(height: Field) -> Field:
    """How a sun low on the left lights a field of heights, with the shadows that it casts."""
    slope = np.roll(height, (-1, -1), (0, 1)) - height
    blocked = np.maximum.reduce(
        [np.roll(height, (k // 2, k), (0, 1)) - height - 0.55 * k for k in (2, 4, 7)]
    )
    return np.asarray((1 + 0.13 * slope.clip(-2, 1.2)) * (1 - 0.38 * blocked.clip(0, 1)))


def tinted(light: Field, tone: Field, towards: tuple[float, float, float]) -> Field:
    return light[..., None] * (1 + tone[..., None] * np.array(towards, dtype=np.float32))


def grass(rng: np.random.Generator) -> Field:
    size, blades = 1024, 110_000
    tone = np.full(size * size, -0.75, dtype=np.float32)
    x, y = rng.random((2, blades, 1)) * size
    lie = rng.normal(1.2, 1.0, (blades, 1))
    along = np.linspace(0, 1, 12)
    reach = along * rng.uniform(5, 12, (blades, 1))
    columns, rows = (x + reach * np.cos(lie)).astype(int), (y + reach * np.sin(lie)).astype(int)
    tone[rows % size * size + columns % size] = rng.normal(0, 0.4, (blades, 1)) + 0.6 * along
    field = tone.reshape(size, size)
    field = 0.6 * field + 0.4 * np.roll(field, 1, 1) + 0.13 * clouds(rng, (size, size), 24, 24)
    return tinted(np.ones_like(field), field, (0.38, 0.27, 0.27))


def gravel(rng: np.random.Generator) -> Field:
    size = 1024
    cell = size // STONES_ACROSS
    layers = [(cell // 2, 0.7)] * 2 + [(cell, 0.3)] * 3 + [(cell * 2, 0.07)] * 2
    height, tone = heap(rng, size, layers, slim=0.8)
    dust = 1 + 0.045 * noise(rng, (size, size), size // 2, size // 2)
    proud = 1 + 0.018 * height.clip(max=6)
    return tinted(relief(height) * dust * proud, tone, (0.30, 0.36, 0.48))


def leaves(rng: np.random.Generator) -> Field:
    size = 512
    height, tone = heap(rng, size, [(16, 0.9)] * 9, slim=0.6)
    sprigs = 1 + 0.17 * clouds(rng, (size, size), 12, 12)
    return tinted(relief(height) * (0.25 + height / 5) * sprigs, tone, (0.75, 0.5, 0.3))


def planks(rng: np.random.Generator) -> Field:
    size, boards = 512, 8
    grain = 0.07 * noise(rng, (size, size), 5, 200) + 0.05 * clouds(rng, (size, size), 3, 24)
    board, within = np.divmod(np.arange(size), size // boards)
    light = (1 + grain) * (rng.uniform(0.88, 1.1, boards)[board] * (0.5 + 0.5 * (within > 1)))[
        :, None
    ]
    return tinted(light.astype(np.float32), grain, (0.0, 0.3, 0.6))


def plain(rng: np.random.Generator) -> Field:
    speckle = noise(rng, (256, 256), 128, 128)
    return tinted(np.ones_like(speckle), speckle, (0.02, 0.02, 0.02))


RECIPES: dict[Texture, Callable[[np.random.Generator], Field]] = {
    "plain": plain,
    "stripes": grass,
    "gravel": gravel,
    "leaves": leaves,
    "planks": planks,
}


def baked(texture: Texture) -> Pixels:
    rng = np.random.default_rng(1)
    colour = RECIPES[texture](rng)
    colour *= 0.5 / colour[::4, ::4].mean(axis=(0, 1))
    mottle = 0.5 + 0.16 * clouds(rng, colour.shape[:2], 6, 6)
    return (np.dstack([colour, mottle]).clip(0, 1) * 255).astype(np.uint8)


def tile_size(texture: Texture, grain: float) -> float:
    """The metres that one tile covers."""
    if texture == "gravel":
        return STONES_ACROSS * 1.5 * max(grain or 0.006, 0.003)
    return {"plain": 0.3, "stripes": 0.9, "leaves": 1.9, "planks": 1.2}[texture]
