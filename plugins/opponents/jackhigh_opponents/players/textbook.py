"""A sensible club player: reads the tape and plays the percentages, but simulates no shot."""

import numpy as np

from jackhigh import Candidate, Choice, Count, Opponent, Purpose, Turn, other
from jackhigh.messages import msg
from jackhigh_opponents.players.calls import call_chances
from jackhigh_opponents.players.groundwork import groundwork
from jackhigh_opponents.practice.form import FAR, TRIES, Form, form_at, kind_of
from jackhigh_opponents.temperament import abilities, plays_unthinkingly, style_bonus
from jackhigh_opponents.valuing.end_values import EndValues, order_after

# A ball this good, as a share of one's own, is not to be disturbed.
TIGHT = 0.05
# A strike in a real head can go wrong in ways that practice never shows: this many points' worth.
CAUTION = 0.04


class Textbook(Opponent):
    name = "textbook"
    summary = msg(
        "Plays by the book: builds the head, covers when holding game, hits when that pays."
    )

    def choose(self, turn: Turn) -> Choice:
        candidates = list(turn.game.candidates(turn.state))
        if turn.state.phase != "play":
            return (next(iter(call_chances(turn)), None) or _opening(turn, candidates)).choice
        if first := groundwork(turn, candidates):
            return first.choice
        for purpose in () if plays_unthinkingly(turn) else _purposes(turn):
            if shots := [c.choice for c in candidates if c.purpose == purpose and c.clear]:
                return _surest(turn, shots) if purpose == "remove" else shots[0]
        return candidates[0].choice


def _own_form(turn: Turn) -> Form | None:
    return form_at(turn.game, turn.state, abilities(turn)[turn.side], surest=True)


def _surest(turn: Turn, strikes: list[Choice]) -> Choice:
    """The kind of strike that hits most in practice, or the first if that way is blocked."""
    form = _own_form(turn)
    return next((s for s in strikes if form and kind_of(s) == form.strike), strikes[0])


def _opening(turn: Turn, candidates: list[Candidate]) -> Candidate:
    """The usual way to open an end, at a length that varies."""
    first = candidates[0]
    if first.purpose != "open" or not turn.game.shot(turn.state, first.choice.shot).thrown:
        return first
    alike = [c for c in candidates if c.choice.shot == first.choice.shot]
    return alike[turn.rng.integers(len(alike))]


def _purposes(turn: Turn) -> tuple[Purpose, ...]:
    """What the head calls for, and what to do if that way is blocked."""
    game, state, side = turn.game, turn.state, turn.side
    count = game.count(state)
    if not count.gaps or not state.in_hand[side]:
        return ("near",)
    end_values = EndValues(game, state, abilities(turn))
    form = _own_form(turn)
    if form is None:
        return ("near",)
    if count.holder != side:
        if not _strike_pays(turn, end_values, form, count):
            return ("near",)
        at_the_jack = style_bonus(turn, "move") > 0 and count.points > 1
        return ("move", "remove", "near") if at_the_jack else ("remove", "near")
    best, goal = count.gaps[0][1], game.goal(state)
    needed = (goal.points or FAR) - goal.standing(state.score)[side]
    held = count.points * goal.factors[side == "b"]
    if held >= needed and state.in_hand[other(side)] and best < form.gap(0.5):
        return "cover", "near"
    if style_bonus(turn, "cover") > 0 and best < form.gap(0.3):
        return ("cover", "near") if turn.rng.random() < 0.5 else ("block", "near")
    return ("level", "near") if best < form.gap(TIGHT) and count.points > 1 else ("near",)


def _strike_pays(turn: Turn, end_values: EndValues, form: Form, count: Count) -> bool:
    """Whether hitting their best ball, as often as in practice, earns more than drawing."""
    sides = [*(ball.side for ball, _ in count.gaps), turn.side]
    if other(turn.side) not in sides:
        return False
    heads = np.tile([*(gap for _, gap in count.gaps), FAR], (2, TRIES, 1))
    drawn, struck = heads
    drawn[:, -1], struck[:, -1] = form.gaps, form.follows
    struck[form.hits, sides.index(other(turn.side))] = FAR
    worth = end_values.by_gaps(heads, sides, order_after(turn.state), turn.rng).to(turn.side)
    by_drawing, by_striking = worth.points.mean(axis=1)
    return bool(by_striking + style_bonus(turn, "remove") > by_drawing + CAUTION)
