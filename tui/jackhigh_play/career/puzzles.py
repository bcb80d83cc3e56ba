"""Heads with one right idea, and how an answer to one is judged.

Every shot is aimed on the ground as it really is, so the choice is tested and not the reading.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any

import msgspec
import numpy as np

from jackhigh import (
    SIDES,
    Advice,
    Choice,
    Game,
    JackhighError,
    Registry,
    Skill,
    Sport,
    State,
    Turn,
    position,
)
from jackhigh.errors import blame, plain, within
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh.messages import msg
from jackhigh.opponent import COACH_BUDGET
from jackhigh.values import Value
from jackhigh_play.weighing import Weighed, playable, weigh, worse

BUDGET_A_SHOT = 8_000

_judged: ContextVar[State | None] = ContextVar("judged", default=None)


class StoredChoice(msgspec.Struct, frozen=True):
    """A choice, as a puzzle file holds it."""

    shot: str
    at: tuple[float, float] | None
    controls: dict[str, Value]

    @classmethod
    def of(cls, choice: Choice) -> "StoredChoice":
        return cls(choice.shot, choice.at, dict(choice.controls))

    @property
    def choice(self) -> Choice:
        return Choice(self.shot, self.at, self.controls)


class Puzzle(msgspec.Struct, frozen=True, kw_only=True):
    """A position, the skill of both sides, and the shot to find."""

    id: str
    sport: str
    theme: str
    position: dict[str, Any]
    """It has the keys of a position file."""
    skill: Skill | Annotated[float, msgspec.Meta(ge=LOWEST, le=HIGHEST)]
    best: StoredChoice
    idea: str = ""
    """The best shot in words."""
    margin: float = 0.0
    """How much more chance of the game the best shot has than any other idea."""
    found_by: tuple[str, ...] = ()
    """The words of each of the sport's own suggestions that is judged right."""
    share_right: Annotated[float, msgspec.Meta(gt=0, lt=1)] = 0.1
    """How often a guesser would be right, who as often as not plays a stock firm shot, and
    otherwise any that the sport suggests."""
    seed: int = 0
    """Of the simulated play that it came from."""

    def head(self, registry: Registry) -> tuple[Game, State]:
        with within(msg("puzzle '{name}'", name=plain(self.id))):
            return position(self.position, registry)

    def turn(self, registry: Registry, seed: int = 0, budget: int = COACH_BUDGET) -> Turn:
        skills = dict.fromkeys(SIDES, self.skill)
        return Turn(*self.head(registry), skills, np.random.default_rng(seed), budget)


@dataclass(frozen=True)
class Judgement:
    """A player's shot beside the puzzle's. They are one and the same if the player found it."""

    answer: Advice
    best: Advice
    idea: str = ""
    """The best shot in words."""

    @property
    def right(self) -> bool:
        return not worse(self.answer, self.best)


def puzzles_of(sport: Sport) -> list[Puzzle]:
    """Those that come with a sport, if any do."""
    if sport.puzzle_file is None:
        return []
    try:
        return msgspec.json.Decoder(Puzzle).decode_lines(sport.puzzle_file.read_bytes())
    except (OSError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise JackhighError(
            msg(
                "the puzzles of '{sport}' cannot be read: {reason}",
                sport=sport.name,
                reason=str(error),
            )
        ) from error


def judge(registry: Registry, puzzle: Puzzle, answer: Choice) -> Judgement:
    """Both shots are tried many times with the same errors of hand, so luck plays no part."""
    best, own = weigh_only(registry, puzzle, [puzzle.best.choice, answer])
    # A file holds only plain words. The coach, or else the sport, may have their template.
    idea = best.described
    if puzzle.idea not in ("", idea):
        game, state = puzzle.head(registry)
        offered = (candidate.text for candidate in game.candidates(state))
        idea = next((text for text in offered if text == puzzle.idea), puzzle.idea)
    return Judgement(own.advice, best.advice, idea)


def weigh_only(registry: Registry, puzzle: Puzzle, shots: Sequence[Choice]) -> list[Weighed]:
    """The coach's figures for each of these shots, with no search for others."""
    turn, coach = puzzle.turn(registry), registry.coach()
    asked = [playable(turn, shot) for shot in shots]
    game = _judging_game(registry, turn.game.sport.name, tuple(turn.game.settings.items()))
    turn = replace(turn, game=game, budget=BUDGET_A_SHOT * len(set(asked)))
    token = _judged.set(turn.state)
    try:
        with blame(f"coach '{coach.name}'"):
            weighed = weigh(coach, turn, asked, most=0)
    finally:
        _judged.reset(token)
    found = {game.checked(turn.state, each.advice.choice): each for each in weighed}
    return [found[choice] for choice in asked]


@lru_cache(maxsize=8)
def _judging_game(registry: Registry, sport: str, settings: tuple[tuple[str, Value], ...]) -> Game:
    """It offers no shots of its own in the head that is being judged, which saves most of the
    coach's time. It is kept, since a coach may practise afresh for each game that it meets.
    """
    game: Any = registry.game(sport, dict(settings))
    offered = game.candidates
    game.candidates = lambda state: () if state is _judged.get() else offered(state)
    assert isinstance(game, Game)
    return game
