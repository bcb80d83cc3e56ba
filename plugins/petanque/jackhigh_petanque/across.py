"""One boule into each of many heads, refereed as `deliver` would.

Team-mates play in the order of their seats, and the holes that these boules make are not kept.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from jackhigh import SIDES, Choice, Floats, Ints, Side, State, States
from jackhigh.values import Ability
from jackhigh_mechanisms.engine.lineup import Lineup, turns_to_come
from jackhigh_petanque.referee import rulings
from jackhigh_petanque.referee.notes import boules_left
from jackhigh_petanque.shots import RELEASE_HEIGHTS, TIR

if TYPE_CHECKING:
    from jackhigh_petanque.game import PetanqueGame


def lined_up(game: "PetanqueGame", state: State, states: States) -> States:
    seats = [seat for side in SIDES for seat in _seats(game, state, side)]
    turns = [replace(t, player=s) for (_, t), s in zip(turns_to_come(state), seats, strict=True)]
    lineup = Lineup(game, state, [(turn, game.in_the_hand(turn, TIR.name)) for turn in turns])
    return lineup.start(states)


def _seats(game: "PetanqueGame", state: State, side: Side) -> list[int]:
    """Who plays each of a side's boules, beginning with the player who is up."""
    seats = range(len(game.format.roles))
    order = [seat for seat in seats for _ in range(boules_left(state, side, seat))]
    if side == state.to_play and state.player in order:
        order.insert(0, order.pop(order.index(state.player)))
    return (order + [0] * state.in_hand[side])[: state.in_hand[side]]


def thrown(
    game: "PetanqueGame",
    states: States,
    choice: Choice,
    targets: Floats,
    skills: Mapping[Side, Ability],
    errors: Floats,
    luck: Ints,
) -> States:
    lineup: Lineup = states.shared
    first = states.first
    speeds, angles = lineup.launches(states, choice, targets, skills, errors)
    choice = game.checked(first, replace(choice, at=first.origin))
    columns, counts, centres = lineup.arranged(states, RELEASE_HEIGHTS[choice.shot])
    values = {**choice.controls, "speed": speeds, "angle": angles}
    centres = game.simulator.throw_across(
        lineup.balls, (columns, counts, centres), values, luck, game.lie(first)
    )
    centres = lineup.put_back(columns, centres)
    rulings.lose_jacks(game, first, lineup.balls, states.jack, centres)
    after = lineup.measured(states, centres)
    a, b = after.in_hand.T
    lead, over = rulings.counts(game, first, after.lead, np.isnan(after.jack[:, 0]), a, b)
    # Art. 29: the team that undid the point plays again.
    level = np.where(states.lead != 0, states.to_play, 1 - states.to_play)
    behind = np.where(lead == 0, level, lead > 0)
    return replace(after, lead=lead, over=over, to_play=np.where(a * b == 0, a == 0, behind))
