"""A game on the engine: all of the physics, aiming and frames, and none of the rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from jackhigh import (
    SIDES,
    Ball,
    Bools,
    Choice,
    Count,
    Deliveries,
    Delivery,
    Floats,
    Game,
    Heads,
    IllegalChoice,
    Ints,
    JackhighError,
    Point,
    Point3,
    Setup,
    Shot,
    Side,
    Skill,
    State,
    States,
    Values,
)
from jackhigh.messages import filled, msg
from jackhigh.scene import SIDE_COLOURS, Body, Motion, Preview, Scene
from jackhigh.values import Ability, Frozen
from jackhigh_mechanisms.engine.lineup import Lineup, gaps_and_lead, turns_to_come
from jackhigh_mechanisms.living.landscape import landscape, shallow_copy, site_tables, with_ground
from jackhigh_mechanisms.living.site import SiteTables
from jackhigh_mechanisms.spheres import aiming, checks, motion, scenery, stones
from jackhigh_mechanisms.spheres.accuracy import Accuracy, tried, usual_delivery
from jackhigh_mechanisms.spheres.bodies import END_BOARD, SIDE_BOARD
from jackhigh_mechanisms.spheres.court import Court
from jackhigh_mechanisms.spheres.simulator import BallSpec, Run, Simulator
from jackhigh_mechanisms.spheres.throws import Throw, Throws, head_after

LOW_RELEASE = 0.3


class SphereGame(Game):
    """A `Game` of spheres that are thrown or rolled on a `Court`.

    The launch values of a thrown shot are `speed` and `angle`. The engine also reads the controls
    `loft`, `backspin`, `short` and `run`, if the shot has them.
    """

    release_heights: Mapping[str, float] = Frozen()
    """By shot, the height of the ball's centre as it is let go. The default is 0.3 m."""
    landing_word: str = msg("lands at")
    """What the preview calls the spot where a lofted ball comes down."""
    __copy__ = shallow_copy

    def __init__(self, setup: Setup, court: Court) -> None:
        super().__init__(setup)
        checks.check_declarations(setup, self.release_heights)
        self.court, self.simulator = court, Simulator.of(court, setup.mechanisms)
        self.living_ground = landscape(self, setup, self.simulator.pitch)

    def prepare(self) -> None:
        state = self.start(np.random.default_rng(0))
        middle, values = (0.0, self.court.length / 2), {"speed": 1.0, "angle": 0.0}
        for side in (None, "a"):
            self.simulator.throw(
                [self.ball("", side, middle, {})], values, 0, self._site_tables(state)
            )

    # The balls

    def in_the_hand(self, state: State, shot: str) -> Ball:
        """The ball that the shot throws, as it is let go: the jack, until there is one."""
        if state.over:
            raise IllegalChoice(msg("the game is over"))
        side = state.to_play if state.jack else None
        id = f"{side}{self.balls_each - state.in_hand[side] + 1}" if side else "jack"
        ball = self.ball(id, side, state.origin, {})
        return replace(ball, z=max(self.release_heights.get(shot, LOW_RELEASE), ball.radius))

    def in_play(self, state: State, shot: str) -> tuple[Ball, ...]:
        """Every ball that a delivery involves: any jack first, and the thrown one last."""
        return (*filter(None, [state.jack]), *state.balls, self.in_the_hand(state, shot))

    def turns_to_come(self, state: State) -> Sequence[State]:
        """For each ball in hand, side a's and then side b's, the state in which it is up."""
        return turns_to_come(state)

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

    def end_is_over(self, head: State, count: Count) -> bool:
        """What `tally` says of one head, so that `deliver` need not decide it again."""
        lead = np.array([count.lead])
        in_hand = np.array([[head.in_hand[side] for side in SIDES]])
        return bool(self.tally(head, lead, np.array([head.jack is None]), in_hand)[1][0])

    def next_up(self, before: States, after: States) -> Ints:
        """Who plays next if both have a ball: 0 for side a and 1 for side b.

        By default it is the side with fewer points in the head, and if level they take turns.
        """
        return np.where(after.lead == 0, 1 - before.to_play, after.lead > 0)

    def plays_next(self, state: State, head: State) -> Side:
        """What `next_up` says of the head that a ball from `state` left, for `deliver`."""
        before, after = (Game.as_states(self, each) for each in (state, head))
        return SIDES[self._to_play(before, after)[0]]

    def _to_play(self, before: States, after: States) -> Ints:
        a, b = after.in_hand.T
        return np.where(a * b == 0, a == 0, self.next_up(before, after)).astype(np.int64)

    # The throw

    def throw(self, state: State, delivery: Delivery) -> Throw:
        """Simulate a delivery and, if there is a jack to play to, `judge` it."""
        run = self._run(state, delivery)
        after, cited = run.centres[None].copy(), dict[str, Bools]()
        if state.jack:
            before = np.array([ball.centre for ball in run.balls])
            radii = np.array([ball.radius for ball in run.balls])
            cited |= self._judge(state, before, after, radii, np.array([run.opening]))
        rules = tuple(rule for rule, rows in cited.items() if rows[0])
        head = head_after(state, run.balls, after[0])
        return Throw(run.balls, run.centres, run.log, run.opening, head, rules)

    def batch(self, state: State, deliveries: Deliveries) -> Heads:
        if state.phase != "play" or state.jack is None:
            return super().batch(state, deliveries)
        balls = self.in_play(state, deliveries.intended.shot)
        values = {**deliveries.intended.values, **deliveries.launch}
        after, counts = self.simulator.throw_many(
            balls, values, deliveries.luck, self._site_tables(state)
        )
        before, radii = np.array([b.centre for b in balls]), np.array([b.radius for b in balls])
        rulings = self._judge(state, before, after, radii, counts["opening"])
        jack, others, sides = after[:, 0], after[:, 1:], tuple(ball.side for ball in balls[1:])
        gaps, lead = gaps_and_lead(self, after, radii, sides)
        in_hand = np.full((len(after), 2), [state.in_hand[s] - (s == state.to_play) for s in SIDES])
        lead, over = self.tally(state, lead, np.isnan(jack[:, 0]), in_hand)
        return Heads(
            sides=sides,
            jack=jack,
            balls=others,
            gaps=gaps,
            lead=lead,
            over=over,
            contacts=counts["contacts"],
            rulings=rulings,
        )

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
        lineup = states.shared  # It keeps none of the holes that these balls make.
        if not isinstance(lineup, Lineup):
            return super().batch_across(states, choice, targets, skills, errors, luck)
        speeds, angles = lineup.launches(states, choice, targets, skills, errors)
        first, rows, thrown = states.first, np.arange(len(states)), states.next_ball + 1
        choice = self.checked(first, replace(choice, at=first.origin))
        columns, sizes, centres = lineup.arranged(states, self.in_the_hand(first, choice.shot).z)
        values = {**choice.controls, "speed": speeds, "angle": angles}
        rests, counts = self.simulator.throw_many(
            lineup.balls, values, luck, self._site_tables(first), heads=(columns, sizes, centres)
        )
        # For the judge, each thrown ball moves from its own column to a spare one at the end.
        radii = np.tile([*lineup.radii, 0.0], (len(rows), 1))
        columns[rows, sizes - 1], radii[:, -1] = len(lineup.balls), lineup.radii[thrown]
        before, after = (lineup.put_back(columns, each, spare=1) for each in (centres, rests))
        self._judge(first, before, after, radii, counts["opening"])
        after[rows, thrown] = after[:, -1]

        measured = lineup.measured(states, after[:, :-1])
        lead, over = self.tally(first, measured.lead, np.isnan(after[:, 0, 0]), measured.in_hand)
        measured = replace(measured, lead=lead, over=over)
        measured = replace(measured, to_play=self._to_play(states, measured))
        return replace(measured, origin=lineup.origins(measured))

    def _judge(
        self, state: State, before: Floats, after: Floats, radii: Floats, opening: Ints
    ) -> Mapping[str, Bools]:
        throws = Throws(
            before=np.broadcast_to(before, after.shape),
            after=after,
            radii=np.broadcast_to(radii, after.shape[:2]),
            side_board=opening & 1 << SIDE_BOARD > 0,
            end_board=opening & 1 << END_BOARD > 0,
        )
        rulings = self.judge(state, throws)
        if not isinstance(rulings, Mapping) or any(
            getattr(rows, "shape", None) != (len(after),) for rows in rulings.values()
        ):
            raise JackhighError(
                f"judge() of sport '{self.sport.name}' must return a dict that gives each rule "
                "an array of True or False, with one for each throw"
            )
        return rulings

    def _site_tables(self, state: State) -> SiteTables:
        """The ground for this throw."""
        site = site_tables(self, state)
        if site.living and len(holes := self.holes(state)):
            return site._replace(holes=np.array(holes, dtype=np.float64).reshape(-1, 3))
        return site

    def _run(self, state: State, delivery: Delivery) -> Run:
        balls = self.in_play(state, delivery.shot)
        return self.simulator.throw(balls, delivery.values, delivery.luck, self._site_tables(state))

    # The hand

    def solve(self, state: State, shot: Shot, at: Point, controls: Values) -> Values:
        """The aim takes no account of balls or boards."""
        across, ahead = at[0] - state.origin[0], at[1] - state.origin[1]
        angle = controls.get("angle", math.degrees(math.atan2(across, ahead)))
        if not shot.launch[1].low <= angle <= shot.launch[1].high:
            text = msg("the target must be in front of the {origin}")
            raise IllegalChoice(filled(text, origin=self.sport.words.origin))
        if "speed" in controls:
            return {"speed": controls["speed"], "angle": angle}
        ball, distance = self.in_the_hand(state, shot.name), math.hypot(across, ahead)
        site = site_tables(self, state)
        speed = aiming.speed_for(
            self.simulator, ball, shot, distance, controls, roughly=site.living
        )
        level = {**controls, "speed": speed, "angle": angle}
        return aiming.allow_for_ground(
            self.simulator, site, ball, shot, at, level, "angle" in controls
        )

    def reaches(self, state: State, choice: Choice) -> bool:
        """Whether a thrown shot can get to its target. It is cheaper than aiming."""
        assert choice.at is not None
        shot = next(shot for shot in self.sport.shots if shot.name == choice.shot)
        across, ahead = choice.at[0] - state.origin[0], choice.at[1] - state.origin[1]
        line = shot.launch[1]
        if not line.low <= math.degrees(math.atan2(across, ahead)) <= line.high:
            return False
        controls = {each.name: each.default for each in shot.controls} | dict(choice.controls)
        ball = self.in_the_hand(state, shot.name)
        return aiming.reaches(self.simulator, ball, shot, math.hypot(across, ahead), controls)

    def accuracy(self, state: State, shot: Shot, length: float, skill: Skill) -> Accuracy | None:
        """How a pointing shot does at a length, or None if that is out of its reach.

        It is tried with its usual controls on level ground, among the stones that this game has.
        """
        ball = self.in_the_hand(state, shot.name)
        meant = usual_delivery(self.simulator, BallSpec.of(ball), ball.z, shot, length)
        if meant is None:
            return None
        spread, site = self.spread(state, meant, skill), site_tables(self, state)
        return tried(self.simulator, ball, meant, length, spread, site)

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
        return with_ground(scenery.scene(self.court, state, bodies), self, state)

    def motion(self, state: State, delivery: Delivery, rate: float = 30.0) -> Motion:
        run = self._run(state, delivery)
        return motion.motion(run, tuple(self.body(ball) for ball in run.balls), rate)

    def preview(self, state: State, delivery: Delivery) -> Preview:
        ball = self.in_the_hand(state, delivery.shot)
        alone = stones.usual_run(self.simulator, ball, delivery.values, site_tables(self, state))
        return motion.preview(alone, delivery, self.landing_word, self.sport.words.surface)
