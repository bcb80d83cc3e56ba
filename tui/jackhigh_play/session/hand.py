"""A person's hand: the level that their timing shows, and what a mistimed press does to a ball."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from jackhigh import Skill, Values
from jackhigh.levels import level_of
from jackhigh.values import SKILLS
from jackhigh_play.protocol.swing import FUMBLE, Swing

LEVELS = tuple(map(level_of, SKILLS))
TIMINGS = (0.112, 0.067, 0.040, 0.022)
"""For each of the four skills, the standard deviation of a press, in seconds."""
ORDINARY: Skill = "county"
"""The hand of most people."""
JITTER = 0.009
"""Seconds that chance adds to each press, so that none is perfect."""
REMEMBERED, ENOUGH = 200, 8
"""The most presses that a hand is judged by, and the fewest."""
UNKNOWN = 0.04
"""The miss in seconds that stands in for each press until there are enough."""
GRAIN = 0.25
"""A level moves in such steps, since the coach practises afresh at each."""
TO_DEVIATION = math.sqrt(math.pi / 2)
"""From the mean size of normal errors, which one fumble moves less than it does their squares."""


def level_for(deviation: float, by_skill: Sequence[float]) -> float:
    """The level at which errors are so large, given their size at each of the four skills."""
    level = np.interp(-math.log(max(deviation, 1e-9)), -np.log(by_skill), LEVELS)
    return GRAIN * round(float(level) / GRAIN)


def by_eye(level: float, usual: float) -> float:
    """The level of computer that a hand of this level matches, where there is ground to read.

    An ordinary hand matches the sport's `usual` opponent. What it loses to that is taken to be
    the scatter of reading by eye, which adds to any hand's own.
    """
    levels = level, usual, level_of(ORDINARY)
    own, matched, ordinary = np.exp(np.interp(levels, LEVELS, np.log(TIMINGS))) ** 2
    return level_for(math.sqrt(own + max(matched - ordinary, 0.0)), TIMINGS)


@dataclass(frozen=True)
class Hand:
    """How many seconds each recent press was from its mark, oldest first."""

    misses: tuple[float, ...] = ()

    @property
    def known(self) -> bool:
        return len(self.misses) >= ENOUGH

    @cached_property
    def level(self) -> float:
        misses = (*self.misses, *[UNKNOWN] * (ENOUGH - len(self.misses)))
        return level_for(TO_DEVIATION * fmean(misses), TIMINGS)

    def after(self, swing: Swing) -> "Hand":
        """A press that was never made says nothing of the timing."""
        misses = (min(abs(late), FUMBLE[0]) for late in swing.lateness)
        return Hand((*self.misses, *misses)[-REMEMBERED:])


def strays(
    late: Mapping[str, float], spreads: Sequence[Values], rng: np.random.Generator
) -> dict[str, float]:
    """The error in each launch value, when those in `late` were timed so many seconds out.

    `spreads` are the sport's own for each skill, and a hand with that skill's timing gets them.
    A value that no press times is as steady as the swing was.
    """
    usual, errors = math.sqrt(fmean(each**2 for each in late.values())), {}
    for name in spreads[0]:
        gain, tremor = _gain_and_tremor([spread.get(name, 0.0) for spread in spreads])
        untimed, jitter, shake = rng.standard_normal(3).tolist()
        errors[name] = gain * (late.get(name, usual * untimed) + JITTER * jitter) + tremor * shake
    return errors


def _gain_and_tremor(spreads: Sequence[float]) -> tuple[float, float]:
    """Fits spread² = (gain × timing)² + tremor² to the four skills."""
    variances, timings = np.square(spreads) + 1e-18, np.square(TIMINGS) + JITTER**2
    rest = max(float(np.polyfit(timings, variances, 1, w=variances.min() / variances)[1]), 0.0)
    return math.sqrt(max(fmean((variances - rest) / timings), 0.0)), math.sqrt(rest)
