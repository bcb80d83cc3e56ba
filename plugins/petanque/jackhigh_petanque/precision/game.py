"""Precision shooting. Each shot is an end on the card, under the name of its atelier."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from jackhigh import (
    SIDES,
    Ball,
    Candidate,
    Choice,
    Count,
    Delivery,
    End,
    Goal,
    JackhighError,
    Outcome,
    Point,
    Setting,
    Setup,
    Shot,
    Side,
    State,
    Status,
    Verdict,
    label,
    other,
)
from jackhigh.messages import id_of, laid_out, msg, nmsg, pmsg
from jackhigh.scene import Marker, Scene
from jackhigh.state import Moment
from jackhigh_mechanisms.head_change import HeadChange
from jackhigh_petanque.lane import LaneGame, side_up
from jackhigh_petanque.moments import carreau
from jackhigh_petanque.notes import DENTS, PetanqueNotes, dented, noted, notes
from jackhigh_petanque.pictures import scene
from jackhigh_petanque.precision.ateliers import (
    ATELIERS,
    DISTANCES,
    RING_RADIUS,
    ROUND,
    RULE,
    RULINGS,
    TARGET,
    Piece,
    Station,
    ring,
    shooters_boule,
    station,
)
from jackhigh_petanque.settings import DIAMETER, HARDNESS, MASS
from jackhigh_petanque.shots import TIR
from jackhigh_petanque.surface import CIRCLE_RADIUS

ORDER = "Precision order"
BEST = 5
PERFECT = BEST * ROUND
FIXED = msg("precision shooting has fixed layouts, so its position takes no jack and no balls")

# The plainest way at each atelier comes first: (text, controls).
FULL = msg("shoot it on the full"), dict[str, float]()
SHORT = msg("shoot, landing just short"), {"short": 0.1}
WELL_SHORT = msg("shoot, landing well short"), {"short": 0.25}
HIGH = msg("shoot it on the full, from high"), {"loft": 26.0}
FLAT = msg("shoot flat, landing just short"), {"loft": 14.0, "short": 0.1}
WAYS = (
    (SHORT, FULL, WELL_SHORT, HIGH, FLAT),
    (FULL, HIGH, SHORT),
    (SHORT, FULL, WELL_SHORT, HIGH, FLAT),
    (FULL, HIGH),
    (SHORT, FLAT, FULL),
)


class PrecisionGame(LaneGame):
    balls_each = len(DISTANCES)
    referee_notes = (
        Setting("shot", 0, "", low=0, high=999),
        Setting("ruling", "", "", choices=tuple(RULINGS)),
        DENTS,
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.sides = SIDES[:1] if self.settings["solo"] else SIDES

    def _station(self, state: State) -> Station:
        return station(notes(state)["shot"])

    def next_id(self, state: State) -> str:
        return shooters_boule(side_up(state))

    def start(self, rng: np.random.Generator) -> State:
        first = self.sides[rng.integers(len(self.sides))]
        return self._laid_out(first, dict.fromkeys(SIDES, 0), ())

    def _laid_out(self, side: Side, score: Mapping[Side, int], card: tuple[End, ...]) -> State:
        shot, second = divmod(len(card), len(self.sides))
        here, (x, y) = station(shot), ring(self)
        pieces = ATELIERS[here.atelier].pieces
        in_hand = {s: here.left - (second and s != side) if s in self.sides else 0 for s in SIDES}
        return State(
            origin=(x, y - RING_RADIUS - here.distance - CIRCLE_RADIUS),
            to_play=side,
            in_hand=in_hand,
            score=score,
            balls=tuple(self._piece(id, piece) for id, piece in pieces.items()),
            card=card,
            end=shot + 1,
            notes=PetanqueNotes(shot=shot),
        )

    def _piece(self, id: str, piece: Piece) -> Ball:
        x, y = ring(self)
        if piece.jack:
            return self.jack_at((x + piece.x, y + piece.y), id)
        reference = {trait.name: trait.default for trait in (DIAMETER, MASS, HARDNESS)}
        return replace(self.boule_at((x + piece.x, y + piece.y), id, "a", reference), side=None)

    def shots(self, state: State) -> Sequence[Shot]:
        return () if state.over or "ruling" in notes(state) else (TIR,)

    def deliver(self, state: State, delivery: Delivery, rng: np.random.Generator) -> Outcome:
        throw, side = self.throw(state, delivery), side_up(state)
        head = replace(state, balls=tuple(throw.resting.values()))
        count = self.scorer.count(self, head, throw.events)
        end = End(
            "scored" if count.points else "tied", side, count.points, self._station(state).part
        )
        head = replace(
            noted(dented(head, throw.dent), ruling=id_of(count.verdicts[0].text)),
            in_hand={**state.in_hand, side: state.in_hand[side] - 1},
            score={**state.score, side: state.score[side] + count.points},
            card=(*state.card, end),
        )
        verdicts = count.verdicts
        if self._shots_left(head) or (len(self.sides) > 1 and head.score["a"] == head.score["b"]):
            following = other(side) if len(self.sides) > 1 else side
            after = self._laid_out(following, head.score, head.card)
        else:
            winner = max(self.sides, key=lambda s: head.score[s])
            after = head = replace(head, to_play=None, winner=winner)
            verdicts = (*verdicts, self._result(head, winner))
        return Outcome(state=after, head=head, verdicts=verdicts, events=throw.events, end=end)

    def _shots_left(self, state: State) -> int:
        """By both sides, in the round or in the present tie-break."""
        left = ROUND * len(self.sides) - len(state.card)
        return left if left >= 0 else left % (len(ATELIERS) * len(self.sides))

    def _result(self, state: State, winner: Side) -> Verdict:
        won, lost = state.score[winner], state.score[other(winner)]
        if len(self.sides) == 1:
            text = msg("The round is over: {won} out of {most}", won=won, most=PERFECT)
            return Verdict(ORDER, text, nmsg("{n} point", "{n} points", won))
        text = msg("Match to {side}, {won}-{lost}", side=label(winner), won=won, lost=lost)
        return Verdict(ORDER, text, pmsg("it is won", "Match"))

    def count(self, state: State) -> Count:
        """The worth of the shot that left this head, which its events decided."""
        if "ruling" not in notes(state):
            return Count(None, 0, (), (self.declare(None, 0, ()),))
        end = state.card[-1]
        holder = end.side if end.points else None
        ruling = notes(state)["ruling"]
        # A record of format 1 or 2 has the words in place of the id.
        text = RULINGS[ruling][1].text if ruling in RULINGS else ruling
        return Count(holder, end.points, (), (Verdict(RULE, text),))

    def declare(
        self, holder: Side | None, points: int, gaps: Sequence[tuple[Ball, float]]
    ) -> Verdict:
        return Verdict(RULE, msg("Land inside the circle and hit the target first"))

    def status(self, state: State) -> Status:
        title = laid_out(
            "{format:lower} · {piste}", format=self.format.title, piste=self.piste.title
        )
        here = self._station(state)
        if state.winner:
            return Status(title, msg("round over"), self._result(state, state.winner))
        atelier = ATELIERS[here.atelier]
        # A record is checked through its status. Only a shot can take a ball from the layout.
        if "ruling" not in notes(state) and [b.id for b in state.balls] != list(atelier.pieces):
            raise JackhighError(
                msg("damaged: its balls are not those of atelier {number}", number=here.atelier + 1)
            )
        stage = (
            msg("tie-break · {length:.3g m}", length=here.distance)
            if notes(state)["shot"] >= ROUND
            else msg(
                "atelier {number} · {length:.3g m}", number=here.atelier + 1, length=here.distance
            )
        )
        text = msg(
            "{side:'s} shot: {atelier:lower}, from {length:.3g m}",
            side=label(side_up(state)),
            atelier=atelier.title,
            length=here.distance,
        )
        remarks = {
            ball.id: pmsg("a ball", "target") if ball.id == TARGET else pmsg("a ball", "obstacle")
            for ball in state.balls
            if ball.side is None
        }
        return Status(title, stage, Verdict(ORDER, text), remarks=remarks)

    def crowd_moments(self, before: State, outcome: Outcome) -> list[Moment]:
        if outcome.end is None or outcome.end.points < BEST:
            return []
        if ATELIERS[self._station(before).atelier].target.jack:
            return [Moment(msg("Jack out"), 0.7)]
        return [carreau(HeadChange(self, before, outcome))]

    def goal(self, state: State) -> Goal:
        return Goal(ends=self._shots_left(state) or len(ATELIERS) * len(self.sides))

    def candidates(self, state: State) -> Sequence[Candidate]:
        if state.over:
            return ()
        return [
            Candidate(Choice(TIR.name, state.balls[0].at, controls), "remove", text)
            for text, controls in WAYS[self._station(state).atelier]
        ]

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
        raise JackhighError(FIXED)

    def checked_position(self, state: State) -> State:
        """The card says which shot it is, and a `ruling` that its last shot left this head."""
        Setting("phase", "play", "", choices=("play",)).parse(state.phase)
        ruled, sides = "ruling" in notes(state), len(self.sides)
        shot = (len(state.card) - ruled) // sides
        if shot < 0 or state.end not in (1, shot + 1) or notes(state)["shot"] not in (0, shot):
            raise JackhighError(msg("card: it must have every shot so far"))
        if state.over and not (ruled and state.winner):
            raise JackhighError(msg("winner: it needs a side, and the ruling on the last shot"))
        card = tuple(replace(e, part=station(n // sides).part) for n, e in enumerate(state.card))
        laid = self._laid_out(state.to_play or "a", state.score, card[: len(card) - ruled])
        pieces = {ball.id: ball for ball in laid.balls}
        if state.jack or any(ball.id not in pieces and not ball.side for ball in state.balls):
            raise JackhighError(FIXED)
        balls = tuple(replace(pieces.get(b.id, b), x=b.x, y=b.y) for b in state.balls)
        if ruled:
            head = replace(state, origin=laid.origin, end=laid.end, balls=balls, card=card)
            return noted(head, shot=shot)
        if any(b.id not in pieces or math.dist(b.at, pieces[b.id].at) > 0.001 for b in balls):
            raise JackhighError(FIXED)
        return laid

    def scene(self, state: State) -> Scene:
        x, y = ring(self)
        marks = [Marker("ring", (x, y, 0.0), RING_RADIUS, colour=scene.STRING)]
        for distance in DISTANCES:
            at = y - RING_RADIUS - distance - CIRCLE_RADIUS
            text = msg("{length:.3g m}", length=distance)
            marks.append(Marker("sign", (x + 0.7, at, 0.0), text=text))
            if distance != self._station(state).distance:
                marks.append(Marker("ring", (x, at, 0.0), CIRCLE_RADIUS, colour="#8b8578"))
        square = scene.scene(
            self.court, self.piste, state, super().scene(state), (x, y), tuple(marks)
        )
        return replace(square, reach=0.7)
