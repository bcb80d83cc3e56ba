"""What an engine needs to play across states: each ball of the end, and how it is aimed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from jackhigh import SIDES, Ball, Choice, Floats, Game, Ints, Side, State, States
from jackhigh.values import Ability
from jackhigh_mechanisms.engine.aim_table import AimTable
from jackhigh_mechanisms.engine.records import blank_centres

Arranged: TypeAlias = tuple[Ints, Ints, Floats]
"""Heads for an engine: their (n, k) columns, how many count in each row, and their centres."""

UNPLAYED = 10_000


class Lineup:
    """The jack, and then the balls of some `States`. A column here is one more than there."""

    def __init__(self, game: Game, first: State, to_come: Sequence[tuple[State, Ball]]) -> None:
        """`to_come` has each ball in hand, with a state in which it is the next to be played."""
        assert first.jack is not None
        self.game, self.first = game, first
        self.balls = (first.jack, *first.balls, *(ball for _, ball in to_come))
        self.radii = np.array([ball.radius for ball in self.balls])
        self._turns = [turn for turn, _ in to_come]
        self._origins = np.array([turn.origin for turn in self._turns]).reshape(-1, 2)
        kinds = [(turn.origin, b.diameter, b.mass, b.traits) for turn, b in to_come]
        self._alike = np.array([kinds.index(kind) for kind in kinds], dtype=np.int64)
        self._tables: dict[tuple[int, Choice, Ability], AimTable] = {}

    def start(self, states: States, **fields: Sequence[float]) -> States:
        """The first state, with notes for each column: its place in the order of play, and more."""
        notes = np.zeros((1, len(self.balls)), [(name, np.int16) for name in ("order", *fields)])
        notes["order"] = range(len(self.balls))
        for name, values in fields.items():
            notes[name] = values
        return replace(states, notes=notes, shared=self)

    def launches(
        self,
        states: States,
        choice: Choice,
        targets: Floats,
        skills: Mapping[Side, Ability],
        errors: Floats,
    ) -> tuple[Floats, Floats]:
        """The speed and angle at which each state's next ball leaves the hand."""
        kinds = self._alike[states.next_ball - len(self.first.balls)]
        kinds = 2 * kinds + states.to_play * (skills["a"] != skills["b"])
        launched = np.empty((2, len(states)))
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            turn, rows = self._turns[kind // 2], kinds == kind
            key = kind // 2, replace(choice, at=None), skills[SIDES[kind % 2]]
            if key not in self._tables:
                self._tables[key] = AimTable(self.game, turn, *key[1:])
            launched[:, rows] = self._tables[key].launches(targets[rows], errors[:2, rows])
        return launched[0], launched[1]

    def arranged(self, states: States, height: float) -> Arranged:
        """In each state the jack, the balls as they were played, and the next at this height."""
        rows, thrown = np.arange(len(states)), states.next_ball + 1
        centres = np.concatenate([states.jack[:, None], states.balls], axis=1)
        order = np.where(np.isnan(centres[..., 0]), UNPLAYED + 1, states.notes["order"])
        order[rows, thrown], centres[rows, thrown, 2] = UNPLAYED, height
        centres[rows, thrown, :2] = self._origins[thrown - 1 - len(self.first.balls)]
        counts = (order <= UNPLAYED).sum(axis=1)
        columns = order.argsort(axis=1)[:, : counts.max(initial=1)]
        places = columns + rows[:, None] * len(self.balls)
        return columns, counts, centres.reshape(-1, 3).take(places, axis=0)

    def origins(self, states: States) -> Floats:
        """Where each state's next ball is played from. One whose end is over keeps its own."""
        origins, going = states.origin.copy(), ~states.over
        origins[going] = self._origins[states.next_ball[going] - len(self.first.balls)]
        return origins

    def put_back(self, columns: Ints, centres: Floats, spare: int = 0) -> Floats:
        """An engine's centres, in their own columns again. There may be some `spare` at the end."""
        placed = blank_centres(len(columns), len(self.balls) + spare)
        places = columns * len(columns) + np.arange(len(columns))[:, None]
        for axis in range(3):
            placed[axis].put(places, centres[..., axis])
        return placed.T

    def measured(self, before: States, centres: Floats) -> States:
        """The states after their next ball, but for whether the end is over and who is to play."""
        game, rows, jack, balls = self.game, np.arange(len(before)), centres[:, 0], centres[:, 1:]
        gaps, lead = gaps_and_lead(game, centres, self.radii, before.sides)
        notes, in_hand = before.notes.copy(), before.in_hand.copy()
        in_hand[rows, before.to_play] -= 1
        notes["order"][rows, before.next_ball + 1] = 2 * len(self.balls) - in_hand.sum(axis=1)
        return replace(
            before, jack=jack, balls=balls, gaps=gaps, lead=lead, in_hand=in_hand, notes=notes
        )


def gaps_and_lead(
    game: Game, centres: Floats, radii: Floats, sides: Sequence[Side | None]
) -> tuple[Floats, Ints]:
    """The scorer's measure of n heads, with the jack first. A dead ball is infinitely far."""
    gaps = game.scorer.gaps(game, centres[:, 0], float(radii[0]), centres[:, 1:], radii[1:])
    gaps = np.where(np.isnan(centres[:, 1:, 0] + centres[:, :1, 0]), np.inf, gaps)
    return gaps, game.scorer.lead(game, gaps, sides)


def turns_to_come(state: State) -> list[State]:
    """For each ball in hand, in the order of their columns, the state with that ball up."""
    return [
        replace(state, to_play=side, in_hand={**state.in_hand, side: left})
        for side in SIDES
        for left in range(state.in_hand[side], 0, -1)
    ]
