"""The contract of a sport. These classes all refer to each other, so they share a file.

A `Sport` is given a `Setup` and makes a `Game`, which holds the fixed rules and physics.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from jackhigh.clock import Timekeeper
from jackhigh.contracts import checks, looping
from jackhigh.contracts.lab_report import Check, Table
from jackhigh.contracts.living_ground import LivingGround
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import IllegalChoice, JackhighError, blame, pick
from jackhigh.guards import guard, need, need_finite
from jackhigh.levels import between_skills
from jackhigh.messages import msg
from jackhigh.scene import Motion, Preview, Scene
from jackhigh.settings import Constant, Setting, Settings, parse_given, point
from jackhigh.shots import Candidate, Choice, Deliveries, Delivery, Heads, Shot
from jackhigh.sport import Drill, Format, Regular, Venue, Words
from jackhigh.standing import Count, Goal, Status, points_to
from jackhigh.state import Ball, End, Event, Moment, Outcome, State, Verdict
from jackhigh.states import States
from jackhigh.values import (
    SIDES,
    Ability,
    Floats,
    Frozen,
    Ints,
    Point,
    Side,
    Skill,
    Values,
)

CONTROL, TARGET = msg("control"), msg("target")


class Sport(ABC):
    """Declarations, which are cheap: a menu reads them without loading an engine."""

    name: str
    title: str
    summary: str = ""
    words: Words = Words()
    formats: tuple[Format, ...]
    """The first is the default."""
    playing_venues: tuple[Venue, ...] = ()
    """The choices of the setting `venue`. The first is the default."""
    quick_game: Values = Frozen()
    """The settings that make a game of the first format last about ten minutes."""
    trial_settings: Values = Frozen()
    """The settings that give a game its unscored ends, where there is ground to learn."""
    unrecorded_settings: Values = Frozen()
    """What a game was played with, if its record is older than one of these settings."""
    club_regulars: tuple[Regular, ...] = ()
    """The app's opponents, weakest first, spread evenly over the ten levels."""
    club_ratings: tuple[float, ...] = ()
    """What the app's opponents measure in quick games, on Elo's scale, from level 1 to 10."""
    unrecorded_ratings: tuple[float, ...] = ()
    """What they were in games whose ledger does not say, if they have changed since."""
    practice_drills: tuple[Drill, ...] = ()
    """The app's drills, the plainest first."""
    usual_opponent_level: float = 6.0
    """For a game in which none was chosen. It should be a close one for an ordinary hand."""
    puzzle_file: Path | None = None
    """Its puzzles, one JSON object to a line."""
    lesson_folder: Path | None = None
    """The position files of its lesson, which are taken in order of name."""
    shots: tuple[Shot, ...]
    settings: tuple[Setting, ...] = ()
    """`format`, `scorer` and one setting for each slot are added to these."""
    slots: Mapping[str, str] = Frozen()
    """Each kind of mechanism that it uses, and the default of that kind."""
    scorer: str
    both_sides_can_score: bool = False
    """Whether its referee adds up all of `Count.score`, so that any scorer suits it."""
    traits: tuple[Setting, ...] = ()
    """The keys that a ball may have in a position file, besides `side` and `at`."""
    constants: tuple[Constant, ...] = ()
    rules: Mapping[str, str]
    """Every rule that a verdict cites, by its number, in a sentence or two."""
    glossary: Mapping[str, str] = Frozen()
    limits: tuple[str, ...] = ()
    """Where the model is known to fall short of the real thing."""
    guide: tuple[tuple[str, str], ...] = ()
    """Lessons for a first end, in order, each with the phase that it belongs to."""

    @property
    def unrecorded_opponent_level(self) -> float:
        """Where a rating began if the career does not say, from when the default level was 3."""
        owners = (self, *(kind for kind in type(self).__mro__ if kind is not Sport))
        declared = any("usual_opponent_level" in vars(owner) for owner in owners)
        return self.usual_opponent_level if declared else 3.0

    @abstractmethod
    def game(self, setup: "Setup") -> "Game":
        """Fix the rules for one game. Raise `JackhighError` if the settings cannot go together."""

    # With a narrower type than Any, mypy would refuse an override that says `registry: Registry`.
    def lab(self, registry: Any) -> "Lab | None":
        """What it offers to `jackhigh lab`. It is given the `Registry` that loaded it."""
        return None


@dataclass(frozen=True)
class Setup:
    """A sport with every setting decided, and the plugins that those settings name."""

    sport: Sport
    settings: Settings
    format: Format
    scorer: "Scorer"
    mechanisms: Mapping[str, Mechanism]
    usual_scorer: "Scorer | None" = None
    """The sport's own, if it may not be `scorer`."""

    def __post_init__(self) -> None:
        if not isinstance(self.settings, Settings):
            object.__setattr__(self, "settings", Settings(self.settings))


class Game(ABC):
    """A sport fills in the abstract methods. None may keep or change anything between calls."""

    tolerance: float = 0.0
    """Gaps that differ by no more than this are equal."""
    sides: tuple[Side, ...] = SIDES
    """The sides that play. Side a alone makes a solo game."""
    balls_each: int
    """How many balls a side has in an end."""
    living_ground: "LivingGround[Game] | None" = None
    """None if the ground is level and still, so that there is nothing to read."""
    timed_play: Timekeeper | None = None
    """None unless the referee stops the game by `State.time_called`."""
    format_notes: Mapping[str, str] = Frozen()
    """Where its format leaves the rules and no `Setting.official` can say so: what, and a note."""
    referee_notes: tuple[Setting, ...] | None = None
    """The keys of `State.notes`, to check a position's by. An absent one must mean its default.
    With None, a position may have any notes."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        guard(cls, Game, checks.GAME, checks.game_name)

    def __init__(self, setup: Setup) -> None:
        self.sport = setup.sport
        self.settings = setup.settings
        self.format = setup.format
        self.scorer = setup.scorer
        self.usual_scorer = setup.usual_scorer or setup.scorer
        self.mechanisms = setup.mechanisms

    def prepare(self) -> None:  # noqa: B027
        """Do now whatever would delay the first delivery, such as compiling."""

    # The referee

    @abstractmethod
    def start(self, rng: np.random.Generator) -> State:
        """The state after the toss."""

    @abstractmethod
    def shots(self, state: State) -> Sequence[Shot]:
        """What the side to play may do now, the usual thing first."""

    @abstractmethod
    def deliver(self, state: State, delivery: Delivery, rng: np.random.Generator) -> Outcome:
        """Simulate and referee a thrown shot. `rng` is for the referee's tosses alone."""

    def decide(self, state: State, choice: Choice, rng: np.random.Generator) -> Outcome:
        """Referee a placing or a call. Raise `IllegalChoice` to have it made again."""
        raise IllegalChoice(
            msg("{sport} has no ruling for '{shot}'", sport=self.sport.title, shot=choice.shot)
        )

    @abstractmethod
    def declare(
        self, holder: Side | None, points: int, gaps: Sequence[tuple[Ball, float]]
    ) -> Verdict:
        """Put a count into the sport's words."""

    @abstractmethod
    def status(self, state: State) -> Status: ...

    @abstractmethod
    def goal(self, state: State) -> Goal: ...

    # Positions

    @abstractmethod
    def ball(self, id: str, side: Side | None, at: Point, traits: Values) -> Ball:
        """A ball at rest, or the jack if `side` is None. Raise where it could not be live."""

    @abstractmethod
    def arrange(
        self,
        jack: Ball,
        balls: tuple[Ball, ...],
        *,
        origin: Point | None,
        to_play: Side | None,
        in_hand: Mapping[Side, int],
        score: Mapping[Side, int],
    ) -> State:
        """The state for a position file. None means the sport's default. Raise if impossible."""

    def renumbered(self, state: State, end: int) -> State:
        """An arranged state in the end of that number. Override it if that changes who is up."""
        return replace(state, end=end)

    def checked_position(self, state: State) -> State:
        """Any state that a position file gives, with what follows from it. Raise if impossible."""
        return state

    # The hand

    @abstractmethod
    def solve(self, state: State, shot: Shot, at: Point, controls: Values) -> Values:
        """The launch values for a target, as if no ball were in the way.

        `controls` may hold launch values that the player fixed. Raise `IllegalChoice` if the
        target is out of reach.
        """

    @abstractmethod
    def spread(self, state: State, delivery: Delivery, skill: Skill) -> Mapping[str, float]:
        """The standard deviation of each launch value in a hand of this skill."""

    @abstractmethod
    def candidates(self, state: State) -> Sequence[Candidate]:
        """Legal choices worth a thought, in any phase. The plainest comes first."""

    # Pictures

    @abstractmethod
    def scene(self, state: State) -> Scene: ...

    @abstractmethod
    def motion(self, state: State, delivery: Delivery, rate: float = 30.0) -> Motion:
        """The delivery again, at `rate` frames to a second."""

    def preview(self, state: State, delivery: Delivery) -> Preview:
        path = self.motion(state, delivery).centres[:, -1]
        return Preview(tuple((x, y, z) for x, y, z in path.tolist()))

    def crowd_moments(self, before: State, outcome: Outcome) -> list[Moment]:
        """What a crowd would cheer in this outcome, the loudest first."""
        return []

    # Built on the above

    def count(self, state: State) -> Count:
        with blame(f"scorer '{self.scorer.name}'"):
            return self.scorer.count(self, state)

    def likely_calls(self, state: State) -> list[tuple[float, State]]:
        """The state as each likely call of time would leave it, after that call's chance.

        Their goals count the ends that the clock leaves. With no clock running, it is as it was.
        """
        if self.timed_play is None or state.time_called or state.over:
            return [(1.0, state)]
        return self.timed_play.likely_calls(state, len(self.sides) * self.balls_each)

    def likely_goal(self, state: State) -> Goal:
        """The goal, with the ends that the clock is likeliest to leave."""
        return self.goal(max(self.likely_calls(state), key=lambda call: call[0])[1])

    def shot(self, state: State, name: str) -> Shot:
        """The named shot, if it may be played now."""
        if state.over:
            raise IllegalChoice(msg("the game is over"))
        shots = {shot.name: shot for shot in self.shots(state)}
        return shots[name if name in shots else pick(name, shots, msg("shot"))]

    def checked(self, state: State, choice: Choice) -> Choice:
        """The choice with proper names and values, and defaults for its controls.

        Override it to rename a shot that its controls have made into another.
        """
        try:
            need(Choice, choice, "the choice")
            need(str, choice.shot, "a Choice's shot, which is its name,")
            shot = self.shot(state, choice.shot)
            given = parse_given((*shot.controls, *shot.launch), choice.controls, CONTROL)
            controls = {control.name: control.default for control in shot.controls} | given
            if shot.style == "call":
                return Choice(shot.name, None, controls)
            if not isinstance(choice.at, Sized) or len(choice.at) != 2:
                raise JackhighError(msg("'{shot}' needs a target, as x and y", shot=shot.name))
            return Choice(shot.name, point(choice.at, TARGET), controls)
        except JackhighError as error:
            raise IllegalChoice(error.message) from error

    def aim(self, state: State, choice: Choice) -> Delivery:
        """The delivery that a perfect hand would make."""
        choice = self.checked(state, choice)
        shot = self.shot(state, choice.shot)
        if not shot.thrown or choice.at is None:
            raise IllegalChoice(msg("'{shot}' is not thrown", shot=shot.name))
        solved = self.solve(state, shot, choice.at, choice.controls)
        return Delivery(shot.name, {**solved, **choice.controls})

    def scatter(
        self, state: State, delivery: Delivery, skill: Ability, rng: np.random.Generator, tries: int
    ) -> Deliveries:
        """The delivery as it leaves a real hand. Generators with one seed give shared errors."""
        checks.check_delivery(self, state, delivery)
        luck = rng.integers(1, 2**31, tries)
        errors = rng.standard_normal((len(self.shot(state, delivery.shot).launch), tries))
        return self.astray(state, delivery, skill, errors, luck)

    def astray(
        self, state: State, delivery: Delivery, skill: Ability, errors: Floats, luck: Ints
    ) -> Deliveries:
        """Tries with the given errors: a row of standard deviations for each launch value."""
        need_finite(errors, "errors")
        spread, launch = between_skills(partial(self.spread, state, delivery), skill), {}
        for value, error in zip(self.shot(state, delivery.shot).launch, errors, strict=False):
            strayed = delivery.values[value.name] + spread.get(value.name, 0.0) * error
            launch[value.name] = strayed.clip(value.low, value.high)
        return Deliveries(delivery, launch, luck)

    def batch(self, state: State, deliveries: Deliveries) -> Heads:
        """Referee many deliveries of a ball. Override it for speed, with the same results."""
        checks.check_deliveries(self, state, deliveries)
        return looping.batch(self, state, deliveries)

    def as_states(self, state: State) -> States:
        """One state with a ball to play, from which `batch_across` can go on."""
        return looping.one_state(self, state)

    def batch_across(
        self,
        states: States,
        choice: Choice,
        targets: Floats,
        skills: Mapping[Side, Ability],
        errors: Floats,
        luck: Ints,
    ) -> States:
        """Aim, deliver and referee the next ball in each of n states whose end is not over.

        Each plays the choice's shot and controls at its own one of the (n, 2) targets. `errors`
        and `luck` are as for `astray`. A ball is thrown even if its target is out of reach.
        It is aimed on the game that made the states, which may be a reading of this one.
        Override this and `as_states` together for speed.
        """
        checks.check_across(self, states, choice, targets, skills, errors, luck)
        return looping.batch_across(self, states, choice, targets, skills, errors, luck)


class Scorer(ABC):
    """A way to measure a head and count it. Most scorers need only `gaps`."""

    name: str
    summary: str = ""
    sports: tuple[str, ...] = ()
    """The sports that it suits; empty for any."""
    usual_target: int = 0
    """The default of a sport's setting `target`, if the sport's own would not suit its points."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        guard(cls, Scorer, checks.SCORER, lambda scorer: f"scorer '{scorer.name}'")

    @abstractmethod
    def gaps(
        self, game: Game, jack: Floats, jack_radius: float, balls: Floats, radii: Floats
    ) -> Floats:
        """The (n, m) distances in n heads, from centres (n, 3) and (n, m, 3) and m radii."""

    def lead(self, game: Game, gaps: Floats, sides: Sequence[Side | None]) -> Ints:
        """Points to side a, or minus those to b. Where both can score, it is the difference."""
        both = self.scores_both_sides
        a, b = self.side_points(game, gaps, sides).T if both else _beating(game, gaps, sides)
        return np.asarray(a - b, dtype=np.int64)

    def side_points(self, game: Game, gaps: Floats, sides: Sequence[Side | None]) -> Ints:
        """The (n, 2) points of sides a and b: one for each ball that beats the other's best."""
        if self.scores_both_sides:
            return np.stack(_beating(game, gaps, sides), axis=1)
        lead = self.lead(game, gaps, sides)
        return np.stack([lead, -lead], axis=1).clip(min=0)

    @property
    def scores_both_sides(self) -> bool:
        """Whether both sides may take points in one end, which is so if it has `side_points`."""
        return type(self).side_points is not Scorer.side_points

    def next_starter(self, game: Game, head: State, count: Count) -> Side | None:
        """Who starts the end after this head. None leaves it to the sport's rule for a tie."""
        return count.holder

    def count(self, game: Game, state: State, events: Sequence[Event] = ()) -> Count:
        """Count one head. `events` led to it, for a scorer that judges how a ball got there."""
        balls = [ball for ball in state.balls if ball.side]
        if state.jack is None or not balls:
            return Count(None, 0, (), (game.declare(None, 0, ()),))
        gaps = self.gaps(
            game,
            np.array([state.jack.centre]),
            state.jack.radius,
            np.array([[ball.centre for ball in balls]]),
            np.array([ball.radius for ball in balls]),
        )
        if np.isnan(gaps).any():
            raise JackhighError(f"scorer '{self.name}': gaps() gives a gap that is not a number")
        a, b = map(int, self.side_points(game, gaps, [ball.side for ball in balls])[0].tolist())
        end = End.of({"a": a, "b": b})
        ranked = tuple(sorted(zip(balls, gaps[0].tolist(), strict=True), key=lambda pair: pair[1]))
        verdict = game.declare(end.side, end.points, ranked)
        if end.other_points:
            verdict = replace(verdict, text=points_to(game.sport.words.point, end.score))
        return Count(end.side, end.points, ranked, (verdict,), end.other_points)


def _beating(game: Game, gaps: Floats, sides: Sequence[Side | None]) -> tuple[Ints, Ints]:
    """How many balls of sides a and b are nearer than the other side's best."""
    a = gaps[:, [side == "a" for side in sides]]
    b = gaps[:, [side == "b" for side in sides]]
    to_a = a + game.tolerance < b.min(axis=1, initial=np.inf, keepdims=True)
    to_b = b + game.tolerance < a.min(axis=1, initial=np.inf, keepdims=True)
    return to_a.sum(axis=1), to_b.sum(axis=1)


def suits(scorer: Scorer, sport: Sport) -> bool:
    """A referee that was written for one side's points would lose the other's."""
    if scorer.sports:
        return sport.name in scorer.sports
    return sport.both_sides_can_score or sport.scorer == scorer.name or not scorer.scores_both_sides


class GameMaker(Protocol):
    """What a lab needs of the `Registry`."""

    def game(self, name: str, settings: Values = ...) -> Game:
        """A game of the named sport."""


class Lab(ABC):
    """What a sport offers to `jackhigh lab`. It makes its games with the `Registry`."""

    measurements: tuple[Setting, ...] = ()
    """What a player can measure for `fit`; empty if there is nothing to fit."""

    def __init__(self, registry: GameMaker) -> None:
        self.registry = registry

    @abstractmethod
    def validate(self) -> Iterator[Check | Table]:
        """Recompute every published figure."""

    @abstractmethod
    def workload(self, game: Game, rng: np.random.Generator) -> list[tuple[State, Deliveries]]:
        """Full heads and a mix of all shots, most of them making contact, for timing."""

    def fit(self, game: Game, measured: Values) -> Values:
        """The settings with which `game` would reproduce the measurements."""
        return {}
