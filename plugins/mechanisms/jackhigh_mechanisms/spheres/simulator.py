"""From a game's balls and deliveries to the engine's arrays, and back."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

import numpy as np

from jackhigh import Ball, Event, Floats, Ints, JackhighError, Mechanism, Point3, Values
from jackhigh_mechanisms.contact.contract import Contact
from jackhigh_mechanisms.contact.table import contact_table
from jackhigh_mechanisms.engine.lineup import Arranged
from jackhigh_mechanisms.engine.records import LOG_ENTRY, Records, blank_centres, events
from jackhigh_mechanisms.gravity import GRAVITY
from jackhigh_mechanisms.ground.contract import Ground
from jackhigh_mechanisms.ground.table import ground_table
from jackhigh_mechanisms.living.site import LEVEL, SiteTables
from jackhigh_mechanisms.place.pitch import Pitch
from jackhigh_mechanisms.relief.table import SOFTEST
from jackhigh_mechanisms.restitution.contract import Restitution
from jackhigh_mechanisms.restitution.impact import Impact
from jackhigh_mechanisms.restitution.table import restitution_table
from jackhigh_mechanisms.spheres.bodies import (
    COUNTS,
    GENTLE,
    KINDS,
    LAND,
    LAUNCH,
    MOVING_BALL,
    NOTHING,
    REST,
    Boards,
    MovingBall,
    World,
)
from jackhigh_mechanisms.spheres.court import Court

LOG_SIZES = (400, 8192, 131_072)
"""A throw that fills one log is made again with the next."""
NO_LOG = np.empty(0, MOVING_BALL)
UNBOUNDED = 1e6
SHORTEST_HOP = 2 * GENTLE / GRAVITY
JACK_AIR = 0.007
"""In m/s², from a wind of 1 m/s: the push on a rolling jack, scaled to a ball's resistance."""
WIDEST_BALL, HEAVIEST_BALL = 0.4, 50.0


class BallSpec(NamedTuple):
    """All that the physics asks of a ball."""

    diameter: float
    mass: float
    traits: Values

    @classmethod
    def of(cls, ball: Ball) -> "BallSpec":
        return cls(ball.diameter, ball.mass, ball.traits)

    def at_height(self, z: float) -> Ball:
        """Such a ball, above (0, 0)."""
        return Ball("", None, 0.0, 0.0, z, *self)


class LawTables(NamedTuple):
    patterns: Records
    """A resting body of each spec."""
    landings: Floats
    restitutions: Floats
    contacts: Floats
    boards: Boards


def live_balls(balls: Sequence[Ball], centres: Floats) -> dict[str, Ball]:
    """By id, each moved to its centre. One whose centre is NaN is left out."""
    return {
        ball.id: ball if (x, y, z) == ball.centre else replace(ball, x=x, y=y, z=z)
        for ball, (x, y, z) in zip(balls, centres.tolist(), strict=True)
        if not math.isnan(x)
    }


@dataclass(frozen=True, eq=False)
class Run:
    """One delivery, as the engine saw it."""

    balls: Sequence[Ball]
    """As they began, with the thrown one last."""
    centres: Floats
    """(m, 3) where they stopped, with NaN for one that left the court."""
    log: Records
    opening: int
    """As in `Counts`."""

    @cached_property
    def resting(self) -> dict[str, Ball]:
        """The balls still on the court, where they stopped."""
        return live_balls(self.balls, self.centres)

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
    def landing(self) -> MovingBall | None:
        """The thrown ball as it first lands, if it does so on the court."""
        landings = (self.log["event"] == LAND) & (self.log["number"] == len(self.balls) - 1)
        return self.log.view(np.recarray)[landings.argmax()] if landings.any() else None

    @property
    def dent(self) -> Point3 | None:
        """The x, y and radius of the hole that the thrown ball left."""
        if (mark := self.landing) is None or not mark.dent:
            return None
        radius = math.sqrt(mark.dent * max(2 * mark.radius - mark.dent, mark.radius))
        return float(mark.x), float(mark.y), radius


@dataclass(frozen=True)
class Simulator:
    """The court and the laws of one game."""

    court: Court
    ground: Ground
    restitution: Restitution
    contact: Contact

    @classmethod
    def of(cls, court: Court, laws: Mapping[str, Mechanism]) -> "Simulator":
        return cls(
            court,
            cast(Ground, laws["ground"]),
            cast(Restitution, laws["restitution"]),
            cast(Contact, laws["contact"]),
        )

    @property
    def pitch(self) -> Pitch:
        return Pitch(
            self.court.width,
            self.court.length,
            margin=0.0,
            spacing=(0.05, 0.05),
            stride=0.3,
            resistance=self.court.terrain.rolling * GRAVITY,
            air=JACK_AIR,
            hump=(0.7, 1.0),
            slope=0.005,
            airborne=True,
        )

    def throw(
        self,
        balls: Sequence[Ball],
        values: Values,
        luck: int = 0,
        site: SiteTables = LEVEL,
        *,
        lines: bool = True,
    ) -> Run:
        """Throw the last of `balls` from where it is, with a delivery's values."""
        heads, lucks = _alone(balls), np.array([luck])
        for size in LOG_SIZES:
            log = np.empty(size, MOVING_BALL)
            centres, counts, entries = self._play(balls, heads, values, lucks, site, log, lines)
            if entries < size:
                break
        return Run(balls, centres[0], log[:entries].copy(), int(counts["opening"][0]))

    def throw_many(
        self,
        balls: Sequence[Ball],
        values: Values,
        luck: Ints,
        site: SiteTables = LEVEL,
        *,
        lines: bool = True,
        heads: Arranged | None = None,
    ) -> tuple[Floats, Records]:
        """The (n, m, 3) centres and n `Counts`. Any value may be an array of n.

        With the `heads` that a `Lineup` arranged, each throw goes into its own.
        """
        return self._play(balls, heads or _alone(balls), values, luck, site, NO_LOG, lines)[:2]

    def _play(
        self,
        balls: Sequence[Ball],
        arranged: Arranged,
        values: Values,
        luck: Ints,
        site: SiteTables,
        log: Records,
        lines: bool,
    ) -> tuple[Floats, Records, int]:
        from jackhigh_mechanisms.spheres.loop import play

        own = [BallSpec.of(ball) for ball in balls]
        specs = tuple(sorted(set(own), key=lambda spec: spec[:2]))
        patterns, *tables = _tables(self, specs, site.living)
        columns, sizes, places = arranged
        heads = patterns, np.take([specs.index(spec) for spec in own], columns), places, sizes
        edges = self.court.width / 2, 0.0, float(self.court.length)
        if not lines:
            edges = UNBOUNDED, -UNBOUNDED, UNBOUNDED
        launches, n, m = _launches(values, luck), len(luck), columns.shape[1]
        centres, counts = blank_centres(n, m), np.empty(n, COUNTS)
        world, room = World._make((*tables, site, *edges)), np.empty(m, MOVING_BALL)
        met = np.empty((m, m))
        entries = play(heads, launches, world, room, met, centres, counts, log)
        return centres.T, counts, entries


@lru_cache(maxsize=32)
def _tables(simulator: Simulator, specs: tuple[BallSpec, ...], living: bool) -> LawTables:
    for diameter, mass, _ in specs:
        if not (0 < diameter <= WIDEST_BALL and 0 < mass <= HEAVIEST_BALL):
            raise JackhighError(
                f"a ball is {diameter:g} m across and weighs {mass:g} kg; "
                f"the engine takes up to {WIDEST_BALL:g} m and {HEAVIEST_BALL:g} kg"
            )
    court, terrain = simulator.court, simulator.court.terrain
    balls = [spec.at_height(spec.diameter / 2) for spec in specs]
    spheres = [court.sphere(ball) for ball in balls]
    grounds = [ground_table(simulator.ground, sphere, terrain) for sphere in spheres]
    patterns = np.zeros(len(specs), MOVING_BALL)
    patterns["spec"], patterns["roughness"] = range(len(specs)), court.roughness
    for name in ("radius", "mass", "inertia"):
        patterns[name] = [getattr(sphere, name) for sphere in spheres]
    for name in ("sliding", "rolling"):
        patterns[name] = [getattr(ground, name) for ground in grounds]
    beds = [replace(terrain, bearing=terrain.bearing * by) for by in (SOFTEST, 1, 1 / SOFTEST)]
    landings = [
        [
            ground_table(simulator.ground, sphere, bed).landings
            for bed in (beds if living else [terrain])
        ]
        for sphere in spheres
    ]
    impacts = [[court.impact(a, b) for b in balls] for a in balls]
    restitutions = [[restitution_table(simulator.restitution, i) for i in row] for row in impacts]
    contacts = [[contact_table(simulator.contact, i) for i in row] for row in impacts]
    tables = np.array(landings), np.array(restitutions), np.array(contacts)
    return LawTables(patterns, *tables, _boards(simulator, impacts[0][0]))


def _boards(simulator: Simulator, unused: Impact) -> Boards:
    """An edge that has no boards gets the tables of `unused`, which are never read."""
    court = simulator.court
    impacts = court.side_boards or unused, court.end_boards or unused
    return Boards(
        court.side_boards is not None,
        court.end_boards is not None,
        float(court.board_height),
        np.array([restitution_table(simulator.restitution, impact) for impact in impacts]),
        np.array([contact_table(simulator.contact, impact) for impact in impacts]),
    )


def _alone(balls: Sequence[Ball]) -> Arranged:
    return (
        np.arange(len(balls))[None],
        np.array([len(balls)]),
        np.array([[b.centre for b in balls]], np.float64),
    )


def _launches(values: Values, luck: Ints) -> Records:
    made = np.empty(len(luck), LAUNCH)
    made["luck"] = luck
    for name in ("speed", "angle", "loft", "backspin"):
        given = values.get(name, 0.0) if name in ("loft", "backspin") else values[name]
        # The engine would use it to index its tables.
        if not np.isfinite(given).all():
            raise JackhighError(f"a delivery's {name} is not a finite number")
        made[name] = np.radians(given) if name in ("angle", "loft") else given
    return made
