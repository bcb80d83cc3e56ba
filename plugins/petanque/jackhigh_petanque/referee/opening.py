"""The start of an end: where the circle goes, and whether the jack is valid (Art. 6, 7)."""

import math
from dataclasses import replace

from jackhigh import (
    SIDES,
    Ball,
    IllegalChoice,
    JackhighError,
    Outcome,
    Point,
    Side,
    State,
    Verdict,
    label,
    other,
)
from jackhigh.messages import filled, msg
from jackhigh_mechanisms import Throw
from jackhigh_petanque.lane import JACK_DIAMETER, LaneGame, side_up
from jackhigh_petanque.notes import Dent, PetanqueNotes, dents, noted, notes, with_dents
from jackhigh_petanque.referee import turns
from jackhigh_petanque.surface import CIRCLE_RADIUS

END_MARGIN = 0.5
FIRST_CIRCLE = (0.0, 1.0)
ROUNDING = 1e-9
CENTRES = CIRCLE_RADIUS + JACK_DIAMETER / 2
"""How much further apart the centres of circle and jack are than their nearest points."""


def jack_length(origin: Point, jack: Point) -> float:
    """From the circle's inner edge to the jack's near surface."""
    return math.dist(origin, jack) - CENTRES


def last_jack_line(lane: LaneGame) -> float:
    """The greatest y of a valid jack's centre."""
    return lane.length - END_MARGIN - JACK_DIAMETER / 2


def circle_line(lane: LaneGame, length: float) -> float:
    """The greatest y of a circle from which a straight jack of this length is valid."""
    return last_jack_line(lane) - length - CENTRES


def check_lengths(lane: LaneGame) -> None:
    """Refuse limits on the jack that leave no room to play."""
    if lane.longest < lane.shortest + 1:
        raise JackhighError(msg("longest_jack must be at least 1 m more than shortest_jack"))
    if circle_line(lane, lane.longest) < FIRST_CIRCLE[1]:
        text = msg("longest_jack: {longest:g} m does not fit on a lane of {length:g} m")
        raise JackhighError(filled(text, longest=lane.longest, length=lane.length))


def new_end(lane: LaneGame, state: State, starter: Side, origin: Point, back: float) -> State:
    """`back` is the least y to which the circle may still be moved."""
    fresh = replace(
        state,
        origin=origin,
        in_hand=dict.fromkeys(SIDES, lane.balls_each),
        jack=None,
        balls=(),
        phase="circle" if back < origin[1] else "jack",
        notes=PetanqueNotes(starter=starter, back=back),
    )
    return turns.turn_of(lane, turns.dealt(lane, fresh), starter, "starts")


def next_end(lane: LaneGame, state: State, starter: Side, jack: Point) -> State:
    """Art. 7: the circle goes round the jack, and play turns back unless the longest fits."""
    (x, y), holes = jack, dents(state)
    if y > circle_line(lane, lane.longest):
        x, y = -x, lane.length - y
        state = replace(state, direction="down" if state.direction == "up" else "up")
        holes = [Dent(-hole.x, lane.length - hole.y, hole.radius) for hole in holes]
    side = lane.width / 2 - CIRCLE_RADIUS
    x, y = min(max(x, -side), side), min(max(y, CIRCLE_RADIUS), circle_line(lane, lane.shortest))
    state = new_end(lane, state, starter, (x, y), min(y, circle_line(lane, lane.longest)))
    return with_dents(state, holes) if lane.living_ground else state


def may_move_circle(state: State) -> bool:
    return bool(notes(state)["back"] < state.origin[1])


def place_circle(lane: LaneGame, state: State, at: Point) -> Outcome:
    if state.phase == "circle" and not state.card:
        check_circle(lane, at)
        origin, text = at, msg("The circle is set")
        back = min(at[1], circle_line(lane, lane.longest))
    else:
        origin, back = _moved_circle(lane, state, at), notes(state)["back"]
        moved = state.origin[1] - origin[1]
        text = (
            msg("The circle goes back {moved:.2f m}", moved=moved)
            if moved
            else msg("The circle stays where it is")
        )
    if state.phase == "circle":
        after = replace(noted(state, back=back), origin=origin, phase="jack")
    else:
        after = replace(noted(state, back=origin[1]), origin=origin)
    return Outcome(state=after, head=after, verdicts=(Verdict("Art. 7", text),))


def check_circle(lane: LaneGame, at: Point) -> None:
    if abs(at[0]) > lane.width / 2 - CIRCLE_RADIUS or at[1] < CIRCLE_RADIUS:
        raise IllegalChoice(msg("the whole circle must be inside the lane (Art. 6)"))
    if at[1] > (limit := circle_line(lane, lane.shortest)) + ROUNDING:
        text = msg("no {shortest:g m} jack would fit: keep the circle within {y:.2f m} (Art. 7)")
        raise IllegalChoice(filled(text, shortest=lane.shortest, y=limit))


def _moved_circle(lane: LaneGame, state: State, at: Point) -> Point:
    """It keeps its line, so only the target's y counts."""
    (x, y), back = state.origin, notes(state)["back"]
    if not back - ROUNDING <= at[1] <= y + ROUNDING:
        text = msg(
            "the circle may only go back until {longest:g m} fits: "
            "from {y:.2f m} to {back:.2f m} (Art. 7)"
        )
        raise IllegalChoice(filled(text, longest=lane.longest, y=y, back=back))
    return x, min(max(at[1], back), y)


def jack_fault(lane: LaneGame, origin: Point, jack: Ball) -> str:
    """Why a jack is not valid under Art. 7, or nothing if it is."""
    length = jack_length(origin, jack.at)
    if lane.overhang(jack) > 0:
        return msg("it is off the lane")
    if jack.y <= origin[1]:
        return msg("it is behind the circle")
    if length < lane.shortest - ROUNDING:
        shown = math.floor(length * 100 + 1e-6) / 100
        return msg(
            "at {length:.2f m} it is short of {limit:g m}", length=shown, limit=lane.shortest
        )
    if length > lane.longest + ROUNDING:
        shown = math.ceil(length * 100 - 1e-6) / 100
        return msg("at {length:.2f m} it is beyond {limit:g m}", length=shown, limit=lane.longest)
    if jack.y > last_jack_line(lane) + ROUNDING:
        return msg("it is within {gap:g m} of the end line", gap=0.5)
    return ""


def thrown_jack(lane: LaneGame, state: State, throw: Throw) -> Outcome:
    jack, side = throw.resting.get("jack"), side_up(state)
    fault = jack_fault(lane, state.origin, jack) if jack else msg("it left the lane")
    if jack and not fault:
        return replace(_jack_set(lane, state, jack), events=throw.events)
    # Art. 6: there is one attempt.
    after = turns.turn_of(lane, replace(state, phase="place"), other(side), "places")
    verdicts = (
        Verdict("Art. 7", msg("The jack is not valid: {fault}", fault=fault)),
        Verdict("Art. 6", msg("It goes to {side}, to be placed by hand", side=label(other(side)))),
    )
    head = replace(after, jack=jack)
    return Outcome(state=after, head=head, verdicts=verdicts, events=throw.events)


def place_jack(lane: LaneGame, state: State, at: Point) -> Outcome:
    jack = lane.jack_at(at)
    if fault := jack_fault(lane, state.origin, jack):
        raise IllegalChoice(msg("place the jack again: {fault} (Art. 7)", fault=fault))
    return _jack_set(lane, state, jack)


def _jack_set(lane: LaneGame, state: State, jack: Ball) -> Outcome:
    ready = replace(state, jack=jack, phase="play")
    # Art. 16: whoever placed the jack, the team that threw it plays first.
    after = turns.turn_of(lane, ready, notes(state)["starter"], "first")
    text = msg("The jack is good at {length:.2f m}", length=jack_length(state.origin, jack.at))
    return Outcome(state=after, head=after, verdicts=(Verdict("Art. 7", text),))
