"""From a game's balls and deliveries to the engine's arrays, and back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from jackhigh import Ball, Event, Floats, Ints, State, Values
from jackhigh_mechanisms import Contact, Ground, Impact, Restitution, Sphere, Terrain
from jackhigh_mechanisms.contact.table import contact_table
from jackhigh_mechanisms.engine.gravity import GRAVITY
from jackhigh_mechanisms.engine.lineup import Arranged
from jackhigh_mechanisms.engine.records import LOG_ENTRY, Records, events
from jackhigh_mechanisms.ground.table import ground_table
from jackhigh_mechanisms.living.site import LEVEL, Lie
from jackhigh_mechanisms.relief.table import SOFTEST
from jackhigh_mechanisms.restitution.table import restitution_table
from jackhigh_petanque.engine.bodies import (
    GENTLE,
    KINDS,
    LAND,
    LAUNCH,
    MOVING_BALL,
    NOTHING,
    REST,
    MovingBall,
    World,
)
from jackhigh_petanque.referee.notes import (
    Dent,
    dents,
    with_dents,
)

STEEL_DENSITY = 7850.0
STEEL_RESTITUTION = 0.72
SHOOTING_SPEED = 10.0
JACK_RESTITUTION = {"boxwood": 0.50, "synthetic": 0.58}
JACK_SPEED = 4.0
SOLID = 0.4
MOST_HOLES = 24
"""Older ones have been trodden flat."""
LOG_SIZE = 8192
NO_LOG = np.empty(0, MOVING_BALL)
UNBOUNDED = 1e6
SHORTEST_HOP = 2 * GENTLE / GRAVITY


class BallSpec(NamedTuple):
    """All that the physics asks of a ball. A jack has no hardness."""

    diameter: float
    mass: float
    hardness: float

    @classmethod
    def of(cls, ball: Ball) -> "BallSpec":
        return cls(ball.diameter, ball.mass, ball.traits.get("hardness", 0.0))


@dataclass(frozen=True, eq=False)
class Run:
    """One delivery, as the engine saw it."""

    balls: Sequence[Ball]
    """As they began, with the thrown one last."""
    centres: Floats
    """(m, 3) where they stopped, with NaN for one that left the lane."""
    log: Records

    @cached_property
    def resting(self) -> dict[str, Ball]:
        """The balls still on the lane, where they stopped."""
        return {
            ball.id: ball if (x, y, z) == ball.centre else replace(ball, x=x, y=y, z=z)
            for ball, (x, y, z) in zip(self.balls, self.centres.tolist(), strict=True)
            if not math.isnan(x)
        }

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """A ball that stopped more than once has only its last rest among them."""
        rows = self.log[list(LOG_ENTRY.names or ())][self.log["event"] != NOTHING].tolist()
        last = {number: row for row, (_, _, number, *_) in enumerate(rows)}
        landed, kept = [-math.inf] * len(self.balls), []
        for row, (t, kind, i, *_) in enumerate(rows):
            # A ball squeezed against the ground takes many impulses. They are one landing.
            squeezed = kind == LAND and t - landed[i] < SHORTEST_HOP
            if kind == LAND:
                landed[i] = t
            if not squeezed and (kind != REST or row == last[i]):
                kept.append(rows[row])
        return events(kept, [ball.id for ball in self.balls], KINDS)

    @property
    def donnee(self) -> MovingBall | None:
        """The thrown ball as it first lands, if it does so on the lane."""
        landings = (self.log["event"] == LAND) & (self.log["number"] == len(self.balls) - 1)
        return self.log.view(np.recarray)[landings.argmax()] if landings.any() else None

    def dented(self, state: State) -> State:
        """The state with the hole that the thrown boule left."""
        if (mark := self.donnee) is None or not mark.dent:
            return state
        radius = math.sqrt(mark.dent * max(2 * mark.radius - mark.dent, mark.radius))
        return with_dents(state, [*dents(state), Dent(mark.x, mark.y, radius)][-MOST_HOLES:])


@dataclass(frozen=True)
class Simulator:
    """The ground and the laws of one game."""

    ground: Ground
    restitution: Restitution
    contact: Contact
    terrain: Terrain
    roughness: float
    hollow: bool
    jack: str
    width: float
    length: float

    def throw(
        self,
        balls: Sequence[Ball],
        values: Values,
        luck: int = 0,
        lie: Lie = LEVEL,
        *,
        lines: bool = True,
    ) -> Run:
        """Throw the last of `balls` from where it is, with a delivery's values."""
        log = np.empty(LOG_SIZE, MOVING_BALL)
        heads, lucks = _alone(balls), np.array([luck])
        centres, _, entries = self._play(balls, heads, values, lucks, lie, log, lines=lines)
        return Run(balls, centres[0], log[:entries].copy())

    def throw_many(
        self,
        balls: Sequence[Ball],
        values: Values,
        luck: Ints,
        lie: Lie = LEVEL,
        *,
        lines: bool = True,
    ) -> tuple[Floats, Ints]:
        """The (n, m, 3) centres and n counts of contacts. Any value may be an array of n."""
        return self._play(balls, _alone(balls), values, luck, lie, NO_LOG, lines=lines)[:2]

    def throw_across(
        self, balls: Sequence[Ball], arranged: Arranged, values: Values, luck: Ints, lie: Lie
    ) -> Floats:
        """The centres after a throw into each head that a `Lineup` arranged."""
        return self._play(balls, arranged, values, luck, lie, NO_LOG, lines=True)[0]

    def _play(
        self,
        balls: Sequence[Ball],
        arranged: Arranged,
        values: Values,
        luck: Ints,
        lie: Lie,
        log: Records,
        *,
        lines: bool,
    ) -> tuple[Floats, Ints, int]:
        from jackhigh_petanque.engine.loop import play

        own = [BallSpec.of(ball) for ball in balls]
        specs = tuple(sorted(set(own)))
        patterns, *tables = _tables(self, specs, lie.living)
        columns, counts, places = arranged
        heads = patterns.take(np.array([specs.index(spec) for spec in own])[columns])
        heads["x"], heads["y"], heads["z"] = places[..., 0], places[..., 1], places[..., 2]
        edges = (self.width / 2, 0.0, self.length) if lines else (UNBOUNDED, -UNBOUNDED, UNBOUNDED)
        launches, n, m = _launches(values, luck), len(luck), columns.shape[1]
        centres, contacts = np.full((n, m, 3), np.nan), np.empty(n, dtype=np.int64)
        world, room = World._make((*tables, lie, *edges)), np.empty(m, MOVING_BALL)
        met = np.empty((m, m))
        entries = play(heads, counts, launches, world, room, met, centres, contacts, log)
        return centres, contacts, entries

    def sphere(self, spec: BallSpec) -> Sphere:
        radius = spec.diameter / 2
        if not (self.hollow and spec.hardness):
            return Sphere(radius, spec.mass, SOLID)
        # The wall is as thick as the boule's mass of steel makes it.
        bore = math.cbrt(1 - spec.mass / (STEEL_DENSITY * 4 / 3 * math.pi * radius**3))
        return Sphere(radius, spec.mass, SOLID * (1 - bore**5) / (1 - bore**3))

    def impact(self, first: BallSpec, second: BallSpec) -> Impact:
        if softer := min(first.hardness, second.hardness):
            return Impact(STEEL_RESTITUTION, SHOOTING_SPEED, softer, "steel on steel")
        return Impact(JACK_RESTITUTION[self.jack], JACK_SPEED, None, f"steel on {self.jack}")


@lru_cache(maxsize=32)
def _tables(
    simulator: Simulator, specs: tuple[BallSpec, ...], living: bool
) -> tuple[Records, Floats, Floats, Floats]:
    """A resting body of each kind, and the mechanisms sampled for them."""
    spheres = [simulator.sphere(spec) for spec in specs]
    grounds = [ground_table(simulator.ground, sphere, simulator.terrain) for sphere in spheres]
    patterns = np.zeros(len(specs), MOVING_BALL)
    patterns["spec"], patterns["roughness"] = range(len(specs)), simulator.roughness
    for name in ("radius", "mass", "inertia"):
        patterns[name] = [getattr(sphere, name) for sphere in spheres]
    for name in ("sliding", "rolling"):
        patterns[name] = [getattr(ground, name) for ground in grounds]
    terrain = simulator.terrain
    beds = [replace(terrain, bearing=terrain.bearing * by) for by in (SOFTEST, 1, 1 / SOFTEST)]
    landings = [
        [
            ground_table(simulator.ground, sphere, bed).landings
            for bed in (beds if living else [terrain])
        ]
        for sphere in spheres
    ]
    impacts = [[simulator.impact(a, b) for b in specs] for a in specs]
    restitutions = [[restitution_table(simulator.restitution, i) for i in row] for row in impacts]
    contacts = [[contact_table(simulator.contact, i) for i in row] for row in impacts]
    return patterns, np.array(landings), np.array(restitutions), np.array(contacts)


def _alone(balls: Sequence[Ball]) -> Arranged:
    return (
        np.arange(len(balls))[None],
        np.array([len(balls)]),
        np.array([[b.centre for b in balls]]),
    )


def _launches(values: Values, luck: Ints) -> Records:
    made = np.empty(len(luck), LAUNCH)
    made["speed"], made["backspin"], made["luck"] = values["speed"], values["backspin"], luck
    made["angle"], made["loft"] = np.radians(values["angle"]), np.radians(values["loft"])
    return made
