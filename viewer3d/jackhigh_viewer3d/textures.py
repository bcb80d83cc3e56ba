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

Field: TypeAlias = NDArray[np.floating]
Pixels: TypeAlias = NDArray[np.uint8]

STONES_ACROSS = 64
"""How many stones of an area's grain fit across one tile of gravel."""


def noise(rng: np.random.Generator, shape: tuple[int, int], across: int, down: int) -> Field:
    """Smooth, seamless noise about 0, with so many lumps each way."""
    return _stretched(rng.standard_normal((down, across), dtype=np.float32), shape)


def _stretched(field: Field, shape: tuple[int, int]) -> Field:
    wrapped = Image.fromarray(np.pad(field, 2, mode="wrap"))
    inner = (2, 2, wrapped.width - 2, wrapped.height - 2)
    return np.asarray(wrapped.resize(shape[::-1], Image.Resampling.BICUBIC, inner))


def clouds(rng: np.random.Generator, shape: tuple[int, int], across: int, down: int) -> Field:
    """Noise with ever finer and fainter noise on top."""
    field = 0.8 * rng.standard_normal((down, across), dtype=np.float32)
    for octave in range(1, 5):
        finer = down << octave, across << octave
        field = _stretched(field, finer) + 0.7 * 0.6**octave * rng.standard_normal(
            finer, np.float32
        )
    return _stretched(field, shape)


def heap(
    rng: np.random.Generator, size: int, layers: list[tuple[int, float]], slim: float
) -> tuple[Field, Field]:
    """The height in pixels, and a tone about 0 for each, of pebbles dropped on one another.

    A layer gives the pebbles' width in pixels, and how many fall on a square of that width.
    """
    # A pixel holds height and tone in one number, so that the highest pebble's tone wins too.
    packed = np.full(size * size, 128, dtype=np.int32)
    for width, density in layers:
        turn, girth, rise = rng.random((3, 64, 1, 1))
        steps = np.linspace(-1, 1, width) / (0.6 + 0.4 * girth)
        spun = (steps + 1j * steps.transpose(0, 2, 1)) * np.exp(2j * np.pi * turn)
        u, v = np.abs(spun.real), np.abs(spun.imag) / slim
        # Part ellipse and part diamond, so that a stone has corners and a leaf has a tip.
        inside = (1 - 0.6 * (u * u + v * v) - 0.45 * (u + v)).clip(0)
        domes = (np.sqrt(inside) * 0.2 + (inside > 0) * rise * 0.15) * width
        shapes = np.where(inside > 0, (16 * domes).astype(np.int32) << 8, -256)
        count = int(density * (size / width) ** 2)
        pebbles = shapes[np.arange(count) % 64] + rng.integers(
            256, size=(count, 1, 1), dtype=np.int32
        )
        rows, columns = (rng.integers(size, size=(2, count, 1)) + np.arange(width)) % size
        np.maximum.at(packed, (rows[:, :, None] * size + columns[:, None]).ravel(), pebbles.ravel())
    grid = packed.reshape(size, size)
    return (grid >> 8).astype(np.float32) / 16, (grid & 255).astype(np.float32) / 255 - 0.5


def relief(height: Field) -> Field:
    """How a sun low on the left lights a field of heights, with the shadows that it casts."""
    slope = np.roll(height, (-1, -1), (0, 1)) - height
    blocked = np.maximum.reduce(
        [np.roll(height, (k // 2, k), (0, 1)) - height - 0.55 * k for k in (2, 4, 7)]
    )
    return np.asarray((1 + 0.1 * slope.clip(-2, 1.2)) * (1 - 0.3 * blocked.clip(0, 1)))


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
    stone = size // STONES_ACROSS
    height, tone = heap(rng, size, [(stone // 2, 1.3), (stone, 0.9), (stone * 2, 0.1)], slim=0.8)
    dust = 1 + 0.04 * noise(rng, (size, size), size // 2, size // 2)
    proud = 1 + 0.016 * height.clip(max=6)
    return tinted(relief(height) * dust * proud, tone, (0.34, 0.39, 0.5))


def leaves(rng: np.random.Generator) -> Field:
    size = 512
    height, tone = heap(rng, size, [(20, 7.0)], slim=0.6)
    sprigs = 1 + 0.13 * clouds(rng, (size, size), 12, 12)
    return tinted(relief(height) * (0.5 + height / 7) * sprigs, tone, (0.7, 0.42, 0.25))


def planks(rng: np.random.Generator) -> Field:
    size, boards = 512, 8
    grain = 0.07 * noise(rng, (size, size), 5, 200) + 0.05 * clouds(rng, (size, size), 3, 24)
    board, within = np.divmod(np.arange(size), size // boards)
    light = (1 + grain) * (rng.uniform(0.88, 1.1, boards)[board] * (0.5 + 0.5 * (within > 1)))[
        :, None
    ]
    return tinted(light, grain, (0.0, 0.3, 0.6))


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
    return np.asarray(np.dstack([colour, mottle]).clip(0, 1) * 255, dtype=np.uint8)


def tile_size(texture: Texture, grain: float) -> float:
    """The metres that one tile covers."""
    if texture == "gravel":
        return STONES_ACROSS * 1.5 * max(grain or 0.006, 0.003)
    return {"plain": 0.3, "stripes": 0.9, "leaves": 2.2, "planks": 1.2}[texture]
