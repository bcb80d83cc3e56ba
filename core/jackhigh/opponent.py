"""Opponents choose shots. One that can also explain them is a coach."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from jackhigh.game import Game
from jackhigh.levels import level_of
from jackhigh.shots import Choice
from jackhigh.state import State
from jackhigh.values import Floats, Frozen, Side, Skill, Style

BUDGET = 12_000
COACH_BUDGET = 40_000


@dataclass(frozen=True)
class Turn:
    """All that an opponent may know. The error that its hand will add is not here."""

    game: Game
    state: State
    skills: Mapping[Side, Skill]
    rng: np.random.Generator
    budget: int = BUDGET
    """How many deliveries it may simulate. A count, not a time, so that games repeat."""
    levels: Mapping[Side, float] = field(default_factory=Frozen)
    """From 1 to 10, for a side that is between two of the `skills`."""
    style: Style = ""
    """The kind of shot that this player likes, if any."""

    @property
    def side(self) -> Side:
        assert self.state.to_play is not None, "the game is over"
        return self.state.to_play

    @property
    def skill(self) -> Skill:
        return self.skills[self.side]

    @property
    def level(self) -> float:
        """Of the side to play. `Game.scatter` takes it in place of a skill."""
        return level_of(self.levels.get(self.side, self.skill))


class Opponent(ABC):
    name: str
    summary: str = ""

    @abstractmethod
    def choose(self, turn: Turn) -> Choice:
        """One of `turn.game.shots(turn.state)`, with its target and controls."""


@dataclass(frozen=True, kw_only=True)
class Advice:
    """One shot, weighed for the side to play."""

    choice: Choice
    text: str
    why: str
    win_chance: float
    noise: float
    """The standard error of `win_chance`."""
    expected_points: float
    """From this end; negative if the other side is likelier to score."""
    outcomes: tuple[tuple[str, float], ...]
    """What may come of it, with each one's chance, likeliest first."""

    def _repr_html_(self) -> str:
        from jackhigh.notebook import table

        return table(self)._repr_html_()


class Coach(Opponent):
    @abstractmethod
    def advise(self, turn: Turn, including: Sequence[Choice] = ()) -> list[Advice]:
        """The shots worth a thought and those in `including`, best first."""

    @abstractmethod
    def win_chance(self, turn: Turn) -> float:
        """Side a's chance of winning the game from `turn.state`, which may be over."""

    @abstractmethod
    def worth(self, turn: Turn, spots: Floats) -> Floats:
        """The side to play's chance of winning, should its ball stop at each of (n, 2) spots."""
