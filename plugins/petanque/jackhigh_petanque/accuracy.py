"""Which pointing shot suits a ground and a length."""

from typing import NamedTuple

import numpy as np

from jackhigh import Shot, Skill, State
from jackhigh_petanque.lane import LaneGame
from jackhigh_petanque.shots import POINTING


class RankedShot(NamedTuple):
    """A pointing shot, its mean miss, and how far it rolls after the donnée."""

    shot: Shot
    miss: float
    run: float


def accuracies(
    lane: LaneGame, length: float, skill: Skill = "county", state: State | None = None
) -> list[RankedShot]:
    """The pointing shots that reach this far, the most accurate first."""
    state = state or lane.start(np.random.default_rng(0))
    tried = ((shot, lane.accuracy(state, shot, length, skill)) for shot in POINTING)
    found = (RankedShot(shot, *accuracy) for shot, accuracy in tried if accuracy)
    return sorted(found, key=lambda ranked: ranked.miss)
