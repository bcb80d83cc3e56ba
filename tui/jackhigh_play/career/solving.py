"""One sitting at a puzzle: the head to aim in, the verdict on an answer, and what is kept of it."""

import math
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec import structs

from jackhigh import (
    SIDES,
    Action,
    Advice,
    Choice,
    Delivery,
    JackhighError,
    Match,
    Player,
    Registry,
    Sport,
    Turn,
    other,
)
from jackhigh.messages import YOU, msg
from jackhigh.values import PERSON
from jackhigh_play import roster
from jackhigh_play.career import puzzle_book
from jackhigh_play.career.contrast import Tries, reason_words, to_show
from jackhigh_play.career.puzzle_book import Attempt, rating_of
from jackhigh_play.career.puzzles import Puzzle, judge, puzzles_of
from jackhigh_play.career.rating import Rating
from jackhigh_play.career.themes import theme_of
from jackhigh_play.protocol.views import Board, Play
from jackhigh_play.session import Session
from jackhigh_play.session.allowance import as_marked
from jackhigh_play.session.constraints import TurnConstraints
from jackhigh_play.setup import matches
from jackhigh_play.showing.boards import board_after, motion_of, play_of

Kind: TypeAlias = Literal["next", "mistake"]

MENDED = 1 / 3
"""A mistake has no single idea to find, so it is mended by giving up only this share as much."""
MENDED_IN_NOISE = 1 / 2
"""The most that noise can excuse, or the mistake itself could pass."""
SAME_SPOT = 0.05


class Roll(NamedTuple):
    """A shot being played, and the head that it leaves."""

    board: Board
    play: Play
    best: bool


@dataclass(frozen=True)
class Marked:
    """The verdict on an answer."""

    right: bool
    answer: Advice
    best: Advice
    theme: str
    reason: str
    """Why it is wrong, if it is."""
    rolls: tuple[Roll, ...]
    """The answer, and then the best shot, unless that is much the same."""


@dataclass(frozen=True)
class Sitting:
    """A puzzle, and how the player came to it."""

    registry: Registry
    puzzle: Puzzle
    kind: Kind

    @classmethod
    def of(cls, registry: Registry, sport: Sport, kind: Kind) -> "Sitting | None":
        """None if there is no puzzle of that kind."""
        if kind == "next":
            puzzle = puzzle_book.STORE.read().page(sport.name).next_of(puzzles_of(sport))
        else:
            puzzle = next(iter(puzzle_book.STORE.read().page(sport.name).mistakes), None)
        return cls(registry, puzzle, kind) if puzzle else None

    def session(self, name: str) -> Session:
        """To aim in. It has no coach and no record, and nothing is played in it."""
        game, state = self.puzzle.head(self.registry)
        if state.to_play is None or state.phase != "play":
            raise JackhighError(msg("puzzle '{name}' has no shot to play", name=self.puzzle.id))
        players = {side: [Player(name, PERSON, self.puzzle.skill)] for side in SIDES}
        session = Session(Match(self.registry, game, players, 0, state, practice=True))
        session.names = {state.to_play: YOU, other(state.to_play): msg("Them")}
        session.aiming.constraints = TurnConstraints(exercise=True, knowledge="knows")
        return session

    def practice(self, name: str) -> Session:
        """A practice game from the head, which opens with the best shot lined up."""
        puzzle, (game, state) = self.puzzle, self.puzzle.head(self.registry)
        side = state.to_play or "a"
        rival = roster.opponent(self.registry, puzzle.sport, puzzle.skill)
        players = {side: [Player(name, PERSON, puzzle.skill)], other(side): [rival]}
        session = matches.begin(self.registry, game, players, start=state, practice=True)
        match, best = session.match, puzzle.best.choice

        def opening() -> Choice | None:
            if match.actions:
                return None
            allows = game.living_ground and game.shot(state, best.shot).thrown
            return as_marked(match, best, game.aim(state, best)) if allows else best

        session.aiming.constraints = TurnConstraints(opening)
        return session

    def mark(self, choice: Choice) -> Marked:
        """It takes a moment, and keeps nothing."""
        puzzle, turn = self.puzzle, self.puzzle.turn(self.registry)
        found = judge(self.registry, puzzle, choice)
        given_up = found.best.win_chance - found.answer.win_chance
        allowed = puzzle.margin * (MENDED_IN_NOISE if found.right else MENDED)
        right = given_up <= allowed if self.kind == "mistake" else found.right
        theme = puzzle.theme or theme_of(turn, found.best.choice)
        best = replace(found.best, text=found.idea or found.best.text)
        own, model = Tries(turn, choice), Tries(turn, best.choice)
        shown = zip((choice, best.choice), to_show(own, model, right=right), strict=True)
        rolls = [_roll(turn, *each, best=bool(place)) for place, each in enumerate(shown)]
        same = right and _much_the_same(turn, choice, best.choice)
        why = "" if right else reason_words(own, model)
        return Marked(right, found.answer, best, theme, why, tuple(rolls[: 2 - same]))

    def keep(self, *, right: bool) -> tuple[Rating, Rating] | None:
        """Note an answer. If it was a first attempt, the ratings before and after it."""
        puzzle = self.puzzle
        with puzzle_book.STORE.changing() as book:
            page, book.last_sport = book.page(puzzle.sport), puzzle.sport
            if self.kind == "mistake":
                # Another copy may have mended it meanwhile. One that is missed goes to the back.
                own = [each for each in page.mistakes if each.id == puzzle.id]
                others = [each for each in page.mistakes if each.id != puzzle.id]
                page.mistakes = others if right else others + own
                page.mended += len(own) * right
                return None
            page.latest.pop(puzzle.id, None)
            page.latest[puzzle.id] = right
            if puzzle.id in page.attempts:
                return None
            page.attempts[puzzle.id] = Attempt(rating_of(puzzle), right, date.today())
        before, after = page.ratings[-2:]
        return before, after


def _much_the_same(turn: Turn, one: Choice, another: Choice) -> bool:
    one, another = (turn.game.checked(turn.state, each) for each in (one, another))
    near = math.dist(one.at or (0, 0), another.at or (0, 0)) < SAME_SPOT
    return near and (one.shot, one.controls) == (another.shot, another.controls)


def _roll(turn: Turn, choice: Choice, delivery: Delivery | None, *, best: bool) -> Roll:
    game, state, rng = turn.game, turn.state, np.random.default_rng(0)
    choice = game.checked(state, choice)
    outcome = game.deliver(state, delivery, rng) if delivery else game.decide(state, choice, rng)
    action = Action(
        side=turn.side, player=state.player, choice=choice, delivery=delivery, outcome=outcome
    )
    players = {side: [Player(YOU, PERSON, "club")] * len(game.format.roles) for side in SIDES}
    play = play_of(game, players, state, action, motion_of(game, state, action))
    return Roll(structs.replace(board_after(game, state, outcome), close=None), play, best)
