"""What the scoreboard and the marker say."""

import math

from jackhigh import SIDES, Ball, JackhighError, Side, State, Status
from jackhigh.messages import joined, laid_out, msg, nmsg
from jackhigh_bowls.referee import powerplays
from jackhigh_bowls.referee.notes import notes, sets_won
from jackhigh_bowls.referee.parts import HEADINGS, TIE_BREAKER, TRIAL
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_bowls.referee.turns import why
from jackhigh_bowls.settings import FORMATS, ORDERS
from jackhigh_bowls.surface import TOLERANCE, in_ditch, is_toucher
from jackhigh_mechanisms.terms import numbered_end


def status(scoring: Scoring, state: State, venue: str) -> Status:
    # A record is checked through its status.
    if state.phase == "jack" and state.jack:
        raise JackhighError(msg("damaged: its jack is on the rink before it is delivered"))
    standing = {side: words for side in SIDES if (words := _standing(scoring, state, side))}
    found = {ball.id: _remarks(ball, state.jack) for ball in state.balls}
    remarks = {id: joined(", ", words) for id, words in found.items() if words}
    if state.jack and in_ditch(state.jack):
        remarks["jack"] = msg("in the ditch")
    pace = msg("{pace:.1f} s", pace=scoring.settings["pace"])
    title = joined(" · ", (_title(scoring), venue, pace))
    return Status(title, _stage(scoring, state), why(scoring, state), standing, remarks)


def jack_high(ball: Ball, jack: Ball) -> bool:
    """Their nearest points to the mat are level, to within the bowl's radius (definition C.26)."""
    return abs((ball.y - ball.radius) - (jack.y - jack.radius)) <= ball.radius


def _remarks(ball: Ball, jack: Ball | None) -> list[str]:
    remarks = [(msg("toucher"), is_toucher(ball)), (msg("in the ditch"), in_ditch(ball))]
    if jack:
        gap = math.dist(ball.centre, jack.centre) - ball.radius - jack.radius
        remarks.append((msg("on the jack"), gap <= TOLERANCE))
        remarks.append((msg("jack high"), jack_high(ball, jack) and not in_ditch(ball)))
    return [remark for remark, true in remarks if true]


def _sets(won: float) -> str:
    halves = {0.5: msg("½ set"), 1.5: msg("1½ sets"), 2.5: msg("2½ sets")}
    return halves.get(won) or nmsg("{n} set", "{n} sets", int(won))


def _standing(scoring: Scoring, state: State, side: Side) -> str:
    sets = _sets(sets_won(state)[side]) if scoring.first_part else ""
    handicap = "" if notes(state)["part"] == TIE_BREAKER else scoring.terms.handicap(side)
    doubled = laid_out("×{factor}", factor=2) if side in powerplays.doubled(state) else ""
    return joined(" · ", (joined(" ", (sets, handicap)), doubled))


def _title(scoring: Scoring) -> str:
    terms, settings, order = scoring.terms, scoring.settings, scoring.settings.get("order")
    title = next(form.title for form in FORMATS if form.name == settings["format"])
    name = terms.played_to(msg("{order} pairs", order=order) if order in ORDERS else title)
    ends = nmsg("{n} end", "{n} ends", terms.ends) if terms.ends else ""
    if scoring.sets:
        name = "" if settings["format"] in ("singles", "sets") else name
        ends = (
            nmsg("one set of {n} end", "one set of {n} ends", terms.ends),
            nmsg("sets of {n} end", "sets of {n} ends", terms.ends),
            nmsg("three sets of {n} end", "three sets of {n} ends", terms.ends),
        )[len(scoring.sets) - 1]
    return joined(", ", (name, ends, terms.counted_by(settings["scorer"]), terms.timed))


def _stage(scoring: Scoring, state: State) -> str:
    part, ends = notes(state)["part"], scoring.ends(state)
    number = max(scoring.played(state) + (not state.over), 1)
    if part == TRIAL and ends:
        return msg("trial end {number} of {ends}", number=min(number, ends), ends=ends)
    extra = number - ends if ends else 0
    end = msg("extra end {number}", number=extra) if extra > 0 else numbered_end(number, ends)
    if scoring.one_bowl(state):
        end = msg("one bowl each")
    heading = laid_out("{part:lower}", part=HEADINGS[part])
    called = msg("power play") if powerplays.doubled(state) else ""
    terms = scoring.terms.of_the_end(state, scoring.number(state))
    return joined(" · ", (heading, end, *terms, called))
