"""Many deliveries for any sport, by a loop over `deliver`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from jackhigh.errors import IllegalChoice
from jackhigh.shots import Choice, Deliveries, Delivery, Heads, Shot
from jackhigh.standing import Count
from jackhigh.state import Outcome, State
from jackhigh.states import States
from jackhigh.values import SIDES, Ability, Floats, Ints, Side


class LoopedGame(Protocol):
    """What the loops need of a `Game`."""

    def deliver(self, state: State, delivery: Delivery, rng: np.random.Generator) -> Outcome: ...

    def checked(self, state: State, choice: Choice) -> Choice: ...

    def shot(self, state: State, name: str) -> Shot: ...

    def aim(self, state: State, choice: Choice) -> Delivery: ...

    def count(self, state: State) -> Count: ...

    def astray(
        self, state: State, delivery: Delivery, skill: Ability, errors: Floats, luck: Ints
    ) -> Deliveries: ...


def batch(game: LoopedGame, state: State, deliveries: Deliveries) -> Heads:
    """As `Game.batch`."""
    tosses = np.random.default_rng(0)
    outcomes = [game.deliver(state, deliveries[row], tosses) for row in range(len(deliveries))]
    sides = (*(ball.side for ball in state.balls), state.to_play)
    columns = {ball.id: column for column, ball in enumerate(state.balls)}
    contacts = [sum(event.kind == "contact" for event in each.events) for each in outcomes]
    arrays = _measured(game, outcomes, columns, len(sides))
    return Heads(sides=sides, **arrays, contacts=np.array(contacts, np.int64), rulings={})


def one_state(game: LoopedGame, state: State) -> States:
    """Its notes are the whole state, and the column of each ball. It shares the game to aim on."""
    to_come = tuple(side for side in SIDES for _ in range(state.in_hand[side]))
    sides = (*(ball.side for ball in state.balls), *to_come)
    columns = {ball.id: column for column, ball in enumerate(state.balls)}
    row = _row(game, state, sides, Outcome(state=state, head=state), columns)
    return replace(row, shared=game)


def batch_across(
    game: LoopedGame,
    states: States,
    choice: Choice,
    targets: Floats,
    skills: Mapping[Side, Ability],
    errors: Floats,
    luck: Ints,
) -> States:
    """As `Game.batch_across`."""
    rows, tosses, aimed = [], np.random.default_rng(0), dict[object, Delivery]()
    for row, column in enumerate(states.next_ball.tolist()):
        (state, columns), (x, y) = states.notes[row], targets[row].tolist()
        if (key := (id(state), x, y)) not in aimed:
            aimed[key] = _aim(states.shared, state, replace(choice, at=(x, y)))
        hand = skills[state.to_play], errors[:, row : row + 1], luck[row : row + 1]
        outcome = game.deliver(state, game.astray(state, aimed[key], *hand)[0], tosses)
        columns = {ball.id: columns.get(ball.id, column) for ball in outcome.head.balls}
        rows.append(_row(game, states.first, states.sides, outcome, columns))
    return replace(States.joined(rows), shared=states.shared) if rows else states


def _aim(game: LoopedGame, state: State, choice: Choice) -> Delivery:
    choice = game.checked(state, choice)
    shot = game.shot(state, choice.shot)
    try:
        return game.aim(state, choice)
    except IllegalChoice:
        usual = {value.name: value.default for value in shot.launch}
        return Delivery(shot.name, {**usual, **choice.controls})


def _row(
    game: LoopedGame,
    first: State,
    sides: tuple[Side | None, ...],
    outcome: Outcome,
    columns: Mapping[str, int],
) -> States:
    notes = np.empty(1, object)
    notes[0] = outcome.state, columns
    return States(
        first=first,
        sides=sides,
        **_measured(game, [outcome], columns, len(sides)),
        in_hand=np.array([[outcome.head.in_hand[side] for side in SIDES]]),
        to_play=np.array([int(outcome.state.to_play == "b")]),
        origin=np.array([(outcome.head if outcome.end else outcome.state).origin], np.float64),
        notes=notes,
    )


def _measured(
    game: LoopedGame, outcomes: Sequence[Outcome], columns: Mapping[str, int], width: int
) -> dict[str, Any]:
    """The arrays that `Heads` and `States` share. A ball with no column goes in the last."""
    n = len(outcomes)
    jack, balls = np.full((n, 3), np.nan), np.full((n, width, 3), np.nan)
    gaps, lead = np.full((n, width), np.inf), np.zeros(n, np.int64)
    for row, outcome in enumerate(outcomes):
        head, end, count = outcome.head, outcome.end, game.count(outcome.head)
        if head.jack:
            jack[row] = head.jack.centre
        for ball in head.balls:
            balls[row, columns.get(ball.id, -1)] = ball.centre
        for ball, gap in count.gaps:
            gaps[row, columns.get(ball.id, -1)] = gap
        lead[row] = end.score["a"] - end.score["b"] if end else count.lead
    over = np.array([outcome.end is not None for outcome in outcomes], np.bool_)
    return {"jack": jack, "balls": balls, "gaps": gaps, "lead": lead, "over": over}
