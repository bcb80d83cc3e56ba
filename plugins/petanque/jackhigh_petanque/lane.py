"""What every format shares: the lane, the balls, the hand and the pictures."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from jackhigh import (
    SIDES,
    Ball,
    Choice,
    Delivery,
    Game,
    IllegalChoice,
    JackhighError,
    Outcome,
    Point,
    Setup,
    Shot,
    Side,
    Skill,
    State,
    Values,
)
from jackhigh.moments import Moment
from jackhigh.scene import Motion, Preview
from jackhigh_mechanisms import Contact, Ground, Restitution
from jackhigh_mechanisms.living.landscape import landscape, lie_of
from jackhigh_mechanisms.living.site import NOTHING, Lie
from jackhigh_mechanisms.sets import of_set, own_settings
from jackhigh_petanque import hand
from jackhigh_petanque.pictures import motion
from jackhigh_petanque.referee.moments import moments
from jackhigh_petanque.referee.notes import dents
from jackhigh_petanque.settings import LONGEST_JACK, SHORTEST_JACK, TRAITS
from jackhigh_petanque.shots import ANGLE, DEMI_PORTEE, RELEASE_HEIGHTS, THROW_JACK, defaults
from jackhigh_petanque.simulator import Run, Simulator
from jackhigh_petanque.surface import PISTES

JACK_DIAMETER = 0.030
JACK_MASSES = {"boxwood": 0.013, "synthetic": 0.017}
TIE = 0.0001


class Lane(Game):
    tolerance = TIE

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        settings = self._own_settings = own_settings(setup)
        self.length: float = settings["length"]
        self.width: float = settings["width"]
        self.shortest: float = settings.get(SHORTEST_JACK.name, SHORTEST_JACK.default)
        self.longest: float = settings.get(LONGEST_JACK.name, LONGEST_JACK.default)
        self.piste = PISTES[settings["terrain"]]
        self.simulator = Simulator(
            ground=cast(Ground, self.mechanisms["ground"]),
            restitution=cast(Restitution, self.mechanisms["restitution"]),
            contact=cast(Contact, self.mechanisms["contact"]),
            terrain=self.piste.terrain,
            roughness=self.piste.roughness * settings["roughness"],
            hollow=settings["inertia"] == "hollow",
            jack=settings["jack"],
            width=self.width,
            length=self.length,
        )
        self.plain_boules = {side: self.boule_at((0.0, 0.0), side, side, {}) for side in SIDES}
        self.living_ground = landscape(self, setup, self.piste.pitch(self.width, self.length))

    def prepare(self) -> None:
        state = self.start(np.random.default_rng(0))
        self.throw(state, Delivery(THROW_JACK.name, defaults(THROW_JACK)))
        self.throw(state, Delivery(DEMI_PORTEE.name, defaults(DEMI_PORTEE)))

    # The balls

    def jack_at(self, at: Point, id: str = "jack") -> Ball:
        mass = JACK_MASSES[self.settings["jack"]]
        return Ball(id, None, *at, JACK_DIAMETER / 2, JACK_DIAMETER, mass)

    def boule_at(
        self, at: Point, id: str, side: Side, traits: Values, seat: int | None = None
    ) -> Ball:
        diameter, mass, hardness = (
            traits.get(trait.name, of_set(self._own_settings, trait.name, side, seat))
            for trait in TRAITS
        )
        return Ball(id, side, *at, diameter / 2, diameter, mass, {"hardness": hardness})

    def ball(self, id: str, side: Side | None, at: Point, traits: Values) -> Ball:
        ball = self.boule_at(at, id, side, traits) if side else self.jack_at(at)
        if self.overhang(ball) > ball.radius:
            raise JackhighError(
                f"({at[0]:g}, {at[1]:g}) is off the {self.length:g} x {self.width:g} m lane, "
                f"so it would be dead ({'Art. 19' if side else 'Art. 9'})"
            )
        return ball

    def overhang(self, ball: Ball) -> float:
        """How far a ball's centre is beyond the nearest line; negative inside."""
        return max(abs(ball.x) - self.width / 2, -ball.y, ball.y - self.length)

    @abstractmethod
    def next_id(self, state: State) -> str:
        """The id of the boule about to be played."""

    def in_the_hand(self, state: State, shot: str) -> Ball:
        """The ball that the shot throws, as it is let go above the circle."""
        if shot == THROW_JACK.name:
            ball = self.jack_at(state.origin)
        else:
            ball = self.boule_at(
                state.origin, self.next_id(state), side_up(state), {}, state.player
            )
        return replace(ball, z=RELEASE_HEIGHTS[shot])

    def in_play(self, state: State, shot: str) -> tuple[Ball, ...]:
        """Every ball that a delivery involves: any jack first, and the thrown one last."""
        return (*filter(None, [state.jack]), *state.balls, self.in_the_hand(state, shot))

    # The throw

    def solve(self, state: State, shot: Shot, at: Point, controls: Values) -> Values:
        across, ahead = at[0] - state.origin[0], at[1] - state.origin[1]
        angle = controls.get("angle", math.degrees(math.atan2(across, ahead)))
        if not ANGLE.low <= angle <= ANGLE.high:
            raise IllegalChoice("the target must be in front of the circle")
        if "speed" in controls:
            return {"speed": controls["speed"], "angle": angle}
        ball, distance = self.in_the_hand(state, shot.name), math.hypot(across, ahead)
        speed = hand.speed_for(self.simulator, ball, shot, distance, controls)
        if not (lie := lie_of(self, state)).living:
            return {"speed": speed, "angle": angle}
        level = {**controls, "speed": speed, "angle": angle}
        return hand.allow_for_ground(
            self.simulator, lie, ball, shot, at, level, "angle" in controls
        )

    def reaches(self, state: State, choice: Choice) -> bool:
        """Whether a boule can get to the choice's target. Cheaper than solving."""
        assert choice.at is not None
        across, ahead = choice.at[0] - state.origin[0], choice.at[1] - state.origin[1]
        if abs(math.degrees(math.atan2(across, ahead))) > ANGLE.high:
            return False
        boule = self.plain_boules[side_up(state)]
        return hand.reaches(self.simulator, boule, choice, math.hypot(across, ahead))

    def spread(self, state: State, delivery: Delivery, skill: Skill) -> Mapping[str, float]:
        return hand.spread(delivery.shot, delivery.values["speed"], skill)

    def lie(self, state: State) -> Lie:
        """The ground for this throw. Holes matter only on living ground."""
        lie = lie_of(self, state)
        if lie.living and (holes := dents(state)):
            return lie._replace(holes=np.array(holes))
        return lie

    def throw(self, state: State, delivery: Delivery) -> Run:
        return self.simulator.throw(
            self.in_play(state, delivery.shot), delivery.values, delivery.luck, self.lie(state)
        )

    def motion(self, state: State, delivery: Delivery, rate: float = 30.0) -> Motion:
        return motion.motion(self.throw(state, delivery), rate)

    def crowd_moments(self, before: State, outcome: Outcome) -> list[Moment]:
        return sorted(moments(self, before, outcome), key=lambda moment: -moment.cheer)

    def preview(self, state: State, delivery: Delivery) -> Preview:
        ball = self.in_the_hand(state, delivery.shot)
        smooth = lie_of(self, state)._replace(stones=NOTHING)
        alone = self.simulator.throw([ball], delivery.values, 0, smooth)
        return motion.preview(alone, delivery)


def side_up(state: State) -> Side:
    if state.to_play is None:
        raise IllegalChoice("the game is over")
    return state.to_play
