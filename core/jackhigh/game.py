"""A game holds the fixed rules and physics; a `State` is one point in its play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from jackhigh.across import States, one_by_one, one_state
from jackhigh.clock import TimeLimit
from jackhigh.errors import IllegalChoice, JackhighError, blame, pick
from jackhigh.game_guards import GUARDS, check_across, check_deliveries, check_delivery
from jackhigh.guards import Guard, guard, need, need_finite, one
from jackhigh.levels import between_skills
from jackhigh.living import LivingGround
from jackhigh.moments import Moment
from jackhigh.scene import Motion, Preview, Scene
from jackhigh.scorer import Count
from jackhigh.settings import parse_given, point
from jackhigh.shots import Candidate, Choice, Deliveries, Delivery, Heads, Shot
from jackhigh.sport import Setup
from jackhigh.state import Ball, Outcome, State, Verdict
from jackhigh.values import SIDES, Ability, Floats, Frozen, Ints, Point, Side, Skill, Values


@dataclass(frozen=True)
class Status:
    """What a scoreboard says beyond the score."""

    title: str
    """The format and conditions, such as "singles to 21 · 14.0 s"."""
    stage: str
    """Such as "set 2 · end 7 of 9"."""
    why: Verdict
    """Why it is this side's turn, or how the game was won."""
    standing: Mapping[Side, str] = field(default_factory=Frozen)
    """More about each side, such as sets won."""
    remarks: Mapping[str, str] = field(default_factory=Frozen)
    """By ball id, such as "toucher, jack high"."""


@dataclass(frozen=True)
class Goal:
    """What the present score is played to: a number of points or of ends, whichever comes first."""

    points: int | None = None
    ends: int | None = None
    """Ends left, this one included."""
    stakes: tuple[float, float, float] = (1.0, 0.5, 0.0)
    """Side a's chance of the game after winning, drawing or losing this part of it."""
    most: int | None = None
    """The most that one end adds to the score, if that can be less than its count."""
    head_start: tuple[int, int] = (0, 0)
    """How far under `points` the targets of sides a and b are."""
    caps: tuple[int, ...] = ()
    """The most that this end scores, and each of the next few, where only those are limited."""

    def standing(self, score: Mapping[Side, int]) -> dict[Side, int]:
        """The score with the head starts added, which is what `points` and `stakes` apply to."""
        return {s: score[s] + start for s, start in zip(SIDES, self.head_start, strict=True)}


def _named(game: "Game") -> str:
    return f"sport '{game.sport.name}'" if hasattr(game, "sport") else type(game).__name__


def _status(status: Any, *_: object) -> None:
    need(Status, status)
    need(Verdict, status.why, "Status.why")


class Game(ABC):
    """A sport fills in the abstract methods. None may keep or change anything between calls."""

    tolerance: float = 0.0
    """Gaps that differ by no more than this are equal."""
    sides: tuple[Side, ...] = SIDES
    """The sides that play. Side a alone makes a solo game."""
    balls_each: int
    """How many balls a side has in an end."""
    living_ground: LivingGround | None = None
    """None if the ground is level and still, so that there is nothing to read."""
    timed_play: TimeLimit | None = None
    """None unless the referee stops the game by `State.time_called`."""
    format_notes: Mapping[str, str] = Frozen()
    """Where its format leaves the rules and no `Setting.official` can say so: what, and a note."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        guards = {**GUARDS, "status": Guard(_status), "goal": one(Goal)}
        guard(cls, Game, guards, _named)

    def __init__(self, setup: Setup) -> None:
        self.sport = setup.sport
        self.settings = setup.settings
        self.format = setup.format
        self.scorer = setup.scorer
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
        raise IllegalChoice(f"{self.sport.title} has no ruling for '{choice.shot}'")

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

    def shot(self, state: State, name: str) -> Shot:
        """The named shot, if it may be played now."""
        if state.over:
            raise IllegalChoice("the game is over")
        shots = {shot.name: shot for shot in self.shots(state)}
        return shots[name if name in shots else pick(name, shots, "shot")]

    def checked(self, state: State, choice: Choice) -> Choice:
        """The choice with proper names and values, and defaults for its controls."""
        try:
            need(Choice, choice, "the choice")
            need(str, choice.shot, "a Choice's shot, which is its name,")
            shot = self.shot(state, choice.shot)
            given = parse_given((*shot.controls, *shot.launch), choice.controls, "control")
            controls = {control.name: control.default for control in shot.controls} | given
            if shot.style == "call":
                return Choice(shot.name, None, controls)
            if not isinstance(choice.at, Sized) or len(choice.at) != 2:
                raise JackhighError(f"'{shot.name}' needs a target, as x and y")
            return Choice(shot.name, point(choice.at, "target"), controls)
        except JackhighError as error:
            raise IllegalChoice(str(error)) from error

    def aim(self, state: State, choice: Choice) -> Delivery:
        """The delivery that a perfect hand would make."""
        choice = self.checked(state, choice)
        shot = self.shot(state, choice.shot)
        if not shot.thrown or choice.at is None:
            raise IllegalChoice(f"'{shot.name}' is not thrown")
        solved = self.solve(state, shot, choice.at, choice.controls)
        return Delivery(shot.name, {**solved, **choice.controls})

    def scatter(
        self, state: State, delivery: Delivery, skill: Ability, rng: np.random.Generator, tries: int
    ) -> Deliveries:
        """The delivery as it leaves a real hand. Generators with one seed give shared errors."""
        check_delivery(self, state, delivery)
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
        check_deliveries(self, state, deliveries)
        tries, known = len(deliveries), {ball.id: i for i, ball in enumerate(state.balls)}
        jack = np.full((tries, 3), np.nan)
        balls = np.full((tries, len(known) + 1, 3), np.nan)
        gaps = np.full(balls.shape[:2], np.inf)
        lead, contacts = np.zeros((2, tries), dtype=np.int64)
        over = np.zeros(tries, dtype=np.bool_)
        tosses = np.random.default_rng(0)
        for row in range(tries):
            outcome = self.deliver(state, deliveries[row], tosses)
            count, end = self.count(outcome.head), outcome.end
            if outcome.head.jack:
                jack[row] = outcome.head.jack.centre
            for ball in outcome.head.balls:
                balls[row, known.get(ball.id, -1)] = ball.centre
            for ball, gap in count.gaps:
                gaps[row, known.get(ball.id, -1)] = gap
            holder, points = (end.side, end.points) if end else (count.holder, count.points)
            lead[row] = points if holder == "a" else -points
            over[row] = end is not None
            contacts[row] = sum(event.kind == "contact" for event in outcome.events)
        sides = (*(ball.side for ball in state.balls), state.to_play)
        return Heads(
            sides=sides,
            jack=jack,
            balls=balls,
            gaps=gaps,
            lead=lead,
            over=over,
            contacts=contacts,
            rulings={},
        )

    def as_states(self, state: State) -> States:
        """One state with a ball to play, from which `batch_across` can go on."""
        return one_state(self, state)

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
        check_across(self, states, choice, targets, skills, errors, luck)
        return one_by_one(self, states, choice, targets, skills, errors, luck)
