"""Line plots: in braille for a terminal, or through matplotlib for a file."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich.text import Text

from jackhigh import Floats, Ints
from jackhigh.errors import plain
from jackhigh.messages import msg, render
from jackhigh_tui.braille import raise_dots

COLOURS = ("#3d8bfd", "#f0563f", "#2fb36d", "#e0a81e", "#a970e8", "#22b8c4", "#e668b3", "#8d9aa5")
MARKS = "●▲■◆▼★◀▶"
MARGIN = 8


@dataclass(frozen=True)
class Series:
    name: str
    lines: Sequence[Floats]
    """Each is (k, 2). A mark shows where it ends."""


@dataclass(frozen=True)
class Plot:
    title: str
    across: str
    up: str
    series: Sequence[Series]


def braille(plot: Plot, width: int, height: int, span: tuple[float, float] | None = None) -> Text:
    """The plot as text. `span` fixes the vertical range."""
    columns = max(width - MARGIN, 8)
    points = np.concatenate([line for series in plot.series for line in series.lines])
    low, high = points.min(axis=0), points.max(axis=0)
    if span:
        low[1], high[1] = span
    scale = np.array([2 * columns - 1, 4 * height - 1]) / np.maximum(high - low, 1e-3)
    dots = np.zeros((height, columns), dtype=np.int64)
    inks = np.zeros_like(dots)
    marks = {}
    for ink, series in enumerate(plot.series):
        for line in series.lines:
            across, up = _dots_along((line - low) * scale).T
            down = 4 * height - 1 - up
            raise_dots(dots, across, down)
            inks[down // 4, across // 2] = marks[down[-1] // 4, across[-1] // 2] = ink
    text = Text(f"{plain(render(plot.title))}: {render(plot.up)}\n", no_wrap=True)
    labels = {0: f"{high[1]:z.4g}"[:6], height - 1: f"{low[1]:z.4g}"[:6]}
    for row in range(height):
        text.append(f"{labels.get(row, ''):>6} {'┤' if row in labels else '│'}", "dim")
        for column in range(columns):
            ink = marks.get((row, column), inks[row, column]) % len(COLOURS)
            glyph = chr(dots[row, column] or ord(" "))
            text.append(MARKS[ink] if (row, column) in marks else glyph, COLOURS[ink])
        text.append("\n")
    left, right = f"{low[0]:z.4g}", f"{high[0]:z.4g}"
    middle = render(plot.across).center(columns - len(left) - len(right))
    text.append(f"{'':{MARGIN}}{left}{middle}{right}", "dim")
    return text


def legend(plot: Plot) -> Text:
    return Text("   ").join(
        Text(f"{MARKS[ink % len(MARKS)]} {plain(series.name)}", COLOURS[ink % len(COLOURS)])
        for ink, series in enumerate(plot.series)
    )


def _dots_along(line: Floats) -> Ints:
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(line, axis=0)).max(axis=1))])
    steps = np.linspace(0, along[-1], int(along[-1]) + 2)
    dots = np.column_stack([np.interp(steps, along, axis) for axis in line.T])
    return dots.round().astype(np.int64)


def picture(plots: Sequence[Plot], format: str) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2 * len(plots)), dpi=130, layout="constrained")
    for axes, plot in zip(figure.subplots(len(plots), squeeze=False)[:, 0], plots, strict=True):
        for ink, series in enumerate(plot.series):
            colour = COLOURS[ink % len(COLOURS)]
            for index, line in enumerate(series.lines):
                style, name = ("--o", None) if index else ("-o", series.name)
                axes.plot(*line.T, style, color=colour, markevery=[-1], label=name)
        axes.set_title(plot.title, loc="left", parse_math=False)
        axes.set(xlabel=plot.across, ylabel=plot.up)
        axes.grid(alpha=0.25)
        axes.legend(frameon=False)
    encoded = io.BytesIO()
    figure.savefig(encoded, format=format)
    return encoded.getvalue()


def chance_graph(chances: Sequence[float], name: str, width: int, height: int) -> Text:
    """One side's chance of winning, ball by ball."""
    line = np.column_stack([np.arange(1, len(chances) + 1), 100 * np.array(chances)])
    plot = Plot(name, msg("balls played"), msg("chance between equals (%)"), [Series(name, [line])])
    return braille(plot, width, height, (0, 100))
