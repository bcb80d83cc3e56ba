"""Bocce under house rules: a whole sport on Jackhigh's public API."""

import math
from dataclasses import dataclass, replace

import numpy as np

import jackhigh as jh
from jackhigh import Ball, Candidate, Choice, End, Outcome, Setting, Verdict, label, other
from jackhigh.scene import SIDE_COLOURS, Area, Body, Box, Line, Motion, Scene

BALL, PALLINO = (0.107, 0.92), (0.04, 0.06)  # Diameter in metres, mass in kilograms.
ORIGIN = (0.0, 3.0)
BOUNCE, BOARD_BOUNCE = 0.8, 0.4
TOUCHING = 1e-5
WOBBLE = {"novice": 3.0, "club": 2.0, "county": 1.4, "international": 1.0}

LAUNCH = (
    Setting("speed", 3.0, "How fast it leaves the hand.", unit="m/s", low=0.5, high=12, step=0.05),
    Setting("angle", 0.0, "Its line, right of straight.", unit="°", low=-30, high=30, step=0.2),
)
RUN = Setting("run", 12.0, "How far past its target it would roll.", unit="m", low=1, high=30)
THROW = jh.Shot("pallino", "Pallino", "Roll the pallino past the centre line.", "point", (), LAUNCH)
PUNTO = jh.Shot("punto", "Punto", "Roll up to a spot.", "point", (), LAUNCH)
RAFFA = jh.Shot("raffa", "Raffa", "Roll hard, to knock a ball away.", "strike", (RUN,), LAUNCH)

RULES = {
    "Rule 1": "The winner of the toss, or of the last frame, rolls the pallino. If it stops short "
    "of the centre line or reaches the back board, the referee places it.",
    "Rule 2": "The pallino's side plays first; then the side that is not in, while it has balls.",
    "Rule 3": "A ball that reaches the back board without touching another is dead.",
    "Rule 4": "A side scores one for each ball nearer the pallino than the other side's best.",
    "Rule 5": "The first side to reach the target wins.",
}


@dataclass(slots=True)
class Roller:
    """A ball in the engine. Places and velocities are complex numbers, x + yj."""

    ball: Ball
    at: complex
    velocity: complex = 0j
    dead: bool = False

    def after(self, seconds, braking):
        """Its place and velocity that much later, if it meets nothing."""
        speed = abs(self.velocity)
        if not speed:
            return self.at, 0j
        heading, left = self.velocity / speed, max(speed - braking * seconds, 0.0)
        return self.at + heading * (speed**2 - left**2) / (2 * braking), heading * left

    def event(self, t, kind, *others):
        ids = (self.ball.id, *(roller.ball.id for roller in others))
        return jh.Event(t, kind, ids, (self.at.real, self.at.imag, self.ball.z))


class Court:
    """Smooth balls that slow at a steady rate, between four boards. It knows no rules."""

    def __init__(self, length, width, braking):
        self.length, self.width, self.braking = length, width, braking
        # Each board is the way to it, and how far it lies from (0, 0).
        self.boards = ((1j, length), (-1j, 0.0), (1 + 0j, width / 2), (-1 + 0j, width / 2))

    def roll(self, rollers, events):
        """Move the balls to rest, yielding the start and length of each step before taking it."""
        t = 0.0
        while moving := [roller for roller in rollers if roller.velocity]:
            step = min(self._safe_step(roller, rollers, t, events) for roller in moving)
            yield t, step
            t += step
            for roller in moving if step else ():
                roller.at, roller.velocity = roller.after(step, self.braking)
                if not roller.velocity:
                    events.append(roller.event(t, "rest"))

    def _safe_step(self, roller, rollers, t, events):
        """How long it must roll free; or 0, having bounced it off what it touches."""
        step, radius = abs(roller.velocity) / self.braking + 1e-9, roller.ball.radius
        for normal, reach in self.boards:
            gap, closing = reach - radius - dot(roller.at, normal), dot(roller.velocity, normal)
            if closing > 0 and gap < TOUCHING:
                roller.velocity -= (1 + BOARD_BOUNCE) * closing * normal
                events.append(roller.event(t, "back board" if normal == 1j else "board"))
                return 0.0
            if closing > 0:
                step = min(step, gap / closing)
        for rival in rollers:
            if rival is not roller:
                apart = abs(rival.at - roller.at)
                normal, gap = (rival.at - roller.at) / apart, apart - radius - rival.ball.radius
                closing = dot(roller.velocity - rival.velocity, normal)
                if closing > 1e-6 and gap < TOUCHING:
                    share = (1 + BOUNCE) * closing * normal / (roller.ball.mass + rival.ball.mass)
                    roller.velocity -= share * rival.ball.mass
                    rival.velocity += share * roller.ball.mass
                    events.append(roller.event(t, "contact", rival))
                    return 0.0
                # The soonest that the gap can close, however the two are braked.
                root = math.sqrt(closing**2 + 4 * self.braking * max(gap, TOUCHING / 2))
                step = min(step, (root - closing) / (2 * self.braking))
        return step


def dot(a, b):
    return a.real * b.real + a.imag * b.imag


class BocceGame(jh.Game):
    balls_each = 4
    tolerance = 0.001

    def __init__(self, setup):
        super().__init__(setup)
        self.length, self.width = self.settings["length"], self.settings["width"]
        self.court = Court(self.length, self.width, 9.81 * self.settings["resistance"])

    # The referee

    def start(self, rng):
        return self._frame(jh.SIDES[rng.integers(2)], {"a": 0, "b": 0}, ())

    def _frame(self, side, score, card):
        in_hand = dict.fromkeys(jh.SIDES, self.balls_each)
        return jh.State(
            origin=ORIGIN, to_play=side, in_hand=in_hand, score=score, card=card, phase="pallino"
        )

    def shots(self, state):
        return (THROW,) if state.phase == "pallino" else (PUNTO, RAFFA)

    def deliver(self, state, delivery, rng):
        rollers, events = self._release(state, delivery), []
        for _ in self._roll(rollers, events):
            pass
        rests = [replace(r.ball, x=r.at.real, y=r.at.imag) for r in rollers if not r.dead]
        if state.phase == "pallino":
            outcome = self._judge_pallino(state, rests)
        else:
            outcome = self._judge_ball(state, *rests, dead=rollers[-1].dead)
        return replace(outcome, events=tuple(events))

    def _release(self, state, delivery):
        side = state.to_play if state.jack else None
        id = f"{side}{self.balls_each - state.in_hand[side] + 1}" if side else "jack"
        speed, angle = delivery.values["speed"], math.radians(delivery.values["angle"])
        velocity = speed * complex(math.sin(angle), math.cos(angle))
        lying = [Roller(ball, complex(*ball.at)) for ball in (state.jack, *state.balls) if ball]
        return [*lying, Roller(make(id, side, state.origin), complex(*state.origin), velocity)]

    def _roll(self, rollers, events):
        """Roll until all is still, or the thrown ball dies on the back board (Rule 3)."""
        for step in self.court.roll(rollers, events):
            if events and events[-1].kind == "back board":
                rollers[-1].dead = all(event.kind != "contact" for event in events)
            if rollers[-1].dead:
                return
            yield step

    def _judge_pallino(self, state, rests):
        if rests and rests[0].y > self.length / 2:
            jack, text = rests[0], "The pallino is in play"
        else:
            jack = make("jack", None, (0.0, self.length * 0.75))
            text = f"The pallino was {'short' if rests else 'long'}, so the referee places it"
        state = replace(state, jack=jack, phase="play")
        return Outcome(state=state, head=state, verdicts=(Verdict("Rule 1", text),))

    def _judge_ball(self, state, jack, *balls, dead):
        side = state.to_play
        in_hand = {**state.in_hand, side: state.in_hand[side] - 1}
        head = replace(state, jack=jack, balls=balls, in_hand=in_hand)
        text = f"{label(side)}'s ball is dead: it reached the back board without touching another"
        verdicts = (Verdict("Rule 3", text, "Dead ball"),) if dead else ()
        count = self.count(head)
        if any(in_hand.values()):
            head = self._up(head, other(count.holder or side))
            return Outcome(state=head, head=head, verdicts=verdicts + count.verdicts)
        return self._score(head, count, verdicts + count.verdicts)

    def _up(self, state, side):
        side = side if state.in_hand[side] else other(side)
        played = self.balls_each - state.in_hand[side]
        seats = len(self.format.roles)
        return replace(state, to_play=side, player=played * seats // self.balls_each % seats)

    def _score(self, head, count, verdicts):
        side = count.holder or head.to_play
        end = End("scored", side, count.points) if count.holder else End("tied")
        score = {**head.score, side: head.score[side] + count.points}
        head = replace(head, score=score, card=(*head.card, end))
        if score[side] < self.settings["target"]:
            state = self._frame(side, score, head.card)
        else:
            state = head = replace(head, to_play=None, winner=side)
            verdicts += (self.status(state).why,)
        return Outcome(state=state, head=head, verdicts=verdicts, end=end)

    def declare(self, holder, points, gaps):
        if holder is None:
            return Verdict("Rule 4", "Neither side is in")
        return Verdict("Rule 4", f"{points} point{'s' * (points > 1)} to {label(holder)}")

    def status(self, state):
        if state.winner:
            why = Verdict("Rule 5", f"Game to {label(state.winner)}", "Game")
        elif state.phase == "pallino":
            why = Verdict("Rule 1", f"{label(state.to_play)}'s pallino")
        else:
            why = Verdict("Rule 2", f"{label(state.to_play)}'s ball")
        title = f"{self.format.name} to {self.settings['target']}"
        return jh.Status(title, f"frame {len(state.card) + (not state.over)}", why)

    def goal(self, state):
        return jh.Goal(points=self.settings["target"])

    # Positions

    def ball(self, id, side, at, traits):
        ball = make(id, side, at)
        if any(dot(complex(*at), way) + ball.radius > far + 1e-3 for way, far in self.court.boards):
            raise jh.JackhighError(f"it is off the {self.length:g} by {self.width:g} m court")
        return ball

    def arrange(self, jack, balls, *, origin, to_play, in_hand, score):
        origin = self.ball("origin", "a", origin or ORIGIN, {}).at
        if any(math.dist(ball.at, origin) < BALL[0] for ball in (jack, *balls)):
            raise jh.JackhighError("origin: a ball lies where the next one would start")
        if max(score.values()) >= self.settings["target"]:
            raise jh.JackhighError("score: that game is already won (Rule 5)")
        state = jh.State(
            origin=origin, to_play="a", in_hand=in_hand, score=score, jack=jack, balls=balls
        )
        return self._up(state, to_play or other(self.count(state).holder or "b"))

    # The hand

    def solve(self, state, shot, at, controls):
        across, along = at[0] - state.origin[0], at[1] - state.origin[1]
        run = math.hypot(across, along) + controls.get("run", 0.0)
        speed = math.sqrt(2 * self.court.braking * run)
        values = {"speed": speed, "angle": math.degrees(math.atan2(across, along))}
        if not all(value.low <= values[value.name] <= value.high for value in LAUNCH):
            raise jh.IllegalChoice("that spot is out of reach")
        return values

    def spread(self, state, delivery, skill):
        wobble = WOBBLE[skill]
        return {"speed": 0.009 * wobble * delivery.values["speed"], "angle": 0.3 * wobble}

    def candidates(self, state):
        if state.jack is None:
            spots = [(0.0, self.length * share) for share in (0.72, 0.6, 0.85)]
            return [
                Candidate(Choice("pallino", at), "open", f"roll the pallino to {at[1]:.0f} m")
                for at in spots
            ]
        x, y = state.jack.at
        rivals = [ball for ball, _ in self.count(state).gaps if ball.side != state.to_play]
        return [
            Candidate(Choice("punto", (x, y)), "near", "roll up to the pallino"),
            Candidate(Choice("punto", (x, y - 0.5)), "block", "stop in front of the pallino"),
            Candidate(Choice("punto", (x + 0.2, y + 0.7)), "cover", "finish behind the pallino"),
            Candidate(Choice("raffa", (x, y), {"run": 3.0}), "move", "move the pallino"),
            *(
                Candidate(Choice("raffa", b.at), "remove", "hit their best ball")
                for b in rivals[:1]
            ),
        ]

    # Pictures

    def scene(self, state):
        side, far = self.width / 2, self.length
        boards = [(-side - 0.1, -0.1, -side, far + 0.1), (side, -0.1, side + 0.1, far + 0.1)]
        boards += [(-side, -0.1, side, 0.0), (-side, far, side, far + 0.1)]
        lines = {"pointing line": ORIGIN[1], "centre line": far / 2, "far line": far - ORIGIN[1]}
        return Scene(
            low=(-side, 0.0),
            high=(side, far),
            origin=state.origin,
            focus=state.jack.at if state.jack else (0.0, far * 0.72),
            reach=1.2,
            areas=(
                Area("lawn", (-30, -20), (30, far + 20), "#4f7d3b", 0.0, "stripes", 2.0),
                Area(
                    "path",
                    (-side - 1.5, -1.5),
                    (side + 1.5, far + 1.5),
                    "#b8ae9c",
                    0,
                    "gravel",
                    0.02,
                ),
                Area("court", (-side, 0.0), (side, far), "#c9a776", 0.0, "gravel", 0.004),
            ),
            boxes=(
                *(
                    Box("board", (a, b, 0), (c, d, 0.25), "#7a5230", "planks")
                    for a, b, c, d in boards
                ),
                Box("hedge", (-12, far + 4, 0), (12, far + 5, 1.8), "#2c5229", "leaves"),
            ),
            lines=tuple(
                Line(name, ((-side, y, 0.0), (side, y, 0.0)), "#f5f1e6", 0.04)
                for name, y in lines.items()
            ),
            bodies=tuple(body(ball) for ball in (state.jack, *state.balls) if ball),
        )

    def motion(self, state, delivery, rate=30.0):
        rollers, frames = self._release(state, delivery), []
        for t, step in self._roll(rollers, []):
            while (now := len(frames) / rate) < t + step:
                frames.append([roller.after(now - t, self.court.braking)[0] for roller in rollers])
        places = np.array([*frames, [roller.at for roller in rollers]])
        radii = np.broadcast_to([roller.ball.radius for roller in rollers], places.shape)
        # Each ball has as far to turn as it has to roll, so it comes to rest the right way up.
        to_go = places[-1] - places
        half_turn = -abs(to_go) / radii / 2
        axis = 1j * np.exp(1j * np.angle(to_go)) * np.sin(half_turn)
        visible = np.ones(places.shape, dtype=bool)
        visible[-1, -1] = not rollers[-1].dead
        return Motion(
            bodies=tuple(body(roller.ball) for roller in rollers),
            times=np.arange(len(places)) / rate,
            centres=np.stack([places.real, places.imag, radii], axis=-1),
            attitudes=np.stack([axis.real, axis.imag, 0 * radii, np.cos(half_turn)], axis=-1),
            visible=visible,
        )


def make(id, side, at):
    diameter, mass = BALL if side else PALLINO
    return Ball(id, side, *at, diameter / 2, diameter, mass)


def body(ball):
    colour = SIDE_COLOURS[ball.side] if ball.side else "#fdfaf0"
    return Body(ball.id, ball.side, ball.centre, ball.radius, colour, grooves=2 if ball.side else 0)


class Bocce(jh.Sport):
    name = "bocce"
    title = "Bocce"
    summary = "Roll closest to the pallino, on a court with boards."
    words = jh.Words(jack="pallino", origin="pointing line")
    formats = (
        jh.Format("singles", "Singles", "One player a side, with four balls."),
        jh.Format("doubles", "Doubles", "Two players a side, two balls each.", ("lead", "captain")),
    )
    shots = (THROW, PUNTO, RAFFA)
    scorer = "surfaces"
    settings = (
        Setting("target", 12, "The points that win.", low=1, high=21, group="format"),
        Setting("length", 18.0, "The court's length.", unit="m", low=15, high=28, group="surface"),
        Setting("width", 3.6, "The court's width.", unit="m", low=2.4, high=4.5, group="surface"),
        Setting(
            "resistance",
            0.05,
            "Rolling resistance.",
            low=0.02,
            high=0.1,
            step=0.005,
            group="surface",
            basis="reconstructed",
            source="a guess at packed clay",
        ),
    )
    rules = RULES
    limits = ("Balls neither spin, skid nor fly, so there is no volo.", "These are house rules.")
    guide = (
        ("pallino", "Roll the pallino past the centre line."),
        ("play", "Finish nearer the pallino than the other side. The side boards are in play."),
    )

    def game(self, setup):
        return BocceGame(setup)


@jh.hookimpl
def jackhigh_sports():
    return [Bocce()]
