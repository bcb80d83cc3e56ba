"""Bocce under house rules. Jackhigh's sphere engine does the physics, the aiming and the frames."""

from dataclasses import replace
from types import MappingProxyType

import jackhigh as jh
from jackhigh import Candidate, Choice, End, Outcome, Setting, Shot, Verdict, label, other
from jackhigh.scene import Line
from jackhigh_mechanisms import Court, Impact, SphereGame, SphereSport, Terrain

BALL, PALLINO = (0.107, 0.92), (0.04, 0.06)  # Diameter in metres, mass in kilograms.
ORIGIN = (0.0, 3.0)
WOBBLE = {"novice": 3.0, "club": 2.0, "county": 1.4, "international": 1.0}

LAUNCH = (
    Setting("speed", 4.0, "How fast it leaves the hand.", unit="m/s", low=0.5, high=15, step=0.05),
    Setting("angle", 0.0, "Its line, right of straight.", unit="°", low=-45, high=45, step=0.2),
)
RUN = Setting("run", 12.0, "How far past its target it would roll.", unit="m", low=1, high=30)
LOFT = Setting("loft", 30.0, "How steeply it is thrown.", unit="°", low=15, high=45, step=2)
SHORT = Setting("short", 0.1, "How far short it lands.", unit="m", low=0, high=0.4, step=0.05)
THROW = Shot("pallino", "Pallino", "Roll the pallino past the centre line.", "point", (), LAUNCH)
PUNTO = Shot("punto", "Punto", "Roll up to a spot.", "point", (), LAUNCH)
RAFFA = Shot("raffa", "Raffa", "Roll hard, to knock a ball away.", "strike", (RUN,), LAUNCH)
VOLO = Shot("volo", "Volo", "Throw over the head, to hit a ball.", "strike", (LOFT, SHORT), LAUNCH)

RULES = {
    "Rule 1": "The winner of the toss, or of the last frame, rolls the pallino. If it stops short "
    "of the centre line or reaches the back board, the referee places it.",
    "Rule 2": "The pallino's side plays first; then the side that is not in, while it has balls.",
    "Rule 3": "A ball that reaches the back board before it touches another is dead, and whatever "
    "it then moves is put back.",
    "Rule 4": "A side scores one for each ball nearer the pallino than the other side's best.",
    "Rule 5": "The first side to reach the target wins.",
    "Rule 6": "A ball that jumps the boards is dead. If the pallino does, the frame is void.",
}


class BocceGame(SphereGame):
    balls_each = 4
    tolerance = 0.001
    release_heights = MappingProxyType({"pallino": 0.2, "punto": 0.2, "raffa": 0.2, "volo": 1.2})

    # The referee

    def start(self, rng):
        return self.new_frame(jh.SIDES[rng.integers(2)], {"a": 0, "b": 0}, ())

    def new_frame(self, side, score, card):
        in_hand = dict.fromkeys(jh.SIDES, self.balls_each)
        state = jh.State(origin=ORIGIN, to_play=side, in_hand=in_hand, score=score, card=card)
        return replace(state, phase="pallino", end=len(card) + 1)

    def shots(self, state):
        return (THROW,) if state.phase == "pallino" else (PUNTO, RAFFA, VOLO)

    def judge(self, state, throws):
        throws.take_back(throws.end_board)
        return {"Rule 3": throws.end_board}

    def deliver(self, state, delivery, rng):
        throw = self.throw(state, delivery)
        outcome = self.after_ball(state, throw) if state.jack else self.after_pallino(throw)
        return replace(outcome, events=throw.events)

    def after_pallino(self, throw):
        jack, text = throw.head.jack, "The pallino is in play"
        long = jack is None or any(event.kind == "end board" for event in throw.events)
        if long or jack.y < self.court.length / 2:
            jack = self.ball("jack", None, (0.0, self.court.length * 0.75), {})
            text = f"The pallino was {'long' if long else 'short'}, so the referee places it"
        state = replace(throw.head, jack=jack, phase="play")
        return Outcome(state=state, head=state, verdicts=(Verdict("Rule 1", text),))

    def after_ball(self, state, throw):
        head, count, verdicts = throw.head, self.count(throw.head), ()
        if "Rule 3" in throw.cited:
            text = f"{label(head.to_play)}'s ball is dead: it reached the back board first"
            verdicts = (Verdict("Rule 3", text, "Dead ball"),)
        elif head.jack is None:
            void = Verdict("Rule 6", "The pallino jumped the boards", "Void frame")
            return self.finish(head, End("dead"), (void,))
        elif len(throw.resting) < len(throw.balls):
            verdicts = (Verdict("Rule 6", "A ball jumped the boards, and is dead"),)
        verdicts += count.verdicts
        if not self.end_is_over(head, count):
            head = self.turn_of(head, self.plays_next(state, head))
            return Outcome(state=head, head=head, verdicts=verdicts)
        starter = self.scorer.next_starter(self, head, count)
        return self.finish(head, End.of(count.score), verdicts, starter)

    def turn_of(self, state, side):
        side = side if state.in_hand[side] else other(side)
        played, seats = self.balls_each - state.in_hand[side], len(self.format.roles)
        return replace(state, to_play=side, player=played * seats // self.balls_each % seats)

    def finish(self, head, end, verdicts, starter=None):
        score = {side: head.score[side] + end.score[side] for side in jh.SIDES}
        head = replace(head, score=score, card=(*head.card, end))
        if max(score.values()) < self.settings["target"] or score["a"] == score["b"]:
            state = self.new_frame(starter or head.to_play, score, head.card)
        else:
            state = head = replace(head, to_play=None, winner=max(score, key=score.get))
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
        return jh.Status(title, f"frame {state.end}", why)

    def goal(self, state):
        return jh.Goal(points=self.settings["target"])

    # Positions

    def ball(self, id, side, at, traits):
        diameter, mass = BALL if side else PALLINO
        ball = jh.Ball(id, side, *at, diameter / 2, diameter, mass)
        if not self.court.holds(ball):
            size = f"{self.court.length:g} by {self.court.width:g} m"
            raise jh.JackhighError(f"it is off the {size} court")
        return ball

    def arrange(self, jack, balls, *, origin, to_play, in_hand, score):
        if max(score.values()) >= self.settings["target"]:
            raise jh.JackhighError("score: that game is already won (Rule 5)")
        origin = self.ball("origin", "a", origin or ORIGIN, {}).at
        state = jh.State(
            origin=origin, to_play="a", in_hand=in_hand, score=score, jack=jack, balls=balls
        )
        return self.turn_of(state, to_play or other(self.count(state).holder or "b"))

    # The hand

    def spread(self, state, delivery, skill):
        wobble = WOBBLE[skill]
        return {"speed": 0.009 * wobble * delivery.values["speed"], "angle": 0.3 * wobble}

    def candidates(self, state):
        if state.jack is None:
            spots = [(0.0, self.court.length * share) for share in (0.72, 0.6, 0.85)]
            ideas = [(Choice("pallino", at), "open", f"roll it to {at[1]:.0f} m") for at in spots]
        else:
            x, y = state.jack.at
            ideas = [
                (Choice("punto", (x, y)), "near", "roll up to the pallino"),
                (Choice("punto", (x, y - 0.5)), "block", "stop in front of the pallino"),
                (Choice("punto", (x * 0.8, y + 0.7)), "cover", "finish behind the pallino"),
                (Choice("raffa", (x, y), {"run": 3.0}), "move", "move the pallino"),
            ]
            for best in [b for b, _ in self.count(state).gaps if b.side != state.to_play][:1]:
                ideas.append((Choice("raffa", best.at), "remove", "roll their best ball away"))
                ideas.append((Choice("volo", best.at), "remove", "throw at their best ball"))
        within_reach = [Candidate(*idea) for idea in ideas if self.reaches(state, idea[0])]
        # A pallino can be knocked back behind the pointing line.
        ahead = Choice("punto", (state.origin[0], state.origin[1] + 1))
        return within_reach or [Candidate(ahead, "near", "roll gently")]

    # Pictures

    def scene(self, state):
        side, far = self.court.width / 2, self.court.length
        marks = {"pointing line": ORIGIN[1], "centre line": far / 2, "far line": far - ORIGIN[1]}
        lines = (Line(n, ((-side, y, 0), (side, y, 0)), "#f5f1e6", 0.04) for n, y in marks.items())
        return replace(super().scene(state), lines=tuple(lines))


class Bocce(SphereSport):
    name = "bocce"
    title = "Bocce"
    summary = "Roll closest to the pallino, on a court with boards."
    words = jh.Words(jack="pallino", origin="pointing line")
    formats = (
        jh.Format("singles", "Singles", "One player a side, with four balls."),
        jh.Format("doubles", "Doubles", "Two players a side, two balls each.", ("lead", "captain")),
    )
    both_sides_can_score = True
    shots = (THROW, PUNTO, RAFFA, VOLO)
    settings = (
        Setting("target", 12, "The points that win.", low=1, high=21, group="format"),
        Setting("length", 18.0, "The court's length.", unit="m", low=15, high=28, group="surface"),
        Setting("width", 3.6, "The court's width.", unit="m", low=2.4, high=4.5, group="surface"),
        Setting(
            "resistance",
            0.06,
            "Rolling resistance.",
            unit="g",
            low=0.04,
            high=0.1,
            step=0.005,
            group="surface",
            basis="reconstructed",
            source="a guess at packed clay",
        ),
    )
    rules = RULES
    limits = ("The clay, the boards and the balls are guesses.", "These are house rules.")
    guide = (
        ("pallino", "Roll the pallino past the centre line."),
        ("play", "Finish nearer the pallino than the other side. The side boards are in play."),
    )

    def game(self, setup):
        court = Court(
            setup.settings["width"],
            setup.settings["length"],
            Terrain(bearing=1500e3, rolling=setup.settings["resistance"], sliding=0.5),
            roughness=0.002,
            balls=Impact(0.8, speed=3.0),
            side_boards=Impact(0.5, speed=1.0),
            end_boards=Impact(0.15, speed=1.0),
        )
        return BocceGame(setup, court)


@jh.hookimpl
def jackhigh_sports():
    return [Bocce()]
