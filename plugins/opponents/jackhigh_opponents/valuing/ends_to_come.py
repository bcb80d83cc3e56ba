"""Side a's chance from any score between two ends, worked back from the finish.

A table has a chance for each pair of scores under the target, or with no target for each margin.
There is one for each number of power plays that the sides have left, which both use well.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import numpy as np

from jackhigh import Floats, Goal, Ints
from jackhigh_opponents.valuing.end_odds import EndOdds

Left: TypeAlias = tuple[int, int]
"""The power plays of sides a and b."""
Tables: TypeAlias = dict[Left, Floats]
Results: TypeAlias = tuple[tuple[int, int, float], ...]
"""Each count of sides a and b that an end can have, with its chance."""


def chances_at(odds: EndOdds, goal: Goal, a: Ints, b: Ints) -> Floats:
    """At these scores, with the goal's ends to come. With `ends` of 0 there are none."""
    rows = zip(odds.counts.tolist(), odds.chances.tolist(), strict=True)
    results = tuple((to_a, to_b, chance) for (to_a, to_b), chance in rows if chance)
    race = _race(results, replace(goal, ends=None, caps=(), head_start=(0, 0)))
    tables = race.with_ends(None if goal.ends is None else goal.ends - len(goal.caps))
    for cap in reversed(goal.caps):
        tables = race.an_end_earlier(tables, cap)
    return race.read(tables[goal.powerplays], a, b)


@lru_cache(maxsize=64)
def _race(results: Results, goal: Goal) -> "Race":
    columns = np.array(results)
    return Race(columns[:, :2].astype(np.int64), columns[:, 2], goal, results)


@dataclass(frozen=True, eq=False)
class Race:
    """The tables for one goal, for any number of ends."""

    counts: Ints
    chances: Floats
    goal: Goal
    results: Results
    _by_ends: dict[int | None, Tables] = field(default_factory=dict)
    _by_calls: dict[tuple[Left, int], Ints] = field(default_factory=dict)

    def read(self, table: Floats, a: Ints, b: Ints) -> Floats:
        if (target := self.goal.points) is None:
            return table.take(a - b + len(table) // 2, mode="clip")
        going = table[np.minimum(a, target - 1), np.minimum(b, target - 1)]
        return np.where(np.maximum(a, b) < target, going, self._paid(a - b))

    def with_ends(self, ends: int | None) -> Tables:
        known = self._by_ends
        if ends not in known:
            for n in (None,) if ends is None else range(ends + 1):
                if n not in known:
                    known[n] = self.an_end_earlier(known[n - 1]) if n else self._last(n is None)
        return known[ends]

    def an_end_earlier(self, later: Tables, cap: int = 0) -> Tables:
        """Nobody calls a power play in an end that has a cap."""
        most = int(self._gains((any(self.goal.powerplays),) * 2, cap).max())
        a, b = self._scores(len(later[0, 0]) // 2 + most)
        return {left: self._best_calls(later, left, a, b, cap) for left in later}

    def _last(self, endless: bool) -> Tables:
        """With no end to come, or with as many as it takes."""
        a, b = self._scores(1)
        lefts = product(*(range(left + 1) for left in self.goal.powerplays))
        tables = {(x, y): self._kept((x, y), self._paid(a - b)) for x, y in lefts}
        target = self.goal.points if endless and self.counts.any() else 0
        # Each score rests on those with a higher total, and on fewer power plays.
        for left, total in product(tables, reversed(range(2 * (target or 0) - 1))):
            a = np.arange(max(total - len(tables[left]) + 1, 0), min(total + 1, len(tables[left])))
            tables[left][a, total - a] = self._best_calls(tables, left, a, total - a, endless=True)
        return tables

    def _kept(self, left: Left, stakes: Floats) -> Floats:
        """The stakes of a set, and what the power plays that are kept add to them in the next."""
        if not (self.goal.later_ends and any(left)):
            return stakes
        following = _race(self.results, replace(self.goal, stakes=(1.0, 0.5, 0.0), later_ends=0))
        tables, level = following.with_ends(self.goal.later_ends), np.zeros(1, np.int64)
        gain = following.read(tables[left] - tables[0, 0], level, level)
        return np.asarray((stakes + 2 * np.minimum(stakes, 1 - stakes) * gain).clip(0, 1))

    def _best_calls(
        self, later: Tables, left: Left, a: Ints, b: Ints, cap: int = 0, *, endless: bool = False
    ) -> Floats:
        """Either side is as likely to be asked first, and the other knows its answer."""

        def after(calls: Left) -> Floats:
            gains, chances = self._gains(calls, cap), self.chances
            if endless and not any(calls):  # An end that scores nothing then only delays things.
                chances = chances * gains.any(axis=1)
                chances = chances / chances.sum()
            table = later[left[0] - calls[0], left[1] - calls[1]]
            return (
                self.read(table, a[..., None] + gains[:, 0], b[..., None] + gains[:, 1]) @ chances
            )

        if cap or not any(left):
            return after((0, 0))
        ours, theirs = (range(1 + (each > 0)) for each in left)
        by_calls = np.array([[after((x, y)) for y in theirs] for x in ours])
        return np.asarray((by_calls.min(axis=1).max(axis=0) + by_calls.max(axis=0).min(axis=0)) / 2)

    def _gains(self, calls: Left, cap: int) -> Ints:
        if (calls, cap) not in self._by_calls:
            goal = replace(self.goal, caps=(cap,), factors=(1 + calls[0], 1 + calls[1]))
            self._by_calls[calls, cap] = goal.gains(self.counts)
        return self._by_calls[calls, cap]

    def _scores(self, reach: int) -> tuple[Ints, Ints]:
        """Those of a table. Beyond a margin of `reach`, the chance changes no more."""
        if self.goal.points is None:
            return np.arange(-reach, reach + 1), np.zeros(1, np.int64)
        return np.arange(self.goal.points)[:, None], np.arange(self.goal.points)

    def _paid(self, margins: Ints) -> Floats:
        return np.array(self.goal.stakes, np.float64).take(1 - np.sign(margins))
