"""A game on the engine: all of the physics, aiming and frames, and none of the rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from jackhigh import (
    Ball,
    Bools,
    Choice,
    Deliveries,
    Delivery,
    Floats,
    Game,
    Heads,
    IllegalChoice,
    Ints,
    Point,
    Point3,
    Setup,
    Shot,
    Side,
    State,
    States,
    Values,
)
from jackhigh.scene import SIDE_COLOURS, Body, Motion, Preview, Scene
from jackhigh.values import Ability, Frozen
from jackhigh_mechanisms.engine.lineup import Lineup, turns_to_come
from jackhigh_mechanisms.living.landscape import dressed, landscape, lie_of
from jackhigh_mechanisms.living.site import NOTHING, Lie
from jackhigh_mechanisms.spheres import aiming, batches, checks, motion, scenery
from jackhigh_mechanisms.spheres.court import Court
from jackhigh_mechanisms.spheres.simulator import Run, Simulator
from jackhigh_mechanisms.spheres.throws import Throw, Throws

LOW_RELEASE = 0.3


class SphereGame(Game):
    """A `Game` of spheres that are thrown or rolled on a `Court`.

    The launch values of a thrown shot are `speed` and `angle`. The engine also reads the controls
    `loft`, `backspin`, `short` and `run`, if the shot has them.
    """

    release_heights: Mapping[str, float] = Frozen()
    """By shot, the height of the ball's centre as it is let go. The default is 0.3 m."""
    landing_word = "lands at"
    """What the preview calls the spot where a lofted ball comes down."""

    def __init__(self, setup: Setup, court: Court) -> None:
        super().__init__(setup)
        checks.check_declarations(setup, self.release_heights)
        self.court, self.simulator = court, Simulator.of(court, setup.mechanisms)
        self.living_ground = landscape(self, setup, self.simulator.pitch)

    def prepare(self) -> None:
        state = self.start(np.random.default_rng(0))
        middle, values = (0.0, self.court.length / 2), {"speed": 1.0, "angle": 0.0}
        for side in (None, "a"):
            self.simulator.throw([self.ball("", side, middle, {})], values, 0, self.lie(state))

    # The balls

    def in_the_hand(self, state: State, shot: str) -> Ball:
        """The ball that the shot throws, as it is let go: the jack, until there is one."""
        if state.over:
            raise IllegalChoice("the game is over")
        side = state.to_play if state.jack else None
        id = f"{side}{self.balls_each - state.in_hand[side] + 1}" if side else "jack"
        ball = self.ball(id, side, state.origin, {})
        return replace(ball, z=max(self.release_heights.get(shot, LOW_RELEASE), ball.radius))

    def in_play(self, state: State, shot: str) -> tuple[Ball, ...]:
        """Every ball that a delivery involves: any jack first, and the thrown one last."""
        return (*filter(None, [state.jack]), *state.balls, self.in_the_hand(state, shot))

    def turns_to_come(self, state: State) -> Sequence[State]:
        """For each ball in hand, side a's and then side b's, the state in which it is up."""
        return [turn for _, turn in turns_to_come(state)]

    def holes(self, state: State) -> Sequence[Point3]:
        """The x, y and radius of each hole that upsets a landing on living ground."""
        return ()

    # The rules, for many throws at once

    def judge(self, state: State, throws: Throws) -> Mapping[str, Bools]:
        """Take dead balls out of `throws.after`, and say in which throws each rule was applied.

        `state` is the one thrown from, or across states the one that they all began from.
        """
        return {}

    def tally(self, state: State, lead: Ints, dead: Bools, in_hand: Ints) -> tuple[Ints, Bools]:
        """The `lead` and `over` of n heads, from the scorer's lead and whether the jack is dead.

        `in_hand` is (n, 2). By default an end is over when all is played, or for nothing when the
        jack is dead.
        """
        return lead, dead | ~in_hand.any(axis=1)

    def next_up(self, before: States, after: States) -> Ints:
        """Who plays next if both have a ball: 0 for side a and 1 for side b.

        By default it is the side that does not hold, and if neither does they take turns.
        """
        return np.where(after.lead == 0, 1 - before.to_play, after.lead > 0)

    # The throw

    def throw(self, state: State, delivery: Delivery) -> Throw:
        """Simulate a delivery and, if there is a jack to play to, `judge` it."""
        return batches.judged(self, state, self._run(state, delivery))

    def batch(self, state: State, deliveries: Deliveries) -> Heads:
        if state.phase != "play" or state.jack is None:
            return super().batch(state, deliveries)
        return batches.into_one_head(self, state, deliveries)

    def as_states(self, state: State) -> States:
        states = super().as_states(state)
        if state.jack is None:
            return states
        shot = next(shot.name for shot in self.sport.shots if shot.thrown)
        to_come = [(turn, self.in_the_hand(turn, shot)) for turn in self.turns_to_come(state)]
        return Lineup(self, state, to_come).start(states)

    def batch_across(
        self,
        states: States,
        choice: Choice,
        targets: Floats,
        skills: Mapping[Side, Ability],
        errors: Floats,
        luck: Ints,
    ) -> States:
        if states.shared is None:
            return super().batch_across(states, choice, targets, skills, errors, luck)
        launches = states.shared.launches(states, choice, targets, skills, errors)
        return batches.into_many_heads(self, states, choice, launches, luck)

    def lie(self, state: State) -> Lie:
        """The ground for this throw."""
        lie = lie_of(self, state)
        if lie.living and len(holes := self.holes(state)):
            return lie._replace(holes=np.array(holes, dtype=np.float64).reshape(-1, 3))
        return lie

    def _run(self, state: State, delivery: Delivery) -> Run:
        balls = self.in_play(state, delivery.shot)
        return self.simulator.throw(balls, delivery.values, delivery.luck, self.lie(state))

    # The hand

    def solve(self, state: State, shot: Shot, at: Point, controls: Values) -> Values:
        """The aim takes no account of balls or boards."""
        across, ahead = at[0] - state.origin[0], at[1] - state.origin[1]
        angle = controls.get("angle", math.degrees(math.atan2(across, ahead)))
        if not shot.launch[1].low <= angle <= shot.launch[1].high:
            raise IllegalChoice(f"the target must be in front of the {self.sport.words.origin}")
        if "speed" in controls:
            return {"speed": controls["speed"], "angle": angle}
        ball, distance = self.in_the_hand(state, shot.name), math.hypot(across, ahead)
        speed = aiming.speed_for(self.simulator, ball, shot, distance, controls)
        if not (lie := lie_of(self, state)).living:
            return {"speed": speed, "angle": angle}
        level = {**controls, "speed": speed, "angle": angle}
        return aiming.allow_for_ground(
            self.simulator, lie, ball, shot, at, level, "angle" in controls
        )

    def reaches(self, state: State, choice: Choice) -> bool:
        """Whether a thrown shot can get to its target. It is cheaper than aiming."""
        assert choice.at is not None
        shot = next(shot for shot in self.sport.shots if shot.name == choice.shot)
        across, ahead = choice.at[0] - state.origin[0], choice.at[1] - state.origin[1]
        line = shot.launch[1]
        if not line.low <= math.degrees(math.atan2(across, ahead)) <= line.high:
            return False
        controls = {control.name: control.default for control in shot.controls} | {
            **choice.controls
        }
        ball = self.in_the_hand(state, shot.name)
        return aiming.reaches(self.simulator, ball, shot, math.hypot(across, ahead), controls)

    # Pictures

    def body(self, ball: Ball) -> Body:
        """How a ball looks. Change it with `replace`, but keep its place and attitude."""
        x, y, z, w = motion.attitude_at(ball.x, ball.y, ball.radius).as_quat().tolist()
        colour, grooves = (SIDE_COLOURS[ball.side], 2) if ball.side else (scenery.JACK, 0)
        return Body(
            ball.id,
            ball.side,
            ball.centre,
            ball.radius,
            colour,
            grooves=grooves,
            attitude=(x, y, z, w),
        )

    def scene(self, state: State) -> Scene:
        """The court on a lawn, with its boards, the balls and what shows of living ground."""
        bodies = tuple(self.body(ball) for ball in (state.jack, *state.balls) if ball)
        return dressed(scenery.scene(self.court, state, bodies), self, state)

    def motion(self, state: State, delivery: Delivery, rate: float = 30.0) -> Motion:
        run = self._run(state, delivery)
        return motion.motion(run, tuple(self.body(ball) for ball in run.balls), rate)

    def preview(self, state: State, delivery: Delivery) -> Preview:
        ball = self.in_the_hand(state, delivery.shot)
        smooth = lie_of(self, state)._replace(stones=NOTHING)
        alone = self.simulator.throw([ball], delivery.values, 0, smooth)
        return motion.preview(alone, delivery, self.landing_word, self.sport.words.surface)
