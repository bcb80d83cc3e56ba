"""What the referee remembers in a state. Records store these keys, so none may change."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias, TypedDict, Unpack, cast, get_args

from jackhigh import SIDES, JackhighError, Point3, Setting, Side, State
from jackhigh.messages import msg

MOST_HOLES = 24
"""Older ones have been trodden flat."""

Reason: TypeAlias = Literal[
    "toss", "starts", "places", "first", "behind", "alone", "again", "level", "empty", "given",
    "count",
]  # fmt: skip


class PetanqueNotes(TypedDict, total=False):
    """A key is absent until the end gives it a value. Each seat also has one for `boules_left`."""

    starter: Side
    """Who threw the jack in this end."""
    back: float
    """The least y to which the circle may still be moved."""
    why: Reason
    """Why the team to play is up."""
    dents: str
    """Each as "x,y,radius"."""
    filled: bool
    """Whether a hole has been filled since the last boule."""
    shot: int
    """In precision shooting, how many shots each side has had."""
    ruling: str
    """In precision shooting, the id of the ruling on the shot that left this head."""


class Dent(NamedTuple):
    """The hole that a boule left where it landed."""

    x: float
    y: float
    radius: float


class Dents(Setting):
    """The holes, as a position file gives them."""

    def parse(self, given: object) -> str:
        holes = str(given).split()
        for hole in holes:
            if not re.fullmatch(r"(-?[0-9]{1,2}(\.[0-9]+)?,){2}0\.[0-4][0-9]*", hole):
                text = msg("dents: write each as x,y,radius, not {given}", given=repr(hole[:30]))
                raise JackhighError(text)
        return " ".join(holes[-MOST_HOLES:])


DENTS = Dents("dents", "", "")


def declared(seats: int, boules: int) -> tuple[Setting, ...]:
    """The notes of a game of ends, as a position file may give them."""
    hands = (f"hand_{side}{seat}" for side in SIDES for seat in range(seats))
    return (
        Setting("starter", "a", "", choices=SIDES),
        Setting("back", 0.0, "", unit="m", low=0, high=100),
        Setting("why", "given", "", choices=get_args(Reason)),
        DENTS,
        Setting("filled", False, ""),
        *(Setting(name, 0, "", low=0, high=boules) for name in hands),
    )


def notes(state: State) -> PetanqueNotes:
    return cast(PetanqueNotes, state.notes)


def noted(state: State, **changes: Unpack[PetanqueNotes]) -> State:
    """The state with some of its notes changed."""
    return replace(state, notes={**state.notes, **changes})


def boules_left(state: State, side: Side, seat: int) -> int:
    return int(state.notes[f"hand_{side}{seat}"])


def with_boules_left(state: State, hands: dict[tuple[Side, int], int]) -> State:
    """`hands` are by side and seat."""
    stored = {f"hand_{side}{seat}": left for (side, seat), left in hands.items()}
    return replace(state, notes=state.noting(**stored))


def dents(state: State) -> list[Dent]:
    return [Dent(*map(float, dent.split(","))) for dent in notes(state).get("dents", "").split()]


def with_dents(state: State, holes: list[Dent]) -> State:
    return noted(state, dents=" ".join(f"{x:.3f},{y:.3f},{radius:.3f}" for x, y, radius in holes))


def dented(state: State, dent: Point3 | None) -> State:
    """The state with the hole that a boule left, if it left one."""
    return with_dents(state, [*dents(state), Dent(*dent)][-MOST_HOLES:]) if dent else state
