"""How a head and a game stand."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from jackhigh.messages import filled, nmsg
from jackhigh.state import Ball, End, Verdict
from jackhigh.values import SIDES, Frozen, Ints, Side, label, other


@dataclass(frozen=True, slots=True)
class Count:
    """Who holds, with how many points, and by which rule. The holder has the most."""

    holder: Side | None
    points: int
    gaps: tuple[tuple[Ball, float], ...]
    """Each ball with its gap in metres, nearest first."""
    verdicts: tuple[Verdict, ...]
    other_points: int = 0
    """Where both sides can score: the other side's points, or each one's if nobody holds."""

    @property
    def score(self) -> dict[Side, int]:
        """The points that each side would take."""
        return {side: self.points if side == self.holder else self.other_points for side in SIDES}

    @property
    def lead(self) -> int:
        """Side a's points less side b's."""
        return self.score["a"] - self.score["b"]


def points_to(unit: str, score: Mapping[Side, int]) -> str:
    """The points of one end in words, such as "7 shots to Ann, 3 to Bo". Empty for none."""
    end = End.of(score)
    if end.side is None:
        each = nmsg("{n} {unit} each", "{n} {unit}s each", end.other_points, unit=unit)
        return each if end.other_points else ""
    if not end.other_points:
        text = nmsg("{n} {unit} to {side}", "{n} {unit}s to {side}", end.points)
        return filled(text, unit=unit, side=label(end.side))
    return nmsg(
        "{n} {unit} to {side}, {fewer} to {rival}",
        "{n} {unit}s to {side}, {fewer} to {rival}",
        end.points,
        unit=unit,
        side=label(end.side),
        fewer=end.other_points,
        rival=label(other(end.side)),
    )


@dataclass(frozen=True)
class Status:
    """What a scoreboard says beyond the score."""

    title: str
    """The format and conditions, such as "singles to 21 · 14.0 s"."""
    stage: str
    """Such as "set 2 · end 7 of 9"."""
    why: Verdict
    """Why it is this side's turn, or how the game was won."""
    standing: Mapping[Side, str] = field(default_factory=Frozen)
    """More about each side, such as sets won."""
    remarks: Mapping[str, str] = field(default_factory=Frozen)
    """By ball id, such as "toucher, jack high"."""


@dataclass(frozen=True)
class Goal:
    """What the present score is played to: a number of points or of ends, whichever comes first."""

    points: int | None = None
    ends: int | None = None
    """Ends left, this one included."""
    stakes: tuple[float, float, float] = (1.0, 0.5, 0.0)
    """Side a's chance of the game after winning, drawing or losing this part of it."""
    most: int | None = None
    """The most that one end adds to the score before a power play, if there is such a limit."""
    head_start: tuple[int, int] = (0, 0)
    """How far under `points` the targets of sides a and b are."""
    caps: tuple[int, ...] = ()
    """The most that this end scores, and each of the next few, where only those are limited."""
    dead_ends_count: bool = False
    """Whether a dead end uses up one of `ends`. Otherwise it is played again."""
    factors: tuple[int, int] = (1, 1)
    """What the points of sides a and b are multiplied by in this end: 2 in a power play."""
    powerplays: tuple[int, int] = (0, 0)
    """How many each may yet call, in ends that have no cap."""
    later_ends: int = 0
    """The ends of the next part of the game, if a power play can be kept for it."""

    def gains(self, counts: Ints) -> Ints:
        """What (..., 2) counts of sides a and b score in this end, with no regard to `points`.

        A count that passes a limit is cut down to its margin, and then to the limit.
        """
        for most in filter(None, (self.most, *self.caps[:1])):
            margins = (counts - counts[..., ::-1]).clip(0, most)
            counts = np.where(counts.max(axis=-1, keepdims=True) > most, margins, counts)
        return counts * self.factors

    def most_to_come(self, side: Side, skip: int = 0) -> float:
        """The most that a side can score in the `ends` that are left, after so many of them."""
        if self.ends is None:
            return np.inf
        most, index = self.most or np.inf, SIDES.index(side)
        caps = [min(cap, most) for cap in self.caps[: self.ends]]
        free = self.ends - len(caps)
        each = [*caps, *[most] * free]
        each[0] *= self.factors[index]
        open_ends = min(free, self.ends - max(skip, self.factors[index] > 1))
        return sum([*each[skip:], *[most] * min(self.powerplays[index], open_ends)])

    def standing(self, score: Mapping[Side, int]) -> dict[Side, int]:
        """The score with the head starts added, which is what `points` and `stakes` apply to."""
        return {s: score[s] + start for s, start in zip(SIDES, self.head_start, strict=True)}
