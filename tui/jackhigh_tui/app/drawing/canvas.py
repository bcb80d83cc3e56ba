"""Terminal cells as a picture: two square pixels to a cell, under braille dots, balls and text.

Colours are packed as 0xRRGGBB. A spot is (column, row) in pixels, from the top left.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from jackhigh.values import Floats, Ints
from jackhigh_tui.app.drawing.blocks import SAMPLES, fitted
from jackhigh_tui.braille import BLANK, raise_dots

Spot: TypeAlias = tuple[float, float]

BLACK, WHITE = 0x000000, 0xFFFFFF
SHIFTS = np.array([16, 8, 0])
LEVELS = np.array([0, 95, 135, 175, 215, 255])
"""Of red, green and blue, in a terminal with 256 colours."""
SAMPLE_Y, SAMPLE_X = (np.indices((SAMPLES, SAMPLES)).reshape(2, -1) + 0.5) / SAMPLES * [[2], [1]]
"""Where a cell is sampled, in pixels from its top left."""
MOST_SPOTS = 50_000
"""On one path, however long it is and however close the view."""
CELL_RADIUS = 1.12
"""From the middle of a cell to a corner."""


def rgb(colour: str) -> int:
    red, green, blue = Color.parse(colour).get_truecolor()
    return red << 16 | green << 8 | blue


def blend(under: Ints | int, over: Ints | int, share: Floats | float) -> Ints:
    low, high = _channels(under), _channels(over)
    return _packed(low + (high - low) * np.asarray(share)[..., None])


def _channels(colours: Ints | int) -> Ints:
    return np.asarray(np.asarray(colours)[..., None] >> SHIFTS & 0xFF)


def _packed(channels: Floats | Ints) -> Ints:
    return np.asarray(channels.astype(np.int64) @ (1 << SHIFTS))


@lru_cache(1024)
def mix(under: int, over: int, share: float) -> int:
    return int(blend(under, over, share))


class Canvas:
    def __init__(self, columns: int, rows: int, colour: int) -> None:
        self.columns, self.rows = columns, rows
        self.pixels = np.full((rows * 2, columns), colour)
        self._glyphs = np.zeros((rows, columns), dtype=np.int64)
        self._inks = np.zeros_like(self._glyphs)
        self._taken = np.zeros((rows, columns), dtype=np.bool_)
        self._edges = np.zeros_like(self._taken)
        """The cells that the edge of a ball crosses. Only those have samples."""
        self._samples = np.empty((rows, columns, SAMPLES**2), dtype=np.int32)

    def patch(self, corner: Spot, opposite: Spot) -> tuple[slice, slice]:
        """The pixels of a rectangle, which is never thinner than one."""

        def span(low: float, high: float) -> slice:
            first = round(low)
            return slice(max(first, 0), max(round(high), first + 1, 0))

        return span(corner[1], opposite[1]), span(corner[0], opposite[0])

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.columns and 0 <= spot[1] < self.rows * 2

    def _within(self, spots: Floats) -> Floats:
        """Those that are on the canvas."""
        return spots[((spots >= 0) & (spots < (self.columns, self.rows * 2))).all(axis=1)]

    def dots(self, spots: Floats, ink: int) -> None:
        across, down = (self._within(spots) * 2).astype(np.int64).T
        free = ~self._taken[down // 4, across // 2]
        across, down = across[free], down[free]
        cells = down // 4, across // 2
        # A cell has one ink, so dots of another colour give way, as specks do.
        self._glyphs[cells] *= (self._inks[cells] == ink) & (self._glyphs[cells] >= BLANK)
        raise_dots(self._glyphs, across, down)
        self._inks[cells] = ink

    def speck(self, spot: Spot, glyph: str, ink: int) -> None:
        """A glyph that anything drawn later covers."""
        if self.holds(spot):
            cell = int(spot[1] // 2), int(spot[0])
            self._glyphs[cell], self._inks[cell] = ord(glyph), ink

    def along(self, corners: Floats, spacing: float) -> Floats:
        """Spots on a path, so many pixels apart. There are none if it is all out of view."""
        size = self.columns, self.rows * 2
        if (
            len(corners) < 2
            or (corners.max(axis=0) < 0).any()
            or (corners.min(axis=0) >= size).any()
        ):
            return corners[:0]
        run = np.concatenate(([0.0], np.hypot(*np.diff(corners, axis=0).T).cumsum()))
        steps = np.arange(0.0, run[-1], max(spacing, run[-1] / MOST_SPOTS))
        return np.column_stack([np.interp(steps, run, axis) for axis in corners.T])

    def line(self, corners: Floats, ink: int, spacing: float = 0.5) -> None:
        """A path of dots, `spacing` pixels apart."""
        if len(spots := self.along(corners, spacing)):
            self.dots(spots, ink)

    def tint(self, spots: Floats, colour: int, share: float) -> None:
        """Mix a colour into the pixel at each spot."""
        if len(spots := self._within(spots)):
            across, down = spots.astype(np.int64).T
            self.pixels[down, across] = blend(self.pixels[down, across], colour, share)

    def disc(self, centre: Spot, radius: float, colour: int, *, subtle: bool = True) -> None:
        """A ball lit from the top left, with its edge drawn to an eighth of a cell."""
        (x, y), shades = centre, _shades(colour, subtle)
        away = self._away(centre)
        rows, columns = np.nonzero(abs(away - radius) < CELL_RADIUS)
        across = (columns[:, None] + SAMPLE_X - x) / radius
        down = (rows[:, None] * 2 + SAMPLE_Y - y) / radius
        covered = across**2 + down**2 < 1
        share = covered.mean(axis=1)
        inside = away <= radius - CELL_RADIUS
        inside[rows[share == 1], columns[share == 1]] = True
        crossed = (share > 0.1) & (share < 1)
        edge = rows[crossed], columns[crossed]
        ground = self.pixels[edge[0][:, None] * 2 + (SAMPLE_Y > 1), edge[1][:, None]]
        under = np.where(self._edges[edge][:, None], self._samples[edge], ground)
        lit = _lit(shades, across[crossed], down[crossed])
        self._samples[edge] = np.where(covered[crossed], lit, under)
        self._edges[edge], self._edges[inside] = True, False
        rows, columns = np.nonzero(inside.repeat(2, axis=0))
        across, down = (columns + 0.5 - x) / radius, (rows + 0.5 - y) / radius
        self.pixels[rows, columns] = _lit(shades, across, down)
        inside[edge] = True
        self._glyphs[inside], self._taken[inside] = 0, True

    def write(self, spot: Spot, text: str, ink: int, paper: int | None = None) -> None:
        """Text from a spot rightwards, over whatever is there."""
        column, row = int(spot[0]), int(spot[1] // 2)
        if self.holds(spot):
            text = text[: self.columns - column]
            cells = row, slice(column, column + len(text))
            self._glyphs[cells] = [ord(character) for character in text]
            self._inks[cells], self._taken[cells], self._edges[cells] = ink, True, False
            if paper is not None:
                self.pixels[row * 2 : row * 2 + 2, cells[1]] = paper

    def label(self, places: Iterable[Spot], text: str, ink: int, paper: int | None = None) -> bool:
        """Text at the first of `places` where it covers no ball and no other text."""
        for x, y in places:
            fits = self.holds((x, y)) and int(x) + len(text) <= self.columns
            if fits and not self._taken[int(y // 2), int(x) : int(x) + len(text)].any():
                self.write((x, y), text, ink, paper)
                return True
        return False

    def cells_near(self, spot: Spot, reach: float) -> list[Spot]:
        """The middles of the cells within so many pixels, nearest first."""
        away = self._away(spot)
        rows, columns = np.nonzero(away < reach)
        middles = np.column_stack([columns + 0.5, rows * 2 + 1])[np.argsort(away[rows, columns])]
        return [(x, y) for x, y in middles.tolist()]

    def _away(self, spot: Spot) -> Floats:
        """How far the middle of each cell is."""
        across, down = np.arange(self.columns) + 0.5, np.arange(self.rows)[:, None] * 2 + 1
        return np.asarray(np.hypot(across - spot[0], down - spot[1]))

    def cells(self) -> Ints:
        """The character, ink and paper of each cell, as (rows, 3, columns)."""
        top, bottom = self.pixels[::2], self.pixels[1::2]
        written, split, edges = self._glyphs > 0, top != bottom, self._edges
        characters = np.where(written, self._glyphs, np.where(split, ord("▀"), ord(" ")))
        inks = np.where(written, self._inks, top)
        papers = np.where(written, np.minimum(top, bottom), bottom)
        if edges.any():
            samples = self._samples[edges].astype(np.int64)
            characters[edges], *chosen = fitted(_channels(samples).astype(np.float64))
            inks[edges], papers[edges] = samples[np.arange(len(samples)), chosen]
        # A blank takes the ink of the cell before it, so that the two are sent as one run.
        inked = np.maximum.accumulate((written | split | edges) * np.arange(self.columns), axis=1)
        return np.stack([characters, np.take_along_axis(inks, inked, axis=1), papers], axis=1)


def _lit(shades: Ints, across: Floats, down: Floats) -> Ints:
    """A ball's colour at places on it, in radii from its centre."""
    away = np.hypot(across + 0.38, down + 0.42)
    return np.asarray(shades[(away * 12).astype(np.int64).clip(0, 19)])


@lru_cache(64)
def _shades(colour: int, subtle: bool) -> Ints:
    """From the highlight to the far side. Among 256 colours only two keep the hue."""
    if not subtle:
        levels = abs(_channels(colour)[:, None] - LEVELS).argmin(axis=1)
        return np.where(np.arange(20) < 13, colour, _packed(LEVELS[(levels - 1).clip(0)]))
    light = np.repeat((0.14, 0.07, 0.0, -0.08, -0.17, -0.28), (3, 2, 4, 3, 3, 5))
    return blend(colour, np.where(light > 0, WHITE, BLACK), np.abs(light))


def strip(row: Ints) -> Strip:
    """One row of `Canvas.cells`, with each run of like cells as one segment."""
    characters, inks, papers = row
    text = characters.astype("<u4").tobytes().decode("utf-32-le")
    pairs = inks << 24 | papers
    starts = [0, *(np.flatnonzero(pairs[1:] != pairs[:-1]) + 1).tolist()]
    runs = zip(pairwise([*starts, len(text)]), pairs[starts].tolist(), strict=True)
    return Strip([Segment(text[a:b], _style(pair)) for (a, b), pair in runs], len(text))


@lru_cache(2048)
def _style(pair: int) -> Style:
    return Style.from_color(_colour(pair >> 24), _colour(pair & WHITE))


@lru_cache(1024)
def _colour(packed: int) -> Color:
    return Color.from_rgb(*packed.to_bytes(3))
