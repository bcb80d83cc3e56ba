"""A game of bowls: the core's contract, met by the referee, the hand and the engine."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from jackhigh import (
    Ball,
    Candidate,
    Choice,
    Deliveries,
    Delivery,
    Floats,
    Game,
    Goal,
    Heads,
    Ints,
    Outcome,
    Point,
    Setup,
    Shot,
    Side,
    Skill,
    State,
    States,
    Status,
    Values,
    Verdict,
    label,
)
from jackhigh.messages import filled, msg, nmsg
from jackhigh.scene import Motion, Preview, Scene
from jackhigh.state import Moment
from jackhigh.values import Ability
from jackhigh_bowls import across, candidates, hand, positions, shots, weights
from jackhigh_bowls.pictures import motion, scene
from jackhigh_bowls.referee import opening, powerplays, rulings, status
from jackhigh_bowls.referee.bell import Bell
from jackhigh_bowls.referee.fates import cited_rules
from jackhigh_bowls.referee.moments import moments
from jackhigh_bowls.referee.notes import DECLARED, notes
from jackhigh_bowls.referee.parts import TRIAL
from jackhigh_bowls.referee.run import RefereedRun
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_bowls.referee.turns import seated
from jackhigh_bowls.settings import MOST_BOWLS
from jackhigh_bowls.surface import TOLERANCE, Green
from jackhigh_mechanisms import Bowl
from jackhigh_mechanisms.engine.lineup import Lineup, gaps_and_lead, turns_to_come
from jackhigh_mechanisms.living.landscape import (
    landscape,
    shallow_copy,
    site_tables,
    venue_title,
    with_ground,
)
from jackhigh_mechanisms.living.site import LEVEL
from jackhigh_mechanisms.terms import SCORING

if TYPE_CHECKING:
    from jackhigh_bowls.simulator import BowlsSimulator

NO_FRAMES = np.empty(0)
MOST_SIMULATORS = 16
"""Teams with many different sets need one for each mix of them, at up to 4 MB each."""


class BowlsGame(Game):
    tolerance = TOLERANCE
    referee_notes = DECLARED
    __copy__ = shallow_copy

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        name, bowls = self.format.name, self.settings["bowls"]
        self.balls_each = bowls * len(self.format.roles)
        self.scoring = Scoring.of(self)
        self.timed_play = Bell.of(self.scoring)
        if not 2 <= bowls <= MOST_BOWLS[name]:
            most = MOST_BOWLS[name]
            note = (
                msg("{format:lower} usually has 2 to {most} bowls each, not {n} (Law 55.1)")
                if most > 2
                else msg("{format:lower} usually has 2 bowls each, not {n} (Law 55.1)")
            )
            what = nmsg("{n} bowl each", "{n} bowls each", bowls)
            self.format_notes = {what: filled(note, format=self.format.title, most=most, n=bowls)}
        self.green = Green(self.settings)
        self.living_ground = landscape(self, setup, self.green.pitch)
        self._simulators: dict[tuple[Bowl, ...], BowlsSimulator] = {}

    @property
    def simulator(self) -> "BowlsSimulator":
        """For the usual bowl."""
        return self.simulator_for(())

    def simulator_for(self, balls: Sequence[Ball]) -> "BowlsSimulator":
        """For these balls, of which the last is the one to be thrown."""
        kinds = (self.green.bias_of(ball) for ball in reversed(balls) if ball.side)
        bowls = tuple(dict.fromkeys(kinds)) or (self.green.bowl,)
        if (simulator := self._simulators.get(bowls)) is None:
            from jackhigh_bowls.simulator import BowlsSimulator

            if len(self._simulators) > MOST_SIMULATORS:
                self._simulators.clear()
            simulator = self._simulators[bowls] = BowlsSimulator(
                self.green, self.mechanisms, *bowls
            )
        return simulator

    def prepare(self) -> None:
        state = self.start(np.random.default_rng(0))
        self._once(state, Delivery(shots.JACK.name, {"speed": 1.0, "angle": 0.0}))
        self.simulator.passing(self.simulator.speed_for(1.0))
        self.simulator.living_course(LEVEL, self.green.jack(state.origin), 1.0)(1.0, 0.0)

    # The referee

    def start(self, rng: np.random.Generator) -> State:
        return self.scoring.start(rng)

    def shots(self, state: State) -> tuple[Shot, ...]:
        skippable = notes(state)["part"] == TRIAL and state.phase != "toss"
        return (*self._usual_shots(state), *([shots.SKIP_TRIALS] if skippable else []))

    def _usual_shots(self, state: State) -> tuple[Shot, ...]:
        if state.phase == "play":
            last = sum(state.in_hand.values()) == 1
            return (*shots.BOWLS, shots.DECLINE) if last else shots.BOWLS
        if state.phase == "jack":
            return (shots.SET_JACK if notes(state)["part"] == TRIAL else shots.JACK,)
        if state.phase == "toss":
            return shots.TAKE_MAT, shots.GIVE_MAT
        if state.phase == powerplays.PHASE:
            goal, most = self.goal(state), self.scoring.best_count
            pressing = powerplays.now_or_never(state, state.to_play or "a", goal, most)
            return (shots.POWER_PLAY, shots.KEEP) if pressing else (shots.KEEP, shots.POWER_PLAY)
        return (shots.MAT if state.phase == "mat" else shots.MEASURE,)

    def checked(self, state: State, choice: Choice) -> Choice:
        if state.phase != "play" or not isinstance(choice, Choice):
            return super().checked(state, choice)
        choice = super().checked(state, weights.named_by_dial(self, state, choice))
        return weights.named_by_speed(self.green, state.origin, choice)

    def decide(self, state: State, choice: Choice, rng: np.random.Generator) -> Outcome:
        side = _to_play(state)
        if state.phase == "toss":
            return opening.call_toss(self.scoring, state, side, choice.shot == shots.TAKE_MAT.name)
        if state.phase == powerplays.PHASE:
            calls = choice.shot == shots.POWER_PLAY.name
            return powerplays.answer(state, side, self.goal(state), calls=calls)
        if choice.shot == shots.SKIP_TRIALS.name:
            after, text = self.scoring.skip_trials(state), msg("The trial ends are over")
            return Outcome(state=after, head=after, verdicts=(Verdict("Law 5.1", text),))
        if choice.at:
            place = opening.place_mat if state.phase == "mat" else opening.set_jack
            return place(self.green, state, choice.at[1])
        outcome = self._settle(replace(state, in_hand={**state.in_hand, side: 0}), rng)
        if choice.shot == shots.MEASURE.name:
            return outcome
        declined = Verdict("Law 25", msg("{side:'s} last bowl is declined", side=label(side)))
        return replace(outcome, verdicts=(declined, *outcome.verdicts))

    def deliver(self, state: State, delivery: Delivery, rng: np.random.Generator) -> Outcome:
        run = self._once(state, delivery)
        if state.phase == "jack":
            at = complex(run.bodies["at"][0])
            return opening.judge_jack(self.green, state, (at.real, at.imag), run.events())
        outcome = self._settle(rulings.after_bowl(self.scoring, state, _to_play(state), run), rng)
        verdicts = (*rulings.rulings(run), *outcome.verdicts)
        return replace(outcome, verdicts=verdicts, events=run.events())

    def _settle(self, state: State, rng: np.random.Generator) -> Outcome:
        if not rulings.end_is_over(state.jack is None, sum(state.in_hand.values())):
            return Outcome(state=state, head=state)
        return rulings.close_end(self, self.scoring, state, rng)

    def batch(self, state: State, deliveries: Deliveries) -> Heads:
        if state.jack is None:
            return super().batch(state, deliveries)
        launch = deliveries.launch
        run = self._run(state, deliveries.intended, launch["speed"], launch["angle"])
        jack, balls = run.centres[:, 0], run.centres[:, 1:]
        radii, sides = np.array([b.radius for b in run.balls]), tuple(b.side for b in run.balls[1:])
        gaps, lead = gaps_and_lead(self, run.centres, radii, sides)
        heads = Heads(
            sides=sides,
            jack=jack,
            balls=balls,
            gaps=gaps,
            lead=lead,
            over=np.isnan(jack[:, 0]),
            contacts=run.contacts,
            rulings=cited_rules(run.cited),
        )
        left = sum(state.in_hand.values()) - 1
        lead, over = rulings.tally(self, self.scoring, state, heads, left)
        return replace(heads, lead=lead, over=over)

    def as_states(self, state: State) -> States:
        states = super().as_states(state)
        turns = [seated(self.scoring, turn) for turn in turns_to_come(state)]
        lineup = Lineup(self, state, [(turn, self.in_the_hand(turn, {})) for turn in turns])
        return across.first_states(lineup, states)

    def batch_across(
        self,
        states: States,
        choice: Choice,
        targets: Floats,
        skills: Mapping[Side, Ability],
        errors: Floats,
        luck: Ints,
    ) -> States:
        simulator = self.simulator_for(states.shared.balls)
        return across.after_next_bowl(
            self, simulator, self.scoring, states, choice, targets, skills, errors
        )

    def declare(
        self, holder: Side | None, points: int, gaps: Sequence[tuple[Ball, float]]
    ) -> Verdict:
        verdict = rulings.declare(holder, points, gaps)
        return replace(verdict, rule=SCORING) if self.scorer.scores_both_sides else verdict

    def status(self, state: State) -> Status:
        return status.status(self.scoring, state, venue_title(self))

    def goal(self, state: State) -> Goal:
        return self.scoring.goal(state)

    # Positions

    def ball(self, id: str, side: Side | None, at: Point, traits: Values) -> Ball:
        return positions.live_ball(self.green, id, side, at, traits)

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
        return positions.arrange(
            self.green, self.scoring, jack, balls, origin, to_play, in_hand, score
        )

    def renumbered(self, state: State, end: int) -> State:
        return seated(self.scoring, super().renumbered(state, end))

    def checked_position(self, state: State) -> State:
        return positions.checked(self.green, self.scoring, state)

    # The hand

    def solve(self, state: State, shot: Shot, at: Point, controls: Values) -> Values:
        ball, site = self.in_the_hand(state, controls), site_tables(self, state)
        simulator = self.simulator_for([ball])
        if state.phase == "jack":
            # The hand's reach grows with the green's need of weight, so solve for a usual green.
            heavier = self.green.heaviness
            level = hand.solve_jack(self.green.deceleration / heavier**2, state.origin, at)
            level = {**level, "speed": level["speed"] * heavier}
        else:
            level = hand.solve_bowl(simulator, state.origin, shot, at, controls)
        if not site.living:
            return level
        return hand.allow_for_ground(simulator, site, ball, shot, at, controls, level)

    def spread(self, state: State, delivery: Delivery, skill: Skill) -> Mapping[str, float]:
        return hand.spread(delivery, skill)

    def candidates(self, state: State) -> list[Candidate]:
        offered = self._usual_shots(state)
        if state.phase == "mat":
            return candidates.mats(self.green)
        if state.phase == "jack":
            return candidates.jacks(self.green, state, offered[0])
        bowls = []
        if state.phase == "play" and state.jack:
            simulator = self.simulator_for([self.in_the_hand(state, {})])
            choices = candidates.BowlCandidates(
                self.green, simulator, state, state.jack, self.count(state)
            )
            bowls = choices.candidates()
        return bowls + candidates.calls(offered)

    # Pictures

    def scene(self, state: State) -> Scene:
        return with_ground(scene.scene(self.green, state), self, state)

    def motion(self, state: State, delivery: Delivery, rate: float = 30.0) -> Motion:
        times = motion.frame_times(self._once(state, delivery), rate)
        return motion.motion(self.green, self._once(state, delivery, times), times)

    def preview(self, state: State, delivery: Delivery) -> Preview:
        # A drive needs more frames a second than a draw for as smooth a line.
        times = motion.frame_times(self._once(state, delivery), 2 * delivery.values["speed"])
        path = motion.centres(self.green, self._once(state, delivery, times))[:, -1]
        path = path[: 2 + np.flatnonzero(np.diff(path[:, 1]))[-1]]
        if state.jack is None:
            return motion.preview(path, None, path[-1, 1] - state.origin[1])
        firm = delivery.shot != shots.DRAW.name
        length = math.dist(state.origin, state.jack.at) if firm else self.green.length
        simulator = self.simulator_for([self.in_the_hand(state, delivery.values)])
        course = hand.Course(simulator, state.origin, delivery.values)
        return motion.preview(path, course, length, level=not site_tables(self, state).living)

    def crowd_moments(self, before: State, outcome: Outcome) -> list[Moment]:
        return sorted(moments(self, before, outcome), key=lambda moment: -moment.cheer)

    # The engine

    def _once(self, state: State, delivery: Delivery, times: Floats = NO_FRAMES) -> RefereedRun:
        speed, angle = (np.array([float(delivery.values[value.name])]) for value in shots.LAUNCH)
        return self._run(state, delivery, speed, angle, times)

    def _run(
        self,
        state: State,
        delivery: Delivery,
        speeds: Floats,
        angles: Floats,
        times: Floats = NO_FRAMES,
    ) -> RefereedRun:
        thrown = self.in_the_hand(state, delivery.values)
        balls = (state.jack, *state.balls, thrown) if state.jack else (thrown,)
        conditions, site = rulings.conditions(self.green, state), site_tables(self, state)
        return self.simulator_for(balls).run(site, balls, conditions, speeds, angles, times)

    def in_the_hand(self, state: State, controls: Values) -> Ball:
        if state.jack is None:
            return self.green.jack(state.origin)
        side, traits = _to_play(state), {"hand": controls.get("hand", shots.HAND.default)}
        id = f"{side}{self.balls_each - state.in_hand[side] + 1}"
        return self.green.ball(id, side, state.origin, traits, state.player)


def _to_play(state: State) -> Side:
    assert state.to_play is not None, "the game is over"
    return state.to_play
