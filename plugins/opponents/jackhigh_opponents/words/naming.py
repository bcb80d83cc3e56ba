"""Balls, spots and lengths, as a player standing at the origin would call them."""

import math

import numpy as np

from jackhigh import Ball, Floats, Point, State, Turn
from jackhigh.messages import nmsg, pmsg
from jackhigh_opponents.words.phrases import say

PLACES = 6
"""How many of a side's balls are called by their place."""


def length(metres: float) -> str:
    """To the nearest 5 cm, or 10 cm from a metre up."""
    centimetres = max(round(metres * 20), 1) * 5
    if centimetres < 100:
        return say("centimetres", size=centimetres)
    return say("metres", size=round(metres, 1))


def points(turn: Turn, count: int) -> str:
    """Such as "2 shots"."""
    return nmsg("{n} {unit}", "{n} {unit}s", count, unit=turn.game.sport.words.point)


def rounded_up(metres: float) -> float:
    """To a length that `length` gives exactly."""
    steps = 20 if metres < 1 else 10
    return max(math.ceil(metres * steps), 1) / steps


def offsets(state: State, mark: Point, spots: Floats | Point) -> tuple[Floats, Floats]:
    """How far spots are to the right of a mark, and beyond it."""
    way = np.subtract(mark, state.origin)
    across, up = way / max(float(np.hypot(*way)), 1e-9)
    off = np.subtract(spots, mark)
    return off @ (up, -across), off @ (across, up)


def ball_width(turn: Turn) -> float:
    """Of the balls that are thrown. It is the scale on which two spots differ."""
    state = turn.state
    if state.balls:
        return max(ball.diameter for ball in state.balls)
    assert state.jack is not None
    return 2 * state.jack.diameter


def noun_of(turn: Turn, ball: Ball) -> str:
    """Such as "jack", "bowl" or "target"."""
    words = turn.game.sport.words
    if ball is turn.state.jack:
        return words.jack
    return words.ball if ball.side else pmsg("a ball", ball.id.rstrip("0123456789"))


def name_of(turn: Turn, ball: Ball) -> str:
    """Such as "the jack" or "their second ball"."""
    if ball is turn.state.jack or ball.side is None:
        return say("the", ball=noun_of(turn, ball))
    whose = "your" if ball.side == turn.side else "their"
    alike = [each for each, _ in turn.game.count(turn.state).gaps if each.side == ball.side]
    place = alike.index(ball) + 1 if ball in alike[:PLACES] else "outlying"
    return say(f"{whose}_{'only' if alike == [ball] else place}", ball=noun_of(turn, ball))


def spot_name(turn: Turn, mark: Ball, spot: Point) -> str:
    """Such as "40 cm behind the jack". It is empty for a spot within a ball's width of the mark."""
    right, beyond = map(float, offsets(turn.state, mark.at, spot))
    least = max(ball_width(turn), abs(right) / 4, abs(beyond) / 4)
    ways, lengths = [], {}
    if abs(beyond) >= least:
        ways.append("behind" if beyond > 0 else "short")
        lengths["along"] = length(abs(beyond))
    if abs(right) >= least:
        ways.append("to_right" if right > 0 else "to_left")
        lengths["across"] = length(abs(right))
    return say("_".join(ways), jack=noun_of(turn, mark), **lengths) if ways else ""
