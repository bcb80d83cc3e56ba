"""What the rink shows: a scene, and all that the terminal draws over it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from jackhigh import Point, Side
from jackhigh.scene import Body, GroundMap, Motion, Preview, Scene
from jackhigh.values import Frozen, Point3
from jackhigh_play.protocol.overlays import Tape, View, trace_of
from jackhigh_play.protocol.views import Board, Heat, Oval, Trace
from jackhigh_tui.app.drawing.lens import Frame

GLYPHS: dict[Side | None, str] = {"a": "●", "b": "▲", None: "◉"}
SMALL = 0.02
"""A ball of nobody's that is no larger in radius is drawn as a jack."""
SPENT: dict[Side, str] = {"a": "○", "b": "△"}
AIRBORNE = 0.25
"""A path that rises this many metres is worth seeing from the side."""
# The rest are in the scene's reach, which is how far a good head spreads.
TIGHTEST, ROOMY = (0.26, 0.5), (0.44, 1.2)
"""Across and along from the close-up's middle: the least that it shows, and the most that it
shows for the sake of balls that decide nothing."""
MARGIN = 0.11
MARKER_ROOM = (0.06, 0.2)
"""Across and along, for the marker to move in."""
IN_THE_HEAD, AWAY = 1.5, 3.0
"""No ball is framed that is further from the focus than the first. A marker that is further than
the second is framed alone."""


@dataclass(frozen=True)
class Option:
    """A shot that is on offer, such as one of the coach's."""

    label: str
    at: Point
    path: tuple[Point3, ...] = ()


@dataclass(frozen=True, eq=False)
class Picture:
    scene: Scene
    tapes: tuple[Tape, ...] = ()
    counting: tuple[str, ...] = ()
    """The ids of the balls that would score."""
    names: Mapping[str, str] = field(default_factory=Frozen)
    """By id, what to call balls that belong to neither side."""
    trace: tuple[Point3, ...] = ()
    target: Point | None = None
    aimer: Side | None = None
    """The side whose marker it is, if that is somebody's on another machine."""
    preview: Preview | None = None
    scatter: Oval | None = None
    options: tuple[Option, ...] = ()
    heat: Heat | None = None
    flying: Point3 | None = None
    """Where the thrown ball is, during a delivery."""
    earlier: tuple[Trace, ...] = ()
    """The last ball that met the ground which this one will, if there has been one."""
    ground: GroundMap | None = None
    """A map to show boldly, in place of the slopes that the eye can see."""
    measured: tuple[Point, ...] = ()
    """The jack and the balls of a close measure, which the close-up then fills itself with."""
    detailed: bool = False
    """Whether to draw the rings, tapes, labels and scale."""

    @classmethod
    def of(cls, board: Board) -> "Picture":
        """A board with its measure."""
        return cls(board.scene.scene, board.tapes, board.counting, board.labels)

    def view(self, caption: str = "") -> View:
        return View(self.scene, caption, self.preview, self.trace, self.tapes)

    @property
    def path(self) -> tuple[Point3, ...]:
        """What to show from the side. A line drawn on the ground says nothing there."""
        foreseen = self.preview.path if self.preview else ()
        return foreseen if any(z for _, _, z in foreseen) else self.trace

    @property
    def airborne(self) -> bool:
        return any(z > AIRBORNE for _, _, z in self.path)

    def during(self, motion: Motion, seconds: float) -> "Picture":
        """The bare scene, so far into a delivery."""
        index = min(int(np.searchsorted(motion.times, seconds)), len(motion.times) - 1)
        centres = [(x, y, z) for x, y, z in motion.centres[index].tolist()]
        shown = zip(motion.bodies, centres, motion.visible[index], strict=True)
        bodies = tuple(replace(body, at=at) for body, at, visible in shown if visible)
        scene = replace(self.scene, bodies=bodies)
        trace = trace_of(motion, index + 1)
        return Picture(scene, trace=trace, flying=centres[-1], ground=self.ground)

    def framing(self) -> Frame:
        """What the close-up should show: the ball as it runs, and then the head."""
        scene, reach, target = self.scene, self.scene.reach, self.target
        if self.flying:
            away = math.dist(self.flying[:2], scene.focus)
            share = min(1.0, AWAY * reach / max(away, reach)) if scene.bodies[:-1] else 0.0
            ahead = [a + (b - a) * share for a, b in zip(self.flying, scene.focus, strict=False)]
            return Frame.around([self.flying, ahead], reach * (0.4 if share else IN_THE_HEAD))
        if self.measured:
            frame = Frame.around(self.measured, reach * MARGIN)
            # With room at the top for the banner.
            return replace(frame, x=frame.x - frame.across / 6, across=frame.across * 7 / 6)
        if not scene.bodies or (target and math.dist(target, scene.focus) > AWAY * reach):
            return Frame.around([target or scene.focus], IN_THE_HEAD * reach)
        return self._head()

    def reframing(self, seen: Frame) -> Frame:
        """What to show now that the marker has moved. Mostly it is just what is `seen`.

        When the view must move it leaves room for the marker to go on, so it does so seldom.
        """
        if self.target is None:
            return seen
        (x, y), needed = self.target, self.framing()
        inside = abs(x - seen.x) < 0.86 * seen.across and abs(y - seen.y) < 0.94 * seen.along
        if inside and max(needed.across / seen.across, needed.along / seen.along) > 0.45:
            return seen
        if inside:
            return needed
        onward = x + (x - seen.x) * 0.6, y + (y - seen.y) * 0.6
        return replace(self, target=onward).framing()

    def _head(self) -> Frame:
        """The marker and the balls that decide the count, and whatever else costs little room."""
        scene, reach = self.scene, self.scene.reach
        distance = partial(math.dist, scene.focus)
        vital = [tape.end[:2] for tape in self.tapes] + [option.at for option in self.options]
        vital += [body.at[:2] for body in scene.bodies if body.id in self.counting]
        x, y = self.target or scene.focus
        across, along = (part * reach for part in MARKER_ROOM)
        shown = [scene.focus, (x - across, y - along), (x + across, y + along)]
        shown += [point for point in vital if distance(point) < IN_THE_HEAD * reach]
        frame = Frame.around(shown, MARGIN * reach)
        room = frame.at_least(ROOMY[0] * reach, ROOMY[1] * reach)
        ends = [tuple(path[-1]) for run in self.earlier for path in (run.ran, run.expected)]
        for point in (*ends, *sorted((body.at[:2] for body in scene.bodies), key=distance)):
            wider = Frame.around([*shown, point], MARGIN * reach)
            if wider.across <= room.across and wider.along <= room.along:
                shown, frame = [*shown, point], wider
        # The further off the view, the more ground a ball and its star cover.
        return frame.zoomed(0.95).at_least(TIGHTEST[0] * reach, TIGHTEST[1] * reach)


def glyph_of(body: Body) -> str:
    large = body.side is None and body.id != "jack" and body.radius > SMALL
    return "◍" if large else GLYPHS[body.side]
