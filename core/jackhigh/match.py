"""The match loop: who sits where, and one seed for all of a game's chance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from jackhigh.errors import IllegalChoice, JackhighError, blame, pick
from jackhigh.game import Game
from jackhigh.opponent import BUDGET, Turn
from jackhigh.registry import Registry
from jackhigh.shots import Choice, Delivery
from jackhigh.state import Outcome, State
from jackhigh.values import PERSON, SIDES, SKILLS, Side, Skill


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    brain: str
    """An opponent's name, or "person"."""
    skill: Skill

    @property
    def person(self) -> bool:
        return self.brain == PERSON

    @classmethod
    def parse(cls, text: str, registry: Registry) -> "Player":
        """Read `BRAIN:SKILL`. A bare skill is a textbook player, and a bare brain is of club."""
        brains = (*registry.opponents, PERSON)
        brain, colon, level = text.partition(":")
        if not colon:
            word = pick(text, (*SKILLS, *brains), "opponent")
            brain, level = ("textbook", word) if word in SKILLS else (word, "club")
        brain, skill = pick(brain, brains, "opponent"), pick(level, SKILLS, "skill")
        return cls("You" if brain == PERSON else skill.title(), brain, skill)


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """One step of a game: what was meant, what left the hand and what came of it."""

    side: Side
    player: int
    choice: Choice
    intended: Delivery | None = None
    delivery: Delivery | None = None
    manual: bool = False
    outcome: Outcome


class Stream(IntEnum):
    """Each use of chance has its own generator, so thinking longer never changes the luck."""

    START = 0
    THOUGHT = 1
    HAND = 2
    REFEREE = 3


class Match:
    """A game in progress. A side with fewer players than seats repeats its last player."""

    def __init__(
        self,
        registry: Registry,
        game: Game,
        players: Mapping[Side, Sequence[Player]],
        seed: int,
        start: State | None = None,
        *,
        practice: bool = False,
    ) -> None:
        if not 0 <= seed < 2**63:
            raise JackhighError("a seed is a whole number from 0 to 2^63 - 1")
        self.registry, self.game, self.seed, self.practice = registry, game, seed, practice
        seats = range(len(game.format.roles))
        self.players = {
            side: tuple(players[side][min(seat, len(players[side]) - 1)] for seat in seats)
            for side in game.sides
        }
        self.actions: list[Action] = []
        self.steps = 0
        """Actions and undos so far. With the seed, it fixes all the luck to come."""
        self.start = start or game.start(self._rng(Stream.START))

    @property
    def state(self) -> State:
        return self.actions[-1].outcome.state if self.actions else self.start

    @property
    def up(self) -> Player:
        """The player whose turn it is."""
        return self.players[self._side()][self.state.player]

    def turn(self, budget: int = BUDGET) -> Turn:
        # The player who is up, and the opposite number.
        seat, players = self.state.player, self.players
        skills = {side: players.get(side, players["a"])[seat].skill for side in SIDES}
        return Turn(self.game, self.state, skills, self._rng(Stream.THOUGHT), budget)

    def think(self) -> Choice:
        """The choice of the computer player who is up."""
        opponent = self.registry.opponent(self.up.brain)
        with blame(f"opponent '{opponent.name}'"):
            choice = opponent.choose(self.turn())
            if not isinstance(choice, Choice):
                raise IllegalChoice(f"opponent '{opponent.name}' returned no Choice")
            return self.game.checked(self.state, choice)

    def play(self, choice: Choice, *, manual: bool = False) -> Action:
        """Carry out a choice. The hand adds no error to a manual delivery."""
        game, state, side = self.game, self.state, self._side()
        choice = game.checked(state, choice)
        referee = self._rng(Stream.REFEREE)
        intended = delivery = None
        if game.shot(state, choice.shot).thrown:
            intended = game.aim(state, choice)
            delivery = game.scatter(state, intended, self.up.skill, self._rng(Stream.HAND), 1)[0]
            if manual:
                delivery = replace(intended, luck=delivery.luck)
            outcome = game.deliver(state, delivery, referee)
        else:
            outcome = game.decide(state, choice, referee)
        action = Action(
            side=side,
            player=state.player,
            choice=choice,
            intended=intended,
            delivery=delivery,
            manual=manual,
            outcome=outcome,
        )
        self.actions.append(action)
        self.steps += 1
        return action

    def undo(self) -> None:
        """Take back the last action. The next try has fresh luck."""
        if not self.practice or not self.actions:
            raise IllegalChoice("only an action made in practice can be undone")
        self.actions.pop()
        self.steps += 1

    def run(self) -> Iterator[Action]:
        """Let the computer play until the game is over or a person is up."""
        while not self.state.over and not self.up.person:
            yield self.play(self.think())

    def _side(self) -> Side:
        if self.state.to_play is None:
            raise IllegalChoice("the game is over")
        return self.state.to_play

    def _rng(self, stream: Stream) -> np.random.Generator:
        return np.random.default_rng([stream, self.steps, self.seed])
