"""The three views of a picture: the whole length, the close-up and the throw from the side."""

import math
from dataclasses import replace

import numpy as np

from jackhigh.messages import msg, render, units_in_use
from jackhigh.scene import Body, Scene
from jackhigh.units import FOOT, INCH
from jackhigh_play.protocol.overlays import Tape
from jackhigh_play.protocol.views import Heat, Trace
from jackhigh_play.steps import round_length
from jackhigh_tui.app.drawing.canvas import Canvas, blend, mix, rgb
from jackhigh_tui.app.drawing.lens import Frame, Lens
from jackhigh_tui.app.drawing.painter import CHALK, GOLD, NIGHT, Painter, Palette
from jackhigh_tui.app.drawing.picture import SPENT, Picture, glyph_of
from jackhigh_tui.app.drawing.relief import ground_map

FAINT = 0x9AA596
TRACE = 0xC5CCC0
OPTION = 0x7FE3E0
WARMTH = 0xF2A63B
HEAT_LEVELS = 6
CROSS = "╋"
DOTTED = 2.0
"""The pixels between the dots of a broken line."""
BROAD_LINE = 0.03
"""A line of this width shows along the whole length too. Strings would only clutter it."""


def whole_length(scene: Scene) -> Frame:
    frame = Frame.around([scene.low, scene.high], 0.0)
    return Frame(frame.x, frame.y, frame.across * 1.06, frame.along * 1.04)


def near_lens(picture: Picture, frame: Frame, columns: int, rows: int) -> Lens:
    lens = Lens.true(frame, columns, rows)
    return lens if picture.flying else lens.aligned(picture.scene.focus)


def surface(painter: Painter, picture: Picture) -> None:
    """The ground, with the picture's map of it or else the slopes that can be seen."""
    painter.ground(picture.scene)
    if ground := picture.ground or picture.scene.slopes:
        bold = picture.ground is not None
        ground_map(painter, ground, bold=bold, arrows=bold or picture.detailed)


def overview(picture: Picture, lens: Lens, palette: Palette, lit: Frame) -> Canvas:
    """The whole length, with the part that the close-up shows lit."""
    painter = Painter(lens, palette)
    if picture.ground:
        surface(painter, picture)
    else:
        painter.ground(picture.scene, textured=False)
        painter.dim_around(lit)
    painter.lines(picture.scene, BROAD_LINE)
    _paths(painter, picture if picture.detailed else replace(picture, earlier=()))
    painter.balls(picture.scene.bodies)
    if picture.target:
        painter.canvas.label([lens.spot(picture.target)], CROSS, _aim_ink(painter, picture))
    aids = picture.preview.markers if picture.preview and picture.detailed else ()
    painter.markers(picture.scene.markers, worded=())
    painter.markers(aids, worded=("aim",))
    return painter.canvas


def close_up(picture: Picture, lens: Lens, palette: Palette) -> Canvas:
    painter = Painter(lens, palette)
    surface(painter, picture)
    painter.lines(picture.scene)
    painter.blemishes(picture.scene.markers)
    if picture.heat:
        _heat(painter, picture.heat)
    if picture.scatter:
        painter.oval(picture.scatter)
    detailed, taped = picture.detailed, picture.detailed or bool(picture.measured)
    jack = next((body for body in picture.scene.bodies if body.id == "jack"), None)
    rings = _rings(painter, jack) if jack and detailed else []
    _paths(painter, picture)
    for tape in picture.tapes if taped else ():
        painter.path((tape.start, tape.end), palette.side(tape.side))
    if not picture.measured:
        painter.enlarge(picture.scene)
    painter.balls(picture.scene.bodies, picture.counting)
    _target(painter, picture)
    for option in picture.options:
        x, y = lens.spot(option.at)
        places = [(x + dx, y + dy) for dy in (0, -2, 2, -4, 4) for dx in (0, 2, -2)]
        painter.canvas.label(places, option.label, NIGHT, OPTION)
    _notes(painter, picture, picture.tapes if taped else ())
    markers = (*(picture.preview.markers if picture.preview else ()), *picture.scene.markers)
    painter.markers(markers, ("sign", "aim", "ring") if detailed else ("sign",))
    _trace_ends(painter, picture)
    for radius, (x, y) in rings:
        painter.canvas.label([(x - 3, y)], f" {_length(radius)} ", FAINT)
    if detailed:
        scale_bar(painter.canvas, lens, TRACE)
    return painter.canvas


def side_view(picture: Picture, columns: int, rows: int, palette: Palette) -> Canvas:
    """Height against length. Heights are squeezed where the panel is too low for them."""
    scene, path = picture.scene, np.array(picture.path).reshape(-1, 3)
    canvas = Canvas(columns, rows, mix(rgb(scene.sky), NIGHT, 0.85))
    floor = rows * 2 - 2
    canvas.pixels[floor:] = palette.ground(_underfoot(scene))
    near = scene.origin[1] - 0.5
    far = max(scene.focus[1] + scene.reach, near + 1, *path[-1:, 1] + 0.5)
    along, top = columns / (far - near), path[:, 2].max(initial=0.0)
    up = min(along, (floor - 0.5) / max(top, 0.1))
    spots = np.column_stack([(path[:, 1] - near) * along, floor - 0.3 - path[:, 2] * up])
    canvas.line(spots, TRACE if picture.path is picture.trace else GOLD)
    for body in sorted(scene.bodies, key=lambda body: body.side is None):
        spot = (body.at[1] - near) * along, min(floor - 1, floor - body.at[2] * up)
        canvas.write(spot, glyph_of(body), palette.body(body))
    for marker in picture.preview.markers if picture.preview else ():
        column = (marker.at[1] - near) * along
        canvas.label(
            [(column, floor)],
            f"◇ {render(marker.text)}" if picture.detailed else "◇",
            rgb(marker.colour),
        )
    if picture.airborne and picture.detailed:
        height = render(msg("{size:.1f m} high", size=top))
        canvas.label([(columns - len(height) - 1, 0)], height, FAINT)
    return canvas


def _underfoot(scene: Scene) -> str:
    x, y = scene.focus
    under = (
        a for a in scene.areas[::-1] if a.low[0] <= x <= a.high[0] and a.low[1] <= y <= a.high[1]
    )
    return next((area.colour for area in under), "#808080")


def _paths(painter: Painter, picture: Picture) -> None:
    canvas, spots = painter.canvas, painter.lens.spots
    for trace in picture.earlier:
        canvas.line(spots(trace.expected), TRACE, DOTTED)
        canvas.line(spots(trace.ran), _run_ink(painter, trace))
    painter.path(picture.trace, FAINT, 0.5 if picture.flying else DOTTED)
    for option in picture.options:
        painter.path(option.path, mix(OPTION, NIGHT, 0.25), DOTTED)
    if picture.preview:
        painter.path(picture.preview.path, mix(_aim_ink(painter, picture), NIGHT, 0.2), 1.0)


def _aim_ink(painter: Painter, picture: Picture) -> int:
    return mix(painter.palette.side(picture.aimer), CHALK, 0.35) if picture.aimer else GOLD


def _run_ink(painter: Painter, trace: Trace) -> int:
    return mix(painter.palette.side(trace.side), CHALK, 0.35)


def _trace_ends(painter: Painter, picture: Picture) -> None:
    """Where an earlier ball stopped, unless it still lies there, and where it should have."""
    canvas, spot = painter.canvas, painter.lens.spot
    for trace in picture.earlier:
        if trace.further is not None:
            canvas.label([spot(trace.ran[-1])], SPENT[trace.side], _run_ink(painter, trace))
            canvas.label([spot(trace.expected[-1])], "×", CHALK)


def _target(painter: Painter, picture: Picture) -> None:
    """Cross-hairs. They stand clear of a ball that the marker is on, and hide none."""
    canvas = painter.canvas
    if picture.target is None or not canvas.holds(spot := painter.lens.spot(picture.target)):
        return
    (x, y), ink = spot, _aim_ink(painter, picture)
    widest = 2 * max(map(painter.radius, picture.scene.bodies), default=0)
    steps = range(1, 3 if canvas.label([spot], CROSS, ink) else round(widest) + 3)
    for way in (-1, 1):
        canvas.label([(x + way * step - (way < 0), y) for step in steps], "━━", ink)
        canvas.label([(x, y + way * step) for step in steps[1::2]], "┃", ink)


def _rings(painter: Painter, jack: Body) -> list[tuple[float, tuple[float, float]]]:
    """Draw distances from the jack and the line level with it. Say where each label goes."""
    (x, y, _), lens = jack.at, painter.lens
    ink, seen = mix(FAINT, NIGHT, 0.2), lens.frame
    painter.path(((seen.x - seen.across, y, 0), (seen.x + seen.across, y, 0)), ink, 2.0)
    step = _round_length(seen.across * 0.8)
    for radius in (step, 2 * step):
        painter.ring(jack.at, radius, ink, 1.5)
    return [(r, lens.spot((x - r, y))) for r in (step, 2 * step)]


def _notes(painter: Painter, picture: Picture, tapes: tuple[Tape, ...]) -> None:
    """Put each ball's words by it, and show at the edge those that are out of view."""
    canvas, lens = painter.canvas, painter.lens
    for body in picture.scene.bodies:
        x, y = lens.spot(body.at)
        if not canvas.holds((x, y)):
            edge = min(max(x, 0), lens.width - 1), min(max(y, 0), lens.height - 1)
            if not picture.flying and math.dist(edge, (x, y)) > painter.radius(body) - 0.3:
                painter.glyph(edge, glyph_of(body), painter.palette.body(body))
            continue
        readings = [
            render(tape.text)
            for tape in tapes
            if math.dist(tape.end, body.at) < body.radius * 1.001 and tape.side == body.side
        ]
        words = ["✚"] * (body.chalked and picture.detailed) + readings
        if text := " ".join(words) or render(picture.names.get(body.id, "")):
            painter.caption((x, y), text, CHALK, painter.radius(body))


def _heat(painter: Painter, heat: Heat) -> None:
    xs, ys = painter.lens.axes()
    by_row = np.array([np.interp(ys, heat.ys, row, left=0, right=0) for row in heat.values])
    values = np.array([np.interp(xs, heat.xs, column, left=0, right=0) for column in by_row.T]).T
    shares = np.round(values * HEAT_LEVELS) / HEAT_LEVELS * 0.6
    painter.canvas.pixels[:] = blend(painter.canvas.pixels, WARMTH, shares)


def scale_bar(canvas: Canvas, lens: Lens, ink: int) -> None:
    metres = _round_length(lens.frame.along / 2)
    bar = "├" + "─" * max(round(metres * lens.along) - 1, 0) + "┤"
    canvas.label([(1, lens.height - 1)], f"{bar} {_length(metres)}", ink)


def _round_length(metres: float) -> float:
    """The longest within this that is a round number in the reader's units."""
    unit = 1.0 if units_in_use() == "metric" else FOOT if metres >= FOOT else INCH
    return round_length(metres / unit) * unit


def _length(metres: float) -> str:
    long, short = msg("{size:g m}", size=metres), msg("{size:g cm}", size=metres * 100)
    return render(long if metres >= 1 else short)
