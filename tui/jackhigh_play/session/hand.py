"""A person's hand: the level that their timing shows, and what a mistimed press does to a ball."""

import math
import re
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
REMEMBERED, ENOUGH = 100, 4
"""The most balls that a hand is judged by, and the fewest."""
UNKNOWN, FUMBLED = 0.04, FUMBLE[0]
"""The miss in seconds that stands in for each ball until there are enough, and for a fumble."""
SPELL = re.compile("(fc?)*fff(c?f)*")
"""Three fumbles running, and any next to them. A clean ball between two of those was luck."""
HALF_LIFE = 3
"""In balls. It is how quickly a fumble stops being a recent one."""
GRAIN = 0.25
"""A level moves in such steps, since the coach practises afresh at each."""
TO_DEVIATION = math.sqrt(math.pi / 2)
"""From the mean size of normal errors to their standard deviation."""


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
    """For each recent ball, oldest first, the mean seconds between a press and its mark."""

    misses: tuple[float, ...] = ()

    @property
    def known(self) -> bool:
        return len(self.misses) >= ENOUGH

    @cached_property
    def level(self) -> float:
        """What to expect of the next ball that is played in earnest."""
        misses = _without_spells(self.misses)
        clean = [miss for miss in misses if miss < FUMBLED]
        usual = fmean(clean + [UNKNOWN] * (ENOUGH - len(clean)))
        # A fumble takes only one of a ball's two presses.
        expected = usual + _fumble_rate(misses) * (FUMBLED - usual) / 2
        return level_for(TO_DEVIATION * expected, TIMINGS)

    def after(self, swing: Swing) -> "Hand":
        """With one more ball."""
        miss = FUMBLED if swing.fumbled else fmean(map(abs, swing.lateness))
        return Hand((*self.misses, miss)[-REMEMBERED:])


def _without_spells(misses: Sequence[float]) -> list[float]:
    """A spell of fumbles is somebody learning the swing, or not trying, so it counts as one."""
    kept, letters = list(misses), "".join("c" if miss < FUMBLED else "f" for miss in misses)
    for spell in reversed(list(SPELL.finditer(letters))):
        kept[spell.start() : spell.end()] = [FUMBLED]
    return kept


def _fumble_rate(misses: Sequence[float]) -> float:
    """Their share of all the balls, unless the recent share is less than half of that."""
    if not any(fumbled := [miss >= FUMBLED for miss in misses]):
        return 0.0
    recency = [2 ** (place / HALF_LIFE) for place in range(len(misses))]
    return min(fmean(fumbled), 2 * fmean(fumbled, recency))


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
