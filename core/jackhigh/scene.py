"""What there is to see, as neutral data that the terminal and the 3D window both draw.

Every colour is written as #rrggbb.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from jackhigh.messages import Text
from jackhigh.values import Bools, Floats, Point, Point3, Side

Texture: TypeAlias = Literal["plain", "stripes", "gravel", "leaves", "planks"]
Quaternion: TypeAlias = tuple[float, float, float, float]
"""x, y, z, w."""

SIDE_COLOURS: dict[Side, str] = {"a": "#3d8bfd", "b": "#f0563f"}


@dataclass(frozen=True, slots=True)
class Area:
    """A level rectangle. Later ones cover earlier ones; none lies over a sunken one."""

    name: str
    low: Point
    high: Point
    colour: str
    z: float = 0.0
    texture: Texture = "plain"
    grain: float = 0.0
    """The width of a stripe, or the size of a stone."""


@dataclass(frozen=True, slots=True)
class Box:
    """A solid with upright sides."""

    name: str
    low: Point3
    high: Point3
    colour: str
    texture: Texture = "plain"


@dataclass(frozen=True, slots=True)
class Line:
    """A string or a painted line."""

    name: str
    points: tuple[Point3, ...]
    colour: str
    width: float = 0.01


@dataclass(frozen=True, slots=True)
class Marker:
    """A spot that means something: a ring, a dent, a stone, an aid to aiming or a sign."""

    kind: Literal["ring", "dent", "aim", "sign", "stone"]
    at: Point3
    radius: float = 0.0
    text: Text = ""
    colour: str = "#ffffff"


@dataclass(frozen=True, slots=True)
class Body:
    """How a ball looks. Its own +x is its axis, and points to its marked face."""

    id: str
    side: Side | None
    at: Point3
    radius: float
    colour: str
    finish: Literal["resin", "steel", "wood", "leather"] = "resin"
    width: float = 1.0
    """Its size along the axis over its diameter."""
    grooves: int = 0
    """Bands cut around it."""
    marked_face: bool = False
    chalked: bool = False
    attitude: Quaternion = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True, slots=True)
class Camera:
    name: str
    eye: Point3
    target: Point3
    fov: float = 40.0


@dataclass(frozen=True, slots=True, eq=False)
class GroundMap:
    """The ground at evenly spaced points from `low` to `high`. Arrays are by x, then by y."""

    low: Point
    high: Point
    height: Floats
    """In metres. Every z in a scene is above the surface, so this only shades it."""
    drag: Floats
    """A multiple of the usual rolling resistance."""
    softness: Floats
    """A multiple of how far the bed usually gives."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    low: Point
    high: Point
    """Corners of the ground on which a ball can be live."""
    origin: Point
    focus: Point
    """Where a close-up should settle: the jack, or what stands for it."""
    reach: float
    """How far from the focus a good head spreads."""
    areas: tuple[Area, ...] = ()
    boxes: tuple[Box, ...] = ()
    lines: tuple[Line, ...] = ()
    markers: tuple[Marker, ...] = ()
    bodies: tuple[Body, ...] = ()
    cameras: tuple[Camera, ...] = ()
    """The sport's own. A viewer adds any of "player", "head" and "overhead" that is missing."""
    sky: str = "#9cc7ee"
    slopes: GroundMap | None = None
    """As much of the relief as the eye can make out."""
    wind: Point | None = None
    """As a flag shows it, in m/s. None where there is never any."""
    weather: Text = ""
    """In a few words."""


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    """One delivery in k frames, from release to rest. The thrown ball is the last of m bodies."""

    bodies: tuple[Body, ...]
    times: Floats
    """(k,) seconds, rising from 0."""
    centres: Floats
    """(k, m, 3)."""
    attitudes: Floats
    """(k, m, 4) quaternions."""
    visible: Bools
    """(k, m): false once a ball has been taken off."""


@dataclass(frozen=True, slots=True)
class Preview:
    """What a delivery would do with a perfect hand."""

    path: tuple[Point3, ...]
    markers: tuple[Marker, ...] = ()
    readings: tuple[tuple[Text, Text], ...] = ()
    """Labels and figures, such as ("aim point", "3.9 m right")."""
