"""The records that the engine works on."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from jackhigh import Floats

G = 9.81
CONTACT_FRICTION = 0.16
STRETCH = 0.5
"""How far a ball rolls between two stones, in metres."""
# How a unit of roughness spreads the carry of a landing and the resistance of a stretch.
UNEVEN_LANDING = 2.0
UNEVEN_ROLL = 6.0
GENTLE = 0.05
"""A ball on the ground with less vertical speed than this neither lands nor hops."""

RESTING, FLYING, SLIDING, ROLLING, GONE = range(5)
"""Phases. In each one the acceleration is constant, so the path has a closed form."""
CHANGE, STONE, LINE = range(3)
"""What ends a phase: its own course or a contact, a stone, or the edge of the ground."""
NOTHING, LAND, CONTACT, OUT, REST = range(5)
EVENTS = {LAND: "land", CONTACT: "contact", OUT: "out", REST: "rest"}


class Body:
    """One ball. A log is copies of these, one from the start of every phase."""

    x: float
    y: float
    z: float
    radius: float
    mass: float
    inertia: float
    """The moment of inertia over mR²."""
    sliding: float
    rolling: float
    roughness: float
    make: int
    """Which of the world's tables are its own."""
    vx: float
    vy: float
    vz: float
    wx: float
    wy: float
    wz: float
    ax: float
    ay: float
    az: float
    dwx: float
    dwy: float
    phase: int
    until: float
    due: int
    luck: int
    dent: float
    """The depth of its last landing."""
    number: int
    t: float
    event: int
    other: int


class Launch:
    """How one ball leaves the hand. Angles are in radians."""

    speed: float
    angle: float
    loft: float
    backspin: float
    luck: int


class World(NamedTuple):
    landings: Floats
    """By make: a ground table."""
    restitutions: Floats
    """By both makes: a restitution table."""
    half_width: float
    rear: float
    front: float


Records: TypeAlias = Any
"""An array of `BODY` or `LAUNCH`."""

BODY = np.dtype(list(Body.__annotations__.items()), align=True)
LAUNCH = np.dtype(list(Launch.__annotations__.items()), align=True)
