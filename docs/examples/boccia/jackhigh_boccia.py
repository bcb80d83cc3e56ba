"""Boccia, on Jackhigh's sphere engine. Side b is red and side a is blue, as they are drawn.

The rules are second-hand, and their numbers are this file's own. How a ball rolls and rebounds,
and how far a hand strays, are estimates. `Boccia.limits` says what is left out.
"""

import math
from dataclasses import replace
from types import MappingProxyType

import numpy as np

import jackhigh as jh
from jackhigh import SIDES, Candidate, Choice, End, Outcome, Setting, Shot, Verdict, label, other
from jackhigh.scene import Area, Box, Line, Marker
from jackhigh_mechanisms import Court, Impact, SphereGame, SphereSport, Surfaces, Terrain

WIDTH, LENGTH, THROWING_LINE = 6.0, 12.5, 2.5
V_POINT, V_SIDES, CROSS = THROWING_LINE + 1.5, THROWING_LINE + 3, (0.0, THROWING_LINE + 5)
DIAMETER, MASS, RADIUS = 0.086, 0.275, 0.043
WOBBLE = {"novice": 3.0, "club": 2.0, "county": 1.4, "international": 1.0}
TEAM, TAPE = ("left box", "middle box", "right box"), "#f5f1e6"

LAUNCH = (
    Setting("speed", 3.0, "How fast it leaves the hand.", unit="m/s", low=0.5, high=11, step=0.05),
    Setting("angle", 0.0, "Its line, right of straight.", unit="°", low=-80, high=80, step=0.2),
)
RUN = Setting("run", 4.0, "How far past its target it would roll.", unit="m", low=0.5, high=12)
LOFT = Setting("loft", 35.0, "How steeply it is thrown.", unit="°", low=20, high=55, step=5)
SHORT = Setting("short", 0.05, "How far short it lands.", unit="m", low=0, high=0.3, step=0.05)
JACK = Shot("jack", "Jack", "Roll the jack past the V line.", "point", (), LAUNCH)
ROLL = Shot("roll", "Roll", "Roll up to a spot.", "point", (), LAUNCH)
KNOCK = Shot("knock", "Knock", "Roll hard, to move a ball.", "strike", (RUN,), LAUNCH)
LOB = Shot("lob", "Lob", "Throw over the head, onto a ball.", "strike", (LOFT, SHORT), LAUNCH)
FIRST = Shot("first", "Play first", "Start the tie-break.", "call")
SECOND = Shot("second", "Play second", "Have the other side start the tie-break.", "call")

RULES = {
    "Rule 1": "The jack passes along the boxes end by end, red first. If it stops short of the V "
    "line or goes out, the next box throws it, and later ends keep their order.",
    "Rule 2": "The jack's thrower plays first, and their side plays on until a ball stays in. Then "
    "the side that is not nearest plays, while it has balls.",
    "Rule 3": "A ball that touches a boundary line is dead. One short of the V line is live.",
    "Rule 4": "A jack that is knocked out, or back behind the V line, goes on the cross. If a ball "
    "covers the cross, the jack goes just in front of it, on the centre line.",
    "Rule 5": "If the sides have as many balls equally nearest, the side that threw last plays, "
    "and then they alternate. Otherwise the side with fewer of them plays.",
    "Rule 6": "A side scores one for each ball nearer the jack than the other side's best. If both "
    "have balls equally nearest, each of those scores one.",
    "Rule 7": "The higher score wins. If level, a tie-break is played to a jack on the cross, and "
    "the toss winner says who starts. Its points only settle the winner. If it is level too, "
    "another is played, which the other side starts.",
}


def on_court(x, y):
    """Clear of every line. It takes numbers or arrays, and NaN is off."""
    return (abs(x) < WIDTH / 2 - RADIUS) & (y > THROWING_LINE + RADIUS) & (y < LENGTH - RADIUS)


def valid_jack(x, y):
    slope = (V_SIDES - V_POINT) / (WIDTH / 2)
    return on_court(x, y) & (y > V_POINT + slope * abs(x) + RADIUS * math.hypot(1, slope))


class EqualBalls(Surfaces):
    name = "equal-balls"
    summary = "Balls that are equally nearest all score, for both sides."
    sports = ("boccia",)

    def side_points(self, game, gaps, sides):
        nearest = gaps < gaps.min(axis=1, initial=np.inf, keepdims=True) + game.tolerance
        equal = np.stack([nearest[:, np.array(sides) == side].sum(axis=1) for side in SIDES], 1)
        usual = super().side_points(game, gaps, sides)
        return np.where(equal.all(axis=1, keepdims=True), equal, usual)


class BocciaGame(SphereGame):
    balls_each = 6
    tolerance = 0.001
    release_heights = MappingProxyType({"jack": 0.3, "roll": 0.3, "knock": 0.3, "lob": 0.9})
    referee_notes = (
        Setting("passed", 0, "How many boxes the jack or the toss passed play on.", low=0, high=5),
    )

    # Whose turn it is. The boxes in use count from 0, and red has the even ones.

    def opening_box(self, state):
        return (state.end - 1 + state.notes.get("passed", 0)) % (2 * len(self.format.roles))

    def seated(self, state, side, seat=None):
        """Team-mates take turns, from the box that opened the end. Each plays from their own."""
        seats, blue = len(self.format.roles), side == "a"
        if seat is None:
            first = (self.opening_box(state) + 1 - blue) // 2
            seat = (first + self.balls_each - state.in_hand[side]) % seats
        origin = (2 * seat + blue - seats + 0.5, THROWING_LINE + 0.05)  # The hand is over the line.
        return replace(state, to_play=side, player=seat, origin=origin)

    def opened(self, state, passed=0):
        state = replace(state, notes={"passed": passed % (2 * len(self.format.roles))})
        return self.seated(state, "a" if self.opening_box(state) % 2 else "b")

    def turns_to_come(self, state):
        return [self.seated(turn, turn.to_play) for turn in super().turns_to_come(state)]

    def next_up(self, before, after):
        was_level = (before.lead == 0) & np.isfinite(before.gaps).any(axis=1)
        alternate = was_level & np.isfinite(after.gaps).any(axis=1)
        return np.where(after.lead == 0, before.to_play ^ alternate, after.lead > 0)

    # The referee

    def start(self, rng):
        return self.new_end({"a": 0, "b": 0}, (), 1)

    def new_end(self, score, card, end, passed=0):
        in_hand = dict.fromkeys(SIDES, self.balls_each)
        state = jh.State(origin=CROSS, to_play="b", in_hand=in_hand, score=score, card=card)
        if end > self.settings["ends"]:
            return self.opened(replace(state, end=end, jack=self.ball("jack", None, CROSS)), passed)
        return self.opened(replace(state, end=end, phase="jack"))

    def shots(self, state):
        return {"jack": (JACK,), "toss": (FIRST, SECOND)}.get(state.phase, (ROLL, KNOCK, LOB))

    def judge(self, state, throws):
        x, y = throws.after[..., 0], throws.after[..., 1]
        dead, lost = ~on_court(x, y), ~valid_jack(x[:, 0], y[:, 0])
        throws.after[dead] = np.nan
        throws.put_jack(lost, CROSS, (0, -1))
        died = dead & ~np.isnan(throws.before[..., 0])
        return {"Rule 3": died[:, 1:].any(axis=1), "Rule 4": lost}

    def deliver(self, state, delivery, rng):
        throw = self.throw(state, delivery)
        outcome = self.after_ball(state, throw, rng) if state.jack else self.after_jack(throw.head)
        return replace(outcome, events=throw.events)

    def after_jack(self, head):
        if head.jack and valid_jack(*head.jack.at):
            state = head = replace(head, phase="play")
            return Outcome(state=state, head=head, verdicts=(Verdict("Rule 1", "The jack is in"),))
        state = self.opened(replace(head, jack=None), head.notes.get("passed", 0) + 1)
        fault = "short of the V line" if head.jack and on_court(*head.jack.at) else "out"
        text = f"The jack is {fault}, so it passes to {label(state.to_play)}"
        return Outcome(state=state, head=head, verdicts=(Verdict("Rule 1", text, "Foul jack"),))

    def after_ball(self, state, throw, rng):
        head, count = throw.head, self.count(throw.head)
        dead = [b for b in throw.balls[1:] if b.id not in {live.id for live in head.balls}]
        verdicts = [Verdict("Rule 3", f"{label(b.side)}'s ball is out, and dead") for b in dead]
        if "Rule 4" in throw.cited:
            where = "on" if head.jack.at == CROSS else "just in front of"
            text = f"The jack left the playing area, and goes {where} the cross"
            verdicts.append(Verdict("Rule 4", text, "To the cross"))
        verdicts = (*verdicts, *count.verdicts)
        if self.end_is_over(head, count):
            return self.finish(head, count, verdicts, rng)
        head = self.seated(head, self.plays_next(state, head))
        return Outcome(state=head, head=head, verdicts=verdicts)

    def finish(self, head, count, verdicts, rng):
        extra = head.end - self.settings["ends"]
        end = End.of(count.score, "Tie-break" if extra > 0 else "")
        total = {side: head.score[side] + end.score[side] for side in SIDES}
        head = replace(head, score=head.score if extra > 0 else total, card=(*head.card, end))
        state = self.new_end(head.score, head.card, head.end + 1, head.notes.get("passed", 0))
        if extra >= 0 and total["a"] != total["b"]:
            state = head = replace(head, to_play=None, winner=max(total, key=total.get))
            verdicts += (self.status(state).why,)
        elif extra == 0:
            state = self.seated(replace(state, phase="toss"), SIDES[rng.integers(2)])
        return Outcome(state=state, head=head, verdicts=verdicts, end=end)

    def decide(self, state, choice, rng):
        starter = state.to_play if choice.shot == FIRST.name else other(state.to_play)
        state = replace(state, phase="play")
        state = self.opened(state, int(self.opened(state).to_play != starter))
        verdict = Verdict("Rule 7", f"{label(starter)} to start the tie-break")
        return Outcome(state=state, head=state, verdicts=(verdict,))

    def declare(self, holder, points, gaps):
        if holder:
            return Verdict("Rule 6", f"{points} point{'s' * (points > 1)} to {label(holder)}")
        return Verdict("Rule 6", "The nearest balls are equal" if gaps else "No ball is in play")

    def status(self, state):
        ends, box = self.settings["ends"], round(state.origin[0] + 3.5)
        if state.over:
            how = ", on the tie-break" * (state.end > ends)
            why = Verdict("Rule 7", f"Game to {label(state.winner)}{how}", "Game")
        elif state.phase == "toss":
            why = Verdict("Rule 7", f"Level, and the toss goes to {label(state.to_play)}")
        elif state.phase == "jack":
            why = Verdict("Rule 1", f"{label(state.to_play)}'s jack, from box {box}")
        else:
            rule = "Rule 5" if self.count(state).other_points else "Rule 2"
            why = Verdict(rule, f"{label(state.to_play)}'s ball, from box {box}")
        stage = "tie-break" if state.end > ends else f"end {state.end} of {ends}"
        return jh.Status(self.format.name, stage, why)

    def goal(self, state):
        return jh.Goal(ends=max(self.settings["ends"] + 1 - state.end, 1))

    # Positions. The origin is always the box of the player who is up.

    def ball(self, id, side, at, traits=None):
        if not on_court(*at):
            raise jh.JackhighError("it is on or over a line, so it would be dead (Rule 3)")
        return jh.Ball(id, side, *at, RADIUS, DIAMETER, MASS)

    def arrange(self, jack, balls, *, origin, to_play, in_hand, score):
        state = replace(self.start(None), phase="play", in_hand=in_hand, score=score)
        state, last = replace(state, jack=jack, balls=balls), balls[-1].side if balls else "b"
        side = other(holder) if (holder := self.count(state).holder) else last
        return self.seated(state, to_play or (side if in_hand[side] else other(side)))

    def renumbered(self, state, end):
        return self.seated(replace(state, end=end), state.to_play)

    def checked_position(self, state):
        Setting("phase", "play", "", choices=("jack", "toss", "play")).parse(state.phase)
        if not state.over and (state.jack is None) != (state.phase == "jack"):
            raise jh.JackhighError("jack: there is one in every phase but 'jack' (Rule 4)")
        if state.jack and not valid_jack(*state.jack.at):
            raise jh.JackhighError("jack: it must be past the V line (Rule 4)")
        return state if state.over else self.seated(state, state.to_play, state.player)

    # The hand

    def spread(self, state, delivery, skill):
        wobble = WOBBLE[skill] * (1.5 if delivery.shot == LOB.name else 1)
        return {"speed": 0.01 * wobble * delivery.values["speed"], "angle": 0.45 * wobble}

    def candidates(self, state):
        if state.phase == "toss":
            return [Candidate(Choice(s.name), "open", s.title.lower()) for s in (SECOND, FIRST)]
        if state.phase == "jack":
            x, y = state.origin[0] / 2, THROWING_LINE
            spots = {f"roll the jack to {n} m": (x, y + n) for n in (5, 3, 7, 9)}
            return [Candidate(Choice("jack", at), "open", text) for text, at in spots.items()]
        jack = np.array(state.jack.at)
        way = (jack - state.origin) / math.dist(jack, state.origin)
        ideas = [
            (Choice("roll", state.jack.at), "near", "roll up to the jack"),
            (Choice("roll", tuple(jack - 0.3 * way)), "block", "stop in front of the jack"),
            (Choice("roll", (CROSS[0], CROSS[1] - 0.15)), "cover", "wait at the cross"),
            (Choice("knock", state.jack.at, {"run": 1.5}), "move", "push the jack"),
            (Choice("knock", state.jack.at, {"run": 10.0}), "move", "knock the jack away"),
        ]
        ranked = [ball for ball, _ in self.count(state).gaps]
        for best in [ball for ball in ranked if ball.side != state.to_play][:1]:
            ideas.append((Choice("knock", best.at), "remove", "knock their best ball away"))
            ideas.append((Choice("lob", best.at), "remove", "lob onto their best ball"))
        for own in [ball for ball in ranked if ball.side == state.to_play and ball.y < jack[1]][:1]:
            ideas.append((Choice("knock", own.at, {"run": 1.0}), "near", "push your own ball up"))
        return [Candidate(*idea) for idea in ideas if self.reaches(state, idea[0])]

    # Pictures

    def body(self, ball):
        return replace(super().body(ball), finish="leather", grooves=1)

    def scene(self, state):
        # The tape is 4 cm wide, and lies just outside the playing area.
        half, near, far, (x, y) = WIDTH / 2 + 0.02, THROWING_LINE - 0.02, LENGTH + 0.02, CROSS
        marks = [
            ("boundary", (-half, 0), (half, 0), (half, far), (-half, far), (-half, 0)),
            ("throwing line", (-half, near), (half, near)),
            ("V line", (-half, V_SIDES - 0.01), (0, V_POINT - 0.02), (half, V_SIDES - 0.01)),
            ("cross", (x - 0.125, y), (x + 0.125, y)),
            ("cross", (x, y - 0.125), (x, y + 0.125)),
        ]
        lines = [Line(name, tuple((*at, 0) for at in way), TAPE, 0.04) for name, *way in marks]
        lines += [Line("box", ((x, 0, 0), (x, near, 0)), TAPE, 0.02) for x in range(-2, 3)]
        walls = [((-7, -5), (-6.8, 17)), ((6.8, -5), (7, 17)), ((-7, 17), (7, 17.2))]
        scene = super().scene(state)
        numbers = (Marker("sign", (n - 3.5, near - 0.3, 0), text=str(n)) for n in range(1, 7))
        return replace(
            scene,
            focus=state.jack.at if state.jack else CROSS,
            reach=0.8,
            areas=(
                Area("hall", (-7, -5), (7, 17), "#b98d57", texture="planks"),
                Area("court", (-half, 0), (half, far), "#56646b"),
            ),
            boxes=tuple(Box("wall", (*low, 0), (*high, 5), "#d9dcd6") for low, high in walls),
            lines=tuple(lines),
            markers=(*scene.markers, *numbers),
        )


class Boccia(SphereSport):
    name = "boccia"
    title = "Boccia"
    summary = "Soft leather balls, thrown from a seat on an indoor court."
    words = jh.Words(origin="box")
    formats = (
        jh.Format("singles", "Singles", "One player a side, with six balls."),
        jh.Format("pairs", "Pairs", "Two a side, with three balls each.", TEAM[::2]),
        jh.Format("teams", "Teams", "Three a side, with two balls each.", TEAM, {"ends": 6}),
    )
    playing_venues = ()
    slots = MappingProxyType({**SphereSport.slots, "ground": "bounce", "restitution": "constant"})
    scorer, both_sides_can_score = EqualBalls.name, True
    shots = (JACK, ROLL, KNOCK, LOB, FIRST, SECOND)
    settings = (
        Setting("ends", 4, "The ends to play.", unit="ends", low=1, high=12, group="format"),
        Setting(
            "resistance",
            0.08,
            "Rolling resistance.",
            unit="g",
            low=0.04,
            high=0.28,
            step=0.01,
            group="surface",
            basis="reconstructed",
            source="an estimate",
        ),
    )
    rules = RULES
    limits = (
        "The rules are second-hand, from programs and guides. Their numbers are not official.",
        "Rolling, rebound and the hands' errors are estimates, and no ball stays on top of others.",
        "There is no clock, no penalty ball, no ramp and no class, and no ball is given up.",
        "Team-mates take turns, where a captain would choose. Each throws from one spot.",
    )
    guide = (
        ("jack", "Roll the jack past the V line, and keep it clear of the boundary."),
        ("play", "Finish nearer the jack than the other side. A ball on a line is dead."),
    )

    def game(self, setup):
        floor = Terrain(bearing=1e9, rolling=setup.settings["resistance"], sliding=0.6)
        court = Court(WIDTH, LENGTH, floor, roughness=0.004, balls=Impact(0.35, speed=2.0))
        return BocciaGame(setup, court)


@jh.hookimpl
def jackhigh_sports():
    return [Boccia()]


@jh.hookimpl
def jackhigh_scorers():
    return [EqualBalls()]
