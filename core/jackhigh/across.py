"""Many states of one end, as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from jackhigh.errors import IllegalChoice
from jackhigh.shots import Choice, Delivery
from jackhigh.state import Outcome, State
from jackhigh.values import SIDES, Ability, Bools, Floats, Ints, Side

if TYPE_CHECKING:
    from jackhigh.game import Game

BY_ROW = ("jack", "balls", "gaps", "lead", "over", "in_hand", "to_play", "notes")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class States:
    """n ways in which an end may go on from `first`. Index it as an array, to pick or repeat rows.

    Its m balls are those of `first`, then those that side a had in hand, then side b's.
    """

    first: State
    sides: tuple[Side | None, ...]
    jack: Floats
    balls: Floats
    gaps: Floats
    lead: Ints
    over: Bools
    """These are as in `Heads`. A ball that is still in hand is NaN, like a dead one."""
    in_hand: Ints
    """(n, 2) for sides a and b."""
    to_play: Ints
    """(n,) 0 for side a and 1 for side b. It means nothing once the end is over."""
    notes: NDArray[Any]
    """What else the sport knows, with a row for each state."""
    shared: Any = None
    """What the sport keeps for them all."""

    def __len__(self) -> int:
        return len(self.lead)

    def __getitem__(self, rows: Ints | Bools | slice) -> "States":
        return replace(self, **{name: getattr(self, name)[rows] for name in BY_ROW})

    @staticmethod
    def joined(parts: Sequence["States"]) -> "States":
        """The rows of them all. They must come from one call of `Game.as_states`."""
        rows: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts]) for name in BY_ROW
        }
        return replace(parts[0], **rows)

    @property
    def next_ball(self) -> Ints:
        """(n,) which of the m balls is to be played."""
        a, b = (self.first.in_hand[side] for side in SIDES)
        left = self.in_hand[np.arange(len(self)), self.to_play]
        return len(self.first.balls) + a + b * self.to_play - left

    def _repr_html_(self) -> str:
        from jackhigh.notebook import table

        return table(self)._repr_html_()


def one_state(game: "Game", state: State) -> States:
    """Its notes are the whole state, and the column of each ball. It shares the game to aim on."""
    to_come = tuple(side for side in SIDES for _ in range(state.in_hand[side]))
    sides = (*(ball.side for ball in state.balls), *to_come)
    columns = {ball.id: column for column, ball in enumerate(state.balls)}
    row = _row(game, state, sides, Outcome(state=state, head=state), columns)
    return replace(row, shared=game)


def one_by_one(
    game: "Game",
    states: States,
    choice: Choice,
    targets: Floats,
    skills: Mapping[Side, Ability],
    errors: Floats,
    luck: Ints,
) -> States:
    """`Game.batch_across` for any sport, by `aim` and `deliver`."""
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


def _aim(game: "Game", state: State, choice: Choice) -> Delivery:
    choice = game.checked(state, choice)
    shot = game.shot(state, choice.shot)
    try:
        return game.aim(state, choice)
    except IllegalChoice:
        usual = {value.name: value.default for value in shot.launch}
        return Delivery(shot.name, {**usual, **choice.controls})


def _row(
    game: "Game",
    first: State,
    sides: tuple[Side | None, ...],
    outcome: Outcome,
    columns: Mapping[str, int],
) -> States:
    head, end, count = outcome.head, outcome.end, game.count(outcome.head)
    balls, gaps = np.full((1, len(sides), 3), np.nan), np.full((1, len(sides)), np.inf)
    for ball in head.balls:
        balls[0, columns[ball.id]] = ball.centre
    for ball, gap in count.gaps:
        gaps[0, columns[ball.id]] = gap
    holder, points = (end.side, end.points) if end else (count.holder, count.points)
    notes = np.empty(1, object)
    notes[0] = outcome.state, columns
    return States(
        first=first,
        sides=sides,
        jack=np.array([head.jack.centre if head.jack else (np.nan,) * 3]),
        balls=balls,
        gaps=gaps,
        lead=np.array([points if holder == "a" else -points]),
        over=np.array([end is not None]),
        in_hand=np.array([[head.in_hand[side] for side in SIDES]]),
        to_play=np.array([int(outcome.state.to_play == "b")]),
        notes=notes,
    )
