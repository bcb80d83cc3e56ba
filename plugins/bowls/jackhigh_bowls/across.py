"""One bowl into each of many heads, refereed as `deliver` would."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from jackhigh import Choice, Floats, Game, Ints, Side, States
from jackhigh.values import Ability
from jackhigh_bowls.referee import rulings
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_bowls.shots import TURNS
from jackhigh_bowls.surface import is_toucher
from jackhigh_mechanisms.engine.lineup import Lineup
from jackhigh_mechanisms.living.landscape import site_tables

if TYPE_CHECKING:
    from jackhigh_bowls.simulator import BowlsSimulator


def first_states(lineup: Lineup, states: States) -> States:
    """The notes say which bowls are touchers, and which way each turns, or 0 if nobody knows."""
    return lineup.start(
        states,
        toucher=[is_toucher(ball) for ball in lineup.balls],
        turn=[TURNS.get(ball.traits.get("hand", ""), 0) for ball in lineup.balls],
    )


def after_next_bowl(
    game: Game,
    simulator: "BowlsSimulator",
    scoring: Scoring,
    states: States,
    choice: Choice,
    targets: Floats,
    skills: Mapping[Side, Ability],
    errors: Floats,
) -> States:
    """The bowl runs on `game`'s ground, but is aimed on the lineup's, which may be a reading."""
    lineup: Lineup = states.shared
    first = states.first
    rows, thrown = np.arange(len(states)), states.next_ball + 1
    speeds, angles = lineup.launches(states, choice, targets, skills, errors)
    hand = TURNS[game.checked(first, replace(choice, at=first.origin)).controls["hand"]]
    turns = np.where(states.notes["turn"], states.notes["turn"], hand)
    turns[rows, thrown] = hand
    columns, counts, centres = lineup.arranged(states, np.inf)
    picked = rows[:, None], columns
    centres, touchers = simulator.run_across(
        site_tables(game, first),
        rulings.conditions(simulator.green, first),
        lineup.balls,
        (columns, counts, centres),
        turns[picked],
        states.notes["toucher"][picked] > 0,
        speeds,
        angles,
    )
    after = lineup.measured(states, lineup.put_back(columns, centres))
    after.notes["toucher"][picked] = touchers
    moved = (after.balls[..., :2] != states.balls[..., :2]).any(axis=-1)
    after.notes["turn"][:, 1:][moved] = turns[:, 1:][moved]
    lead, over = rulings.tally(game, scoring, first, after, after.in_hand.sum(axis=1))
    return replace(after, lead=lead, over=over, to_play=_next_side(after.in_hand, states.to_play))


def _next_side(in_hand: Ints, last: Ints) -> Ints:
    return np.where(in_hand[np.arange(len(last)), 1 - last], 1 - last, last)
