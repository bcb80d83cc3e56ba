"""A head as a row of numbers, seen by the side to play, for the fitted value.

Distances are in each player's usual gap or in balls, so one row means the same in any sport.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackhigh import SIDES, Floats, Point, States
from jackhigh_opponents.practice.repertoire import Repertoire

Singles: TypeAlias = NDArray[np.float32]
Spots: TypeAlias = NDArray[np.complex64]
Rows: TypeAlias = list[NDArray[Any] | float]

RANKS, PLACED = 4, 3
"""How many of a side's best balls have their gaps given, and their places."""
CARRIES = np.array([0.04, 0.14, 1.0], np.float32)
"""How far the jack is imagined to be moved back, as shares of its length."""
FAR = np.float32(1e3)


def features(
    states: States, repertoires: Sequence[Repertoire], bounds: tuple[Point, Point], stakes: Floats
) -> Singles:
    """(n, k). `stakes` is what each result from 3 down to 3 up is worth to the side to play."""
    n, size, ((left, _), (right, back)) = len(states), repertoires[0].size, bounds
    x, y, z = states.jack.T
    way = (x + 1j * y) - states.origin @ (1, 1j)
    length = np.abs(way).astype(np.float32)
    # Each ball from the jack: the real part is beyond it, and the other to its left.
    offsets = (states.balls[..., 0] - x[:, None]) + 1j * (states.balls[..., 1] - y[:, None])
    spots = (offsets * (way.conj() / length)[:, None]).T.astype(np.complex64)
    gaps = np.minimum(states.gaps.T, FAR).astype(np.float32)
    spots[gaps == FAR] = FAR
    carries = np.minimum(CARRIES[:, None] * length, (back - y).astype(np.float32))
    usual = [np.float32(each.usual_gap / each.length) * length for each in repertoires]
    sides = []
    for index, side in enumerate(SIDES):
        own = [s == side for s in states.sides]
        held = np.maximum(states.lead * (1 - 2 * index), 0)
        pair = usual[index], usual[1 - index]
        rows = _balls(spots[own], gaps[own], pair, size, carries)
        rows += [_screened(spots, _nearest(spots[own], gaps[own], 1)[0][0], size, length)]
        rows += [held > 0, held > 1, held / 4, states.in_hand[:, index] / 4]
        rows += [states.in_hand[:, index] == count for count in range(4)]
        rows += _hand(repertoires[index], np.log(pair[0] / size) / 2)
        sides.append(_stacked(rows, n))
    turn = states.to_play == 1
    whole = [
        *_in_the_way(spots, size, length),
        np.tanh(np.minimum(x - left, right - x) / length * 4),
        np.tanh((back - y) / length * 2),
        z < 0,
        np.log(length / size) - 5,
        *stakes.T,
    ]
    ordered = np.where(turn, sides[1], sides[0]), np.where(turn, sides[0], sides[1])
    return np.concatenate([*ordered, _stacked(whole, n)]).T


def _stacked(rows: Rows, n: int) -> Singles:
    stacked = np.empty((len(rows), n), np.float32)
    for index, row in enumerate(rows):
        stacked[index] = row
    return stacked


def _hand(player: Repertoire, scatter: Singles) -> Rows:
    return [scatter, player.hits, player.stays, player.kills]


def _safe(gaps: NDArray[Any], usual: NDArray[Any] | float) -> NDArray[Any]:
    """Roughly the chance that one ball does not beat each gap."""
    return np.asarray(1 / (1 + (gaps / usual) ** 2))


def _nearest(spots: Spots, gaps: Singles, count: int) -> tuple[Spots, Singles]:
    """The best so many, padded with balls far away."""
    order, heads = gaps.argsort(axis=0)[:count], np.arange(gaps.shape[1])
    best = np.full((count, len(heads)), FAR, np.complex64), np.full((count, len(heads)), FAR)
    best[0][: len(order)], best[1][: len(order)] = spots[order, heads], gaps[order, heads]
    return best


def _balls(
    spots: Spots, gaps: Singles, usual: tuple[Singles, Singles], size: float, carries: Singles
) -> Rows:
    """One side's balls: how safe they are, where they lie, and how they wait for a moved jack."""
    best, best_gaps = _nearest(spots, gaps, RANKS)
    scale = usual[0] + usual[1]
    placed, near = best[:PLACED], _safe(best_gaps[:PLACED], 3 * scale)
    waiting = np.abs(spots[None] - carries[:, None])
    return [
        *_safe(best_gaps, usual[0]),
        *_safe(best_gaps, usual[1]),
        *near,
        *(near * np.tanh(placed.real / scale)),
        *(near * np.tanh(np.abs(placed.imag) / (3 * size))),
        *(size / (size + best_gaps[:PLACED])),
        _safe(np.abs(best[0] - best[1]), 3 * size) * near[1],
        *_safe(waiting.min(axis=1, initial=FAR), scale + carries / 3),
        *(_safe(waiting, (scale + carries / 3)[:, None]).sum(axis=1) / 2),
    ]


def _screened(spots: Spots, target: Spots, size: float, length: Singles) -> Singles:
    """How much stands in the straight line to a ball."""
    offsets = spots - target
    ahead = (offsets.real < -size / 2) * _safe(offsets.real, 0.12 * length)
    return np.asarray(np.tanh((ahead * _safe(offsets.imag, size)).sum(axis=0)))


def _in_the_way(spots: Spots, size: float, length: Singles) -> Rows:
    """How much stands before the jack: in line, and on each side, where a curved path comes."""
    short = np.maximum(-spots.real, 0)
    ahead = (short > size) * _safe(short, 0.08 * length)
    width = size + 0.08 * short
    return [
        _screened(spots, np.zeros(1, np.complex64), size, length),
        *(
            np.tanh((ahead * _safe(spots.imag - slant * short, width)).sum(axis=0))
            for slant in (-0.25, -0.08, 0.08, 0.25)
        ),
    ]
