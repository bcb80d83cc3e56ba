"""What the scoreboard and the marker say."""

import math

from jackhigh import SIDES, Ball, JackhighError, Side, State, Status
from jackhigh_bowls.referee.notes import notes
from jackhigh_bowls.referee.scoring import TIE_BREAKER, TRIAL, Scoring, counted, sets_won
from jackhigh_bowls.referee.turns import why
from jackhigh_bowls.settings import ORDERS
from jackhigh_bowls.surface import TOLERANCE, in_ditch, is_toucher


def status(scoring: Scoring, state: State, venue: str) -> Status:
    # A record is checked through its status.
    if state.phase == "jack" and state.jack:
        raise JackhighError("damaged: its jack is on the rink before it is delivered")
    standing = {side: words for side in SIDES if (words := _standing(scoring, state, side))}
    remarks = {ball.id: ", ".join(_remarks(ball, state.jack)) for ball in state.balls}
    if state.jack and in_ditch(state.jack):
        remarks["jack"] = "in the ditch"
    return Status(
        f"{_title(scoring)} · {venue}{scoring.settings['pace']:.1f} s",
        _stage(scoring, state),
        why(state),
        standing,
        {id: remark for id, remark in remarks.items() if remark},
    )


def jack_high(ball: Ball, jack: Ball) -> bool:
    """Their nearest points to the mat are level, to within the bowl's radius (definition C.26)."""
    return abs((ball.y - ball.radius) - (jack.y - jack.radius)) <= ball.radius


def _remarks(ball: Ball, jack: Ball | None) -> list[str]:
    remarks = {"toucher": is_toucher(ball), "in the ditch": in_ditch(ball)}
    if jack:
        gap = math.dist(ball.centre, jack.centre) - ball.radius - jack.radius
        remarks["on the jack"] = gap <= TOLERANCE
        remarks["jack high"] = jack_high(ball, jack) and not in_ditch(ball)
    return [remark for remark, true in remarks.items() if true]


def _sets(won: float) -> str:
    return {0.5: "½ set", 1.5: "1½ sets"}.get(won) or counted(won, "set")


def _standing(scoring: Scoring, state: State, side: Side) -> str:
    sets = _sets(sets_won(state)[side]) if scoring.first_part else ""
    handicap = "" if notes(state)["part"] == TIE_BREAKER else scoring.terms.handicap(side)
    return f"{sets} {handicap}".strip()


def _title(scoring: Scoring) -> str:
    terms, order = scoring.terms, scoring.settings.get("order")
    if scoring.first_part:
        return ", ".join(filter(None, (f"sets of {counted(terms.ends, 'end')}", terms.timed)))
    name = f"{order if order in ORDERS else ''} {scoring.settings['format']} {terms.played_to}"
    ends = counted(terms.ends, "end") if terms.ends else ""
    return ", ".join(filter(None, (name.strip(), ends, terms.timed)))


def _stage(scoring: Scoring, state: State) -> str:
    part, ends = notes(state)["part"], scoring.ends(state)
    number = max(scoring.played(state) + (not state.over), 1)
    end = f"end {number}"
    if ends:
        end = f"{end} of {ends}" if number <= ends else f"extra end {number - ends}"
    if part == TRIAL:
        return f"trial {end}"
    end += scoring.terms.of_the_end(state, scoring.number(state))
    return f"{part.lower()} · {end}" if part else end
