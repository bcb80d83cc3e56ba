"""What would have been better than a ball that was played, in a sentence."""

from contextlib import suppress

from jackhigh import Action, IllegalChoice, Match, State
from jackhigh.messages import filled, joined, msg
from jackhigh_play.analysis.review import MISREAD, Grade
from jackhigh_play.protocol.words import chance
from jackhigh_play.session.allowance import allowance_for
from jackhigh_play.showing.ground_words import both, cure_words, slip_words
from jackhigh_play.showing.traces import bend_of

PLAIN = 0.8
"""An error of hand of this many standard deviations is worth naming."""


def hindsight(match: Match, before: State, grade: Grade) -> str:
    """A better shot if there was one, or else whichever cost more: the aim or the release."""
    action, played, best = match.actions[grade.index], grade.played, grade.best
    if grade.mistake:
        own, other = chance(played.win_chance), chance(best.win_chance)
        better = msg("Better was: {shot}. It wins {other}, against {own}.")
        return joined(" ", (filled(better, shot=best.text, other=other, own=own), best.why))
    slip = -grade.execution
    bend = bend_of(match.reading("blind"), before, action.choice)
    if grade.fault == "reading":
        if not (cure := _cure(match, before, grade, bend)):
            return msg("A sound shot, but the aim did not suit this ground.")
        if grade.swing > 0:
            return msg("It came off, but for this ground the aim had to be {cure}.", cure=cure)
        return msg("A sound shot, but for this ground the aim had to be {cure}.", cure=cure)
    if slip <= MISREAD:
        return msg("A sound shot, well played.") if slip < -MISREAD else msg("A sound shot.")
    if ways := _slips(match, before, action, bend):
        return msg("A sound shot, but it was delivered {ways}.", ways=ways)
    return msg("A sound shot, fairly delivered. It was unlucky.")


def _cure(match: Match, before: State, grade: Grade, bend: int) -> str:
    """From where the marker was to where it should have been."""
    action, seen = match.actions[grade.index], match.reading("sees")
    meant = grade.played.choice
    with suppress(IllegalChoice):
        if action.intended:
            aims = match.game.aim(before, meant), action.intended
            wanted, made = (allowance_for(seen, before, meant, aim) for aim in aims)
            return cure_words((round(wanted[0] - made[0], 1), round(wanted[1] - made[1], 1)), bend)
    return ""


def _slips(match: Match, before: State, action: Action, bend: int) -> str:
    sent, intended = action.delivery, action.intended
    if sent is None or intended is None:
        return ""
    spread = match.game.spread(before, intended, "county")
    weight, line = (
        (sent.values[name] - intended.values[name]) / spread[name] if spread.get(name) else 0.0
        for name in ("speed", "angle")
    )
    return both([way for error, way in slip_words(weight, line, bend) if abs(error) > PLAIN])
