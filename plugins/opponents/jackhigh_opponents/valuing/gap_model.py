"""The rest of an end, estimated from gaps alone. It needs no physics, so it is very quick.

Each ball to come is a practice ball from its side's form. A side that is down strikes instead
when that is likelier to win the head.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from jackhigh import SIDES, Floats, Game, Ints, Side, other
from jackhigh_opponents.practice.form import FAR, TRIES, Form, Gaps

Ranks: TypeAlias = list[Gaps]
"""One side's gaps in many heads: its nearest ball, then its second, and so on."""

SAMPLES = 16
"""How many times each head is finished, unless more are asked for."""
SAMPLES_FOR_ONE = 1024


def order_of_play(in_hand: Mapping[Side, int], first: Side) -> list[Side]:
    """Turn about, while both sides have a ball."""
    rounds = range(max(in_hand.values()))
    return [side for played in rounds for side in (first, other(first)) if played < in_hand[side]]


def pick_practice_balls(rng: np.random.Generator, balls: int, heads: int, samples: int) -> Ints:
    """Which practice ball each ball to come will be, spread evenly over each head's samples."""
    strata = rng.permuted(np.broadcast_to(np.arange(samples), (balls, heads, samples)), axis=2)
    return np.asarray((strata + rng.random(strata.shape)) * (TRIES / samples), dtype=np.int64)


def final_leads(
    game: Game,
    gaps: Floats,
    sides: Sequence[Side | None],
    order: Sequence[Side],
    forms: Mapping[Side, Form],
    rng: np.random.Generator,
    samples: int = SAMPLES,
    luck: Ints | None = None,
) -> Ints:
    """Side a's final lead, (..., n, samples), from gaps (..., n, m).

    Leading axes share their luck, and so do heads that have the same number in `luck`.
    """
    final, owners = final_gaps(gaps, sides, order, forms, rng, samples, luck)
    return game.scorer.lead(game, final.reshape(-1, len(owners)), owners).reshape(final.shape[:-1])


def final_gaps(
    gaps: Floats,
    sides: Sequence[Side | None],
    order: Sequence[Side],
    forms: Mapping[Side, Form],
    rng: np.random.Generator,
    samples: int,
    luck: Ints | None = None,
) -> tuple[Floats, list[Side]]:
    """The (..., n, samples, k) gaps once every ball is played, and the side of each of the k."""
    luck = np.arange(gaps.shape[-2]) if luck is None else luck
    picks = pick_practice_balls(rng, len(order), luck.max(initial=-1) + 1, samples)[:, luck]
    ranks = {side: _ranked(gaps[..., [s == side for s in sides]]) for side in SIDES}
    for side, pick in zip(order, picks, strict=True):
        ranks[side], ranks[other(side)] = _play(ranks[side], ranks[other(side)], forms[side], pick)
    final = np.stack(np.broadcast_arrays(*ranks["a"], *ranks["b"]), dtype=np.float64)
    final[final >= FAR] = np.inf
    return np.moveaxis(final, 0, -1), [side for side in SIDES for _ in ranks[side]]


def _ranked(gaps: Floats) -> Ranks:
    padded = np.concatenate([gaps, np.full((*gaps.shape[:-1], 1), FAR)], axis=-1)
    ordered = np.sort(np.minimum(padded, FAR).astype(np.float32))
    return [ordered[..., rank, None] for rank in range(max(gaps.shape[-1], 1))]


def _play(ours: Ranks, theirs: Ranks, form: Form, pick: Ints) -> tuple[Ranks, Ranks]:
    behind = [*theirs[1:], np.full(1, FAR, dtype=np.float32)]
    strikes = (theirs[0] < ours[0]) & (theirs[0] < form.worth_striking(ours[0] < behind[0]))
    hit = strikes & form.hits[pick]
    gap = np.where(strikes, form.follows[pick], form.gaps[pick])
    return _inserted(ours, gap), [np.where(hit, b, a) for a, b in zip(theirs, behind, strict=True)]


def _inserted(ranks: Ranks, gap: Gaps) -> Ranks:
    ordered = []
    for rank in ranks:
        ordered.append(np.minimum(rank, gap))
        gap = np.maximum(rank, gap)
    return [*ordered, gap]
