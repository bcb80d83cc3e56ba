"""A scene from above: the ground, what is marked on it, and the balls."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations

import numpy as np
from textual.color import Color

from jackhigh.messages import render
from jackhigh.scene import SIDE_COLOURS, Area, Body, Marker, Scene
from jackhigh.values import Point, Point3, Side
from jackhigh_play.protocol.views import Oval
from jackhigh_tui.app.drawing.canvas import BLACK, WHITE, Canvas, Spot, blend, mix, rgb
from jackhigh_tui.app.drawing.lens import Frame, Lens
from jackhigh_tui.app.drawing.picture import GLYPHS, glyph_of

NIGHT = 0x0D1412
GRASS, LIT_GRASS = 0x005F00, 0x008700
"""Among 256 colours."""
GOLD = 0xFFD45E
CHALK = 0xF4F1E6
ROUND = 3.0
"""A ball narrower than this many pixels is drawn as its side's glyph."""
ROUND_JACK, LEAST_JACK = 1.6, 2.8
"""The same for a jack, which is then drawn no narrower than the second."""
MOST_ENLARGED = 2.0
"""At twice its size a ball covers just the ground that another's centre cannot cross. So a path
that is drawn through a ball does hit it, and a gap that is drawn between two can be got through."""
OVERLAP = 1.3
"""Enlarged balls may be this many times wider than they would be if they just touched."""
TURN = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])


@dataclass(frozen=True)
class Palette:
    """The ground is dimmed so that balls stand out; without colour, it is dimmed much more."""

    colourless: bool = False
    subtle: bool = True
    """Whether the terminal has the colours for a tint. Among 256, the only dark colours are
    greys and a few pure hues."""

    def ground(self, colour: str) -> int:
        dimmed = _dimmed(colour, 0.12 if self.colourless else 0.24)
        if self.subtle or self.colourless:
            return dimmed
        red, green, blue = dimmed.to_bytes(3)
        return GRASS if green > 1.3 * max(red, blue) else green * 3 // 4 * 0x010101

    def side(self, side: Side | None) -> int:
        if side is None:
            return CHALK
        return mix(rgb(SIDE_COLOURS[side]), WHITE, 0.7 if self.colourless else 0.0)

    def body(self, body: Body) -> int:
        return self.side(body.side) if body.side else mix(rgb(body.colour), WHITE, 0.3)


@lru_cache(256)
def _dimmed(colour: str, brightness: float) -> int:
    """Pale ground is dimmed most, but stays the paler."""
    own = Color.parse(colour).brightness
    return mix(rgb(colour), BLACK, max(1 - brightness * (0.6 + own) / max(own, 0.01), 0.0))


class Painter:
    def __init__(self, lens: Lens, palette: Palette) -> None:
        self.lens, self.palette = lens, palette
        self.canvas = Canvas(lens.width, lens.height // 2, NIGHT)
        self.enlarged = 1.0
        """How many times their true size the balls are drawn."""

    def ground(self, scene: Scene, *, textured: bool = True) -> None:
        seen = self.lens.frame
        for area in scene.areas:
            if seen.meets(area.low, area.high):
                self._area(area, textured and self.palette.subtle)
        boxes = (box for box in scene.boxes if seen.meets(box.low, box.high))
        for box in sorted(boxes, key=lambda box: box.high[2]):
            patch = self.canvas.patch(self.lens.spot(box.low), self.lens.spot(box.high))
            self.canvas.pixels[patch] = self.palette.ground(box.colour)

    def lines(self, scene: Scene, narrowest: float = 0.0) -> None:
        """Strings and chalk are part of the ground, so that no path is taken for one."""
        for line in scene.lines:
            if line.points and line.width >= narrowest:
                spots = self.canvas.along(self.lens.spots(line.points), 0.5)
                self.canvas.tint(spots, rgb(line.colour), 0.22)

    def _area(self, area: Area, textured: bool) -> None:
        rows, columns = self.canvas.patch(self.lens.spot(area.low), self.lens.spot(area.high))
        pixels, colour = self.canvas.pixels[rows, columns], self.palette.ground(area.colour)
        pixels[:] = colour
        if not pixels.size or not textured:
            return
        if area.texture in ("stripes", "planks") and area.grain * self.lens.along >= 2:
            light = np.floor(self.lens.axes()[1][columns] / area.grain) % 2 == 1
            pixels[:, light] = mix(colour, WHITE, 0.035)
        elif area.texture == "gravel":
            self._pebbles(rows, columns, colour)

    def _pebbles(self, rows: slice, columns: slice, colour: int) -> None:
        """A few stones that keep their places. Full speckle would triple the cost of a frame."""
        frame = self.lens.frame
        size = 2.0 ** np.ceil(np.log2(6 / min(self.lens.along, self.lens.across)))
        i, j = np.mgrid[
            (frame.x - frame.across) // size : (frame.x + frame.across) / size,
            (frame.y - frame.along) // size : (frame.y + frame.along) / size,
        ].reshape(2, -1)
        chance = np.sin(i * 127.1 + j * 311.7) * 43758.5453 % 1
        points = np.column_stack([i + chance * 7 % 1, j + chance * 31 % 1]) * size
        across, down = np.floor(self.lens.spots(points)).astype(np.int64).T
        inside = (across >= columns.start) & (across < min(columns.stop, self.lens.width))
        inside &= (down >= rows.start) & (down < min(rows.stop, self.lens.height))
        shades = np.where(chance < 0.5, mix(colour, WHITE, 0.035), mix(colour, BLACK, 0.06))
        self.canvas.pixels[down[inside], across[inside]] = shades[inside]

    def blemishes(self, markers: tuple[Marker, ...]) -> None:
        """Stones are pale and holes dark. They fade from afar, where a pixel is far too large."""
        strength = min(self.lens.along / 30, 1.0) * (self.palette.subtle or self.lens.along > 15)
        for kind, ink, share in (("stone", WHITE, 0.22), ("dent", BLACK, 0.35)):
            if places := [marker.at for marker in markers if marker.kind == kind]:
                self.canvas.tint(self.lens.spots(places), ink, share * strength)

    def dim_around(self, lit: Frame) -> None:
        """Darken all the ground but this much of its length."""
        _, ys = self.lens.axes()
        outside = abs(ys - lit.y) > max(lit.along, 0.5 / self.lens.along)
        dimmed = blend(self.canvas.pixels[:, outside], NIGHT, 0.45)
        self.canvas.pixels[:, outside] = dimmed if self.palette.subtle else 0x1C1C1C

    def oval(self, oval: Oval) -> None:
        grid = np.stack(np.meshgrid(*self.lens.axes(), indexing="ij"), axis=-1)
        radii = np.linalg.norm((grid - oval.centre) @ np.linalg.inv(oval.axes), axis=-1)
        # A soft edge, since whole pixels make a long oval look flat-sided.
        depth = (1 - radii) / np.maximum(np.hypot(*np.gradient(radii)), 1e-9)
        steps = 4 if self.palette.subtle else 1
        cover = np.round(np.clip(depth + 0.5, 0, 1) * steps) / steps
        under = self.canvas.pixels[cover > 0]
        lit = blend(under, CHALK, cover[cover > 0] / 11)
        # The next green of 256 is so bright that it is used only for the rim.
        rim = np.where(depth[cover > 0] < 0.7, LIT_GRASS, GRASS)
        self.canvas.pixels[cover > 0] = np.where(under == GRASS, rim, lit)

    def path(self, points: tuple[Point3, ...], ink: int, spacing: float = 0.5) -> None:
        if points:
            self.canvas.line(self.lens.spots(points), ink, spacing)

    def ring(self, centre: Point | Point3, radius: float, ink: int, spacing: float = 0.5) -> None:
        self.canvas.line(self.lens.spots(CIRCLE * radius + centre[:2]), ink, spacing)

    def markers(self, markers: tuple[Marker, ...], worded: tuple[str, ...] = ("sign",)) -> None:
        """Those of the `worded` kinds have their words."""
        for marker in markers:
            if marker.kind == "ring":
                self.ring(marker.at, marker.radius, rgb(marker.colour))
            elif marker.kind == "aim":
                self.canvas.label([self.lens.spot(marker.at)], "◇", rgb(marker.colour))
            if marker.kind in worded and self.canvas.holds(spot := self.lens.spot(marker.at)):
                self.caption(spot, render(marker.text), rgb(marker.colour))

    def caption(self, spot: Spot, text: str, ink: int, radius: float = 0.0) -> None:
        """Words by a spot, or by a ball of this radius in pixels."""
        x, y = spot
        gap = 2 if radius * 2 < ROUND else radius + 2
        middle = x - len(text) / 2 + 0.5
        places = [(middle, y - gap), (middle, y + gap), (x + gap, y), (x - gap - len(text) + 1, y)]
        self.canvas.label(places, text, ink)

    def enlarge(self, scene: Scene) -> None:
        """Draw balls large. All grow alike about their true centres, so the nearest stays so."""
        head = [body for body in scene.bodies if math.dist(body.at[:2], scene.focus) < scene.reach]
        room = (
            OVERLAP * math.dist(a.at, b.at) / (a.radius + b.radius)
            for a, b in combinations(head, 2)
        )
        wanted = ((3 + self.lens.height / 10) / (2 * self.radius(body)) for body in scene.bodies)
        self.enlarged = max(min(MOST_ENLARGED, *wanted, *room), 1.0) if scene.bodies else 1.0

    def balls(self, bodies: tuple[Body, ...], counting: tuple[str, ...] = ()) -> None:
        """Round if there is room, each with its side's glyph, and with a star if it counts."""
        jacks = [body for body in bodies if glyph_of(body) == GLYPHS[None]]
        others = sorted((body for body in bodies if body not in jacks), key=lambda b: b.at[2])
        large = [body for body in others if self.radius(body) * 2 >= ROUND]
        for body in large:
            self._disc(body, self.radius(body))
        for body in jacks:
            self._jack(body, large)
        for body in others:
            if body not in large:
                self.glyph(self.lens.spot(body.at), glyph_of(body), self.palette.body(body))
            elif body.side:
                self._glint(body, [self.lens.spot(jack.at) for jack in jacks])
        for body in others:
            if body.id in counting and self.canvas.holds(self.lens.spot(body.at)):
                self._star(body, others)

    def _disc(self, body: Body, radius: float) -> None:
        spot, colour = self.lens.spot(body.at), self.palette.body(body)
        self.canvas.disc(spot, radius, colour, subtle=self.palette.subtle)

    def _star(self, body: Body, balls: list[Body]) -> None:
        """At a ball's top right, or wherever else it is nearer to that ball than to any other."""
        (x, y), radius = self.lens.spot(body.at), self.radius(body)
        centres = [self.lens.spot(ball.at) for ball in balls]
        places = self.canvas.cells_near((x + radius / 3, y - radius / 3), 1.5 * radius + 3)
        own = (p for p in places if min(centres, key=partial(math.dist, p)) == (x, y))
        self.canvas.label(own, "★", GOLD)

    def _jack(self, jack: Body, balls: list[Body]) -> None:
        """A small one is drawn larger still, unless it would then cover part of a ball."""
        spot, radius = self.lens.spot(jack.at), self.radius(jack)
        gaps = (math.dist(spot, self.lens.spot(ball.at)) - self.radius(ball) for ball in balls)
        if radius * 2 >= ROUND_JACK and all(gap >= LEAST_JACK / 3 for gap in gaps):
            radius = max(radius, LEAST_JACK / 2)
        if radius * 2 >= LEAST_JACK:
            self._disc(jack, radius)
        else:
            self.canvas.write(spot, glyph_of(jack), self.palette.body(jack))

    def _glint(self, body: Body, jacks: list[Spot]) -> None:
        """A side's glyph goes where the light falls, since no cell is just in a ball's middle."""
        (x, y), radius = self.lens.spot(body.at), self.radius(body)
        ink = BLACK if self.palette.colourless else WHITE
        for spot in self.canvas.cells_near((x - radius / 6, y - radius / 6), radius * 0.8):
            if all(math.dist(spot, jack) > LEAST_JACK * 0.6 for jack in jacks):
                self.canvas.write(spot, glyph_of(body), ink, self.palette.body(body))
                return

    def glyph(self, spot: Spot, glyph: str, ink: int) -> None:
        x, y = spot
        aside = 1 if x % 1 > 0.5 else -1
        if self.canvas.holds(spot):
            places = [spot, (x + aside, y), (x - aside, y), (x, y + 2), (x, y - 2)]
            self.canvas.label(places, glyph, ink)

    def radius(self, body: Body) -> float:
        """As it is drawn, in pixels."""
        return body.radius * self.enlarged * min(self.lens.along, self.lens.across)
