"""What an end usually gives, before any ball of it is played."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jackhigh import SIDES, Floats, Game, Ints
from jackhigh.positions import bare_head
from jackhigh.values import Ability
from jackhigh_opponents.practice.form import forms_at
from jackhigh_opponents.valuing.gap_model import final_gaps, order_of_play

SAMPLES = 8192
MOST_LEAD = 32
"""The most points that a head is reckoned to give. Arrays by lead follow `LEADS`."""
LEADS = np.arange(-MOST_LEAD, MOST_LEAD + 1)


class EndOdds(NamedTuple):
    """By lead."""

    chances: Floats
    counts: Ints
    """The points of sides a and b that most often make each lead."""


def one_sided(leads: Ints) -> Ints:
    """The (..., 2) points of sides a and b, if only one of them scores."""
    return np.stack([leads, -leads], axis=-1).clip(min=0)


@lru_cache(maxsize=64)
def end_odds(game: Game, skills: tuple[Ability, Ability]) -> EndOdds:
    """In an end of the usual length, whoever plays first."""
    counts = np.concatenate(_sampled(game, skills)).clip(max=MOST_LEAD)
    if skills[0] == skills[1] and game.sides == SIDES:
        counts = np.concatenate([counts, counts[:, ::-1]])
    times = np.zeros((len(LEADS), MOST_LEAD + 1))
    np.add.at(times, (counts @ (1, -1) + MOST_LEAD, counts.min(axis=1)), 1)
    shared = (times + times[::-1]).argmax(axis=1)
    return EndOdds(times.sum(axis=1) / len(counts), one_sided(LEADS) + shared[:, None])


def _sampled(game: Game, skills: tuple[Ability, Ability]) -> list[Ints]:
    state, rng = bare_head(game), np.random.default_rng(0)
    forms = forms_at(game, state, dict(zip(SIDES, skills, strict=True)))
    counts = []
    for first in game.sides:
        if forms:
            order = order_of_play(dict.fromkeys(SIDES, game.balls_each), first)
            gaps, sides = final_gaps(np.empty((1, 0)), (), order, forms, rng, SAMPLES)
            counts.append(game.scorer.side_points(game, gaps[0], sides))
        else:
            # No contest for a jack: each ball is an end, scored by itself.
            meant = game.aim(state, game.candidates(state)[0].choice)
            tries = game.scatter(state, meant, skills[SIDES.index(first)], rng, 128)
            points = np.abs(game.batch(state, tries).lead)
            counts.append(one_sided(points if first == "a" else -points))
    return counts
