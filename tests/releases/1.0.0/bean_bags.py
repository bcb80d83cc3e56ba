"""A sport for Jackhigh: the sides toss bean bags in turn at a peg, for a number of ends.

It is the least that a sport can be. Change `flight` for the physics, and `deliver` for the rules.
"""

import math
from dataclasses import replace

import numpy as np

import jackhigh as jh
from jackhigh import Setting, Verdict, label, other
from jackhigh.scene import SIDE_COLOURS, Area, Body, Motion, Scene

# Metres. x runs across from the centre line, and play goes towards +y.
LENGTH, WIDTH, ORIGIN = 10.0, 3.0, (0.0, 1.0)
GRAVITY = 9.81
WOBBLE = {"novice": 3.0, "club": 2.0, "county": 1.4, "international": 1.0}

# `solve` finds the launch values for a target, and the player's hand scatters them.
LAUNCH = (
    Setting("speed", 8.0, "How fast it leaves the hand.", unit="m/s", low=2, high=12, step=0.05),
    Setting("angle", 0.0, "Its line, right of straight.", unit="°", low=-45, high=45, step=0.5),
)
TOSS = jh.Shot("toss", "Toss", "Land a bag on a spot.", "point", launch=LAUNCH)
RULES = {
    "Rule 1": "The sides toss in turn. The side that tossed last opens the next end.",
    "Rule 2": "A bag is out if it lands off the court, on the peg or on another bag.",
    "Rule 3": "A side scores one for each bag nearer the peg than the other side's best.",
    "Rule 4": "The higher score after the last end wins.",
}


def flight(origin, delivery, share):
    """The seconds, x, y and height at this share of a 45° lob. A bag stops where it lands."""
    speed, angle = delivery.values["speed"], math.radians(delivery.values["angle"])
    reach = speed**2 / GRAVITY
    x, y = origin[0] + share * reach * math.sin(angle), origin[1] + share * reach * math.cos(angle)
    return share * math.sqrt(2) * speed / GRAVITY, x, y, reach * share * (1 - share)


def make(id, side, at):
    diameter = 0.1 if side else 0.04
    return jh.Ball(id, side, *at, z=diameter / 2, diameter=diameter, mass=0.2)


def body(ball):
    colour = SIDE_COLOURS[ball.side] if ball.side else "#ffffff"
    return Body(ball.id, ball.side, ball.centre, ball.radius, colour)


def on_court(ball):
    return abs(ball.x) <= WIDTH / 2 and 0 <= ball.y <= LENGTH


class MineGame(jh.Game):
    """States are immutable: each method takes one, and keeps nothing between calls."""

    balls_each = 3

    # The referee

    def start(self, rng):
        return self.new_end(jh.SIDES[rng.integers(2)], {"a": 0, "b": 0}, ())

    def new_end(self, side, score, card):
        peg, in_hand = make("jack", None, (0.0, 7.0)), dict.fromkeys(jh.SIDES, self.balls_each)
        return jh.State(
            origin=ORIGIN, jack=peg, to_play=side, in_hand=in_hand, score=score, card=card
        )

    def shots(self, state):
        return (TOSS,)

    def tossed(self, state, delivery):
        _, x, y, _ = flight(state.origin, delivery, 1.0)
        number = 1 + sum(ball.side == state.to_play for ball in state.balls)
        return make(f"{state.to_play}{number}", state.to_play, (x, y))

    def deliver(self, state, delivery, rng):
        side, bag = state.to_play, self.tossed(state, delivery)
        head = replace(state, in_hand={**state.in_hand, side: state.in_hand[side] - 1})
        lying = (state.jack, *state.balls)
        if on_court(bag) and all(math.dist(bag.at, b.at) > bag.radius + b.radius for b in lying):
            head, verdicts = replace(head, balls=(*state.balls, bag)), ()
        else:
            verdicts = (Verdict("Rule 2", f"{label(side)}'s bag is out"),)
        if not any(head.in_hand.values()):
            return self.score_end(head, verdicts)
        head = replace(head, to_play=other(side) if head.in_hand[other(side)] else side)
        return jh.Outcome(state=head, head=head, verdicts=verdicts)

    def score_end(self, head, verdicts):
        count = self.count(head)
        end = jh.End("scored" if count.holder else "tied", count.holder, count.points)
        score = {s: head.score[s] + count.points * (s == count.holder) for s in jh.SIDES}
        head = replace(head, score=score, card=(*head.card, end))
        state = self.new_end(head.to_play, score, head.card)
        if len(head.card) == self.settings["ends"]:
            winner = None if score["a"] == score["b"] else max(score, key=score.get)
            state = replace(head, to_play=None, winner=winner)
        return jh.Outcome(state=state, head=head, verdicts=verdicts + count.verdicts, end=end)

    def declare(self, holder, points, gaps):
        return Verdict("Rule 3", f"{points} to {label(holder)}" if holder else "No score")

    def status(self, state):
        if state.over:
            why = Verdict("Rule 4", f"Game to {label(state.winner)}" if state.winner else "A draw")
        else:
            why = Verdict("Rule 1", f"{label(state.to_play)}'s toss")
        ends = self.settings["ends"]
        return jh.Status(f"{ends} ends", f"end {min(len(state.card) + 1, ends)}", why)

    def goal(self, state):
        return jh.Goal(ends=self.settings["ends"] - len(state.card))

    # Position files

    def ball(self, id, side, at, traits):
        if not on_court(ball := make(id, side, at)):
            raise jh.JackhighError("it is off the court")
        return ball

    def arrange(self, jack, balls, *, origin, to_play, in_hand, score):
        side = to_play or max(in_hand, key=in_hand.get)
        state = self.new_end(side, score, ())
        return replace(state, origin=origin or ORIGIN, jack=jack, balls=balls, in_hand=in_hand)

    # The hand

    def solve(self, state, shot, at, controls):
        across, along = at[0] - state.origin[0], at[1] - state.origin[1]
        speed = math.sqrt(GRAVITY * math.hypot(across, along))
        values = {"speed": speed, "angle": math.degrees(math.atan2(across, along))}
        if not all(value.low <= values[value.name] <= value.high for value in LAUNCH):
            raise jh.IllegalChoice("that spot is out of reach")
        return values

    def spread(self, state, delivery, skill):
        return {"speed": 0.08 * WOBBLE[skill], "angle": 0.8 * WOBBLE[skill]}

    def candidates(self, state):
        x, y = state.jack.at
        return [jh.Candidate(jh.Choice("toss", (x, y - 0.15)), "near", "toss up to the peg")]

    # Pictures, for the terminal and the 3D window alike

    def scene(self, state):
        low, high = (-WIDTH / 2, 0.0), (WIDTH / 2, LENGTH)
        lawn = Area("lawn", (-20, -20), (20, 30), "#4f7d3b")
        return Scene(
            low=low,
            high=high,
            origin=state.origin,
            focus=state.jack.at,
            reach=1.0,
            areas=(lawn, Area("court", low, high, "#c9b48e", texture="gravel", grain=0.005)),
            bodies=tuple(body(ball) for ball in (state.jack, *state.balls)),
        )

    def motion(self, state, delivery, rate=30.0):
        balls = (state.jack, *state.balls, self.tossed(state, delivery))
        frames = 2 + int(rate * flight(state.origin, delivery, 1.0)[0])
        times, x, y, height = flight(state.origin, delivery, np.linspace(0, 1, frames))
        centres = np.tile([ball.centre for ball in balls], (frames, 1, 1))
        centres[:, -1] = np.column_stack([x, y, height + balls[-1].z])
        upright = np.tile([0.0, 0.0, 0.0, 1.0], (frames, len(balls), 1))
        visible = np.ones((frames, len(balls)), dtype=bool)
        return Motion(tuple(map(body, balls)), times, centres, upright, visible)


class Mine(jh.Sport):
    """The declarations, from which the menu, the set-up screen and the help are made."""

    name = "mine"
    title = "Mine"
    summary = "Toss bean bags at a peg."
    words = jh.Words(ball="bag", jack="peg")
    formats = (jh.Format("singles", "Singles", "One player a side, with three bags."),)
    settings = (Setting("ends", 5, "How many ends are played.", low=1, high=21, group="format"),)
    shots = (TOSS,)
    scorer = "surfaces"
    rules = RULES

    def game(self, setup):
        return MineGame(setup)


@jh.hookimpl
def jackhigh_sports():
    return [Mine()]
