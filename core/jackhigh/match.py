"""The match loop: who sits where, and one seed for all of a game's chance."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from jackhigh.clock import at_time
from jackhigh.contracts.game import Game
from jackhigh.contracts.living_ground import HINT_LEVEL, GroundKnowledge
from jackhigh.errors import IllegalChoice, JackhighError
from jackhigh.guards import wrong
from jackhigh.living import LAYOUTS, NO_ALLOWANCE, allowing
from jackhigh.messages import joined, msg
from jackhigh.opponent import BUDGET, Turn, choice_of
from jackhigh.player import Player
from jackhigh.positions import check_playable
from jackhigh.registry import Registry
from jackhigh.settings import Setting, number, parse_given, point
from jackhigh.shots import Choice, Delivery
from jackhigh.state import Outcome, State
from jackhigh.values import SIDES, Point, Side, Values, freeze, other

SEEDS = 2**62
MAX_RELEASE_ERROR = 100.0
"""The most standard deviations by which a release can be out."""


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
    allowance: Point = NO_ALLOWANCE
    """How far to the right of the target, and beyond it, it was aimed to allow for the ground."""
    release: Values | None = None
    """The hand's error in standard deviations, if it came from a person and not from the seed."""
    clock: float = 0.0
    """In a timed game, the seconds that had been played."""

    def __post_init__(self) -> None:
        if self.release is not None:
            freeze(self, "release")


def random_seed() -> int:
    """A seed for a real game: too wide to be found by search from the play that it gives."""
    return secrets.randbelow(SEEDS)


def given_up(state: State, resigned: Side | None) -> State:
    """The state, lost by any side that has resigned in it. Its referee knows nothing of that."""
    return replace(state, to_play=None, winner=other(resigned)) if resigned else state


class Stream(IntEnum):
    """Each use of chance has its own generator, so thinking longer never changes the luck."""

    START = 0
    THOUGHT = 1
    HAND = 2
    REFEREE = 3
    LAYOUT = 4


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
            raise JackhighError(msg("a seed is a whole number from 0 to 2^63 - 1"))
        if start:
            check_playable(game, start)
        self.registry, self.game, self.seed, self.practice = registry, game, seed, practice
        seats = range(len(game.format.roles))
        self.players = {
            side: tuple(players[side][min(seat, len(players[side]) - 1)] for seat in seats)
            for side in game.sides
        }
        self.actions: list[Action] = []
        self.steps = 0
        """Actions and undos so far. With the seed, it fixes all the luck to come."""
        self.now = 0.0
        """The seconds played, if someone keeps the time between actions. A `turn` shows it."""
        self.resigned: Side | None = None
        """Setting it ends the game."""
        self._thought: Choice | None = None
        self.given_game = game
        """As it was given, which may leave the ground's layout to the seed."""
        if game.living_ground:
            self.game = game.living_ground.settled(int(self._rng(Stream.LAYOUT).integers(LAYOUTS)))
        self.start = start or game.start(self._rng(Stream.START))

    @property
    def state(self) -> State:
        last = self.actions[-1].outcome.state if self.actions else self.start
        return given_up(last, self.resigned)

    @property
    def states(self) -> tuple[State, ...]:
        """Before each action, and after the last. None of them knows of a resignation."""
        return self.start, *(action.outcome.state for action in self.actions)

    @property
    def clock(self) -> float:
        """In a timed game, the seconds that had been played at the last action."""
        return self.state.clock

    @property
    def up(self) -> Player:
        """The player whose turn it is."""
        return self.players[self._side()][self.state.player]

    def reading(
        self, knowledge: GroundKnowledge, upto: int | None = None, level: float = HINT_LEVEL
    ) -> Game:
        """The game as that reader believes it to be, now or after so many actions."""
        if (ground := self.game.living_ground) is None:
            return self.game
        steps = zip(self.states, self.actions[:upto], strict=False)
        return ground.reading(
            knowledge, [(before, a.delivery) for before, a in steps if a.delivery], level
        )

    def aiming_game(self) -> Game:
        """What the player who is up aims on. A person's solver knows only what can be seen."""
        return self.reading("sees") if self.up.person else self._own_reading()

    def _own_reading(self) -> Game:
        """A person's hints come from a keen reader, whatever their own skill."""
        return self.reading(self.up.reading, level=HINT_LEVEL if self.up.person else self.up.level)

    def turn(self, budget: int = BUDGET) -> Turn:
        # The player who is up, and the opposite number.
        seat, players = self.state.player, self.players
        levels = {side: players.get(side, players["a"])[seat].level for side in SIDES}
        rng, state = self._rng(Stream.THOUGHT), self.state
        if self.game.timed_play and self.now > state.clock:
            state = replace(state, clock=self.now)
        return Turn(self._own_reading(), state, levels, rng, budget, style=self.up.style)

    def think(self) -> Choice:
        """The choice of the computer player who is up."""
        self._thought = choice_of(self.registry.opponent(self.up.brain), self.turn())
        return self._thought

    @contextmanager
    def _answering_for(self, choice: Choice) -> Iterator[None]:
        """If the sport refuses a choice that came from `think`, say whose it was."""
        try:
            yield
        except IllegalChoice as error:
            if choice is not self._thought:
                raise
            at = " at ({:g}, {:g}) m".format(*choice.at) if choice.at else ""
            refusal = f"'{choice.shot}'{at} cannot be played: {error}"
            raise IllegalChoice(f"opponent '{self.up.brain}': choose(): {refusal}") from error

    def play(
        self,
        choice: Choice,
        *,
        manual: bool = False,
        allowance: Point = NO_ALLOWANCE,
        release: Values | None = None,
        clock: float | None = None,
    ) -> Action:
        """Aim a choice on the player's reading, and deliver it on the true ground.

        The hand adds no error to a manual delivery. `allowance` moves the aim, but not the target.
        `release` is the hand's error in each launch value, in standard deviations, in place of
        the seed's. `clock` is the seconds played in a timed game; without it, each delivery
        takes 30.
        """
        if manual and release is not None:
            raise IllegalChoice(msg("a manual delivery is exact, so it takes no release"))
        game, state, side = self.game, self.state, self._side()
        answering, choice = self._answering_for(choice), game.checked(state, choice)
        referee = self._rng(Stream.REFEREE)
        intended = delivery = None
        if game.shot(state, choice.shot).thrown:
            allowance = point(allowance, "allowance")
            with answering:
                intended = self.aiming_game().aim(state, allowing(choice, allowance))
            release = release if release is None else self._checked_release(intended, release)
            delivery = self._let_go(intended, release)
            if manual:
                delivery = replace(intended, luck=delivery.luck)

        def refereed(before: State) -> Outcome:
            if delivery:
                return game.deliver(before, delivery, referee)
            with answering:
                return game.decide(before, choice, referee)

        if not (limit := game.timed_play):
            clock = 0.0
        elif clock is None:
            clock = self.clock + limit.usual_pace * bool(delivery)
        else:
            clock = max(round(number(clock), 1), 0.0)
        if limit and clock >= limit.seconds and not state.time_called:
            outcome = limit.call(state, refereed, referee)
        else:
            outcome = refereed(state)
        action = Action(
            side=side,
            player=state.player,
            choice=choice,
            intended=intended,
            delivery=delivery,
            manual=manual,
            outcome=at_time(outcome, clock) if limit else outcome,
            allowance=allowance if intended else NO_ALLOWANCE,
            release=release if intended else None,
            clock=clock,
        )
        self.actions.append(action)
        self.steps += 1
        return action

    def _checked_release(self, intended: Delivery, release: Values) -> Values:
        launch = self.game.shot(self.state, intended.shot).launch
        errors = (
            Setting(value.name, 0.0, "", low=-MAX_RELEASE_ERROR, high=MAX_RELEASE_ERROR)
            for value in launch
        )
        try:
            if not isinstance(release, Mapping):
                raise wrong("it", "a dict of errors by launch value", release)
            return parse_given(errors, release, "launch value")
        except JackhighError as error:
            raise IllegalChoice(joined(": ", ("release", error.message))) from error

    def _let_go(self, intended: Delivery, release: Values | None) -> Delivery:
        """The seed still gives the surface's luck, and any error that `release` leaves out."""
        game, state, ability = self.game, self.state, self.up.ability
        seeded = game.scatter(state, intended, ability, self._rng(Stream.HAND), 1)
        if not release:
            return seeded[0]
        launch = game.shot(state, intended.shot).launch
        errors = np.array([[release.get(value.name, 0.0)] for value in launch])
        timed = game.astray(state, intended, ability, errors, seeded.luck)[0].values
        return replace(seeded[0], values={**seeded[0].values, **{k: timed[k] for k in release}})

    def undo(self) -> None:
        """Take back the last action. The next try has fresh luck."""
        if not self.practice or not self.actions:
            raise IllegalChoice(msg("only an action made in practice can be undone"))
        self.actions.pop()
        self.steps += 1

    def run(self) -> Iterator[Action]:
        """Let the computer play until the game is over or a person is up."""
        while not self.state.over and not self.up.person:
            yield self.play(self.think())

    def _side(self) -> Side:
        if self.state.to_play is None:
            raise IllegalChoice(msg("the game is over"))
        return self.state.to_play

    def _rng(self, stream: Stream) -> np.random.Generator:
        return np.random.default_rng([stream, self.steps, self.seed])
