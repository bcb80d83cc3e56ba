"""The shots that a player would think of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from jackhigh import Ball, Candidate, Choice, Point, Purpose, State, other
from jackhigh.messages import Message, filled, laid_out, msg
from jackhigh_petanque.accuracy import RankedShot, accuracies
from jackhigh_petanque.bearings import bearing, heading, placing
from jackhigh_petanque.lane import LaneGame, side_up
from jackhigh_petanque.notes import dents, notes
from jackhigh_petanque.referee import opening
from jackhigh_petanque.shots import CIRCLE, DECLINE, FILL, PLACE_JACK, ROULETTE, THROW_JACK, TIR

JACK_LENGTHS = {
    0.5: (
        msg("throw a middling jack, to {length:.3g m}"),
        msg("place a middling jack, to {length:.3g m}"),
    ),
    0.15: (
        msg("throw a short jack, to {length:.3g m}"),
        msg("place a short jack, to {length:.3g m}"),
    ),
    0.85: (
        msg("throw a long jack, to {length:.3g m}"),
        msg("place a long jack, to {length:.3g m}"),
    ),
    0.325: (
        msg("throw a shortish jack, to {length:.3g m}"),
        msg("place a shortish jack, to {length:.3g m}"),
    ),
    0.675: (
        msg("throw a longish jack, to {length:.3g m}"),
        msg("place a longish jack, to {length:.3g m}"),
    ),
}
"""Thrown and placed, by their part of the way from the shortest valid jack to the longest."""
BESIDE = (
    (-0.17, msg("{shot} round the left of the boules"), msg("{shot} just left of the jack")),
    (0.17, msg("{shot} round the right of the boules"), msg("{shot} just right of the jack")),
)
"""How far right of the jack, with the words for a crowded way and for an open one."""
TIRS = (
    (msg("shoot their best boule"), msg("shoot their best boule, landing short")),
    (msg("shoot their second boule"), msg("shoot their second boule, landing short")),
    (msg("shoot their third boule"), msg("shoot their third boule, landing short")),
)
SAFE_MARGIN = 0.5
"""How far inside a limit a jack is aimed."""
LANDING_AREA = 0.25
FLAT = 12.0
SCREEN = 0.3
"""A ball less than this in front of a target is in the way of a tir."""
HIGH = 32.0
BEHIND = 0.5
"""A boule this far beyond the jack is waiting for it."""
CATCHING = 0.7
"""Back boules within this of each other wait in the same place."""
# A carried jack runs about this many times as far as the boule would have.
CARRY = 0.7
WIDEST_CARRY = math.radians(35)


def candidates(lane: LaneGame, state: State) -> list[Candidate]:
    if state.to_play is None:
        return []
    if state.phase == "circle":
        return list(_circles(lane, state))
    if state.jack is None:
        return list(_jacks(lane, state))
    if not state.in_hand[state.to_play]:
        return [Candidate(Choice(DECLINE.name), "open", msg("count the end"))]
    length = round(math.dist(state.origin, state.jack.at) * 2) / 2
    ranked = accuracies(lane, length, state=state)
    return list(BouleCandidates(lane, state, state.jack, ranked).candidates())


def _circles(lane: LaneGame, state: State) -> Iterator[Candidate]:
    x, y = state.origin
    if state.card:
        places = [
            (msg("move the circle back"), (x, notes(state)["back"])),
            (msg("leave the circle"), (x, y)),
        ]
    else:
        places = [
            (msg("set the circle in the middle"), (x, y)),
            (msg("set the circle to the left"), (-lane.width / 4, y)),
            (msg("set the circle to the right"), (lane.width / 4, y)),
        ]
    for text, at in places:
        yield Candidate(Choice(CIRCLE.name, at), "open", text)


def _jacks(lane: LaneGame, state: State) -> Iterator[Candidate]:
    by_hand = state.phase == "place"
    shot = PLACE_JACK if by_hand else THROW_JACK
    x, y = state.origin
    longest = opening.last_jack_line(lane) - y - opening.CENTRES
    span = lane.longest - lane.shortest
    lengths = {round(lane.shortest + part * span, 1): name for part, name in JACK_LENGTHS.items()}
    lengths = {d: name for d, name in lengths.items() if d <= longest - SAFE_MARGIN}
    for length, name in lengths.items():
        ahead = math.sqrt((length + opening.CENTRES) ** 2 - (x / 2) ** 2)
        text = filled(name[by_hand], length=length)
        yield Candidate(Choice(shot.name, (x / 2, y + ahead)), "open", text)
    if not lengths:
        at = x, y + opening.CENTRES + (lane.shortest + longest) / 2
        only = msg("throw the only jack that fits"), msg("place the only jack that fits")
        yield Candidate(Choice(shot.name, at), "open", only[by_hand])
    if by_hand and opening.may_move_circle(state):
        yield Candidate(
            Choice(CIRCLE.name, (x, notes(state)["back"])), "open", msg("move the circle back")
        )


@cache
def _played_as(text: Message, title: str) -> str:
    return filled(text, shot=laid_out("{title:lower}", title=title))


@dataclass(frozen=True)
class BouleCandidates:
    """A head, read by the side to play."""

    lane: LaneGame
    state: State
    jack: Ball
    accuracies: list[RankedShot]

    def candidates(self) -> Iterator[Candidate]:
        side, count = side_up(self.state), self.lane.count(self.state)
        ours = [(ball, gap) for ball, gap in count.gaps if ball.side == side]
        theirs = [(ball, gap) for ball, gap in count.gaps if ball.side != side]
        found = [
            *self._points(),
            *self._nudges(ours, theirs),
            *self._tirs(ours, theirs),
            *self._carry_to(self._catchers(ours)),
            *self._cover(self._catchers(theirs)),
        ]
        yield from filter(self._playable, found)
        if count.holder == side and not self.state.in_hand[other(side)]:
            yield Candidate(
                Choice(DECLINE.name), "open", msg("keep your boules and take the count")
            )
        elif not any(map(self._playable, found)):
            ahead = Choice(ROULETTE.name, self.jack.at, {"speed": 3.0, "angle": 0.0})
            yield Candidate(ahead, "near", msg("roll it away, as the jack is out of reach"))
        yield from self._hole_in_the_way()

    def _hole_in_the_way(self) -> Iterator[Candidate]:
        """The hole nearest to where the plainest point lands, if one may be filled."""
        if not self.accuracies or FILL not in self.lane.shots(self.state):
            return
        donnee = self._spot(self.jack.at, 0, -self.accuracies[0].run)
        hole = min((dent[:2] for dent in dents(self.state)), key=lambda at: math.dist(at, donnee))
        if math.dist(hole, donnee) < LANDING_AREA:
            yield Candidate(Choice(FILL.name, hole), "open", msg("fill the hole in your donnée"))

    def _playable(self, candidate: Candidate) -> bool:
        return self.lane.reaches(self.state, candidate.choice)

    def _spot(self, at: Point, right: float, beyond: float) -> Point:
        """A spot beside or beyond another as seen from the circle, kept on the lane."""
        (across, ahead), half = heading(self.state.origin, at), self.lane.width / 2
        x, y = at[0] + right * ahead + beyond * across, at[1] - right * across + beyond * ahead
        return min(max(x, -half), half), min(y, self.lane.length)

    def _clear(self, goal: Point, run: float, margin: float, ignoring: Ball | None = None) -> bool:
        """Whether no other boule lies in the last `run` metres of the way to a goal."""
        for ball in self.state.balls:
            right, beyond = bearing(self.state.origin, goal, ball.at)
            if ball is not ignoring and abs(right) < ball.diameter + margin and -run < beyond < 0:
                return False
        return True

    def _point(self, accuracy: RankedShot, at: Point, purpose: Purpose, text: Message) -> Candidate:
        clear = self._clear(at, accuracy.run + 0.1, 0.01)
        shot = accuracy.shot
        return Candidate(Choice(shot.name, at), purpose, _played_as(text, shot.title), clear)

    def _best_point(self, at: Point, purpose: Purpose, text: Message) -> list[Candidate]:
        """By the most accurate shot that has a clear way, if any has."""
        options = [self._point(accuracy, at, purpose, text) for accuracy in self.accuracies]
        return [option for option in options if option.clear][:1] or options[:1]

    def _points(self) -> Iterator[Candidate]:
        jack = self.jack.at
        for accuracy in self.accuracies:
            yield self._point(accuracy, jack, "near", msg("{shot} to the jack"))
        yield from self._best_point(
            self._spot(jack, 0, -0.2), "near", msg("{shot} just in front of the jack")
        )
        crowded = bool(self.accuracies) and not self._clear(jack, self.accuracies[0].run, 0.05)
        for right, around, beside in BESIDE:
            at = self._spot(jack, right, 0)
            yield from (
                self._best_point(at, "near", around)
                if crowded
                else self._best_point(at, "level", beside)
            )
        if self._answered:
            yield from self._best_point(
                self._spot(jack, 0.12, 0.55), "cover", msg("{shot} behind the jack")
            )
            yield from self._best_point(
                self._spot(jack, 0, -0.7), "block", msg("{shot} short, into their way")
            )

    @property
    def _answered(self) -> bool:
        """Only a boule of theirs that is still to come needs guarding against."""
        return self.state.in_hand[other(side_up(self.state))] > 0

    def _catchers(self, boules: list[tuple[Ball, float]]) -> Point | None:
        """The middle of a side's biggest group behind the jack; of two alike, the nearer."""
        origin, jack = self.state.origin, self.jack.at
        behind = [ball.at for ball, _ in boules if bearing(origin, jack, ball.at)[1] > BEHIND]
        if not behind:
            return None
        groups = ([b for b in behind if math.dist(a, b) < CATCHING] for a in behind)
        x, y = np.mean(max(groups, key=len), axis=0).tolist()
        return x, y

    def _cover(self, theirs: Point | None) -> Iterator[Candidate]:
        if theirs and self._answered:
            at = self._spot(theirs, 0, -0.15)
            yield from self._best_point(at, "cover", msg("{shot} among their back boules"))

    def _carry_to(self, ours: Point | None) -> Iterator[Candidate]:
        """A rolled boule that cuts the jack towards our back boules."""
        if not ours or not self.accuracies:
            return
        right, beyond = bearing(self.state.origin, self.jack.at, ours)
        if abs(cut := math.atan2(right, beyond)) < WIDEST_CARRY:
            rolled = max(self.accuracies[:2], key=lambda accuracy: accuracy.run)
            reach = self.jack.radius + self.lane.plain_boules[side_up(self.state)].radius
            edge = self._spot(self.jack.at, -reach * math.sin(cut), 0)
            at = self._spot(edge, 0, math.hypot(right, beyond) / CARRY)
            carry = self._point(rolled, at, "move", msg("{shot} to carry the jack to your boules"))
            yield replace(carry, clear=self._clear(self.jack.at, rolled.run, 0.01))

    def _nudges(
        self, ours: list[tuple[Ball, float]], theirs: list[tuple[Ball, float]]
    ) -> Iterator[Candidate]:
        """Points that are meant to meet a ball."""
        if not self.accuracies:
            return
        rolled = max(self.accuracies[:2], key=lambda accuracy: accuracy.run)
        if theirs and theirs[0][1] < 0.6:
            best = theirs[0][0]
            if bearing(self.state.origin, self.jack.at, best.at)[1] > -best.radius:
                yield self._onto(
                    rolled, best, 0.1, "near", msg("{shot} to rest against their best boule")
                )
            else:
                yield self._onto(
                    rolled, best, 1.2, "move", msg("{shot} to push their best boule through")
                )
        for ball, gap in ours:
            if placing(self.state, ball) == "devant" and gap > 0.15:
                yield self._onto(
                    rolled, ball, 3 * gap, "move", msg("{shot} to push your front boule up")
                )
                break
        if self.state.balls:
            yield self._onto(rolled, self.jack, 0.6, "move", msg("{shot} to carry the jack back"))

    def _onto(
        self, accuracy: RankedShot, ball: Ball, weight: float, purpose: Purpose, text: Message
    ) -> Candidate:
        through = self._point(accuracy, self._spot(ball.at, 0, weight), purpose, text)
        return replace(through, clear=self._clear(ball.at, accuracy.run, 0.01, ball))

    def _tirs(
        self, ours: list[tuple[Ball, float]], theirs: list[tuple[Ball, float]]
    ) -> Iterator[Candidate]:
        ours_best = ours[0][1] if ours else math.inf
        counters = [ball for ball, gap in theirs if gap <= ours_best][:3]
        # When holding, their best boule is what keeps the rest from counting.
        for rank, ball in enumerate(counters or [ball for ball, _ in theirs[:1]]):
            on_the_full, landing_short = TIRS[rank]
            # Landing short forgives an error of length, if nothing lies in front.
            short = self._tir(ball, "remove", landing_short, 0.2)
            if short.clear:
                yield short
            if rank == 0 or not short.clear:
                yield self._tir(ball, "remove", on_the_full)
        if self.state.balls:
            # A steep boule drives the jack into the ground, and a flat one sends it away.
            kill = self._tir(self.jack, "kill", msg("shoot the jack"))
            yield replace(kill, choice=Choice(TIR.name, self.jack.at, {"loft": FLAT}))
        if counters and not self._clear(counters[0].at, SCREEN, 0.0, counters[0]):
            over = Choice(TIR.name, counters[0].at, {"loft": HIGH})
            yield Candidate(over, "remove", msg("shoot over onto their best boule"), clear=False)

    def _tir(self, ball: Ball, purpose: Purpose, text: str, short: float = 0.0) -> Candidate:
        choice = Choice(TIR.name, ball.at, {"short": short} if short else {})
        return Candidate(choice, purpose, text, self._clear(ball.at, SCREEN + short, 0.0, ball))
