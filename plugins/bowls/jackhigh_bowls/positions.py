"""Heads that people type: refuse what could not lie on a rink, and work out the rest."""

import math
from collections.abc import Mapping
from dataclasses import replace

from jackhigh import SIDES, Ball, JackhighError, Point, Setting, Side, State, Values, other
from jackhigh.errors import within
from jackhigh.messages import filled, msg, rule_name
from jackhigh_bowls.referee import powerplays
from jackhigh_bowls.referee.notes import noted, notes, sets_won
from jackhigh_bowls.referee.opening import check_mat
from jackhigh_bowls.referee.parts import HEADINGS, SETS, TIE_BREAKER, TRIAL, leader
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_bowls.referee.turns import seated, turn_to
from jackhigh_bowls.surface import (
    MARGIN,
    SHORTEST_BOWL,
    SHORTEST_REBOUND,
    Green,
    in_ditch,
    is_toucher,
)

OPENING = ("toss", powerplays.PHASE, "mat", "jack")


def live_ball(green: Green, id: str, side: Side | None, at: Point, traits: Values) -> Ball:
    ball = green.ball(id, side, at, traits) if side else green.jack(at)
    law = "Law 17.1" if side else "Law 19.1"
    if abs(ball.x) - ball.radius > green.half_width:
        text = msg(
            "x = {x:g} is outside the rink, so it would be dead ({law})",
            x=at[0],
            law=rule_name(law),
        )
        raise JackhighError(text)
    # Nobody types the ditch to the centimetre: anything just past the green lies in it.
    if not 0 <= at[1] <= green.length + 1:
        text = msg("y = {y:g} is off the green, which runs from 0 to {length:g} m, then the ditch")
        raise JackhighError(filled(text, y=at[1], length=green.length))
    if side and in_ditch(ball) and not is_toucher(ball):
        raise JackhighError(msg("a bowl in the ditch is dead unless toucher = true (Law 17.1.1)"))
    return ball


def arrange(
    green: Green,
    scoring: Scoring,
    jack: Ball,
    balls: tuple[Ball, ...],
    origin: Point | None,
    to_play: Side | None,
    in_hand: Mapping[Side, int],
    score: Mapping[Side, int],
) -> State:
    origin = origin or (0.0, MARGIN)
    _check_origin(green, origin)
    shortest = SHORTEST_REBOUND - green.cut
    # Only a trial end has a jack that is set any nearer.
    trial = green.settings["trial_ends"] and _length(jack, origin) < shortest
    _check_length(msg("jack"), jack, origin, SHORTEST_BOWL if trial else shortest, "Law 19.1.3")
    for number, ball in enumerate(balls, 1):
        _check_length(
            msg("ball {number}", number=number), ball, origin, SHORTEST_BOWL, "Law 17.1.3"
        )
    side = to_play or ("b" if in_hand["b"] > in_hand["a"] else "a")
    starter = other(side) if in_hand[side] > in_hand[other(side)] else side
    state = State(origin=origin, to_play=side, in_hand=in_hand, score=score, jack=jack, balls=balls)
    state = noted(state, part=TRIAL if trial else scoring.first_part, starter=starter)
    state = turn_to(scoring, state, side)
    if (terms := scoring.terms).reached(score):
        winner = terms.leader(score)
        target = terms.targets[winner or "a"]
        if not terms.is_final(score) or any(in_hand.values()):
            raise JackhighError(
                msg("score: the game is over at {target} (Law 55.1)", target=target)
            )
        return replace(noted(state, why="over"), to_play=None, winner=winner)
    if any(in_hand.values()):
        return state
    return replace(noted(state, why="measure"), phase="measure")


def checked(green: Green, scoring: Scoring, state: State) -> State:
    """Any moment of a game, once its phase, card, player and notes are seen to fit together."""
    _check_origin(green, state.origin)
    parts = ["", TRIAL] if green.settings["trial_ends"] else [""]
    if scoring.first_part:
        parts[:1] = *scoring.sets, TIE_BREAKER
    part = Setting("part", parts[0], "", choices=tuple(parts))
    with within("card"):
        ids = [str(part.parse(end.part or scoring.first_part)) for end in state.card]
    card = tuple(replace(end, part=HEADINGS[id]) for end, id in zip(state.card, ids, strict=True))
    phase = str(
        Setting("phase", "play", "", choices=(*OPENING, "play", "measure")).parse(state.phase)
    )
    state = replace(state, card=card, phase=phase)
    with within("referee"):
        part.parse(notes(state)["part"])
        _check_sets(state)
        _check_powerplays(scoring, state)
    if state.over:
        in_a_set = notes(state)["part"] in SETS
        ahead = leader(sets_won(state)) if in_a_set else scoring.terms.leader(state.score)
        if state.winner != ahead or (scoring.first_part and not ahead):
            raise JackhighError(msg("winner: the score gives another result (Law 26)"))
        return noted(state, why="over")
    if max(state.in_hand.values()) > scoring.bowls(state):
        raise JackhighError(msg("in_hand: each side has one bowl in this end (Law 56.2)"))
    if seated(scoring, state).player != state.player:
        raise JackhighError(msg("player: the order of play gives this bowl to another (Law 55.1)"))
    with within("phase"):
        _check_phase(green, scoring, state)
    if phase in ("toss", "measure"):
        return noted(state, why="toss" if phase == "toss" else "measure")
    if notes(state)["why"] in ("toss", "measure", "over"):
        return noted(state, why="first" if phase in OPENING else "turn")
    return state


def _check_origin(green: Green, origin: Point) -> None:
    with within("origin"):
        if abs(origin[0]) > 0.001:
            raise JackhighError(msg("the mat lies on the centre line, at x = 0 (Law 6.1.1)"))
        check_mat(green, origin[1])


def _check_sets(state: State) -> None:
    part, (a, b) = notes(state)["part"], sets_won(state).values()
    before = SETS.index(part) if part in SETS else 0
    possible = a == b if part == TIE_BREAKER else a + b == before and abs(a - b) <= 1
    if a % 0.5 or b % 0.5 or not (possible or state.over):
        text = msg("sets_a and sets_b cannot be {a:g} and {b:g} in this part of the game", a=a, b=b)
        raise JackhighError(text)


def _check_powerplays(scoring: Scoring, state: State) -> None:
    each = scoring.settings["powerplays"]
    if any(powerplays.used(state, side) > each for side in SIDES):
        raise JackhighError(msg("that is more power plays than powerplays = {n} allows", n=each))
    if powerplays.doubled(state) and notes(state)["part"] in (TRIAL, TIE_BREAKER):
        raise JackhighError(msg("there is no power play in this part of the game"))


def _check_phase(green: Green, scoring: Scoring, state: State) -> None:
    jack = state.jack
    if state.phase == "measure" and (jack is None or any(state.in_hand.values())):
        raise JackhighError(msg("a head is measured with a live jack, and no bowl in hand"))
    if state.phase not in OPENING:
        return
    if state.phase == powerplays.PHASE and (side := state.to_play):
        asked = powerplays.ask(state, scoring.goal(state), (side,)).phase == state.phase
        if not asked or side in powerplays.doubled(state) or notes(state)["part"] == TRIAL:
            raise JackhighError(msg("that side has no power play to call in this end"))
    if any(state.in_hand[side] < scoring.bowls(state) for side in SIDES):
        raise JackhighError(msg("no bowl is played before the jack is set"))
    if jack and (state.phase != "mat" or math.dist(jack.at, (0, green.full_length)) > 0.001):
        raise JackhighError(msg("the jack is not on the rink before it is delivered"))


def _length(ball: Ball, origin: Point) -> float:
    return math.dist(origin, ball.at) - ball.radius


def _check_length(name: str, ball: Ball, origin: Point, least: float, law: str) -> None:
    if _length(ball, origin) < least - 1e-9:
        text = msg("{name}: it is dead less than {least:g} m from the mat line ({law})")
        raise JackhighError(filled(text, name=name, least=least, law=rule_name(law)))
