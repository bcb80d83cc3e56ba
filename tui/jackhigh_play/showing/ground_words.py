"""The ground in a player's words. `bend` is always as `Trace.bend`."""

from collections.abc import Sequence

from jackhigh import Point, Sport, label
from jackhigh.messages import filled, msg
from jackhigh.values import length
from jackhigh_play.protocol.views import Trace

NOTICED = 0.05
"""A smaller share of the scene's reach is not worth a word."""
TELLING = 0.12
"""Balls that all stray by this share of it have shown a run."""
FAR = 0.4


def cure_words(move: Point, bend: int) -> str:
    """How to move the marker, such as "30 cm wider and 1.2 m further"."""
    right, further = move
    if bend:
        line = msg("{size} wider") if right * bend > 0 else msg("{size} narrower")
    else:
        line = msg("{size} to the right") if right > 0 else msg("{size} to the left")
    weight = msg("{size} further") if further > 0 else msg("{size} shorter")
    parts = (line, right), (weight, further)
    return both([filled(words, size=length(gap)) for words, gap in parts if round(gap, 2)])


def drift_words(trace: Trace, reach: float, *, figures: bool) -> str:
    """How a ball strayed, such as "30 cm narrow and 1.2 m short", or "narrow and well short"."""

    def sized(gap: float, way: str) -> str:
        if figures:
            return msg("{size} {way}", size=length(gap), way=way)
        if abs(gap) < TELLING * reach:
            return msg("a little {way}", way=way)
        return way if abs(gap) < FAR * reach else msg("well {way}", way=way)

    further = trace.further or 0.0
    parts = (trace.right, aside(trace.right, trace.bend)), (further, _along(further))
    return both([sized(gap, way) for gap, way in parts if abs(gap) >= NOTICED * reach])


def commentary(trace: Trace, thrown: str, reach: float, *, figures: bool) -> str:
    """What the ground did to a ball or a jack. Empty if it was stopped before that could show."""
    side = label(trace.side)
    if drift := drift_words(trace, reach, figures=figures):
        return msg("The ground took {side:'s} {ball} {drift}", side=side, ball=thrown, drift=drift)
    true = msg("The ground kept {side:'s} {ball} true", side=side, ball=thrown)
    return "" if trace.further is None else true


def run_remark(
    traces: Sequence[Trace], reach: float, hand: str
) -> tuple[tuple[int, int], str] | None:
    """The ways, right and further, that a track's balls have all strayed, and a remark on it."""
    right = _agreed([trace.right for trace in traces], reach)
    further = _agreed([trace.further for trace in traces if trace.further is not None], reach)
    if not right and not further:
        return None
    bend = traces[0].bend
    way = both([aside(right, bend)] * bool(right) + [_along(further)] * bool(further))
    cure = cure_words((-right, -further), bend)
    remark = (
        msg("The {hand} is running {way} this way. Aim {cure}.", hand=hand, way=way, cure=cure)
        if hand
        else msg("They are running {way} this way. Aim {cure}.", way=way, cure=cure)
    )
    return ((right > 0) - (right < 0), (further > 0) - (further < 0)), remark


def adviser(sport: Sport) -> str:
    """Who remarks on the ground."""
    skips = any("skip" in form.roles for form in sport.formats)
    return msg("the skip") if skips else msg("the coach")


def both(parts: Sequence[str]) -> str:
    """Up to two phrases as one. Empty ones are dropped."""
    first, second, *_ = *filter(None, parts), "", ""
    return msg("{first} and {second}", first=first, second=second) if second else first


def aside(right: float, bend: int) -> str:
    """The word for straying to one side."""
    if bend:
        return msg("wide") if right * bend > 0 else msg("narrow")
    return msg("right") if right > 0 else msg("left")


def slip_words(weight: float, line: float, bend: int) -> list[tuple[float, str]]:
    """Each error of a release, with the word for the way that it went."""
    return [(weight, msg("heavy") if weight > 0 else msg("light")), (line, aside(line, bend))]


def _agreed(gaps: Sequence[float], reach: float) -> float:
    """The mean of two gaps or more that are all plain and all one way, as an eye would judge it."""
    if len(gaps) < 2 or not (min(gaps) > TELLING * reach or max(gaps) < -TELLING * reach):
        return 0.0
    return round(float(sum(gaps)) / len(gaps), 1)


def _along(further: float) -> str:
    return msg("long") if further > 0 else msg("short")
