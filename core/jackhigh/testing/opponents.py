"""Checks of an opponent: legal, repeatable and within its budget in every sport and format."""

from collections.abc import Iterator
from itertools import islice
from unittest.mock import patch

import numpy as np

from jackhigh.errors import IllegalChoice
from jackhigh.game import Game
from jackhigh.opponent import Coach, Opponent, Turn
from jackhigh.registry import Registry
from jackhigh.shots import Choice
from jackhigh.state import State
from jackhigh.testing.findings import found
from jackhigh.testing.random_play import play, seated
from jackhigh.testing.services import attempt
from jackhigh.values import SIDES

BUDGET = 300
ACTIONS = 30


def opponent_faults(registry: Registry, opponent: Opponent) -> Iterator[str]:
    for sport in registry.sports.values():
        games = (registry.game(sport.name, {"format": form.name}) for form in sport.formats)
        faults = (
            fault
            for game in games
            for state in _situations(registry, game)
            for fault in found(_turn_faults(opponent, game, state), _where(game, state))
        )
        yield from islice(faults, 1)


def _where(game: Game, state: State) -> str:
    return f"{game.sport.name} {game.format.name}, phase '{state.phase}', {len(state.balls)} balls"


def _situations(registry: Registry, game: Game) -> list[State]:
    """A state for each phase and set of shots, with the head empty, started and all but full."""
    states = {}
    for state, _ in islice(play(seated(registry, game, 0)), ACTIONS):
        shots = tuple(shot.name for shot in game.shots(state))
        states[state.phase, shots, bool(state.balls), sum(state.in_hand.values()) == 1] = state
    return list(states.values())


def _turn(game: Game, state: State) -> Turn:
    return Turn(game, state, dict.fromkeys(SIDES, "club"), np.random.default_rng(0), BUDGET)


def _turn_faults(opponent: Opponent, game: Game, state: State) -> Iterator[str]:
    choice = opponent.choose(_turn(game, state))
    if not isinstance(choice, Choice):
        yield f"choose() must return a Choice, not {type(choice).__name__}"
        return
    try:
        attempt(game, state, choice)
    except IllegalChoice as error:
        yield f"it chose a shot that cannot be played: {error}"
    # Counted on a second go, so that what it learns once and keeps is free.
    with (
        patch.object(game, "batch", wraps=game.batch) as batch,
        patch.object(game, "batch_across", wraps=game.batch_across) as across,
    ):
        again = opponent.choose(_turn(game, state))
    # As text, since a target may be a numpy array.
    if repr(again) != repr(choice):
        yield "it chose differently from the same seed; take all chance from turn.rng"
    spent = sum(len([*call.args, *call.kwargs.values()][1]) for call in batch.call_args_list)
    spent += sum(len([*call.args, *call.kwargs.values()][0]) for call in across.call_args_list)
    if spent > BUDGET:
        yield f"it simulated {spent:,} deliveries on a budget of {BUDGET}"
    if isinstance(opponent, Coach) and state.phase == "play":
        yield from _coach_faults(opponent, game, state)


def _coach_faults(coach: Coach, game: Game, state: State) -> Iterator[str]:
    advice = coach.advise(_turn(game, state))
    if not advice:
        yield "advise() has no advice"
    for shot in advice:
        attempt(game, state, shot.choice)
    spots = np.array([game.scene(state).focus] * 2)
    worth = coach.worth(_turn(game, state), spots)
    if worth.shape != (2,):
        yield f"worth() gave the shape {worth.shape} for two spots"
    chances = [coach.win_chance(_turn(game, state)), *(shot.win_chance for shot in advice)]
    if not all(0 <= chance <= 1 for chance in chances):
        yield "a chance of winning is outside 0 to 1"
