"""Heads with one right idea, and how an answer to one is judged."""

from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from jackhigh import SIDES, Choice, Game, JackhighError, Registry, Skill, State, Turn, position
from jackhigh.opponent import COACH_BUDGET
from jackhigh_tui.session.asking import Weighed, playable, weigh, worse


class Answer(msgspec.Struct, frozen=True):
    """A choice, as a puzzle file holds it."""

    shot: str
    at: tuple[float, float] | None
    controls: dict[str, Any]

    @classmethod
    def of(cls, choice: Choice) -> "Answer":
        return cls(choice.shot, choice.at, dict(choice.controls))

    @property
    def choice(self) -> Choice:
        return Choice(self.shot, self.at, self.controls)


class Puzzle(msgspec.Struct, frozen=True):
    """A position, the skill of both sides, and the shot to find."""

    id: str
    sport: str
    theme: str
    position: dict[str, Any]
    """It has the keys of a position file."""
    skill: Skill
    best: Answer
    margin: float
    """How much more chance of the game the best shot has than any other idea."""
    share_right: float
    """Of the shots that the sport suggests here, the share that would be judged right."""

    def head(self, registry: Registry) -> tuple[Game, State]:
        return position(self.position, registry)

    def turn(self, registry: Registry, seed: int = 0, budget: int = COACH_BUDGET) -> Turn:
        skills = dict.fromkeys(SIDES, self.skill)
        return Turn(*self.head(registry), skills, np.random.default_rng(seed), budget)


@dataclass(frozen=True)
class Judgement:
    """A player's shot beside the puzzle's. They are one and the same if the player found it."""

    answer: Weighed
    best: Weighed

    @property
    def right(self) -> bool:
        return not worse(self.answer.advice, self.best.advice)


def puzzles_of(registry: Registry, sport: str) -> list[Puzzle]:
    """Those that come with a sport, if any do."""
    if (path := registry.sport(sport).puzzle_file) is None:
        return []
    try:
        return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise JackhighError(f"the puzzles of '{sport}' cannot be read: {error}") from error


def judge(registry: Registry, puzzle: Puzzle, answer: Choice) -> Judgement:
    """Both shots are tried many times with the same errors of hand, so luck plays no part."""
    turn = puzzle.turn(registry)
    asked = [playable(turn, choice) for choice in (answer, puzzle.best.choice)]
    weighed = weigh(registry.coach(), turn, asked, most=0)
    found = {turn.game.checked(turn.state, each.advice.choice): each for each in weighed}
    return Judgement(*(found[choice] for choice in asked))
